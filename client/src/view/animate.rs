//! Chooses a body's pose. It is a function of the body's state, so a rollback needs no undoing.

use std::ops::Range;

use clash_shared::{
    fight::State,
    ruleset::{
        Move,
        look::{
            Animation,
            NamedPose::{self, *},
        },
    },
    units::px_per_s,
};

use super::{
    figure::{Action, Figure},
    gaits::{self, breathing},
    prelude::*,
    throws,
};

/// The share of a startup spent drawing back; the rest is the blow on its way.
const ANTICIPATION: f32 = 0.62;
/// The share of a recovery spent following through; the rest returns to the stance.
const FOLLOW_THROUGH: f32 = 0.45;

const FLIP_TICKS: f32 = 34.0;

/// What the round asks of a body that has nothing else to do.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// With how far through it is, from 0 to 1.
    Entrance(f32),
    Fight,
    Victory,
    /// A victory beside the result card, which is on the right.
    Result,
}

/// Moves a figure on by a frame, to where its body now is.
pub fn follow(figure: &mut Figure, body: &ShownBody, occasion: Occasion, elapsed: f32) {
    let ticks = body.ticks;
    let (action, pose) = match body.state() {
        State::Absent => return figure.set_clock(0.0, true),
        State::Launched | State::Down => {
            return figure.advance(Action::Tumble, limp(body), arena_point(body.position), elapsed);
        }
        State::Attacking if body.is_charging(body.rules) => {
            (Action::Strike(body.active_move.began_tick), charging(body, figure.seconds()))
        }
        State::Attacking => (Action::Strike(body.active_move.began_tick), striking(body, ticks)),
        State::Throwing => (Action::Strike(body.active_move.began_tick), throws::throwing(body)),
        State::Held => (Action::Reel, throws::held(body)),
        State::Blocking if body.is_crouching() => (Action::GuardLow, named(body, LowGuard)),
        State::Blocking => (Action::Guard, named(body, Guard)),
        State::Dashing => (Action::Dash, dashing(body)),
        State::Stunned if body.is_airborne() => (Action::Reel, lifted(body)),
        State::Stunned => (Action::Reel, reeling(body)),
        State::Rising => (
            Action::Rise,
            named(body, Kneeling).lerp(
                named(body, Stance),
                ease::smooth(progress(ticks, 12.0, body.rules.tuning.recovery.rise_ticks as f32)),
            ),
        ),
        State::Landing => (Action::Crouch, named(body, Crouch)),
        State::Rolling => (Action::Dash, rolling(body)),
        State::Free if body.is_crouching() => {
            (Action::Crouch, breathing(named(body, Crouch), figure.seconds()))
        }
        State::Free if body.grace_ticks > 0 && ticks < FLIP_TICKS => (Action::Rise, flipping(body)),
        State::Free if body.is_airborne() => (Action::Jump, jumping(body)),
        State::Free if let Occasion::Entrance(through) = occasion => {
            (Action::Enter, gaits::entering(body.fighter, through))
        }
        State::Free if matches!(occasion, Occasion::Victory | Occasion::Result) => {
            (Action::Celebrate, breathing(named(body, Victory), figure.seconds()))
        }
        State::Free if gaits::is_running(body) => (Action::Run, gaits::running(body)),
        State::Free if body.velocity.x != 0 => (Action::Walk, gaits::walking(body)),
        State::Free => match gaits::held_stance(body) {
            Some(stance) => (Action::Stand, breathing(stance, figure.seconds())),
            None => (Action::Stand, gaits::idling(body.fighter, figure.seconds())),
        },
    };
    let facing = if occasion == Occasion::Result { 1.0 } else { body.facing() as f32 };
    let skeleton = pose.skeleton(body.fighter, facing);
    figure.advance(action, skeleton, arena_point(body.position), elapsed);
}

fn named(body: &ShownBody, name: NamedPose) -> Pose {
    Pose::of(body.fighter, name)
}

fn jumping(body: &ShownBody) -> Pose {
    let rise = body.velocity.y as f32 / px_per_s(body.fighter.jump_px_per_s) as f32;
    let mut pose =
        named(body, Rising).lerp(named(body, Falling), ease::smooth(progress(rise, 0.6, -0.6)));
    // Stretched when fast, and tucked at the top.
    let tuck = 1.0 - rise.abs().min(1.0);
    pose.feet = pose.feet.map(|foot| foot + Vec2::Y * (14.0 * tuck - 4.0));
    pose.lean += 7.0 * (body.velocity.x.signum() * body.facing()) as f32;
    pose
}

fn reeling(body: &ShownBody) -> Pose {
    let through = progress(body.ticks, 0.0, (body.state_ticks + body.stun_ticks) as f32);
    let winded = named(body, Struck)
        .lerp(named(body, DoubledOver), ease::smooth(progress(body.ticks, 8.0, 26.0)));
    let sway = (body.ticks / 9.0).sin() * progress(body.ticks, 26.0, 46.0);
    winded
        .shifted(Vec2::X * 3.0 * sway)
        .lerp(named(body, Stance), ease::smooth(progress(through, 0.6, 1.2)))
}

fn lifted(body: &ShownBody) -> Pose {
    let pose = named(body, Lifted);
    Pose { spin: pose.spin + (body.ticks * 0.7).min(16.0), ..pose }
}

/// The simulation's own ragdoll, with the weapon trailing from the forearm.
fn limp(body: &ShownBody) -> Skeleton {
    let points = body
        .ragdoll
        .points
        .map(|point| arena_point(Point { y: point.y - body.position.y, ..point }));
    let mut skeleton = Skeleton { points, facing: body.facing() as f32, ..default() };
    let [_, elbow, hand] = skeleton.arm(Skeleton::NEAR);
    // Near the floor it lies level, or it would go through.
    let clearance = progress(hand.y + arena_point(body.position).y, 6.0, 70.0);
    skeleton.aim = ((hand - elbow) * vec2(1.0, clearance)).normalize_or(Vec2::X);
    skeleton
}

fn dashing(body: &ShownBody) -> Pose {
    let backward =
        Pose { lean: -16.0, feet: [vec2(26.0, 10.0), vec2(-20.0, 6.0)], ..named(body, Guard) };
    let fastest =
        if body.velocity.x.signum() == body.facing() { named(body, Dash) } else { backward };
    fastest.lerp(named(body, Stance), progress(body.ticks, 16.0, 36.0))
}

fn rolling(body: &ShownBody) -> Pose {
    let turned = 360.0 * ease::smooth(body.ticks / body.rules.tuning.recovery.roll_ticks as f32);
    let spin = -turned * (body.velocity.x.signum() * body.facing()) as f32;
    let lift = Vec2::Y * 22.0 * (turned.to_radians() / 2.0).sin();
    Pose {
        spin,
        feet: named(body, Curled).feet.map(|foot| foot + lift),
        ..named(body, Curled).shifted(lift)
    }
}

/// A back flip out of a launch.
fn flipping(body: &ShownBody) -> Pose {
    let through = body.ticks / FLIP_TICKS;
    Pose {
        spin: 60.0 + 300.0 * ease::out(through),
        ..named(body, Rising).lerp(named(body, Falling), through)
    }
}

/// The drawn-back pose, wound tighter and trembling as the charge fills.
fn charging(body: &ShownBody, seconds: f32) -> Pose {
    let filled = body.charge_share();
    let pose = striking(body, body.ticks);
    pose.shifted(vec2(-4.0 + (seconds * 90.0).sin() * filled, -5.0) * filled)
}

/// When a move holds its contact pose: while it hits, parries or passes through, or else just as it begins.
pub fn contact_ticks(attack: &Move) -> Range<i32> {
    let parries = attack.parries.0.first().map(|(ticks, _)| ticks);
    let passes = attack.passes_through.0.first().map(|(ticks, _)| ticks);
    let hits = Some(&attack.active_ticks).filter(|ticks| !ticks.is_empty());
    hits.or(parries).or(passes).cloned().unwrap_or(2..3)
}

/// The tick of a move on which drawing back ends, and the blow sets off.
pub fn release_tick(attack: &Move) -> f32 {
    attack
        .charge
        .map_or(contact_ticks(attack).start as f32 * ANTICIPATION, |charge| charge.hold_tick as f32)
}

/// The pose `ticks` into the body's move. It is the contact pose on every tick that can hit.
pub fn striking(body: &ShownBody, ticks: f32) -> Pose {
    let attack = &body.rules[body.active_move.index];
    let animation = body.rules.animation(attack.index);
    // The world stops on a finisher's first tick, so that is where it is drawn back.
    let rest = if attack.finisher.is_some() && ticks < release_tick(attack) {
        (&animation.wind_up).into()
    } else if body.is_airborne() {
        named(body, Falling)
    } else if let Some(stance) = gaits::held_stance(body).filter(|_| ticks > release_tick(attack)) {
        stance
    } else {
        named(body, if attack.crouches { Crouch } else { Stance })
    };
    strike_pose(animation, attack, rest, ticks)
}

pub fn strike_pose(animation: &Animation, attack: &Move, rest: Pose, ticks: f32) -> Pose {
    let [drawn_back, contact, spent] =
        [&animation.wind_up, &animation.contact, &animation.follow_through].map(Pose::from);
    let active = contact_ticks(attack);
    let (hits, recovers, ends) =
        (active.start as f32, active.end as f32, attack.length_ticks as f32);
    let (released, followed) = (release_tick(attack), recovers.lerp(ends, FOLLOW_THROUGH));
    if ticks < released {
        rest.along(&animation.preparation, drawn_back, ease::out(ticks / released))
    } else if ticks < recovers {
        drawn_back.along(&animation.swing, contact, progress(ticks, released, hits).powi(2))
    } else if ticks < followed {
        contact.lerp(spent, ease::smooth(progress(ticks, recovers, followed)))
    } else {
        // A somersault is finished, not unwound.
        let rest = Pose { spin: (spent.spin / 360.0).round() * 360.0, ..rest };
        spent.along(&animation.recovery, rest, ease::smooth(progress(ticks, followed, ends)))
    }
}

/// Where each of a move's poses falls on its timeline: its field, its place if that is a list, and its tick.
pub fn key_ticks(animation: &Animation, attack: &Move) -> Vec<(&'static str, Option<usize>, f32)> {
    let active = contact_ticks(attack);
    let (hits, ends) = (active.start as f32, attack.length_ticks as f32);
    let (released, followed) =
        (release_tick(attack), (active.end as f32).lerp(ends, FOLLOW_THROUGH));
    let between = |field, count: usize, [from, to]: [f32; 2], eased: fn(f32) -> f32| {
        (0..count).map(move |index| {
            let wanted = (index + 1) as f32 / (count + 1) as f32;
            let through = (0..100_u8)
                .map(|percent| f32::from(percent) / 100.0)
                .find(|&it| eased(it) >= wanted);
            (field, Some(index), from.lerp(to, through.unwrap_or(1.0)))
        })
    };
    between("preparation", animation.preparation.len(), [0.0, released], ease::out)
        .chain([("wind_up", None, released)])
        .chain(between("swing", animation.swing.len(), [released, hits], |through| through.powi(2)))
        .chain([("contact", None, hits), ("follow_through", None, followed)])
        .chain(between("recovery", animation.recovery.len(), [followed, ends], ease::smooth))
        .collect()
}

#[cfg(test)]
mod tests {
    use clash_shared::ruleset::Ruleset;

    use super::*;

    #[test]
    fn every_contact_pose_reaches_the_far_end_of_its_hitbox() {
        let rulesets = Ruleset::built_in_versions().filter_map(Ruleset::built_in);
        for (rules, attack) in rulesets.flat_map(|rules| {
            rules
                .fighters()
                .iter()
                .flat_map(|fighter| &fighter.moves)
                .map(move |attack| (rules, attack))
        }) {
            let (fighter, animation) =
                (&rules[attack.index.fighter], rules.animation(attack.index));
            let Some(hitbox) = attack.hitboxes.first().filter(|_| !animation.fills_hitbox()) else {
                continue;
            };
            let pose = strike_pose(
                animation,
                attack,
                Pose::of(fighter, Kneeling),
                attack.active_ticks.start as f32,
            );
            let [_, tip] =
                pose.skeleton(fighter, 1.0).striking_part(animation.strikes_with, fighter);
            let tip = tip * fighter.size_percent as f32 / 100.0;

            // A body is drawn narrower than its hurtbox, so a blow is drawn a little past the edge.
            let low = arena_point(Point { x: hitbox.right, y: hitbox.bottom });
            let high = arena_point(Point { x: hitbox.right, y: hitbox.top });
            let wanted = Rect::from_corners(low - Vec2::X * 4.0, high + Vec2::X * 16.0);
            assert!(wanted.contains(tip), "{}: {tip} is outside {wanted:?}", attack.name);
        }
    }
}
