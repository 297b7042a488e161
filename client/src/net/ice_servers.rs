//! The STUN and TURN servers that a room's welcome names, and the paths that they give this device.

use clash_shared::room::{TurnLogin, Via};
use matchbox_socket::RtcIceServerConfig;

use crate::platform;

/// Each is `None` if this device cannot look for that path.
#[derive(Default)]
pub struct IceServers {
    for_peer: Option<RtcIceServerConfig>,
    for_turn: Option<RtcIceServerConfig>,
}

impl IceServers {
    pub fn new(urls: &[String], turn_login: Option<&TurnLogin>) -> Self {
        let config = |urls| RtcIceServerConfig {
            urls,
            username: turn_login.map(|login| login.username.clone()),
            credential: turn_login.map(|login| login.credential.clone()),
        };
        let (stun, mut turn): (Vec<_>, Vec<_>) =
            urls.iter().cloned().partition(|url| url.starts_with("stun:"));
        // matchbox panics on TURN without credentials.
        turn.retain(|_| turn_login.is_some());
        let all = [stun.as_slice(), &turn].concat();
        if !platform::can_open_peer_connection(all.clone()) {
            return Self::default();
        }
        let has_turn_alone = platform::CAN_KEEP_TO_TURN && !turn.is_empty();
        Self { for_peer: Some(config(all)), for_turn: has_turn_alone.then(|| config(turn)) }
    }

    /// For an attempt that may go as far as `best_path`. `None` leaves only the WebSocket.
    pub fn config(&self, best_path: Via) -> Option<&RtcIceServerConfig> {
        match best_path {
            Via::Peer => self.for_peer.as_ref(),
            Via::Turn => self.for_turn.as_ref(),
            Via::WebSocket => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turn_needs_a_login_and_a_desktop_that_must_hide_its_address_uses_no_webrtc() {
        let urls = ["stun:a.example", "turn:a.example"].map(String::from);
        let login = TurnLogin { username: "ann".into(), credential: "secret".into() };
        for (login, expected) in [(Some(&login), &urls[..]), (None, &urls[..1])] {
            let mut device = platform::Device::default();
            device.has_webrtc = true;
            let servers = device.run(|| IceServers::new(&urls, login));
            assert_eq!(servers.config(Via::Peer).unwrap().urls, expected);
            assert!(servers.config(Via::Turn).is_none());
        }
    }
}
