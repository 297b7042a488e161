//! Reads `tactics.toml`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{BadRules, Names, Source, Spanned};
use crate::{
    fight::MAX_HP,
    ruleset::{
        CpuStyle, FighterIndex, Id, MoveIndex, Step, Trial,
        within::{self, List, Within},
    },
};

/// Training lists them on one page, after the lesson.
const MAX_TRIALS: usize = 7;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TacticsFile {
    cpu: CpuEntry,
    #[serde(default)]
    trials: List<TrialEntry, 0, MAX_TRIALS>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CpuEntry {
    spacing_px: List<Within<1, 1000>, 1, 8>,
    caution_percent: Within<10, 400>,
    #[serde(default)]
    favourites: List<Spanned<Id>, 0, 16>,
    #[serde(default)]
    always: List<Spanned<Id>, 0, 16>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct TrialEntry {
    id: Spanned<Id>,
    #[serde(with = "within::Name")]
    name: String,
    steps: List<StepEntry, 1, 8>,
    true_combo: bool,
    dummy_hp: Option<Within<1, MAX_HP>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum StepEntry {
    Land(Spanned<Id>),
    Charged(Spanned<Id>),
    Overclocked(Spanned<Id>),
}

pub fn load(
    source: Source,
    fighter: FighterIndex,
    moves: &Names,
) -> Result<(CpuStyle, Vec<Trial>), BadRules> {
    let TacticsFile { cpu, trials } = source.parse()?;
    Names::declared("trial", source, trials.iter().map(|trial| &trial.id))?;
    let index =
        |id: &Spanned<Id>| moves.position(source, id).map(|slot| MoveIndex { fighter, slot });
    let step = |step: &StepEntry| match step {
        StepEntry::Land(id) => index(id).map(Step::Land),
        StepEntry::Charged(id) => index(id).map(Step::Charged),
        StepEntry::Overclocked(id) => index(id).map(Step::Overclocked),
    };
    let trial = |entry: TrialEntry| {
        Ok(Trial {
            fighter,
            id: entry.id.into_inner(),
            name: entry.name,
            steps: entry.steps.iter().map(step).collect::<Result<_, _>>()?,
            is_true_combo: entry.true_combo,
            dummy_hp: entry.dummy_hp.map_or(MAX_HP, |hp| hp.0),
        })
    };
    let style = CpuStyle {
        spacing_px: cpu.spacing_px.iter().map(|spacing| spacing.0).collect(),
        caution_percent: cpu.caution_percent.0,
        favourites: cpu.favourites.iter().map(index).collect::<Result<_, _>>()?,
        always: cpu.always.iter().map(index).collect::<Result<_, _>>()?,
    };
    Ok((style, trials.0.into_iter().map(trial).collect::<Result<_, _>>()?))
}
