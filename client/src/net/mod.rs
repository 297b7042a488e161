//! Online play: the sockets, and the systems that drive `clash-session` from them.

mod address;
mod direct;
mod handshakes;
mod ice_servers;
mod link;
mod link_state;
mod online_match;
mod player_key;
mod report;
mod rollback;
mod room;
mod search;
mod server;
mod transport;

use std::sync::Arc;

use bevy::prelude::*;
use clash_session::{Identity, RoomClient};
use clash_shared::{
    referee::SigningKey,
    room::{Intent, Pick},
};
use clash_wire::{NetConditions, SharedWire};

pub use address::{Address, typed_room};
pub use clash_session::{Trouble, Wait};
pub use clash_shared::room::Via;
pub use link_state::Destination;
pub use online_match::OnlineMatch;
pub use player_key::{DamagedLink, KeyFile, KeyLink, PlayerKey};
#[cfg(any(target_arch = "wasm32", test))]
pub use report::NetReport;
pub use report::desync_report;
pub use room::{Room, name_or_tag, shown_name};
pub use search::Search;
pub use server::{Asked, Server};
pub use transport::Transport;

use crate::{Frame, platform::SocketMessage, play::Bout, play::Source};
use link::{Credentials, Link, Relay};

/// The order of online play's work, within [`Frame::Simulate`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Online {
    Step,
    Review,
    Conclude,
    Send,
}

pub fn plugin(app: &mut App) {
    use Online::*;
    app.init_resource::<ClientOptions>()
        .configure_sets(Update, (Step, Review, Conclude, Send).chain().in_set(Frame::Simulate))
        .add_plugins((room::plugin, online_match::plugin, rollback::plugin, transport::plugin));
}

/// How this client behaves online, as the command line has it.
#[derive(Resource, Clone, Default)]
pub struct ClientOptions {
    pub conditions: NetConditions,
    /// Seats a program in place of a person, given its side and a seed.
    pub bot: Option<Arc<dyn Fn(usize, u64) -> Source + Send + Sync>>,
    /// Whether it asks to play or to watch as it enters a room.
    pub intent: Intent,
}

/// A link that is on its way to a room. If there is one as a resource, [`join`] takes it up.
#[derive(Resource)]
pub struct OpenedLink {
    destination: Destination,
    signing_key: SigningKey,
    link: Link,
    relay: Relay,
}

impl OpenedLink {
    /// It needs nothing in `world` but the [`Address`].
    pub fn open(world: &mut World, destination: Destination) -> Self {
        let signing_key = SigningKey::from_random(player_key::random_bytes());
        let options = world.get_resource_or_init::<ClientOptions>();
        let (intent, is_bot) = (options.intent, options.bot.is_some());
        let (player_key, public_key) = (PlayerKey::of(world), signing_key.public());
        let credentials = Credentials { player_key, public_key, intent, is_bot };
        let (link, relay) =
            Link::open(world.resource::<Address>().clone(), destination.clone(), credentials);
        Self { destination, signing_key, link, relay }
    }
}

/// Enters a room, which opens it if nobody is there.
pub fn join(world: &mut World, destination: Destination, pick: Pick) {
    leave(world);
    world.remove_resource::<Search>();
    let OpenedLink { link, relay, signing_key, .. } = world
        .remove_resource::<OpenedLink>()
        .filter(|opened| opened.destination == destination)
        .unwrap_or_else(|| OpenedLink::open(world, destination.clone()));
    let code = destination.code().cloned();
    let id_of_key = code.as_ref().map(|code| world.resource::<PlayerKey>().id_in(code));
    let identity = Identity { signing_key, id_of_key };
    let wire = SharedWire::new(world.resource::<ClientOptions>().conditions, fastrand::u64(..));
    let client = RoomClient::new(code, pick, identity, wire.clone());
    world.insert_resource(Room::new(client, matches!(destination, Destination::Knock(..))));
    world.insert_resource(Transport::new(wire, relay));
    world.insert_resource(link);
}

/// Lets go of the latest match, and stays in the room.
pub fn forget_match(world: &mut World) {
    rollback::replace_session(world, None);
    if world.remove_resource::<OnlineMatch>().is_some() {
        world.resource_mut::<Room>().forget_match();
    }
}

/// Leaves the room, and any match in it.
pub fn leave(world: &mut World) {
    forget_match(world);
    world.remove_resource::<Transport>();
    world.remove_resource::<Room>();
    world.remove_resource::<Link>();
}

/// A run condition: the room's match is on screen, and has not been set aside for a replay or a warm-up.
fn has_online_bout(bout: Option<Res<Bout>>) -> bool {
    bout.is_some_and(|bout| bout.is_online())
}
