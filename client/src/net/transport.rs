//! Carries packets between the wire and the two real paths, at the start and the end of each frame.

use std::sync::MutexGuard;

use bevy::prelude::*;
use clash_shared::room::Via;
use clash_wire::{Path, SharedWire, Wire};

use super::{Online, Room, SocketMessage, direct::Direct, link::Relay};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, send_packets.run_if(resource_exists::<Transport>).in_set(Online::Send));
}

#[derive(Resource)]
pub struct Transport {
    wire: SharedWire,
    relay: Relay,
    pub(super) direct: Option<Box<Direct>>,
    /// It is kept when the channel closes, as the wire keeps its last path.
    direct_via: Via,
}

impl Transport {
    pub(super) fn new(wire: SharedWire, relay: Relay) -> Self {
        Self { wire, relay, direct: None, direct_via: Via::Peer }
    }

    pub fn wire(&self) -> MutexGuard<'_, Wire> {
        self.wire.lock()
    }

    pub fn ping_ms(&self) -> Option<u16> {
        self.wire.ping_ms()
    }

    pub fn via(&self) -> Via {
        match self.wire().path() {
            Path::Direct => self.direct_via,
            Path::Relay => Via::WebSocket,
        }
    }

    /// The ping, once a direct path has been looked for. Until then it is the relay's, which says
    /// little about the match to come.
    pub fn settled_ping_ms(&self, room: &Room) -> Option<u16> {
        self.ping_ms().filter(|_| self.direct.is_some() && !room.is_measuring())
    }
}

pub fn receive_packets(time: Res<Time<Real>>, mut transport: ResMut<Transport>) {
    let Transport { wire, relay, direct, direct_via } = &mut *transport;
    let mut wire = wire.lock();
    wire.set_time(time.elapsed());
    let is_open = direct.as_deref_mut().is_some_and(Direct::refresh);
    wire.set_open(Path::Direct, is_open);
    if let Some(direct) = direct.as_ref().filter(|_| is_open) {
        *direct_via = if direct.is_through_turn() { Via::Turn } else { Via::Peer };
    }
    for packet in direct.iter_mut().flat_map(|direct| direct.receive()) {
        wire.receive(Path::Direct, packet.as_ref());
    }
    while let Ok(frame) = relay.incoming.try_recv() {
        wire.receive(Path::Relay, &frame);
    }
}

fn send_packets(mut transport: ResMut<Transport>) {
    let leaving = transport.wire().flush();
    for (path, bytes) in leaving {
        match (path, &mut transport.direct) {
            (Path::Direct, Some(direct)) => direct.send(bytes),
            (Path::Direct, None) => {}
            (Path::Relay, _) => {
                drop(transport.relay.outgoing.try_send(SocketMessage::Binary(bytes)))
            }
        }
    }
}
