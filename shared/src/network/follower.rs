//! Follows one side of a recorded duel as a network would have lived it, whoever really played it.

use super::{Action, ActionKind, Mind, Observation};
use crate::{
    fight::{EventKind, Fight, Phase, Setup},
    input::Input,
    input_log::InputLog,
    player::{DECISION_TICKS, Seat, View},
    ruleset::Ruleset,
};

/// These count when they go down.
const TAPPED: Input = Input::ATTACKS.union(Input::THROW).union(Input::DASH).union(Input::JUMP);
/// A press belongs to the decision that is nearest to it.
const LOOK_AHEAD_TICKS: u32 = DECISION_TICKS / 2;

pub struct Follower {
    side: usize,
    seat: Seat,
    mind: Mind,
    /// The latest tap that no decision has taken yet, with all that was held round it.
    tap: Option<Input>,
}

/// A moment at which a network would have chosen.
pub struct Decision<'a> {
    pub view: &'a View<'a>,
    /// As it was before the choice.
    pub mind: &'a Mind,
    pub observation: &'a Observation,
    /// What the player did.
    pub action: Action,
}

impl Follower {
    pub fn new(side: usize) -> Self {
        Self { side, seat: Seat::new(side, 0), mind: Mind::default(), tap: None }
    }

    /// Plays a duel through, and shows `visit` each decision of one side.
    pub fn each_decision(
        setup: &Setup,
        inputs: &InputLog,
        side: usize,
        mut visit: impl FnMut(Decision),
    ) {
        let (mut fight, mut follower) = (Fight::new(setup), Self::new(side));
        for pressed in inputs.iter() {
            follower.follow(&setup.rules, &fight, inputs, &mut visit);
            fight.step(&setup.rules, pressed);
        }
    }

    /// The kind of each change of buttons that one side of a duel made.
    pub fn changes(setup: &Setup, inputs: &InputLog, side: usize) -> Vec<ActionKind> {
        let mut kinds = Vec::new();
        Self::each_decision(setup, inputs, side, |Decision { view, action, .. }| {
            kinds.extend((action.stroke(view) != view.hands.hold()).then(|| action.kind()));
        });
        kinds
    }

    /// Call it before every tick. `visit` is shown the decision, if one falls on it while the round is live.
    pub fn follow(
        &mut self,
        rules: &Ruleset,
        fight: &Fight,
        inputs: &InputLog,
        visit: impl FnOnce(Decision),
    ) {
        let (tick, side) = (fight.tick(), self.side);
        let held = |tick: u32| inputs.get(tick).unwrap_or_default()[side];
        // A dash that came of a double tap has no button of its own.
        let has_dashed = fight
            .latest_events()
            .any(|event| (event.kind(), event.by()) == (EventKind::Dash, side));
        let is_by_button =
            || (tick.saturating_sub(16)..tick).any(|tick| held(tick).contains(Input::DASH));
        if has_dashed && !is_by_button() {
            self.tap.get_or_insert(Input::DASH | Input::toward(fight.bodies()[side].velocity.x));
        }
        if tick.is_multiple_of(DECISION_TICKS) {
            let now = tick + LOOK_AHEAD_TICKS;
            for at in now.saturating_sub(DECISION_TICKS) + 1..=now {
                let pressed = (held(at) - held(at - 1)) & TAPPED;
                let around = held(at) | (held(at + 2) - Input::DIRECTIONS);
                self.tap = (!pressed.is_empty()).then_some(around).or(self.tap);
            }
            self.decide(rules, fight, held(now), visit);
        }
        self.seat.input(rules, fight);
    }

    fn decide(
        &mut self,
        rules: &Ruleset,
        fight: &Fight,
        held: Input,
        visit: impl FnOnce(Decision),
    ) {
        let stroke = self.seat.view(rules, fight.tick()).map(|view| {
            let Some(observation) = self.mind.observe(&view) else { return view.hands.hold() };
            let facing =
                |buttons: Input| if view.toward() > 0 { buttons } else { buttons.mirrored() };
            let action = match self.tap.take() {
                Some(tap) if tap.contains(Input::BLOCK | Input::PUNCH) => {
                    Action::nearest(Input::THROW)
                }
                Some(tap) => Action::nearest(facing(tap)),
                None if held.intersects(view.hands.held() & TAPPED) => Action::KEEP,
                None => Action::nearest(facing(held - TAPPED)),
            };
            if fight.round().phase() == Phase::Live {
                visit(Decision {
                    view: &view,
                    mind: &self.mind,
                    observation: &observation,
                    action,
                });
            }
            self.mind.act(&view, action)
        });
        self.seat.play(fight.tick(), stroke.unwrap_or_default());
    }
}
