//! Drives the room's client from the link and the frame's clock.

use bevy::prelude::*;
use clash_session::{Event, RoomClient, Trouble};
use clash_shared::room::{ClientMessage, Name, PlayerId, labelled};

use super::{
    Address, OnlineMatch, Transport,
    link::{Link, LinkEvent},
    online_match, transport,
};
use crate::{Frame, text::tr};

pub fn plugin(app: &mut App) {
    let receive = (follow_link, transport::receive_packets, pass_time).chain();
    app.add_systems(Update, receive.run_if(resource_exists::<Room>).in_set(Frame::Network))
        // This runs after the screens, because a tab may be hidden straight after READY, and then
        // has no next frame.
        .add_systems(Last, send_outbox.run_if(resource_exists::<Room>));
}

#[derive(Resource, Deref, DerefMut)]
pub struct Room {
    #[deref]
    client: RoomClient,
    /// `None` until the server has said where friends should go.
    pub invite: Option<String>,
    pub has_knocked: bool,
    has_new_opponent: bool,
}

impl Room {
    pub fn new(client: RoomClient, has_knocked: bool) -> Self {
        Self { client, invite: None, has_knocked, has_new_opponent: false }
    }

    /// Whether this game has come by a stream link, and only watches.
    pub fn is_stream(&self) -> bool {
        self.code.is_none()
    }

    /// Only the owner has one.
    pub fn stream_link(&self) -> Option<String> {
        let (page, _) = self.invite.as_ref()?.rsplit_once('?')?;
        Some(format!("{page}?stream={}", self.night.record.stream.as_ref()?))
    }

    pub fn has_company(&self) -> bool {
        self.night.is_crowded() || self.opponent().is_some()
    }

    /// True once for each opponent who sits down.
    pub fn take_new_opponent(&mut self) -> bool {
        std::mem::take(&mut self.has_new_opponent)
    }

    /// What to call somebody, who need not be in the room any more.
    pub fn name_of(&self, id: PlayerId) -> String {
        let nameless = Name::default();
        let (name, is_bot) = self.night.name_of(id).unwrap_or((&nameless, false));
        shown_name(id, name, is_bot)
    }
}

/// Those who have given no name are told apart by the start of their id.
pub fn name_or_tag(id: PlayerId, name: &Name) -> String {
    if name.is_empty() { tr!("night-nameless", tag = id.tag()) } else { name.to_string() }
}

/// The same, with the label of a bot.
pub fn shown_name(id: PlayerId, name: &Name, is_bot: bool) -> String {
    labelled(&name_or_tag(id, name), is_bot)
}

fn follow_link(
    mut commands: Commands,
    address: Res<Address>,
    mut link: ResMut<Link>,
    mut room: ResMut<Room>,
    mut transport: ResMut<Transport>,
    mut online: Option<ResMut<OnlineMatch>>,
) {
    // Once a match has begun or ended, the other messages wait for the next frame. So a match exists
    // before anything is heard about it, and is seen to end before another replaces it.
    let mut has_match_changed = false;
    while !has_match_changed && let Some(heard) = link.poll() {
        let mut events = Vec::new();
        match heard {
            LinkEvent::Server(message) => events = room.handle(message),
            LinkEvent::Up => room.open_connection(),
            LinkEvent::Down => room.lose_connection(),
            LinkEvent::Blocked => room.fail(Trouble::WebSocketBlocked),
            LinkEvent::Direct(direct) => {
                transport.direct = direct;
                room.reset_direct_path();
            }
        }
        for event in events {
            match (event, &mut online) {
                (Event::Welcomed { public_url }, _) => {
                    let invitation = |code| address.invitation(public_url.as_deref(), code);
                    room.invite = room.code.as_ref().map(invitation);
                }
                (Event::OpponentArrived, _) => room.has_new_opponent = true,
                (Event::ForMatch(news), Some(online)) => online.hear(news),
                (Event::ForMatch(_), None) => {}
                (Event::MatchBegan(begun), _) => {
                    commands.queue(|world: &mut World| online_match::begin(world, *begun));
                    has_match_changed = true;
                }
                (Event::MatchEnded, _) => has_match_changed = true,
            }
        }
    }
}

fn pass_time(time: Res<Time>, link: Res<Link>, mut room: ResMut<Room>) {
    let is_retry_due = room.pass_time(time.delta());
    if is_retry_due {
        link.retry_direct_path();
    }
}

fn send_outbox(mut room: ResMut<Room>, mut link: ResMut<Link>) {
    for message in room.take_outbox() {
        if matches!(message, ClientMessage::Ready { .. }) {
            link.give_consent(room.consent());
        }
        link.send(&message);
    }
}
