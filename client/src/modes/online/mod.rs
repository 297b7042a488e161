//! A room on the server: its lobby, its matches, and its fight night.

mod calls;
mod contest;
mod hints;
mod invitation;
mod join;
mod lobby;
mod night;
mod notice;
mod options;
mod rematch;
mod search;
mod stream;
mod titles;
mod tools;

use clash_shared::room::{MatchOptions, Pick, Refusal, RoomCode, Seat};

use crate::{
    library::packs,
    net::{Destination, Trouble},
    parts::prelude::*,
};
pub use night::offer_key;

pub fn plugin(app: &mut App) {
    let purpose = |world: &World| with_rules(tr!("menu-online-purpose"), world.resource());
    MenuChoice {
        label: || tr!("menu-online"),
        purpose,
        start: |world| open_new_room(world, false),
        options: None,
        needs_server: true,
    }
    .add_to(app);
    app.add_plugins((
        calls::plugin,
        contest::plugin,
        lobby::plugin,
        join::plugin,
        options::plugin,
        notice::plugin,
        night::plugin,
        search::plugin,
        stream::plugin,
    ))
    .add_observer(|asked: On<EnterRoom>, mut commands: Commands| {
        let destination = Destination::Room(asked.0.clone());
        commands.queue(|world: &mut World| enter(world, destination));
    })
    .add_systems(Startup, accept_invitation)
    .add_systems(Update, keep_room_in_address.in_set(Frame::End));
}

/// It is open for as long as the player is in a room.
struct Lobby;

impl Screen for Lobby {
    const NAME: Option<&str> = Some("lobby");

    fn way_back() -> Option<&'static str> {
        Some(tr!("pause-back-to-lobby"))
    }
}

pub fn open_new_room(world: &mut World, rooftop: bool) {
    enter(world, Destination::Room(RoomCode::from_random(platform::unguessable_bits())));
    world
        .resource_mut::<Room>()
        .choices
        .opening_options
        .iter_mut()
        .for_each(|options| options.rooftop = rooftop);
}

/// Puts away a fight, and stays in the room.
fn return_to_lobby(world: &mut World) {
    // A player's own match is kept, since the referee may still need its last inputs.
    if world.get_resource::<OnlineMatch>().is_some_and(|online| online.side.is_none()) {
        net::forget_match(world);
    }
    back_to::<Lobby>(world);
}

fn accept_invitation(world: &mut World) {
    match world.resource::<Address>().room() {
        Some(Ok(code)) => enter(world, Destination::Room(code)),
        Some(Err(_)) => notice::announce(world, Trouble::Refused(Refusal::BadCode)),
        None => stream::begin(world),
    }
}

/// A run condition: a person is in a room, and not just a stream.
fn is_in_room(room: Option<Res<Room>>) -> bool {
    room.is_some_and(|room| !room.is_stream())
}

/// Keeps a player-made fighter that is at the table, if there is one that this device lacks.
fn offer_to_keep_pack(room: &Room, roster: &Roster) -> Option<Offer> {
    let pack = room.packs().iter().find(|pack| roster.pack(pack.id()).is_none())?.clone();
    Some(Offer {
        id: "keep",
        label: tr!("packs-keep-named", name = pack.name().to_uppercase()).into(),
        act: Box::new(move |world| {
            let news = packs::keep(world, &pack);
            ui::toast(world, news);
        }),
    })
}

fn enter(world: &mut World, destination: Destination) {
    quit_to_menu(world);
    open(world, Lobby);
    let (settings, lineup) = (world.resource::<Settings>(), Lineup::of(world));
    let options = MatchOptions {
        delay_ticks: settings.input_delay.ticks(),
        // Quick match does not turn packs on, since a stranger expects the built-in fighters.
        packs: lineup.fighter.id.is_pack()
            && !destination.code().is_some_and(RoomCode::is_quick_match),
        ..MatchOptions::proposed(lineup.rules)
    };
    net::join(world, destination, pick(settings, world.resource()));
    world.resource_scope(|world, mut room: Mut<Room>| {
        room.choices.opening_options = Some(options);
        send_pick(&mut room, world.resource(), world.resource());
    });
}

fn pick(settings: &Settings, roster: &Roster) -> Pick {
    let fighter = roster.hero(&settings.fighter).map_or(Pick::default().fighter, |hero| hero.id);
    Pick { fighter, name: settings.online_name.clone().into() }
}

fn send_pick(room: &mut Room, settings: &Settings, roster: &Roster) {
    roster.pack(settings.fighter).into_iter().for_each(|pack| room.set_pack(pack));
    room.set_pick(pick(settings, roster));
}

/// What to call whoever is in a seat.
fn name_of(room: &Room, seat: &Seat, nameless: &str) -> String {
    if seat.pick.name.is_empty() && !seat.is_bot && !room.night.is_crowded() {
        nameless.into()
    } else {
        shown_name(seat.id, &seat.pick.name, seat.is_bot)
    }
}

/// The score of the two who sit at the table, once there is one.
fn set_score(room: &Room) -> Option<String> {
    let [first, second] = [0, 1].map(|side| Some(room.seat(side)?.wins));
    score_text([first?, second?], room.own_side())
}

/// The score that a match left, whoever sits at the table now.
fn score_after(room: &Room, online: &OnlineMatch) -> Option<String> {
    score_text(room.status_of(&online.terms)?.refereed.wins, online.side)
}

/// One's own wins come first.
fn score_text(mut wins: [u16; 2], own_seat: Option<usize>) -> Option<String> {
    wins.rotate_left(usize::from(own_seat == Some(1)));
    (wins != [0, 0]).then(|| tr!("result-set", own = wins[0], other = wins[1]))
}

/// Keeps the room's code in the address bar, so that a reload returns to the room.
fn keep_room_in_address(room: Option<Res<Room>>, mut shown: Local<Option<Option<RoomCode>>>) {
    let code = room.and_then(|room| room.code.clone());
    if shown.as_ref() != Some(&code) {
        platform::show_room(code.as_ref().map(RoomCode::to_string));
        *shown = Some(code);
    }
}
