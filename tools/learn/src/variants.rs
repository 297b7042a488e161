//! Rules whose fighters have been altered at random. A network that also trains on these cannot get by on
//! knowing six fighters by heart, and has to go by what their moves do.
//!
//! The files are altered and then loaded as any others are, so a variant has passed every check.

use clash_shared::{
    rng::Rng,
    ruleset::{RulesVersion, Ruleset},
};
use toml::{Table, Value};

use crate::chance::Chance;

/// How often a move is exchanged for another fighter's of the same id.
const BORROWED_PERCENT: u32 = 20;
/// A move's ticks after this one are shifted. Those up to it mark what holds from its start.
const LAST_FIXED_TICK: i64 = 4;
/// How often a move or a body is altered far more than usual, as some packs are.
const WILD_PERCENT: u32 = 15;
const TRIES: usize = 8;

/// A ruleset's files, each with its path, as [`Ruleset::load`] takes them.
#[derive(Clone)]
pub struct RulesFiles(pub Vec<(String, String)>);

impl RulesFiles {
    pub fn built_in(version: RulesVersion) -> Self {
        let files = Ruleset::built_in_files(version);
        Self(files.into_iter().map(|(path, text)| (path.into(), text.into())).collect())
    }
}

pub struct Variants {
    heroes: Vec<Hero>,
    /// The files that no variant changes.
    others: Vec<(String, String)>,
}

#[derive(Clone)]
struct Hero {
    folder: String,
    fighter: Table,
    look: Table,
}

impl Variants {
    pub fn of(files: &RulesFiles) -> Self {
        let table = |path: String| files.0.iter().find(|file| file.0 == path)?.1.parse().ok();
        let folders = files.0.iter().filter_map(|(path, _)| path.strip_suffix("fighter.toml"));
        let hero = |folder: &str| {
            let (fighter, look) = (format!("{folder}fighter.toml"), format!("{folder}look.toml"));
            Some(Hero { folder: folder.into(), fighter: table(fighter)?, look: table(look)? })
        };
        let mut heroes: Vec<_> =
            folders.filter(|folder| folder.starts_with("fighters/")).filter_map(hero).collect();
        heroes.sort_by(|first, second| first.folder.cmp(&second.folder));
        let is_other =
            |file: &&(String, String)| !heroes.iter().any(|hero| file.0.starts_with(&hero.folder));
        Self { others: files.0.iter().filter(is_other).cloned().collect(), heroes }
    }

    /// `None` if every try broke one of the rules' limits, as it may where the fighters are at them already.
    pub fn draw(&self, rng: &mut Rng) -> Option<Ruleset> {
        (0..TRIES).find_map(|_| {
            let altered = self.heroes.iter().map(|hero| hero.altered(&self.heroes, rng));
            load(altered, &self.others)
        })
    }

    /// The rules as they are, but that a guard stops strikes at any height, takes little chip damage, and is up
    /// again as soon as it breaks.
    pub fn with_sturdy_guard(&self) -> Option<Ruleset> {
        let mut others = self.others.clone();
        let (_, text) = others.iter_mut().find(|(path, _)| path == "tuning.toml")?;
        let mut tuning: Table = text.parse().ok()?;
        let guard = tuning.get_mut("guard")?.as_table_mut()?;
        guard.extend([("break_stun_ticks".into(), 1.into()), ("chip_divisor".into(), 100.into())]);
        *text = tuning.to_string();

        let mut heroes = self.heroes.clone();
        let moves =
            heroes.iter_mut().filter_map(|hero| hero.fighter.get_mut("moves")?.as_array_mut());
        for attack in moves.flatten().filter_map(Value::as_table_mut) {
            attack.remove("guard");
        }
        load(heroes, &others)
    }
}

fn load(heroes: impl IntoIterator<Item = Hero>, others: &[(String, String)]) -> Option<Ruleset> {
    let files: Vec<_> = heroes.into_iter().flat_map(Hero::into_files).collect();
    Ruleset::load(files.iter().chain(others).map(|(path, text)| (&**path, &**text))).ok()
}

impl Hero {
    fn altered(&self, all: &[Self], rng: &mut Rng) -> Self {
        let mut hero = self.clone();
        let Some(Value::Array(moves)) = hero.fighter.get_mut("moves") else { return hero };
        for attack in moves {
            let donor = rng.one_of(all);
            if rng.chance(BORROWED_PERCENT) {
                donor.lend(attack, &mut hero.look);
            }
            Change::draw(rng).apply("", attack);
        }
        if let Some(body) = hero.fighter.get_mut("body").and_then(Value::as_table_mut) {
            alter_body(body, rng);
        }
        hero
    }

    /// Replaces `attack`, and its poses in `look`, with this hero's move of the same id if it has one. The move
    /// can still be cancelled into just what the old one could, since it is those that the borrower has.
    fn lend(&self, attack: &mut Value, look: &mut Table) -> Option<()> {
        let id = attack.get("id")?.as_str()?;
        let moves = self.fighter.get("moves")?.as_array()?;
        let mut lent = moves.iter().find(|own| own.get("id") == attack.get("id"))?.clone();
        let targets = attack.get("cancels").and_then(|cancels| cancels.get(0)?.get("into"));
        match (lent.get_mut("cancels").and_then(Value::as_array_mut), targets) {
            (Some(cancels), Some(targets)) => {
                cancels.iter_mut().for_each(|cancel| cancel["into"] = targets.clone());
            }
            (Some(cancels), None) => cancels.clear(),
            (None, _) => {}
        }
        *look.get_mut("moves")?.get_mut(id)? = self.look.get("moves")?.get(id)?.clone();
        *attack = lent;
        Some(())
    }

    fn into_files(self) -> [(String, String); 2] {
        [("fighter", self.fighter), ("look", self.look)]
            .map(|(name, table)| (format!("{}{name}.toml", self.folder), table.to_string()))
    }
}

fn alter_body(body: &mut Table, rng: &mut Rng) {
    for (key, usual, wild) in [
        ("walk_px_per_s", [80, 120], [55, 160]),
        ("jump_px_per_s", [80, 120], [60, 135]),
        ("gravity_px_per_s2", [80, 120], [60, 170]),
        ("weight_percent", [80, 120], [50, 140]),
        ("size_percent", [100, 100], [72, 110]),
        ("hp", [100, 100], [60, 100]),
    ] {
        if let Some(Value::Integer(figure)) = body.get_mut(key) {
            let [least, most] = if rng.chance(WILD_PERCENT) { wild } else { usual };
            *figure = *figure * i64::from(rng.between(least, most)) / 100;
        }
    }
    // Where jumping pays, a learner is seldom on the floor. A fighter who can barely jump has to be.
    if rng.chance(WILD_PERCENT) {
        body.insert("jump_px_per_s".into(), 100.into());
    }
}

/// How one move is altered.
struct Change {
    later_ticks: i64,
    range_percent: i64,
    damage_percent: i64,
    stun_percent: i64,
    /// If it is a shot, it becomes a lob.
    lobs: bool,
}

impl Change {
    fn draw(rng: &mut Rng) -> Self {
        let [range, damage] =
            if rng.chance(WILD_PERCENT) { [[80, 200], [20, 220]] } else { [[80, 135], [55, 160]] };
        Self {
            later_ticks: rng.between(-1, 5).into(),
            range_percent: rng.between(range[0], range[1]).into(),
            damage_percent: rng.between(damage[0], damage[1]).into(),
            stun_percent: rng.between(80, 130).into(),
            lobs: rng.chance(WILD_PERCENT),
        }
    }

    /// `value` is the move or any part of it, under the name `key`.
    fn apply(&self, key: &str, value: &mut Value) {
        match value {
            Value::Table(table) => table.iter_mut().for_each(|(key, value)| self.apply(key, value)),
            Value::Array(values) => values.iter_mut().for_each(|value| self.apply(key, value)),
            Value::String(flight) if key == "flight" && self.lobs && flight == "level" => {
                *flight = "lob".into()
            }
            Value::Integer(figure) => {
                *figure = match key {
                    "ticks" | "length_ticks" | "cooldown_ticks" | "hold_tick" | "release_tick"
                        if *figure > LAST_FIXED_TICK =>
                    {
                        *figure + self.later_ticks
                    }
                    "range_px" => *figure * self.range_percent / 100,
                    "damage" | "full_damage" => (*figure * self.damage_percent / 100).min(100),
                    "stun_ticks" => *figure * self.stun_percent / 100,
                    _ => *figure,
                };
            }
            _ => {}
        }
    }
}
