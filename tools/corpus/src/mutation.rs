//! Copies of a ruleset with one number changed by 1. A corpus should fail under each of them.

use std::{fmt, ops::Range, sync::Arc};

use clash_shared::ruleset::{MoveIndex, Ruleset, affects_play};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::Start;

/// A ruleset's files, each with its path.
pub type Files<'a> = [(&'static str, &'a str)];

/// One whole number in one of a ruleset's files.
#[derive(Clone)]
pub struct Number {
    pub path: &'static str,
    /// As in `moves.kick.on_hit.damage`. An entry of a list goes by its id, or else its position.
    pub key: String,
    pub value: i64,
    /// Its bytes in the file.
    pub span: Range<usize>,
}

/// A ruleset in which one number is off by one.
#[derive(Clone)]
pub struct Mutant {
    pub number: Number,
    pub change: i64,
}

/// Every whole number that the tick can read. `version` and `order` are left out, as they do not affect play.
pub fn numbers(files: &Files) -> Vec<Number> {
    let mut numbers = Vec::new();
    for &(path, text) in files.iter().filter(|(path, _)| affects_play(path)) {
        for (key, value) in DeTable::parse(text).expect("built-in rules are TOML").get_ref() {
            if !matches!(&**key.get_ref(), "version" | "order") {
                collect(path, key.to_string(), value, &mut numbers);
            }
        }
    }
    numbers
}

fn collect(path: &'static str, key: String, value: &Spanned<DeValue>, numbers: &mut Vec<Number>) {
    match value.get_ref() {
        DeValue::Integer(digits) => {
            let number = digits.as_str().parse().expect("built-in rules are decimal");
            numbers.push(Number { path, key, value: number, span: value.span() });
        }
        DeValue::Table(table) => {
            for (name, value) in table {
                collect(path, format!("{key}.{name}"), value, numbers);
            }
        }
        DeValue::Array(entries) => {
            for (position, entry) in entries.iter().enumerate() {
                let id = entry.get_ref().get("id").and_then(|id| id.get_ref().as_str());
                let name = id.map_or(position.to_string(), String::from);
                collect(path, format!("{key}.{name}"), entry, numbers);
            }
        }
        _ => {}
    }
}

/// Each number lowered by 1 and then raised by 1. A `.witnesses` file follows this order.
pub fn mutants(files: &Files) -> Vec<Mutant> {
    let both_ways =
        |number: Number| [-1, 1].map(|change| Mutant { number: number.clone(), change });
    numbers(files).into_iter().flat_map(both_ways).collect()
}

impl Mutant {
    /// The changed rules, or `None` if they do not load.
    pub fn rules(&self, files: &Files) -> Option<Arc<Ruleset>> {
        let Number { path, value, ref span, .. } = self.number;
        let mut changed = String::from(files.iter().find(|file| file.0 == path)?.1);
        changed.replace_range(span.clone(), &(value + self.change).to_string());
        let files =
            files.iter().map(|&(name, text)| (name, if name == path { &*changed } else { text }));
        Ruleset::load(files).ok().map(Arc::new)
    }

    /// The id of the fighter that it changes, if it changes one.
    pub fn fighter_id(&self) -> Option<&'static str> {
        self.number.path.split('/').nth(1)
    }

    /// The move that it changes, if it changes one.
    pub fn attack(&self, rules: &Ruleset) -> Option<MoveIndex> {
        let id = self.number.key.strip_prefix("moves.")?.split('.').next()?;
        let moves = &rules.fighter(self.fighter_id()?)?.moves;
        moves.iter().find(|attack| &*attack.id == id).map(|attack| attack.index)
    }

    /// Whether it changes a condition for starting a move: mana, a counter or the opponent's health.
    pub fn decides_if_usable(&self) -> bool {
        self.number.key.split('.').any(|word| matches!(word, "mana_cost" | "needs" | "opponent_hp"))
    }

    /// Whether a fight from this start could read the number at all.
    pub fn could_alter(&self, start: &Start) -> bool {
        match self.fighter_id() {
            Some(id) if start.fighters.iter().any(|fighter| fighter == id) => true,
            Some(_) => start.run.is_some() && self.number.path.starts_with("enemies/"),
            None => start.run.is_some() || self.number.path != "rooftop.toml",
        }
    }
}

/// As in `tuning.toml: dash.ticks +1`, which is how a `.equivalent` file names it.
impl fmt::Display for Mutant {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {} {:+}", self.number.path, self.number.key, self.change)
    }
}
