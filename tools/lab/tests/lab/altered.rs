//! Fighters with some of their figures changed, as folders of rules and as packs.

use std::{fs, path::Path};

use clash_shared::ruleset::{RulesVersion, Ruleset};
use toml::{Table, Value};

/// Each line of `changes` is `ID.KEY = VALUE` in TOML, where the id is `body` or a move's.
fn altered(text: &str, changes: &str) -> String {
    let mut fighter: Table = text.parse().unwrap();
    for (id, change) in changes.parse::<Table>().unwrap() {
        let part = if id == "body" {
            fighter.get_mut("body")
        } else {
            let mut moves = fighter["moves"].as_array_mut().unwrap().iter_mut();
            moves.find(|attack| attack["id"].as_str() == Some(&id))
        };
        if let Some(part) = part {
            merge(part, change);
        }
    }
    fighter.to_string()
}

/// A change to a list is made to its first entry.
fn merge(part: &mut Value, change: Value) {
    match (part, change) {
        (Value::Array(entries), change @ Value::Table(_)) => merge(&mut entries[0], change),
        (Value::Table(table), Value::Table(changes)) => {
            for (key, change) in changes {
                merge(table.entry(key).or_insert(change.clone()), change);
            }
        }
        (part, change) => *part = change,
    }
}

/// Writes the files of rules 2 whose path starts with `prefix`, with every hero among them changed.
pub fn write(folder: &Path, prefix: &str, changes: &str) -> String {
    for (path, text) in Ruleset::built_in_files(RulesVersion(2)) {
        let Some(name) = path.strip_prefix(prefix) else { continue };
        let is_hero = path.starts_with("fighters/") && path.ends_with("/fighter.toml");
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), if is_hero { altered(text, changes) } else { text.into() })
            .unwrap();
    }
    folder.display().to_string()
}

/// Five packs such as somebody might make from a built-in fighter.
pub fn plain_packs(folder: &Path) -> [String; 5] {
    packs(
        folder,
        [
            (
                "knight",
                "body.walk_px_per_s = 340\nkick = { hitboxes.range_px = 112, on_hit.damage = 10 }\nspecial.on_hit.damage = 17",
            ),
            (
                "ninja",
                "body = { hp = 85, jump_px_per_s = 760 }\nspecial.shot.range_px = 220\nair_kick.on_hit.damage = 8",
            ),
            (
                "mage",
                "body.walk_px_per_s = 300\nspecial.shot.speed_px_per_s = 700\nsweep.on_hit.damage = 18",
            ),
            (
                "golem",
                "body = { walk_px_per_s = 260, size_percent = 100 }\ngrab.on_hit.damage = 30\npunch.hitboxes.range_px = 105",
            ),
            (
                "monk",
                "body.gravity_px_per_s2 = 1900\nspecial = { hitboxes.range_px = 150, on_hit.damage = 22 }\nheavy.on_hit.damage = 18",
            ),
        ],
    )
}

fn packs(folder: &Path, packs: [(&str, &str); 5]) -> [String; 5] {
    packs.map(|(hero, changes)| write(&folder.join(hero), &format!("fighters/{hero}/"), changes))
}

/// Five packs, each well outside the ranges that training alters fighters within.
pub fn strange_packs(folder: &Path) -> [String; 5] {
    packs(folder, [
        (
            "mage",
            "body = { hp = 85, walk_px_per_s = 170 }
            special = { shot = { flight = 'lob', range_px = 440 }, on_hit.damage = 18 }
            air_special.on_hit.damage = 8",
        ),
        (
            "knight",
            "body = { walk_px_per_s = 210, jump_px_per_s = 420 }
            punch.hitboxes.range_px = 125
            kick = { hitboxes.range_px = 170, guard = 'crouching' }
            special.hitboxes.range_px = 210",
        ),
        (
            "ninja",
            "body = { hp = 65, walk_px_per_s = 540, jump_px_per_s = 900, gravity_px_per_s2 = 2800, size_percent = 70 }
            air_kick.on_hit.damage = 4
            dash_strike.on_hit.damage = 18",
        ),
        (
            "golem",
            "body = { armour_tier = 1, weight_percent = 45 }
            throw = { hitboxes.range_px = 100, on_hit.damage = 24 }
            special.on_hit.damage = 6",
        ),
        (
            "ranger",
            "body = { gravity_px_per_s2 = 800, jump_px_per_s = 500 }
            boomerang = { shot = { range_px = 420, speed_px_per_s = 700 }, on_hit.damage = 14 }
            sweep.hitboxes.range_px = 170",
        ),
    ])
}
