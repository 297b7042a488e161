//! What the parts of the arena's picture have in common, for each to import at once.

pub(super) use std::f32::consts::{PI, TAU};

pub(super) use bevy::{math::Affine2, prelude::*};
pub(super) use clash_shared::{ruleset::look::Effect, units::Point};

pub(super) use clash_skeleton::{Pose, Skeleton};

pub(super) use super::{Costume, arena_point};
pub(super) use crate::{
    director::{Scene, ShownBody, StagedEvent},
    ease::{self, progress},
    layout::Layout,
    paint::{Look, Picture, Rgba, Shape, rect},
    theme,
};
