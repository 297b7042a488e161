//! Each fighter's key poses. `animate` eases between them.

mod knight;
mod mage;
mod ninja;

use clash_shared::roster::{Fighter, MoveId};

use super::skeleton::{Pose, pose};

pub struct Poses {
    pub stance: Pose,
    pub guard: Pose,
    pub rising: Pose,
    pub falling: Pose,
    pub victory: Pose,
    pub strike: fn(MoveId) -> Strike,
}

/// One move's animation. Its timing comes from the move's own data.
#[derive(Clone, Copy)]
pub struct Strike {
    pub edge: Edge,
    /// Anticipation, contact and follow-through.
    pub keys: [Pose; 3],
}

/// The part that does the hitting, and leaves the smear.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Weapon,
    Foot,
    /// A projectile does the hitting.
    Thrown,
}

/// Being hit looks much the same on everyone.
pub const STRUCK: Pose = pose([-6, 49, -32], [6, 84, 0, 102, 110], [18, 7, -18, 4]);
pub const DOUBLED_OVER: Pose = pose([-12, 45, 26], [14, 52, 8, 60, -30], [14, 4, -22, 4]);
pub const LIFTED: Pose = pose([0, 50, -30], [14, 84, -6, 106, 80], [26, 20, 6, 6]).spun(22);
pub const FLOORED: Pose = pose([0, 10, -88], [-18, 6, -62, 7, 6], [48, 6, 38, 5]);

pub fn of(fighter: Fighter) -> &'static Poses {
    match fighter {
        Fighter::Knight => &knight::POSES,
        Fighter::Ninja => &ninja::POSES,
        Fighter::Mage => &mage::POSES,
    }
}
