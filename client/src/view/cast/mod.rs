//! How each fighter looks: its colours, what it wears, and its key poses, which `animate` eases between.

mod enemies;
mod knight;
mod mage;
mod ninja;

use bevy::prelude::*;
use clash_shared::roster::{Fighter, MoveId};

use super::{
    Costume,
    outfit::{DARK, DULL_STEEL, HEAD_RADIUS, Mount, Outfit, STEEL, kunai},
    skeleton::{Pose, Skeleton, pose},
};
use crate::paint::{Look, Rgba, Shape};

pub struct Character {
    /// Its main colour, accent and glow, and then those of player 2 in a mirror match.
    pub colors: [[u32; 3]; 2],
    /// From the hand to the weapon's tip.
    pub weapon_px: f32,
    pub missile: Missile,
    pub spell: Spell,
    pub dress: fn(&mut Outfit),
    pub poses: Poses,
}

/// What a move of its throws.
#[derive(Clone, Copy, PartialEq)]
pub enum Missile {
    Knives,
    Orb,
    Stone,
}

/// The light that fills its finisher's hitbox.
#[derive(Clone, Copy, PartialEq)]
pub enum Spell {
    Crescent,
    Cuts,
    Beam,
}

pub struct Poses {
    pub stance: Pose,
    pub guard: Pose,
    pub crouch: Pose,
    pub low_guard: Pose,
    pub dash: Pose,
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
    Shield,
    /// A projectile does the hitting.
    Thrown,
    /// Light fills the hitbox, or a quake does.
    Spell,
}

/// Being hit looks much the same on everyone.
pub const STRUCK: Pose = pose([-6, 49, -32], [6, 84, 0, 102, 110], [18, 7, -18, 4]);
pub const DOUBLED_OVER: Pose = pose([-12, 45, 26], [14, 52, 8, 60, -30], [14, 4, -22, 4]);
pub const LIFTED: Pose = pose([0, 50, -30], [14, 84, -6, 106, 80], [26, 20, 6, 6]).spun(22);
pub const KNEELING: Pose = pose([-10, 20, 44], [22, 8, 8, 30, 10], [16, 4, -30, 4]);
pub const CURLED: Pose = pose([0, 26, 62], [26, 20, 22, 24, -120], [12, 6, 4, 6]);

pub fn of(fighter: Fighter) -> &'static Character {
    match fighter {
        Fighter::Knight => &knight::CHARACTER,
        Fighter::Ninja => &ninja::CHARACTER,
        Fighter::Mage => &mage::CHARACTER,
        Fighter::Grunt => &enemies::GRUNT,
        Fighter::Dasher => &enemies::DASHER,
        Fighter::Stick => &enemies::STICK,
        Fighter::Brute => &enemies::BRUTE,
        Fighter::Thrower => &enemies::THROWER,
        Fighter::Machete => &enemies::MACHETE,
    }
}
