//! How a figure stands about, comes on, walks and runs.

use clash_shared::{
    ruleset::{
        Fighter,
        look::{
            NamedPose::{Dash, Stance},
            Walk,
        },
    },
    units::px_per_s,
};

use super::prelude::*;

/// The floor covered by two steps.
const STRIDE_PX: f32 = 150.0;
const RUNNING_STRIDE_PX: f32 = 250.0;
const SECONDS_PER_IDLE_POSE: f32 = 1.1;

/// The pose of a stance that one of its moves has put it in.
pub fn held_stance(body: &ShownBody) -> Option<Pose> {
    body.fighter.appearance.counter_poses[body.raised_counter(body.rules)?].as_ref().map(Pose::from)
}

/// It eases into each pose of its loop in turn.
pub fn idling(fighter: &Fighter, seconds: f32) -> Pose {
    let (stance, poses) = (Pose::of(fighter, Stance), &fighter.appearance.motion.idle);
    let steps = poses.len() + 1;
    let through = eased_by_pose((seconds / SECONDS_PER_IDLE_POSE) % steps as f32, steps);
    breathing(stance.along(poses, stance, through), seconds)
}

/// `through` is from 0 to 1.
pub fn entering(fighter: &Fighter, through: f32) -> Pose {
    let (stance, poses) = (Pose::of(fighter, Stance), &fighter.appearance.motion.entrance);
    let Some((first, rest)) = poses.split_first() else { return stance };
    Pose::from(first).along(rest, stance, eased_by_pose(through * poses.len() as f32, poses.len()))
}

/// Turns a place among `steps` steps into a share of the whole way, which slows down at the end of each step.
fn eased_by_pose(place: f32, steps: usize) -> f32 {
    (place.floor() + ease::smooth(place.fract())) / steps as f32
}

pub fn breathing(pose: Pose, seconds: f32) -> Pose {
    let breath = (seconds * 3.4).sin();
    let swayed = Pose {
        lean: pose.lean - breath * 1.2,
        aim: pose.aim + (seconds * 3.4 - 0.9).sin() * 3.0,
        ..pose
    };
    swayed.shifted(Vec2::Y * (breath * 1.5 - 0.5))
}

/// The cycle follows position and not time, so that feet keep pace with the floor both ways.
pub fn walking(body: &ShownBody) -> Pose {
    let covered = arena_point(body.position).x * body.facing() as f32;
    let advancing = (body.velocity.x.signum() * body.facing()) as f32;
    let mut pose = match &body.fighter.appearance.motion.walk {
        Some(Walk { stride_px, poses }) => {
            let (first, stride) =
                (Pose::from(&poses[0]), (stride_px * body.fighter.size_percent) as f32 / 100.0);
            first.along(&poses[1..], first, (covered / stride).rem_euclid(1.0))
        }
        None => plain_step(Pose::of(body.fighter, Stance), covered / STRIDE_PX * TAU),
    };
    pose.hands =
        held_stance(body).map_or(pose.hands, |stance| stance.shifted(pose.hip - stance.hip).hands);
    pose.lean += 8.0 * advancing;
    pose.shifted(Vec2::X * 4.0 * advancing)
}

/// The walk of a fighter that has none of its own.
fn plain_step(stance: Pose, phase: f32) -> Pose {
    let foot = |phase: f32| vec2(28.0 * phase.cos() - 2.0, 4.0 + 17.0 * (-phase.sin()).max(0.0));
    let mut pose = stance.shifted(Vec2::Y * (2.5 * phase.sin().abs() - 2.0));
    pose.feet = [foot(phase), foot(phase + TAU / 2.0)];
    pose.hands[0].x -= 5.0 * phase.cos();
    pose.hands[1].x += 4.0 * phase.cos();
    pose
}

/// Only on the roof does anyone move this fast on foot.
pub fn is_running(body: &ShownBody) -> bool {
    let least_px_per_s = if body.fighter.is_enemy() { 230 } else { 420 };
    body.velocity.x * body.facing() > px_per_s(least_px_per_s)
}

pub fn running(body: &ShownBody) -> Pose {
    let phase = arena_point(body.position).x * body.facing() as f32 / RUNNING_STRIDE_PX * TAU;
    let foot =
        |phase: f32| vec2(42.0 * phase.cos() - 8.0, 5.0 + 30.0 * (-(phase - 0.5).sin()).max(0.0));
    let mut pose = Pose::of(body.fighter, Stance)
        .lerp(Pose::of(body.fighter, Dash), 0.8)
        .shifted(Vec2::Y * (4.0 * phase.cos().abs() + 1.0));
    pose.feet = [foot(phase), foot(phase + TAU / 2.0)];
    pose.hands[0].x -= 10.0 * phase.cos();
    pose.hands[1].x += 10.0 * phase.cos();
    pose
}
