//! Chooses a body's pose. It is a function of the body's state, so a rollback needs no undoing.

use std::f32::consts::TAU;

use bevy::prelude::*;
use clash_shared::{
    fight::{Body, State},
    roster::Move,
    units::px_per_s,
};

use super::{
    arena_point,
    figure::{Action, Figure},
    poses::{self, Poses, Strike},
    skeleton::Pose,
};
use crate::ease::{self, progress};

/// The floor covered by two steps.
const STRIDE_PX: f32 = 150.0;
/// The share of a startup spent drawing back; the rest is the blow on its way.
const ANTICIPATION: f32 = 0.62;
/// The share of a recovery spent following through; the rest returns to the stance.
const FOLLOW_THROUGH: f32 = 0.45;

/// Moves a figure on by a frame, to where its body now is.
pub fn follow(figure: &mut Figure, body: &Body, celebrating: bool, elapsed: f32) {
    let poses = poses::of(body.fighter());
    let ticks = body.state_ticks as f32;
    let (action, pose) = match body.state() {
        State::Attacking => (Action::Strike(body.move_began_tick), striking(body, ticks)),
        State::Blocking => (Action::Guard, poses.guard),
        State::Stunned | State::Launched if body.is_airborne() => (Action::Reel, lifted(body)),
        State::Stunned => (Action::Reel, reeling(body, poses)),
        State::Launched | State::Down => (Action::Lie, poses::FLOORED),
        State::Free if body.is_airborne() => (Action::Jump, jumping(body, poses)),
        State::Free if celebrating => {
            (Action::Celebrate, breathing(poses.victory, figure.seconds()))
        }
        State::Free if body.velocity.x != 0 => (Action::Walk, walking(body, poses)),
        State::Free => (Action::Stand, breathing(poses.stance, figure.seconds())),
    };
    figure.advance(
        action,
        pose.skeleton(body.facing() as f32),
        arena_point(body.position),
        elapsed,
    );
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
fn walking(body: &Body, poses: &Poses) -> Pose {
    let phase = arena_point(body.position).x * body.facing() as f32 / STRIDE_PX * TAU;
    let advancing = (body.velocity.x.signum() * body.facing()) as f32;
    let foot = |phase: f32| vec2(28.0 * phase.cos() - 2.0, 4.0 + 17.0 * (-phase.sin()).max(0.0));
    let mut pose = poses.stance.shifted(vec2(4.0 * advancing, 2.5 * phase.sin().abs() - 2.0));
    pose.feet = [foot(phase), foot(phase + TAU / 2.0)];
    pose.lean += 8.0 * advancing;
    pose.hands[0].x -= 5.0 * phase.cos();
    pose.hands[1].x += 4.0 * phase.cos();
    pose
}

fn jumping(body: &Body, poses: &Poses) -> Pose {
    let rise = body.velocity.y as f32 / px_per_s(body.fighter().data().jump_px_per_s) as f32;
    let mut pose = poses.rising.lerp(poses.falling, ease::smooth(progress(rise, 0.6, -0.6)));
    // Stretched when fast, and tucked at the top.
    let tuck = 1.0 - rise.abs().min(1.0);
    pose.feet = pose.feet.map(|foot| foot + Vec2::Y * (14.0 * tuck - 4.0));
    pose.lean += 7.0 * (body.velocity.x.signum() * body.facing()) as f32;
    pose
}

fn reeling(body: &Body, poses: &Poses) -> Pose {
    let through =
        progress(body.state_ticks as f32, 0.0, (body.state_ticks + body.stun_ticks) as f32);
    let winded = poses::STRUCK
        .lerp(poses::DOUBLED_OVER, ease::smooth(progress(body.state_ticks as f32, 8.0, 26.0)));
    winded.lerp(poses.stance, ease::smooth(progress(through, 0.6, 1.2)))
}

fn lifted(body: &Body) -> Pose {
    let most = if body.state() == State::Launched { 50.0 } else { 16.0 };
    Pose { spin: poses::LIFTED.spin + (body.state_ticks as f32 * 0.7).min(most), ..poses::LIFTED }
}

/// The pose `ticks` into the body's move. It is the contact pose on every tick that can hit.
pub fn striking(body: &Body, ticks: f32) -> Pose {
    let poses = poses::of(body.fighter());
    let rest = if body.is_airborne() { poses.falling } else { poses.stance };
    let id = body.move_id();
    strike_pose((poses.strike)(id), body.fighter().get_move(id), rest, ticks)
}

fn strike_pose(strike: Strike, attack: &Move, rest: Pose, ticks: f32) -> Pose {
    let [drawn_back, contact, spent] = strike.keys;
    let active = attack.active_ticks();
    let (hits, recovers, ends) =
        (active.start as f32, active.end as f32, attack.length_ticks as f32);
    let (released, followed) = (hits * ANTICIPATION, recovers.lerp(ends, FOLLOW_THROUGH));
    if ticks < released {
        rest.lerp(drawn_back, ease::out(ticks / released))
    } else if ticks < recovers {
        drawn_back.lerp(contact, progress(ticks, released, hits).powi(2))
    } else if ticks < followed {
        contact.lerp(spent, ease::smooth(progress(ticks, recovers, followed)))
    } else {
        // A somersault is finished, not unwound.
        let rest = Pose { spin: (spent.spin / 360.0).round() * 360.0, ..rest };
        spent.lerp(rest, ease::smooth(progress(ticks, followed, ends)))
    }
}

#[cfg(test)]
mod tests {
    use clash_shared::{
        roster::{Fighter, MoveId},
        units::Point,
    };

    use super::*;
    use crate::view::{Costume, strikes::striking_part};

    #[test]
    fn every_contact_pose_reaches_the_far_end_of_its_hitbox() {
        for (fighter, id) in
            Fighter::ALL.into_iter().flat_map(|fighter| MoveId::all().map(move |id| (fighter, id)))
        {
            let (attack, strike) = (fighter.get_move(id), (poses::of(fighter).strike)(id));
            let Some(hitbox) = attack.hitboxes.first().map(|hitbox| hitbox.value) else { continue };
            let pose =
                strike_pose(strike, attack, poses::FLOORED, attack.active_ticks().start as f32);
            let [_, tip] =
                striking_part(&pose.skeleton(1.0), strike.edge, Costume::of(fighter, false));

            // A body is drawn narrower than its hurtbox, so a blow is drawn a little past the edge.
            let low = arena_point(Point { x: hitbox.right, y: hitbox.bottom });
            let high = arena_point(Point { x: hitbox.right, y: hitbox.top });
            let wanted = Rect::from_corners(low - Vec2::X * 4.0, high + Vec2::X * 16.0);
            assert!(wanted.contains(tip), "{}: {tip} is outside {wanted:?}", attack.name);
        }
    }
}
