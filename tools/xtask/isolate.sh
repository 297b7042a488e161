#!/bin/sh
# Prepares a new network namespace for the browser tests, and runs a command in it.
set -eu
ip link set lo up

# Chromium makes no WebRTC connection with loopback alone, so there is also a link that leads nowhere,
# with an address reserved for documentation, and a default route over it.
ip link add near type veth peer name far
ip address add 192.0.2.1/24 dev near
for end in near far; do
    # An IPv6 address would arrive late, and make Chromium abandon its requests.
    ip link set "$end" addrgenmode none
    ip link set "$end" up
done
ip route add default via 192.0.2.2

CLASH_OWN_NETWORK=1 exec "$@"
