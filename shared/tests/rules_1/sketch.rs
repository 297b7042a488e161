//! Rules 1 with one more folder: the fighter in `sketch.toml`.

use std::sync::{Arc, LazyLock};

use clash_shared::ruleset::{RulesVersion, Ruleset};

pub const SKETCH: &str = "sketch";
pub const FIGHTER: &str = include_str!("sketch.toml");

/// The least that a look can be, with one pose for everything.
pub static LOOK: LazyLock<String> = LazyLock::new(|| {
    let pose = "{ hip = [0, 50], lean = 0, near_hand = [20, 70], far_hand = [10, 70], aim = 0, near_foot = [15, 4], far_foot = [-15, 4] }";
    let mut look = String::from(
        r##"colors = { main = "#ffffff", accent = "#888888", glow = "#ffff00" }
proportions = { torso_px = 35, neck_px = 16, arm_bone_px = 21, leg_bone_px = 27, weapon_px = 0 }
parts = [{ shape = "helmet" }]
"##,
    );
    for entry in FIGHTER.split("[[moves]]").skip(1) {
        let id = entry.split('"').nth(1).unwrap();
        let projectile = if entry.contains("shot = ") { "projectile = 'orb'" } else { "" };
        look += &format!(
            "[moves.{id}]\nstrikes_with = 'weapon'\nmark = 'punch'\n{projectile}\nwind_up = {pose}\ncontact = {pose}\nfollow_through = {pose}\n"
        );
    }
    look
});

pub fn files() -> Vec<(&'static str, &'static str)> {
    let mut files = Ruleset::built_in_files(RulesVersion(1));
    files.extend([("fighters/sketch/fighter.toml", FIGHTER), ("fighters/sketch/look.toml", &LOOK)]);
    files
}

pub static RULES: LazyLock<Arc<Ruleset>> =
    LazyLock::new(|| Arc::new(Ruleset::load(files()).unwrap()));
