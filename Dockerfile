FROM rust:1.95 AS build
WORKDIR /src
COPY . .
RUN cargo xtask dist

# The server is linked statically, with the game inside it.
FROM scratch
COPY --from=build /src/dist/clash-signaling /clash-signaling
USER 65534:65534
EXPOSE 3536/tcp 3536/udp
ENTRYPOINT ["/clash-signaling"]
