//! Carries packets between the wire and the two real paths, at the start and the end of each frame.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use clash_wire::{NetConditions, Path, Wire};

use super::{Online, Room, SocketMessage, direct::Direct, link::Relay, systems::follow_room};
use crate::Frame;

pub fn plugin(app: &mut App) {
    let systems = (
        receive_packets.after(follow_room).in_set(Frame::Network),
        send_packets.in_set(Online::Send),
    );
    app.add_systems(Update, systems.run_if(resource_exists::<Transport>));
}

#[derive(Resource)]
pub struct Transport {
    socket: WireSocket,
    relay: Relay,
    pub(super) direct: Option<Direct>,
}

impl Transport {
    pub(super) fn new(relay: Relay, conditions: NetConditions) -> Self {
        let wire = Wire::new(conditions, fastrand::u64(..));
        Self { socket: WireSocket(Arc::new(Mutex::new(wire))), relay, direct: None }
    }

    pub fn wire(&self) -> MutexGuard<'_, Wire> {
        self.socket.wire()
    }

    pub fn ping_ms(&self) -> Option<u16> {
        self.wire().ping().map(|ping| ping.as_millis() as u16)
    }

    pub(super) fn socket(&self) -> WireSocket {
        self.socket.clone()
    }
}

/// The wire, as GGRS sees it. There is one opponent, so an address says nothing. matchbox's own
/// adapter panics on a packet that it cannot decode, and once its channel has closed.
#[derive(Clone)]
pub struct WireSocket(Arc<Mutex<Wire>>);

impl WireSocket {
    fn wire(&self) -> MutexGuard<'_, Wire> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ggrs::NonBlockingSocket<()> for WireSocket {
    fn send_to(&mut self, message: &ggrs::Message, (): &()) {
        self.wire().send(message);
    }

    fn receive_all_messages(&mut self) -> Vec<((), ggrs::Message)> {
        self.wire().take_messages().into_iter().map(|message| ((), message)).collect()
    }
}

fn receive_packets(time: Res<Time<Real>>, room: Res<Room>, mut transport: ResMut<Transport>) {
    let Transport { socket, relay, direct } = &mut *transport;
    let mut wire = socket.wire();
    wire.set_time(time.elapsed());
    wire.set_open(
        Path::Relay,
        room.is_connected() && room.opponent().is_some_and(|seat| !seat.away),
    );
    wire.set_open(Path::Direct, direct.as_mut().is_some_and(Direct::refresh));
    for packet in direct.iter_mut().flat_map(Direct::receive) {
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
