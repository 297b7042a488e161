//! The two poses of a throw. The rules carry the victim, and these fit both bodies to that.

use clash_shared::ruleset::look::NamedPose::{DoubledOver, Lifted, Stance, Struck};

use super::prelude::*;

/// The hurl itself takes this long, and ends as the victim is let go.
const HURL_TICKS: f32 = 6.0;

/// The ticks on which the victim leaves the floor, is let go, and the thrower is free again.
fn timing(body: &ShownBody) -> [f32; 3] {
    let tuning = &body.rules.tuning.throws;
    [tuning.escape_ticks, tuning.hold_ticks, tuning.hold_ticks + tuning.recovery_ticks]
        .map(|ticks| ticks as f32)
}

pub fn throwing(body: &ShownBody) -> Pose {
    let (animation, ticks) = (body.rules.animation(body.active_move.index), body.ticks);
    let ([lifts, lets_go, ends], grip) = (timing(body), Pose::from(&animation.contact));
    let [hoist, release] = animation
        .throw
        .as_ref()
        .map_or([&animation.wind_up, &animation.follow_through], |poses| {
            [&poses.hoist, &poses.release]
        })
        .map(Pose::from);
    // Over the shoulder, the hoist goes on backward.
    let release = if body.active_move.is_reversed() {
        Pose {
            lean: hoist.lean - 24.0,
            hands: hoist.hands.map(|hand| hand + vec2(-44.0, -10.0)),
            ..hoist
        }
    } else {
        release
    };
    let straining = grip.shifted(
        vec2(-7.0, -5.0) * ease::out(progress(ticks, 0.0, lifts)) + Vec2::X * (ticks * 1.3).sin(),
    );
    straining
        .lerp(hoist, ease::smooth(progress(ticks, lifts, lets_go - HURL_TICKS)))
        .lerp(release, progress(ticks, lets_go - HURL_TICKS, lets_go).powi(2))
        .lerp(
            Pose::of(body.fighter, Stance),
            ease::smooth(progress(ticks, lets_go.lerp(ends, 0.45), ends)),
        )
}

/// It is pulled off balance and struggles while it may still escape, and then it is swung off its feet.
pub fn held(body: &ShownBody) -> Pose {
    let ([lifts, lets_go, _], ticks) = (timing(body), body.ticks);
    let [struck, bent, aloft] =
        [Struck, DoubledOver, Lifted].map(|name| Pose::of(body.fighter, name));
    let struggling = struck.lerp(
        bent,
        0.35 + 0.35 * ease::out(progress(ticks, 0.0, 8.0)) + 0.15 * (ticks * 0.8).sin(),
    );
    let kick = Vec2::X * 7.0 * (ticks * 0.6).sin();
    let aloft = Pose { spin: 64.0, feet: [aloft.feet[0] + kick, aloft.feet[1] - kick], ..aloft };
    struggling.lerp(aloft, ease::smooth(progress(ticks, lifts, lets_go)))
}
