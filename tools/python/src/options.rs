//! What Python asks for in an environment, checked once.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, ensure};
use clash_learn::Conditions;
use clash_players::Entrant;
use clash_shared::{
    fight::Setup,
    rng::Rng,
    ruleset::{FighterIndex, Pack, Ruleset},
    units::TICKS_PER_SECOND,
};

const MAX_DELAY_TICKS: i64 = TICKS_PER_SECOND as i64;

pub enum Opponent {
    /// Python gives its actions.
    Agent,
    /// Any action, evenly, at every decision.
    Random,
    Player(Entrant),
}

pub struct Options {
    rules: Arc<Ruleset>,
    /// What each side's fighter is drawn from.
    fighters: [Vec<FighterIndex>; 2],
    pub opponent: Opponent,
    pub conditions: Conditions,
}

impl Options {
    /// A side with no fighter named draws from the built-in ones and the packs. A pack is named as its maker did.
    pub fn new(
        fighters: [Option<String>; 2],
        packs: &[PathBuf],
        opponent: Option<&str>,
        delay: i64,
        keeps_inputs: bool,
    ) -> anyhow::Result<Self> {
        ensure!(
            (0..=MAX_DELAY_TICKS).contains(&delay),
            "the delay is from 0 to {MAX_DELAY_TICKS} ticks, and not {delay}"
        );
        ensure!(packs.len() <= Pack::MAX_KEPT, "there can be at most {} packs", Pack::MAX_KEPT);
        let packs: Vec<_> =
            packs.iter().map(|path| clash_pack_files::read(path)).collect::<Result<_, _>>()?;
        let rules = Ruleset::newest().with_packs(packs.clone());
        let [first, second] = fighters.map(|name| match name {
            Some(name) => hero(&rules, &packs, &name).map(|hero| vec![hero]),
            None => Ok(rules.heroes().iter().map(|hero| hero.index).collect()),
        });
        let fighters = [first?, second?];
        let opponent = match opponent {
            None => Opponent::Agent,
            Some("random") => Opponent::Random,
            Some(text) => Opponent::Player(Entrant::named("opponent", text)?),
        };
        let conditions = Conditions { sight_ticks: delay as u32, keeps_inputs };
        Ok(Self { rules, fighters, opponent, conditions })
    }

    pub fn draw_setup(&self, rng: &mut Rng) -> Setup {
        let fighters = self.fighters.each_ref().map(|choices| rng.pick(choices));
        let usual = Setup::versus(&self.rules, fighters, rng.next_u64() as u32);
        let own_hp = self.entrant().map_or(usual.start_hp[0], Entrant::opponents_hp);
        Setup { start_hp: [own_hp, usual.start_hp[1]], ..usual }
    }

    pub fn entrant(&self) -> Option<&Entrant> {
        if let Opponent::Player(entrant) = &self.opponent { Some(entrant) } else { None }
    }

    /// How many sides Python plays.
    pub fn agents(&self) -> usize {
        if matches!(self.opponent, Opponent::Agent) { 2 } else { 1 }
    }
}

fn hero(rules: &Ruleset, packs: &[Pack], name: &str) -> anyhow::Result<FighterIndex> {
    let pack = packs.iter().find(|pack| pack.name().eq_ignore_ascii_case(name)).map(Pack::id);
    let hero = rules.hero(pack.as_deref().unwrap_or(&name.to_lowercase()));
    Ok(hero.with_context(|| format!("{name:?} is no fighter"))?.index)
}
