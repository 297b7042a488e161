//! A match on this device, against a level of the CPU, a rival, a ghost or a second person.

mod options;

use clash_shared::{
    cpu::{Cpu, Level, Persona},
    fight::Setup,
    network,
};

use super::{coach, replays, training};
use crate::{parts::prelude::*, settings::RulesChoice};

/// A loss is heavy if the CPU won every round, and ended with this much health.
const HEAVY_LOSS_HP: i32 = 60;

pub fn plugin(app: &mut App) {
    let options: fn(&mut World) = |world| open(world, options::Options);
    MenuChoice {
        label: || tr!("menu-versus"),
        purpose,
        start: |world| start(world, None, None),
        options: Some(options),
        needs_server: false,
    }
    .add_to(app);
    app.add_plugins(options::plugin);
}

struct Versus {
    /// Each side's wins in this set of rematches.
    wins: [u16; 2],
    /// A rival, a ghost or a network. With none, the settings say who the opponent is.
    challenger: Option<Persona>,
    /// How far the match has moved the player's rating, if it counted.
    rating_change: Option<i32>,
}

impl Mode for Versus {
    fn name(&self) -> &'static str {
        tr!("hud-versus")
    }

    fn restart(&self) -> Option<Action> {
        let (wins, challenger) = (self.wins, self.challenger.clone());
        Some(Box::new(move |world| start(world, challenger, Some(wins))))
    }

    fn pause_offers(&self, world: &World) -> Vec<Offer> {
        Vec::from_iter(replays::offer(world))
    }

    fn conclude(&mut self, world: &mut World) {
        if let Some(winner) = world.resource::<Bout>().result().and_then(|outcome| outcome.winner())
        {
            self.wins[winner] = self.wins[winner].saturating_add(1);
        }
        self.rating_change = rate(world);
    }

    fn results(&self, world: &World) -> Results {
        let rating = world.resource::<Stored<Career>>().rating.points;
        let news = |change: i32| {
            let signed = if change == 0 { "±0".into() } else { format!("{change:+}") };
            let words = tr!("result-rating", rating = rating, change = signed);
            (words, if change < 0 { theme::AMBER } else { theme::GREEN })
        };
        let mut help = self.help(world.resource());
        help.extend(fair_fight(world).filter(|_| help.len() < 2));
        Results {
            news: self.rating_change.map(news),
            score: tr!("result-set", own = self.wins[0], other = self.wins[1]),
            next: self.restart().map(|act| Offer::new(tr!("result-rematch"), act)),
            help,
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
        let is_easier =
            |&easier: &Level| matches!(*cpu.persona(), Persona::Level(level) if easier < level);
        let easier = Level::ALL.into_iter().rfind(is_easier).map(|level| Offer {
            id: "easier",
            label: tr!("result-easier", level = text::level(level).to_uppercase()).into(),
            act: Box::new(move |world| {
                world.resource_mut::<Settings>().cpu_level = level;
                start(world, None, Some(wins));
            }),
        });
        [Offer::new(tr!("result-take-lesson"), training::enter_lesson)]
            .into_iter()
            .chain(easier)
            .collect()
    }
}

/// Counts the match on screen toward the player's rating and record, if it was on the terms that the CPU's rating was
/// measured on. Gives the change.
fn rate(world: &mut World) -> Option<i32> {
    let Bout { setup, sources, fight, .. } = world.resource::<Bout>();
    let (persona, rounds, winner) =
        (sources[1].persona()?.clone(), fight.round().wins, fight.result()?.winner());
    let is_standard = setup.rules.id.version == Ruleset::newest().id.version
        && setup.fighters.iter().all(|&fighter| !setup.rules[fighter].id.is_pack());
    let opponent = persona.rating().filter(|_| is_standard && network::built_in().is_some())?;
    Some(world.resource_mut::<Stored<Career>>().update(|career| {
        if let (Persona::Rival(rival, _), Some(winner)) = (persona, winner) {
            let count = &mut career.records.entry(rival.id).or_default()[winner];
            *count = count.saturating_add(1);
        }
        let before = career.rating;
        career.rating = before.after(opponent, rounds);
        i32::from(career.rating.points) - i32::from(before.points)
    }))
}

/// After a match against the CPU, the rival who is nearest to the player's rating.
fn fair_fight(world: &World) -> Option<Offer> {
    let last = match *world.resource::<Bout>().sources[1].persona()? {
        Persona::Rival(rival, _) => Some(rival),
        _ => None,
    };
    let rival = world.resource::<Stored<Career>>().rating.fair_rival(last);
    Some(Offer {
        id: "fair fight",
        label: tr!("result-next-rival", name = rival.name.to_uppercase(), rating = rival.rating)
            .into(),
        act: Box::new(move |world| challenge(world, rival.into())),
    })
}

/// Starts a match against a rival, a ghost or a network. It is always under the newest rules.
pub fn challenge(world: &mut World, persona: Persona) {
    let lacks_fighter =
        persona.fighter().is_some_and(|id| world.resource::<Roster>().hero(&id).is_err());
    let lacks_network = network::built_in().is_none() && !matches!(persona, Persona::Network(_));
    start(world, Some(persona), None);
    if lacks_network {
        ui::toast(world, tr!("rivals-stand-in"));
    } else if lacks_fighter {
        ui::toast(world, tr!("ghosts-other-fighter"));
    }
}

/// Starts a match against the CPU at the chosen level, even where the options ask for two people.
pub fn spar(world: &mut World) {
    let level = world.resource::<Settings>().cpu_level;
    start(world, Some(level.into()), None);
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
fn start(world: &mut World, challenger: Option<Persona>, wins: Option<[u16; 2]>) {
    let (settings, seed) = (world.resource::<Settings>(), fastrand::u32(..));
    let rules_choice =
        if challenger.is_some() { RulesChoice::Newest } else { settings.rules_choice };
    let Lineup { rules, fighter, opponent, .. } =
        world.resource::<Roster>().lineup(&Settings { rules_choice, ..settings.clone() });
    // A ghost's fighter may be a pack that this device does not have.
    let opponent = challenger
        .as_ref()
        .and_then(|persona| rules.hero(&persona.fighter()?).ok())
        .unwrap_or(opponent);
    let setup = Setup {
        rounds_to_win: settings.rounds_to_win.get(),
        round_seconds: Some(settings.round_seconds).filter(|&seconds| seconds > 0),
        ..Setup::versus(rules, [fighter.index, opponent.index], seed)
    };
    let persona = challenger.clone().or((!settings.two_people).then(|| settings.cpu_level.into()));
    let opponent = persona.map_or(Source::Person(1), |persona| {
        Source::Cpu(Box::new(Cpu::new(1, persona, seed.into())))
    });
    let mode = Versus { wins: wins.unwrap_or_default(), challenger, rating_change: None };
    let bout = Bout::local(mode, setup, [Source::Person(0), opponent]);
    nav::play(world, Bout { versus_card: wins.is_none().then_some(0.0), ..bout });
}
