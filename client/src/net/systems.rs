//! Drives the room and its match from the link and the frame's clock.

use bevy::prelude::*;
use clash_shared::{
    cpu::Cpu,
    input::Input,
    room::{ClientMessage, Match, ServerMessage},
};

use clash_wire::MatchKeys;

use super::{
    Address, ClientOptions, Online, OnlineMatch, Room, Transport, Trouble, has_online_bout,
    link::{Link, LinkEvent},
    rollback,
};
use crate::{
    Frame,
    play::{Bout, Metronome, Source},
};

pub fn plugin(app: &mut App) {
    let match_systems = (
        play_aftermath.run_if(has_online_bout).in_set(Online::Step),
        conclude_match.in_set(Online::Conclude),
    );
    app.add_systems(Update, follow_room.run_if(resource_exists::<Room>).in_set(Frame::Network))
        .add_systems(Update, match_systems.run_if(resource_exists::<OnlineMatch>))
        // This runs after the screens, because a tab may be hidden straight after READY, and then
        // has no next frame.
        .add_systems(Last, send_outbox.run_if(resource_exists::<Room>));
}

pub fn follow_room(
    mut commands: Commands,
    time: Res<Time>,
    address: Res<Address>,
    mut link: ResMut<Link>,
    mut room: ResMut<Room>,
    mut transport: ResMut<Transport>,
    mut online: Option<ResMut<OnlineMatch>>,
) {
    while let Some(event) = link.poll() {
        match event {
            LinkEvent::Up => room.open_connection(),
            LinkEvent::Down => room.lose_connection(),
            LinkEvent::Blocked => room.fail(Trouble::WebSocketBlocked),
            LinkEvent::Direct(direct) => transport.replace_direct(direct.map(|direct| *direct)),
            LinkEvent::Server(ServerMessage::Heartbeat) => {}
            LinkEvent::Server(ServerMessage::Waiting(cause)) => room.record_trouble = Some(cause),
            LinkEvent::Server(ServerMessage::Paired(code)) => room.code = Some(code),
            LinkEvent::Server(ServerMessage::Refused(refusal)) => {
                room.fail(Trouble::Refused(refusal))
            }
            LinkEvent::Server(ServerMessage::Welcome { public_url, .. }) => {
                room.invite =
                    room.code.as_ref().map(|code| address.invitation(public_url.as_deref(), code));
            }
            LinkEvent::Server(ServerMessage::Inputs { number, stretch }) => {
                if let Some(online) = &mut online
                    && online.side.is_none()
                    && online.terms.number == number
                {
                    online.inputs.extend(&stretch);
                }
            }
            LinkEvent::Server(ServerMessage::MissingInputs { number, chunk }) => {
                transport.wire().receive_missing_inputs(number, &chunk);
            }
            LinkEvent::Server(ServerMessage::AlreadySubmitted { number, ticks }) => {
                if let Some(online) = online.as_mut().filter(|online| online.terms.number == number)
                {
                    online.submitter.skip_to(ticks);
                }
            }
            LinkEvent::Server(ServerMessage::Packs(packs)) => room.receive_packs(packs),
            LinkEvent::Server(ServerMessage::Roster(roster)) => room.night.roster = roster.into(),
            LinkEvent::Server(ServerMessage::Record(record)) => room.night.set_record(record),
            LinkEvent::Server(ServerMessage::Emote { from, emote }) => {
                room.night.add_emote(from, emote)
            }
            LinkEvent::Server(ServerMessage::Replay { text, .. }) => room.night.replay = Some(text),
            LinkEvent::Server(ServerMessage::Lobby(lobby)) => {
                let table = lobby.place.table;
                let is_asked_for = room.table_to_watch.take_if(|asked| *asked == table).is_some();
                let is_wanted = room.watches_new_matches || lobby.your_seat.is_some();
                let changes_match =
                    is_asked_for || is_wanted && lobby.latest_match != room.lobby.latest_match;
                if !room.is_connected() {
                    online.iter_mut().for_each(|online| online.report_afresh());
                }
                room.update_lobby(*lobby, transport.ping_ms());
                if changes_match {
                    commands.queue(begin_match_if_new);
                    // The remaining messages wait for the next frame, when the new match that they
                    // are about exists.
                    break;
                }
            }
        }
    }
    room.pass_time(time.delta(), online.is_some_and(|online| online.ending.is_none()));
}

fn send_outbox(mut room: ResMut<Room>, mut link: ResMut<Link>) {
    for message in room.take_outbox() {
        if matches!(message, ClientMessage::Ready { .. }) {
            link.give_consent(room.consent);
        }
        link.send(&message);
    }
}

/// Puts the room's running match on screen, unless it is there already.
fn begin_match_if_new(world: &mut World) {
    let Some(Room { lobby, signing_key, with_packs, .. }) = world.get_resource() else { return };
    let known = world.get_resource::<OnlineMatch>().map(|online| online.terms.number);
    let running = lobby.latest_match.filter(|latest| latest.ending.is_none());
    let Some(Match { terms, refereed, .. }) =
        running.filter(|latest| Some(latest.terms.number) != known)
    else {
        return;
    };
    let keys = lobby.your_seat.map(|seat| seat.min(1)).map(|seat| MatchKeys {
        number: terms.number,
        seat,
        delay_ticks: terms.delay_ticks,
        own_key: signing_key.clone(),
        opponents_key: refereed.public_keys[1 - seat],
    });
    // After a reload, the match that was left runs on for a moment, until the referee rules on it.
    let is_own = refereed.players.contains(&lobby.place.id);
    if is_own
        && keys.as_ref().is_none_or(|keys| refereed.public_keys[keys.seat] != signing_key.public())
    {
        return;
    }
    if terms.fighters.iter().any(|&id| id.is_pack() && with_packs.pack(id).is_none()) {
        world.resource_mut::<Room>().awaits_packs = true;
        return;
    }
    let online = match OnlineMatch::new(terms, &with_packs.packs, lobby) {
        Ok(online) => online,
        Err(refusal) => return world.resource_mut::<Room>().fail(Trouble::Refused(refusal)),
    };
    let own_side = online.side;
    // A rematch has no versus card, and neither does a client that has no person to show it to.
    let is_first_of_set = refereed.wins == [0, 0]
        || world.get_resource::<OnlineMatch>().is_none_or(|last| last.players != refereed.players);
    let has_card = is_first_of_set
        && own_side.is_some()
        && !terms.options.rooftop
        && world.resource::<ClientOptions>().cpu.is_none();
    let sources = [0, 1].map(|side| match world.resource::<ClientOptions>().cpu {
        _ if own_side != Some(side) => Source::Remote,
        Some(level) => {
            Source::Cpu(Box::new(Cpu::new(side, level, u64::from(terms.seed) + side as u64)))
        }
        None => Source::Person(0),
    });
    rollback::stop(world);
    let (names, versus_card) = (online.names.clone(), has_card.then_some(0.0));
    Bout { names, versus_card, ..Bout::online(online.setup.clone(), sources) }.begin(world);
    world.insert_resource(online);
    if let Some(keys) = keys {
        rollback::start(world, keys);
    }
}

/// Nobody attacks after the result, so the fall and the victory pose need no network, and go on if
/// the opponent has already left.
fn play_aftermath(
    time: Res<Time>,
    online: Res<OnlineMatch>,
    mut metronome: Local<Metronome>,
    mut bout: ResMut<Bout>,
) {
    if online.final_checksum.is_some() {
        let Bout { setup, fight, history, confirmed_ticks, .. } = &mut *bout;
        for _ in 0..metronome.ticks_in(time.delta_secs()) {
            fight.step(&setup.rules, [Input::NONE; 2]);
            history.record(fight);
        }
        *confirmed_ticks = fight.tick();
    }
}

fn conclude_match(
    mut commands: Commands,
    time: Res<Time>,
    transport: Res<Transport>,
    mut room: ResMut<Room>,
    mut online: ResMut<OnlineMatch>,
) {
    online.pass_time(time.delta(), &room, transport.wire().opponents_progress());
    if let Some(transcript) = transport.wire().transcript() {
        online.submit(time.delta(), &mut room, transcript);
    }
    if online.upset().is_some() {
        commands.queue(rollback::stop);
    }
}
