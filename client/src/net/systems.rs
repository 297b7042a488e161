//! Drives the room and its match from the link and the frame's clock.

use bevy::prelude::*;
use clash_shared::{cpu::Cpu, input::Input, room::ServerMessage};

use super::{
    Address, ClientOptions, Online, OnlineMatch, Room, Transport, Trouble,
    link::{Link, LinkEvent},
    rollback,
};
use crate::{
    Frame,
    play::{Bout, CurrentFight, History, Metronome, Source},
};

pub fn plugin(app: &mut App) {
    let match_systems = (
        play_aftermath.run_if(resource_exists::<Bout>).in_set(Online::Step),
        conclude_match.in_set(Online::Conclude),
    );
    app.add_systems(Update, follow_room.run_if(resource_exists::<Room>).in_set(Frame::Network))
        .add_systems(Update, match_systems.run_if(resource_exists::<OnlineMatch>))
        // This follows the screens, as a tab may be hidden straight after READY, and have no next frame.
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
            LinkEvent::Direct(direct) => transport.direct = Some(*direct),
            LinkEvent::Server(ServerMessage::Heartbeat) => {}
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
            LinkEvent::Server(ServerMessage::Lobby(lobby)) => {
                let changes_match = lobby.latest_match != room.lobby.latest_match;
                if !room.is_connected() {
                    online.iter_mut().for_each(|online| online.report_afresh());
                }
                room.update_lobby(*lobby, transport.ping_ms());
                if changes_match {
                    commands.queue(begin_match_if_new);
                    // The rest waits a frame, so that it meets the match that it is about.
                    break;
                }
            }
        }
    }
    room.pass_time(time.delta(), online.is_some_and(|online| online.ending.is_none()));
}

fn send_outbox(mut room: ResMut<Room>, mut link: ResMut<Link>) {
    room.take_outbox().iter().for_each(|message| link.send(message));
}

/// Puts the room's running match on screen, unless it is there already.
fn begin_match_if_new(world: &mut World) {
    let Some(Room { lobby, .. }) = world.get_resource() else { return };
    let known = world.get_resource::<OnlineMatch>().map(|online| online.terms.number);
    let running = lobby.latest_match.filter(|latest| latest.ending.is_none());
    let Some(terms) =
        running.map(|latest| latest.terms).filter(|terms| Some(terms.number) != known)
    else {
        return;
    };
    let online = match OnlineMatch::new(terms, lobby) {
        Ok(online) => online,
        Err(refusal) => return world.resource_mut::<Room>().fail(Trouble::Refused(refusal)),
    };
    let own_side = online.side;
    let sources = [0, 1].map(|side| match world.resource::<ClientOptions>().cpu {
        _ if own_side != Some(side) => Source::Remote,
        Some(level) => {
            Source::Cpu(Box::new(Cpu::new(side, level, u64::from(terms.seed) + side as u64)))
        }
        None => Source::Person(0),
    });
    rollback::stop(world);
    Bout::begin(world, online.setup.clone(), sources);
    world.insert_resource(online);
    if let Some(side) = own_side {
        rollback::start(world, terms, side);
    }
}

/// Nobody attacks after the result, so the fall and the victory pose need no network, and go on if
/// the opponent has already left.
fn play_aftermath(
    time: Res<Time>,
    online: Res<OnlineMatch>,
    mut metronome: Local<Metronome>,
    mut fight: ResMut<CurrentFight>,
    mut bout: ResMut<Bout>,
    mut history: ResMut<History>,
) {
    if online.final_checksum.is_some() {
        for _ in 0..metronome.ticks_in(time.delta_secs()) {
            fight.step(bout.rules(), [Input::NONE; 2]);
            history.record(&fight);
        }
        bout.confirmed_ticks = fight.tick();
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
    online.report(&mut room);
    if online.upset().is_some() {
        commands.queue(rollback::stop);
        commands.queue(Bout::end);
    }
}
