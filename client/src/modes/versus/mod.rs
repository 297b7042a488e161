//! A match on this device, against the CPU or a second person.

mod options;

use clash_shared::{
    cpu::{Cpu, Level},
    fight::Setup,
};

use super::{coach, replays, training};
use crate::parts::prelude::*;

/// A loss is heavy if the CPU won every round, and ended with this much health.
const HEAVY_LOSS_HP: i32 = 60;

pub fn plugin(app: &mut App) {
    let options: fn(&mut World) = |world| open(world, options::Options);
    MenuChoice {
        label: || tr!("menu-versus"),
        purpose,
        start: |world| start(world, None),
        options: Some(options),
    }
    .add_to(app);
    app.add_plugins(options::plugin);
}

struct Versus {
    /// Each side's wins in this set of rematches.
    wins: [u16; 2],
}

impl Mode for Versus {
    fn name(&self) -> &'static str {
        tr!("hud-versus")
    }

    fn restart(&self) -> Option<Action> {
        let wins = self.wins;
        Some(Box::new(move |world| start(world, Some(wins))))
    }

    fn pause_offers(&self, world: &World) -> Vec<Offer> {
        Vec::from_iter(replays::offer(world))
    }

    fn conclude(&mut self, world: &mut World) {
        if let Some(winner) = world.resource::<Bout>().result().and_then(|outcome| outcome.winner())
        {
            self.wins[winner] = self.wins[winner].saturating_add(1);
        }
    }

    fn results(&self, world: &World) -> Results {
        Results {
            score: tr!("result-set", own = self.wins[0], other = self.wins[1]),
            next: self.restart().map(|act| Offer::new(tr!("result-rematch"), act)),
            help: self.help(world.resource()),
            others: [coach::offer(world), replays::offer(world)].into_iter().flatten().collect(),
            ..default()
        }
    }
}

impl Versus {
    /// After a heavy loss: the lesson, and a rematch at the level below if there is one.
    fn help(&self, Bout { fight, sources, .. }: &Bout) -> Vec<Offer> {
        let is_heavy = fight.round().wins[0] == 0 && fight.bodies()[1].hp >= HEAVY_LOSS_HP;
        let (true, Source::Cpu(cpu)) = (is_heavy, &sources[1]) else { return Vec::new() };
        let wins = self.wins;
        let easier =
            Level::ALL.into_iter().rfind(|&level| level < cpu.level()).map(|level| Offer {
                id: "easier",
                label: tr!("result-easier", level = text::level(level).to_uppercase()).into(),
                act: Box::new(move |world| {
                    world.resource_mut::<Settings>().cpu_level = level;
                    start(world, Some(wins));
                }),
            });
        [Offer::new(tr!("result-take-lesson"), training::enter_lesson)]
            .into_iter()
            .chain(easier)
            .collect()
    }
}

fn purpose(world: &World) -> String {
    let settings = world.resource::<Settings>();
    let fighter = text::fighter(Lineup::of(world).opponent);
    let purpose = if settings.two_people {
        tr!("menu-against-person", fighter = fighter)
    } else {
        tr!("menu-against-cpu", fighter = fighter, level = text::level(settings.cpu_level))
    };
    with_rules(&purpose, settings)
}

/// Starts a match as the settings describe it. A rematch comes with the set's wins so far.
fn start(world: &mut World, wins: Option<[u16; 2]>) {
    let (settings, seed) = (world.resource::<Settings>(), fastrand::u32(..));
    let Lineup { rules, fighter, opponent, .. } = Lineup::of(world);
    let setup = Setup {
        rounds_to_win: settings.rounds_to_win.get(),
        round_seconds: Some(settings.round_seconds).filter(|&seconds| seconds > 0),
        ..Setup::versus(rules, [fighter.index, opponent.index], seed)
    };
    let cpu = || Source::Cpu(Box::new(Cpu::new(1, settings.cpu_level, seed.into())));
    let opponent = if settings.two_people { Source::Person(1) } else { cpu() };
    let mode = Versus { wins: wins.unwrap_or_default() };
    let bout = Bout::local(mode, setup, [Source::Person(0), opponent]);
    nav::play(world, Bout { versus_card: wins.is_none().then_some(0.0), ..bout });
}
