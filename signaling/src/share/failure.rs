//! Why the server could not be shared, each with the one thing to do next.

use std::net::IpAddr;

use super::Port;

const TUNNEL: &str = "use a tunnel, as in \"From home, through a tunnel\" in hosting.md";

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ShareFailure {
    #[error("This machine has no route to the internet.\nNext: connect it to your network.")]
    Offline,
    #[error(
        "No router answered UPnP, NAT-PMP or PCP.\n\
        Next: turn on UPnP in the router's settings, which are usually at http://{0}/."
    )]
    NoRouter(IpAddr),
    #[error(
        "Your router has no public address{}. Unless it is offline, it is behind a carrier's NAT or a second router, \
        so forwarding a port on it would let nobody in.\nNext: {TUNNEL}.",
        .0.map(|ip| format!(", only {ip}")).unwrap_or_default()
    )]
    CarrierNat(Option<IpAddr>),
    /// PCP tells the public address only with a port that it grants, so the cause cannot be known.
    #[error(
        "The router can forward no port. Most often that is because it is behind a carrier's NAT.\nNext: {TUNNEL}."
    )]
    NoPorts,
    #[error(
        "The router's {0} is taken: it is forwarded to another machine, or to an address that this one had.\n\
        Next: start again on another port, with --share --listen {next}.",
        next = .0.number.wrapping_add(1).max(1024)
    )]
    PortTaken(Port),
    #[error(
        "The router refused to forward {0} ({1}).\n\
        Next: allow this machine to open ports, in the router's UPnP settings."
    )]
    Refused(Port, String),
}
