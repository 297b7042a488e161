FROM rust:1.95 AS build
WORKDIR /src
COPY . .
RUN cargo xtask dist --server-only && mkdir /data

# The server is linked statically, with the game inside it.
FROM scratch
COPY --from=build /src/dist/clash-signaling /clash-signaling
# These two are for --domain: the roots by which to trust the authority, and a place for the certificate.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build --chown=65534:65534 /data /data
ENV CLASH_DATA=/data
USER 65534:65534
EXPOSE 3536/tcp 3536/udp
ENTRYPOINT ["/clash-signaling"]
