//! Arcade: a ladder of eight stages, and a run's way up it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    cpu::{Level, Persona, Rival, Skill},
    fight::{Fight, MANA_BAR, Outcome, Run, Setup},
    ruleset::{
        Fighter, FighterIndex, Id, Ruleset,
        look::{Palette, Rgb},
    },
};

pub const STAGES: usize = LADDER.len();
const POINTS_PER_LEVEL: u32 = 2000;
const POINTS_PER_HP: u32 = 30;
const POINTS_PER_SECOND: u32 = 20;
/// The share of a Rooftop score that counts in Arcade, since Rooftop's points are on another scale.
const ROOF_PERCENT: u32 = 25;
/// A continue costs this share of the run's score so far.
pub const CONTINUE_COST_PERCENT: u32 = 20;

/// Each stage's kind, its level, and the CPU's bars of mana. A rival has a skill of its own, and then the level sets
/// only the points.
const LADDER: [(StageKind, Level, i32); 8] = [
    (StageKind::Rival, Level::Beginner, 1),
    (StageKind::Rival, Level::Easy, 1),
    (StageKind::Rival, Level::Easy, 3),
    (StageKind::Rooftop, Level::Easy, 1),
    (StageKind::Rival, Level::Normal, 1),
    (StageKind::Rival, Level::Normal, 3),
    (StageKind::Mirror, Level::Hard, 1),
    (StageKind::Boss, Level::Hard, 1),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageKind {
    Rival,
    Rooftop,
    Mirror,
    Boss,
}

#[derive(Clone, Copy, Debug)]
pub struct Stage {
    pub kind: StageKind,
    /// On the roof, the first of its enemies.
    pub opponent: FighterIndex,
    pub level: Level,
    /// In a mirror match, the stronger of the two who play that fighter.
    pub rival: Option<&'static Rival>,
    pub skill: Skill,
}

impl Stage {
    pub fn persona(&self) -> Persona {
        self.rival.map_or(self.level.into(), |rival| Persona::Rival(rival, self.skill))
    }
}

/// A colour scheme for any fighter. Each fighter has to earn all but the first separately.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Colours {
    #[default]
    Usual,
    /// For clearing the roof.
    Frost,
    /// For beating the boss.
    Shadow,
    /// For beating the boss with no continue.
    Gold,
}

impl Colours {
    pub const ALL: [Self; 4] = [Self::Usual, Self::Frost, Self::Shadow, Self::Gold];

    /// `None` for the fighter's own.
    pub fn palette(self) -> Option<Palette> {
        let colors = match self {
            Self::Usual => return None,
            Self::Frost => [0x9fdcf2, 0xf4fbff, 0x7cf7ff],
            Self::Shadow => [0x4a3f7a, 0x9b8cd9, 0xff4fd8],
            Self::Gold => [0xf2b632, 0xfff1c2, 0xffffff],
        };
        let [main, accent, glow] = colors.map(Rgb);
        Some(Palette { main, accent, glow })
    }
}

/// This is stored with its field names, so they must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArcadeRun {
    pub fighter: Id,
    /// Each fight's seed is made from it.
    pub seed: u32,
    /// How many stages have been won.
    pub stage: usize,
    pub score: u32,
    pub continues: u32,
    /// The continues spent on this stage. Each makes it easier.
    pub retries: u32,
    /// This stage was lost, and the run goes on only with a continue.
    pub has_lost: bool,
}

impl ArcadeRun {
    pub fn new(fighter: Id, seed: u32) -> Self {
        Self { fighter, seed, stage: 0, score: 0, continues: 0, retries: 0, has_lost: false }
    }

    pub fn has_begun(&self) -> bool {
        self.stage > 0 || self.has_lost || self.continues > 0
    }

    pub fn is_cleared(&self) -> bool {
        self.stage >= STAGES
    }

    /// The best colours that it has earned so far.
    pub fn colours(&self) -> Colours {
        let mut won = LADDER.iter().take(self.stage);
        match self.is_cleared() {
            true if self.continues == 0 => Colours::Gold,
            true => Colours::Shadow,
            false if won.any(|&(kind, ..)| kind == StageKind::Rooftop) => Colours::Frost,
            false => Colours::Usual,
        }
    }

    /// Every stage, for `hero`, which is this run's fighter in `rules`.
    pub fn ladder(&self, rules: &Ruleset, hero: &Fighter) -> [Stage; STAGES] {
        let (lower, upper) = Rival::all().split_at(Rival::all().len() / 2);
        let mut rivals = lower.iter().filter(|rival| rival.fighter != hero.id);
        std::array::from_fn(|number| {
            let (kind, level, _) = LADDER[number];
            let rival = match kind {
                StageKind::Rival => rivals.next(),
                StageKind::Mirror => upper.iter().find(|rival| rival.fighter == hero.id),
                StageKind::Rooftop | StageKind::Boss => None,
            };
            let opponent = match kind {
                StageKind::Rival => rival.and_then(|rival| rules.fighter(&rival.fighter)),
                StageKind::Rooftop => rules.enemies().first(),
                StageKind::Mirror => None,
                StageKind::Boss => rules.bosses().first(),
            };
            let own_skill = rival.filter(|_| kind == StageKind::Rival).map(|rival| rival.skill);
            let eased = if number == self.stage { self.retries } else { 0 };
            let skill = own_skill.unwrap_or(level.into()).eased(eased);
            let level = Skill::from(level).eased(eased).level();
            Stage { kind, opponent: opponent.unwrap_or(hero).index, level, rival, skill }
        })
    }

    /// The fight that comes next, unless the ladder has been cleared.
    pub fn setup(&self, rules: &Arc<Ruleset>, hero: &Fighter) -> Option<(Setup, Stage)> {
        let stage = *self.ladder(rules, hero).get(self.stage)?;
        let seed = self.seed ^ self.continues.wrapping_shl(8) ^ self.stage as u32;
        let setup = if stage.kind == StageKind::Rooftop {
            let waves = 2_u32.saturating_sub(self.retries).max(1) as u16;
            let run = Run { last_wave: Some(waves), ..Run::ALONE };
            Setup::rooftop(rules, [hero.index; 2], seed, run)
        } else {
            let start_mana = [MANA_BAR, LADDER[self.stage].2 * MANA_BAR];
            Setup { start_mana, ..Setup::versus(rules, [hero.index, stage.opponent], seed) }
        };
        Some((setup, stage))
    }

    /// Takes the end of the fight that [`Self::setup`] gave. A draw is a loss.
    pub fn finish_stage(&mut self, fight: &Fight, level: Level) {
        self.has_lost = fight.result() != Some(Outcome::P1);
        if self.has_lost {
            return;
        }
        let points = match fight.roof() {
            Some(roof) => percent_of(roof.score, ROOF_PERCENT),
            None => {
                (level as u32 + 1) * POINTS_PER_LEVEL
                    + fight.seconds_left().unwrap_or(0) as u32 * POINTS_PER_SECOND
            }
        };
        self.score =
            self.score.saturating_add(points + fight.bodies()[0].hp as u32 * POINTS_PER_HP);
        (self.stage, self.retries) = (self.stage + 1, 0);
    }

    pub fn spend_continue(&mut self) {
        if std::mem::take(&mut self.has_lost) {
            self.score -= percent_of(self.score, CONTINUE_COST_PERCENT);
            self.continues = self.continues.saturating_add(1);
            self.retries = self.retries.saturating_add(1);
        }
    }
}

/// Rounded down once, at the end. The product is widened, so that no score overflows it.
fn percent_of(score: u32, percent: u32) -> u32 {
    (u64::from(score) * u64::from(percent) / 100) as u32
}
