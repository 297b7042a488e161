//! Takes a replay from a file or a link, which may also name a drill or a daily run's score. A link may instead hold a
//! player's key, a ghost or a pack, or be a short link that stands for another. A file may also be a network.

use clash_shared::{
    cpu::Persona,
    daily::Claim,
    ghost::Ghost,
    network::{BadNetwork, Network},
    requests::{Answer, Request, short_id},
    ruleset::{BadRules, Pack},
};

use super::{coach, daily, online, replays, rivals, training, versus};
use crate::{library::packs, net::KeyLink, parts::prelude::*, platform::Opened};

pub fn plugin(app: &mut App) {
    app.add_observer(|received: On<Received>, mut commands: Commands| {
        let opened = received.0.clone();
        commands.queue(move |world: &mut World| receive(world, &opened));
    })
    .add_systems(Startup, |world: &mut World| {
        world.resource::<Address>().short_id.clone().into_iter().for_each(|id| lengthen(world, id));
    })
    .add_screen::<Lengthening, _>(await_link);
}

/// The wait for what a short link stands for.
struct Lengthening(Option<Asked>);

impl Screen for Lengthening {}

fn lengthen(world: &mut World, id: String) {
    let asked = Asked::new(world.resource(), Request::Lengthen { id });
    open(world, Lengthening(Some(asked)));
}

fn await_link(mut commands: Commands, mut ui: Ui, mut screen: Top<Lengthening>) {
    let mut rows = ui.titled_dialog(tr!("short-title"), vec2(380.0, 110.0));
    show_back(&mut commands, &mut ui, rows.bottom(ROW_HEIGHT));
    ui.picture.caption(tr!("lobby-reaching"), rows.rest(), prose(17.0, theme::MUTED));
    let Some(answer) = Asked::take_answer(&mut screen.0) else { return };
    commands.queue(close);
    commands.queue(|world: &mut World| match answer {
        Answer::Link(text) => receive(world, &Opened { bytes: text.clone().into(), text }),
        other => replays::refuse(world, text::decline(&other).into()),
    });
}

fn offer_pack(world: &mut World, pack: Result<Pack, BadRules>) {
    let Ok(pack) = pack else { return replays::refuse(world, tr!("packs-link-damaged").into()) };
    let title = tr!("packs-keep-title", name = pack.name().to_uppercase());
    let keep = move |world: &mut World| {
        let news = packs::keep(world, &pack);
        ui::toast(world, news);
        if world.resource::<Roster>().pack(pack.id()).is_some() && !is_engaged(world) {
            world.resource_mut::<Settings>().fighter = pack.id();
        }
    };
    open(world, Question::new(title, tr!("packs-keep-consequence"), tr!("packs-keep"), keep));
}

/// A network is a file of the player's own, so it is fought and not kept.
fn fight_network(world: &mut World, network: Result<Network, BadNetwork>) {
    let persona = match network {
        Ok(network) => Persona::Network(network.into()),
        Err(BadNetwork::Newer(_)) => return ui::toast(world, tr!("network-newer")),
        Err(_) => return ui::toast(world, tr!("network-damaged")),
    };
    if world.contains_resource::<Room>() {
        return ui::toast(world, tr!("network-not-in-room"));
    }
    ask_before_ending(world, tr!("arcade-fight"), |world| {
        quit_to_menu(world);
        versus::challenge(world, persona);
    });
}

fn receive(world: &mut World, Opened { bytes, text: link }: &Opened) {
    let network = Network::from_bytes(bytes);
    if network != Err(BadNetwork::NotANetwork) {
        return fight_network(world, network);
    }
    if let Some(key) = KeyLink::from_link(link) {
        return online::offer_key(world, key);
    }
    if let Some(ghost) = Ghost::from_link(link) {
        return rivals::receive_ghost(world, ghost);
    }
    if let Some(pack) = Pack::from_link(link) {
        return offer_pack(world, pack);
    }
    if let Some(id) =
        short_id(link).filter(|_| link.trim_start().starts_with("http") && !link.contains('#'))
    {
        return lengthen(world, id.into());
    }
    let link = link.clone();
    match Replay::from_file(bytes, None) {
        // A progress bar would cover the room's match, so this one is checked when it is watched.
        Ok(replay) if world.contains_resource::<Room>() && replays::is_long(&replay) => {
            world.resource_mut::<Library>().keep(&replay);
            ui::toast(world, tr!("replays-kept-for-later"));
        }
        replay => {
            replays::load(world, replay, move |world, loaded| offer_replay(world, &link, loaded))
        }
    }
}

/// The replay is stored at once, so it is not lost if the player declines to open it.
fn offer_replay(world: &mut World, link: &str, loaded: replays::Loaded) {
    let (replay, end) = (&loaded.replay, loaded.playback.fight);
    let claim = Claim::from_link(link, replay);
    if let Some(Err(refusal)) = claim.as_ref().map(|claim| claim.check_with(|| Some(end))) {
        return replays::refuse(world, text::bad_claim(refusal).into());
    }
    world.resource_mut::<Library>().keep(replay);
    let (answer, show): (_, Action) = match (claim, coach::drill_in_link(link, replay)) {
        (Some(claim), _) => (tr!("replays-open-it"), daily::accept(world, &claim)),
        (None, Some(review)) => (tr!("replays-open-it"), Box::new(opening(review))),
        (None, None) => (tr!("replays-watch-it"), Box::new(|world| replays::view(world, loaded))),
    };
    if world.contains_resource::<Room>() {
        return ui::toast(world, tr!("replays-kept-for-later"));
    }
    // One visit takes the place of another, so that links cannot pile them up.
    close_visits(world);
    if !training::is_on_screen(world) && !is_match_at_stake(world) {
        return show(world);
    }
    let leave = |world: &mut World| {
        quit_to_menu(world);
        show(world);
    };
    if training::is_on_screen(world) {
        let (title, consequence) = (tr!("replays-leave-training"), tr!("replays-leaves-training"));
        open(world, Question::new(title, consequence, answer, leave));
    } else {
        ask_before_ending(world, answer, leave);
    }
}
