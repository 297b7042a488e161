//! Poses, and the animation of each move.

use bytemuck::Contiguous;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Decimal, Part};
use crate::ruleset::within::{self, List, Within};

/// A pose for a figure that faces right. Each point is `[x, y]` in pixels from the middle of the feet.
/// Elbows and knees follow from where the hands and feet are.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pose {
    #[serde(with = "within::Array::<Decimal, 2>")]
    pub hip: [Decimal; 2],
    /// Degrees forward of upright.
    pub lean: Decimal,
    #[serde(with = "within::Array::<Decimal, 2>")]
    pub near_hand: [Decimal; 2],
    #[serde(with = "within::Array::<Decimal, 2>")]
    pub far_hand: [Decimal; 2],
    /// Where the weapon points, in degrees up from straight ahead.
    pub aim: Decimal,
    #[serde(with = "within::Array::<Decimal, 2>")]
    pub near_foot: [Decimal; 2],
    #[serde(with = "within::Array::<Decimal, 2>")]
    pub far_foot: [Decimal; 2],
    /// How far a staff is slid through the hand toward its tip.
    #[serde(default)]
    pub slide: Decimal,
    /// The whole body's turn about the hip, in degrees backward.
    #[serde(default)]
    pub spin: Decimal,
}

/// The poses that every figure has, besides those of its moves.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Contiguous, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
pub enum NamedPose {
    Stance,
    Guard,
    Crouch,
    LowGuard,
    Dash,
    Rising,
    Falling,
    Victory,
    Struck,
    DoubledOver,
    Lifted,
    Kneeling,
    Curled,
}

impl NamedPose {
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::MIN_VALUE..=Self::MAX_VALUE).filter_map(Self::from_integer)
    }
}

/// Poses that are passed through at even intervals.
pub type Keyframes = List<Pose, 0, 8>;

/// How a fighter moves when it is not attacking. What is left out is worked out from its stance.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Motion {
    /// A loop that starts from the stance.
    pub idle: Keyframes,
    /// It ends in the stance.
    pub entrance: Keyframes,
    pub walk: Option<Walk>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Walk {
    /// The floor that the loop covers, which is two steps.
    #[serde(with = "Within::<80, 400>")]
    pub stride_px: i32,
    pub poses: List<Pose, 2, 8>,
}

/// How one move looks. Its timing comes from the move's own data.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Animation {
    pub wind_up: Pose,
    /// It is held on every tick that can hit.
    pub contact: Pose,
    pub follow_through: Pose,
    /// On the way from rest to `wind_up`.
    #[serde(default)]
    pub preparation: Keyframes,
    /// On the way from `wind_up` to `contact`.
    #[serde(default)]
    pub swing: Keyframes,
    /// On the way from `follow_through` back to rest.
    #[serde(default)]
    pub recovery: Keyframes,
    pub strikes_with: StrikingPart,
    pub mark: Mark,
    #[serde(default)]
    pub afterimages: bool,
    pub projectile: Option<Projectile>,
    /// If there are any, they are drawn in place of `projectile`. Their points are measured from its middle.
    #[serde(default)]
    pub projectile_parts: List<Part, 0, 8>,
    pub effect: Option<Effect>,
    /// Announced when its shot fades.
    pub fade_callout: Option<Callout>,
    /// Announced as it begins.
    pub callout: Option<Callout>,
    /// What is seen and heard round the body as it begins.
    pub flourish: Option<Flourish>,
    /// For a throw that has caught someone. Without it, the three poses above stand in.
    pub throw: Option<ThrowPoses>,
}

impl Animation {
    /// Whether light or a whip fills the move's hitbox, so that the pose need not reach it.
    pub fn fills_hitbox(&self) -> bool {
        self.effect.is_some() || self.flourish == Some(Flourish::Blast)
    }

    pub fn poses(&self) -> impl Iterator<Item = &Pose> {
        let throw = self.throw.iter().flat_map(|throw| [&throw.hoist, &throw.release]);
        let between = [&self.preparation, &self.swing, &self.recovery].map(|poses| poses.iter());
        let main = [&self.wind_up, &self.contact, &self.follow_through];
        main.into_iter().chain(between.into_iter().flatten()).chain(throw)
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ThrowPoses {
    /// With the victim off the floor.
    pub hoist: Pose,
    pub release: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Flourish {
    /// A column of light, for as long as the move is invulnerable.
    Surge,
    /// A sphere that swells to the edge of the hitbox.
    Blast,
    /// A gleaming arc, for as long as the move parries.
    Ward,
    /// The body fades into smoke, for as long as it passes through others.
    Smoke,
    /// A ring under the feet.
    Gust,
}

/// The part that leaves the smear, and that must reach the end of the hitbox if nothing else fills it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StrikingPart {
    Weapon,
    Foot,
    Shield,
    /// The far hand, with nothing in it.
    Hand,
    NearHand,
    FarFoot,
    NearKnee,
    FarKnee,
    NearShoulder,
    Waist,
    Head,
}

/// The mark and the sound of a hit: a star for a punch, a ring for a kick, and a crack for a slam.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Punch,
    Kick,
    Slam,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Projectile {
    Knives,
    Orb,
    Stone,
    Rune,
    Boomerang,
}

/// What is drawn to fill a move's first hitbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Crescent,
    Cuts,
    Beam,
    Quake,
    Pillar,
    Spikes,
    Rings,
    Volley,
    /// A whip, from the weapon's tip.
    Lash,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Callout {
    #[serde(with = "within::Name")]
    pub title: String,
    #[serde(default, with = "within::Sentence")]
    pub line: String,
}
