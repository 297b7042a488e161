//! Why the server could not be shared, each with the one thing to do next.

use std::net::IpAddr;

use super::Port;

const FIRST_HIGH_PORT: u16 = 1024;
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
        next = .0.number.wrapping_add(1).max(FIRST_HIGH_PORT)
    )]
    PortTaken(Port),
    #[error(
        "The router refused to forward {0} ({1}).\n\
        Next: allow this machine to open ports, in the router's UPnP settings."
    )]
    Refused(Port, String),
    /// Whatever reason the router gives, another port is no cure: `--domain` needs these.
    #[error(
        "The router did not forward {0}. Most routers let no program ask for a port below {FIRST_HIGH_PORT}.\n\
        Next: forward the ports yourself and leave out --share, as in \"Forwarding by hand\" in hosting.md."
    )]
    LowPort(Port),
}

impl ShareFailure {
    pub(super) fn taken(port: Port) -> Self {
        if port.number < FIRST_HIGH_PORT { Self::LowPort(port) } else { Self::PortTaken(port) }
    }

    pub(super) fn refused(port: Port, reason: &str) -> Self {
        let is_low = port.number < FIRST_HIGH_PORT;
        if is_low { Self::LowPort(port) } else { Self::Refused(port, reason.into()) }
    }

    /// Of two attempts, the one that got further says more about what to mend. A tie goes to `self`.
    pub(super) fn or_further(self, other: Self) -> Self {
        if other.progress() > self.progress() { other } else { self }
    }

    fn progress(&self) -> u8 {
        match self {
            Self::Offline | Self::NoRouter(_) => 0,
            Self::NoPorts => 1,
            Self::CarrierNat(None) => 2,
            Self::CarrierNat(Some(_)) => 3,
            Self::PortTaken(_) | Self::Refused(..) | Self::LowPort(_) => 4,
        }
    }
}
