//! The parts that a figure is drawn from.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Decimal, Paint};
use crate::ruleset::within::{self, Within};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub shape: Form,
    /// The bone that its points are measured from, unless they name their own.
    #[serde(default)]
    pub on: Bone,
    /// Widens it on every side, which also rounds its corners.
    #[serde(default)]
    pub grown: Decimal,
    /// `None` for the fighter's main colour.
    pub fill: Option<Paint>,
    /// The fill turns into this along the shape.
    pub fade_along: Option<Paint>,
    /// The fill turns into this across the shape.
    pub fade_across: Option<Paint>,
    /// Ink draws one line round it and the part before it together.
    #[serde(default)]
    pub joins_previous: bool,
    pub only_in: Option<Style>,
}

/// The game's two looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    Neon,
    Ink,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Form {
    Circle {
        at: Anchor,
        radius: Decimal,
    },
    Line {
        from: Anchor,
        to: Anchor,
        width: Decimal,
    },
    /// A line whose two ends have different radii.
    Taper {
        from: Anchor,
        to: Anchor,
        from_radius: Decimal,
        to_radius: Decimal,
    },
    Triangle(#[serde(with = "within::Array::<Anchor, 3>")] [Anchor; 3]),
    Quad(#[serde(with = "within::Array::<Anchor, 4>")] [Anchor; 4]),
    /// Part of a ring, whose gap faces forward.
    Arc {
        at: Anchor,
        radius: Decimal,
        radians: Decimal,
        width: Decimal,
    },

    // The rest are whole limbs and garments, which follow the skeleton by themselves.
    Arm {
        side: Side,
        radius: Decimal,
    },
    /// Its fill is the colour of the boots.
    Legs {
        radius: Decimal,
    },
    Torso {
        waist_radius: Decimal,
        chest_radius: Decimal,
    },
    /// A round head with a visor.
    Helmet,
    ScarfTail,
    ScarfCollar,
}

impl Form {
    /// Its corners or ends, in the file's order. A limb or a garment has none.
    pub fn anchors(&self) -> Vec<Anchor> {
        match *self {
            Self::Circle { at, .. } | Self::Arc { at, .. } => vec![at],
            Self::Line { from, to, .. } | Self::Taper { from, to, .. } => vec![from, to],
            Self::Triangle(corners) => corners.into(),
            Self::Quad(corners) => corners.into(),
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Nearer the viewer. It holds the weapon, and kicks.
    Near,
    Far,
}

/// A point on the figure, with its own forward and up. A joint has those of the waist.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Bone {
    Head,
    #[default]
    Waist,
    /// At the near hand, pointing along the weapon.
    Weapon,
    WeaponTip,
    /// At the far hand, pointing along the forearm.
    FarWeapon,
    NearShoulder,
    NearHand,
    FarHand,
    NearKnee,
    FarKnee,
    NearFoot,
    FarFoot,
    /// Near the top of the cloth that trails from the neck.
    ClothTop,
    ClothEnd,
}

/// A corner or an end of a shape.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Anchor {
    /// `None` for the part's own bone.
    pub on: Option<Bone>,
    /// Pixels forward of the bone.
    pub x: Decimal,
    /// Pixels above it.
    pub y: Decimal,
    /// It is then moved `share` of the way to this bone.
    pub toward: Option<Bone>,
    pub share: Decimal,
    pub sway: Option<Sway>,
}

/// Moves a point with the cloth that trails from the neck: by `share` of the way between two of the
/// cloth's ten points.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sway {
    #[serde(with = "Within::<0, 9>")]
    pub from: i32,
    #[serde(with = "Within::<0, 9>")]
    pub to: i32,
    pub share: Decimal,
}
