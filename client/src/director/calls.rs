//! Which sounds the fight calls for.

use clash_shared::{
    fight::{Body, Event, EventKind, Fight, MAX_BODIES, Phase},
    ruleset::{
        Ruleset,
        look::{Animation, Flourish, Projectile},
    },
    units::{TICKS_PER_SECOND, px},
};
use clash_sound::{Effect, Playback, Sound, WHOOSH_LEAD_SECONDS};

use super::{Scene, StagedEvent};

const CHARGE_STEP_TICKS: i32 = 8;
/// A sound this far from the middle is wholly on one side, which in a duel none is.
const PAN_REACH: i32 = px(900);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoundCue {
    pub sound: Sound,
    pub playback: Playback,
}

impl SoundCue {
    fn at(x: i32, sound: Sound, rate: f32) -> Self {
        let pan = (x as f32 / PAN_REACH as f32).clamp(-0.8, 0.8);
        Self { sound, playback: Playback { rate, pan } }
    }

    /// What is heard over an event's own sound.
    pub fn accent_of(event: &Event, scene: &Scene) -> Option<Self> {
        let is_cancel = event.kind() == EventKind::Attack
            && scene.fight.bodies()[event.by()].active_move.is_cancelled_into();
        let effect = event
            .counter_hit()
            .map(|_| Effect::CounterHit)
            .or(is_cancel.then_some(Effect::Cancel))?;
        Some(Self::at(event.point.x - view_x(&scene.fight), Sound::Effect(effect), 1.0))
    }

    pub fn of_event(
        StagedEvent { event, staging, .. }: &StagedEvent,
        Scene { rules, fight, .. }: &Scene,
    ) -> Option<Self> {
        let sound = match event.kind() {
            EventKind::Knockout if rules[event.fighter()].is_enemy() => return None,
            EventKind::Hit => Sound::Hit { blow: staging.blow, tier: event.tier() as u8 },
            _ => Sound::Effect(effect_of(rules, event)?),
        };
        // So that no two in a row are quite the same.
        let detune = fastrand::Rng::with_seed(event.tick.into()).f32() - 0.5;
        Some(Self::at(event.point.x - view_x(fight), sound, 1.0 + 0.1 * detune))
    }
}

impl From<Effect> for SoundCue {
    fn from(effect: Effect) -> Self {
        Self::at(0, Sound::Effect(effect), 1.0)
    }
}

fn view_x(fight: &Fight) -> i32 {
    fight.roof().map_or(0, |roof| roof.view_x)
}

fn effect_of(rules: &Ruleset, event: &Event) -> Option<Effect> {
    Some(match event.kind() {
        EventKind::Attack if rules[event.move_index].finisher.is_some() => Effect::Finisher,
        EventKind::Attack if rules[event.fighter()].is_enemy() => Effect::Tell,
        EventKind::Attack => return opening_effect(rules.animation(event.move_index)),
        EventKind::Hit | EventKind::Read | EventKind::Burst => return None,
        EventKind::Grab => Effect::Grab,
        EventKind::ThrowEscape => Effect::Escape,
        EventKind::Block if event.is_parried() => Effect::Parry,
        EventKind::Return => Effect::Bat,
        EventKind::Block => Effect::Block,
        EventKind::Fade => Effect::Fizzle,
        EventKind::GuardBreak => Effect::GuardBreak,
        EventKind::FullCharge => Effect::FullCharge,
        EventKind::Overclock => Effect::Overclock,
        EventKind::Jump | EventKind::Recover => Effect::Jump,
        EventKind::Land => Effect::Land,
        EventKind::Dash | EventKind::Launch => Effect::Dash,
        EventKind::WallBounce | EventKind::Crash | EventKind::Topple => Effect::Crash,
        EventKind::Knockout => Effect::Knockout,
    })
}

fn opening_effect(animation: &Animation) -> Option<Effect> {
    let of_flourish = animation.flourish.and_then(|flourish| match flourish {
        Flourish::Surge => Some(Effect::Reversal),
        Flourish::Blast => Some(Effect::Burst),
        Flourish::Smoke => Some(Effect::Vanish),
        Flourish::Gust => Some(Effect::Gust),
        // A parry is silent until it catches something, or it would warn its victim.
        Flourish::Ward => None,
    });
    of_flourish.or((animation.projectile == Some(Projectile::Rune)).then_some(Effect::Rune))
}

/// Sounds that follow from a state and not an event: a swing on its way, a charge, a round's call.
/// This remembers how far each has been played, so that a rollback does not play it again.
#[derive(Default)]
pub struct Heard {
    /// For each body, the tick that its move began on, and how far into it has been heard.
    swings: [Option<(u32, i32)>; MAX_BODIES],
    /// The tick that the round's phase began on.
    phase: Option<u32>,
}

impl Heard {
    pub fn listen(&mut self, scene: &Scene, calls: &mut Vec<SoundCue>) {
        for (body, heard) in scene.fight.bodies().iter().zip(&mut self.swings) {
            if let Some((step, call)) = swing_sound(&scene.rules, body, view_x(&scene.fight))
                && Some((body.active_move.began_tick, step)) > *heard
            {
                *heard = Some((body.active_move.began_tick, step));
                calls.push(call);
            }
        }
        let began = scene.fight.phase_or_wave_began_tick();
        if began < scene.confirmed_ticks && Some(began) > self.phase {
            self.phase = Some(began);
            calls.extend(round_call(&scene.rules, &scene.fight).map(SoundCue::from));
        }
    }
}

/// A charge climbs an octave in steps, and the whoosh is the step after all of those.
fn swing_sound(rules: &Ruleset, body: &Body, view_x: i32) -> Option<(i32, SoundCue)> {
    let (attack, charge_ticks) = (body.current_move(rules)?, body.active_move.charge_ticks());
    let at_body =
        |effect, rate| SoundCue::at(body.position.x - view_x, Sound::Effect(effect), rate);
    let lead_ticks = (WHOOSH_LEAD_SECONDS * TICKS_PER_SECOND as f32) as i32;
    if body.is_charging(rules) {
        let rate = (charge_ticks as f32 / rules.tuning.charge.full_ticks as f32).exp2();
        (charge_ticks > 0)
            .then(|| (charge_ticks / CHARGE_STEP_TICKS, at_body(Effect::Charge, rate)))
    } else {
        // A heavier move sounds lower, down to the limit of what is still a whoosh.
        let rate = (1.35 - attack.on_hit.damage as f32 / 45.0).max(0.5);
        let is_due = !attack.active_ticks.is_empty()
            && body.state_ticks >= attack.active_ticks.start - lead_ticks;
        is_due.then(|| (i32::MAX, at_body(Effect::Whoosh, rate)))
    }
}

fn round_call(rules: &Ruleset, fight: &Fight) -> Option<Effect> {
    let knocked_out = fight.has_knockout();
    match fight.round().phase() {
        Phase::Intro => Some(Effect::RoundCall),
        Phase::Live if fight.roof().is_some_and(|roof| roof.cleared_tick().is_some()) => {
            Some(Effect::Victory)
        }
        Phase::Live => Some(Effect::FightCall),
        Phase::MatchOver if fight.roof().is_some() && fight.enemies_left(rules) > 0 => {
            Some(Effect::TimeUp)
        }
        Phase::RoundOver | Phase::MatchOver if !knocked_out => Some(Effect::TimeUp),
        Phase::RoundOver => None,
        Phase::MatchOver => Some(Effect::Victory),
    }
}
