//! Rooftop on this device: endless waves of enemies. Online, a run is a match like any other.

mod options;

use clash_shared::fight::{Run, Setup};

use super::{
    online, replays,
    runs::{self, BestRuns},
};
use crate::{parts::prelude::*, settings::Heroes};

pub fn plugin(app: &mut App) {
    let options: fn(&mut World) = |world| open(world, options::Options);
    MenuChoice {
        label: || tr!("menu-rooftop"),
        purpose,
        start,
        options: Some(options),
        needs_server: false,
    }
    .add_to(app);
    app.add_plugins(runs::show_results_of::<Rooftop>)
        .add_screen::<options::Options, _>(options::show_options);
}

struct Rooftop {
    best: Option<u32>,
}

impl Mode for Rooftop {
    fn name(&self) -> &'static str {
        tr!("hud-rooftop")
    }

    fn goal(&self) -> Option<String> {
        self.best.map(|score| tr!("roof-best", score = score))
    }

    fn restart(&self) -> Option<Action> {
        Some(Box::new(start))
    }

    fn pause_offers(&self, world: &World) -> Vec<Offer> {
        Vec::from_iter(replays::offer(world))
    }

    fn conclude(&mut self, world: &mut World) {
        runs::keep(world);
    }

    fn results(&self, world: &World) -> Results {
        Results {
            next: Some(Offer::new(tr!("roof-go-again"), start)),
            others: self.pause_offers(world),
            ..default()
        }
    }
}

/// With no server, somebody who had chosen to play online plays alone.
fn heroes(world: &World) -> Heroes {
    match world.resource::<Settings>().heroes {
        Heroes::TwoOnline if !world.resource::<Server>().is_there => Heroes::One,
        chosen => chosen,
    }
}

fn purpose(world: &World) -> String {
    let settings = world.resource::<Settings>();
    let purpose = match heroes(world) {
        Heroes::One => tr!("menu-rooftop-alone"),
        Heroes::TwoHere => {
            &tr!("menu-rooftop-here", fighter = text::fighter(Lineup::of(world).partner))
        }
        Heroes::TwoOnline => tr!("menu-rooftop-online"),
    };
    with_rules(purpose, settings)
}

/// Starts a run, as the settings describe it.
fn start(world: &mut World) {
    let (run, partner) = match heroes(world) {
        Heroes::One => (Run::ALONE, Source::Dummy),
        Heroes::TwoHere => (Run::TOGETHER, Source::Person(1)),
        Heroes::TwoOnline => return online::open_new_room(world, true),
    };
    let lineup = Lineup::of(world);
    let heroes = [lineup.fighter.index, lineup.partner.index];
    let setup = Setup::rooftop(lineup.rules, heroes, fastrand::u32(..), run);
    let best = world
        .resource::<BestRuns>()
        .top(lineup.rules.id.version, false)
        .next()
        .map(|run| run.score);
    nav::play(world, Bout::local(Rooftop { best }, setup, [Source::Person(0), partner]));
}
