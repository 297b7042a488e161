//! How a fighter looks: colours, parts hung on its bones, and poses. The tick reads none of it.

mod paint;
mod parts;
mod poses;

use schemars::{JsonSchema, json_schema};
use serde::{Deserialize, Deserializer, de::Error};

pub use paint::{Color, Ink, Paint, Palette, Rgb};
pub use parts::{Anchor, Bone, Form, Part, Side, Style, Sway};
pub use poses::{
    Animation, Callout, Effect, Flourish, Mark, Motion, NamedPose, Pose, Projectile, StrikingPart,
    ThrowPoses, Walk,
};

use super::{
    MAX_COUNTERS, MoveIndex,
    within::{ranged_structs, schema},
};

#[derive(Debug)]
pub struct Appearance {
    /// The lines that Arcade shows once it has beaten the boss. There may be none.
    pub ending: Vec<String>,
    pub colors: Palette,
    /// Player 2's, when both fighters' colours are alike.
    pub mirror_colors: Palette,
    pub proportions: Proportions,
    pub weapon_light: Option<WeaponLight>,
    /// From back to front.
    pub parts: Vec<Part>,
    pub motion: Motion,
    /// By counter: the pose that takes the stance's place while that counter is raised.
    pub counter_poses: [Option<Pose>; MAX_COUNTERS],
    /// One for each [`NamedPose`], in order.
    pub(super) poses: Vec<Pose>,
    /// One for each of the fighter's moves, in order.
    pub(super) animations: Vec<Animation>,
}

impl Appearance {
    pub fn pose(&self, name: NamedPose) -> &Pose {
        &self.poses[name as usize]
    }

    pub fn animation(&self, index: MoveIndex) -> &Animation {
        &self.animations[usize::from(index.slot)]
    }
}

impl super::Ruleset {
    pub fn animation(&self, index: MoveIndex) -> &Animation {
        self[index.fighter].appearance.animation(index)
    }
}

ranged_structs! {
    /// The lengths of its bones.
    pub struct Proportions: JsonSchema {
        torso_px: 1..=100,
        neck_px: 1..=100,
        arm_bone_px: 1..=100,
        leg_bone_px: 1..=100,
        weapon_px: 0..=200,
    }
}

/// The glow on a weapon, in Neon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WeaponLight {
    /// Along it, as on a blade.
    Edge,
    /// At its end, as on a staff.
    Tip,
}

/// A number that may have a fraction. It is held in hundredths, so that a ruleset has no floats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decimal(i32);

schema!([] Decimal, |_| json_schema!({ "type": "number", "minimum": -Self::LIMIT, "maximum": Self::LIMIT }));

impl Decimal {
    const LIMIT: i32 = 400;

    pub(crate) fn hundredths(self) -> i32 {
        self.0
    }
}

#[expect(clippy::float_arithmetic, reason = "only for drawing")]
impl From<Decimal> for f32 {
    fn from(decimal: Decimal) -> Self {
        decimal.0 as f32 / 100.0
    }
}

#[expect(clippy::float_arithmetic, reason = "only for drawing")]
impl<'de> Deserialize<'de> for Decimal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number =
            f64::deserialize(deserializer).ok().filter(|number| number.abs() <= Self::LIMIT.into());
        let expected =
            || D::Error::custom(format!("expected a number from -{0} to {0}", Self::LIMIT));
        Ok(Self((number.ok_or_else(expected)? * 100.0).round() as i32))
    }
}
