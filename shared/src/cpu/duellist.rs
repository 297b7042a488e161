//! The network as a level or a rival plays it.

use bytemuck::Zeroable;

use super::{
    Cue, Cues, Leaning, Skill, softened,
    style::{self, Style},
};
use crate::{
    fight::{EventKind, Fight, Phase},
    habits::Habits,
    input::Input,
    network::{self, Action, ActionKind, LEAST_ODDS, Mind, Network, ONE, Observation},
    player::{DECISION_TICKS, Stroke, TOUCH_TICKS, View},
    rng::Rng,
};

/// Taken off the logit of an action that is out of the question.
const RULED_OUT: i32 = 100 * ONE;
/// An opponent who has not attacked for this long is shown mercy.
const GRUDGE_TICKS: u32 = 300;

#[derive(Clone)]
pub struct Duellist {
    skill: Skill,
    leanings: &'static [Leaning],
    mind: Mind,
    style: Style,
    habits: Habits,
    /// The ticks in which it makes no attack.
    rest: std::ops::Range<u32>,
    /// When it last saw the opponent attack.
    provoked_tick: Option<u32>,
    last_tick: u32,
    rng: Rng,
}

impl Duellist {
    pub fn new(skill: Skill, leanings: &'static [Leaning], seed: u64) -> Self {
        Self {
            skill,
            leanings,
            mind: Mind::default(),
            style: Style::default(),
            habits: Habits::zeroed(),
            rest: 0..0,
            provoked_tick: None,
            last_tick: 0,
            rng: Rng::new(seed),
        }
    }

    pub fn decide(&mut self, network: &Network, view: &View) -> Stroke {
        // Training can put the fight back to an earlier tick.
        if view.tick < std::mem::replace(&mut self.last_tick, view.tick) {
            (self.habits, self.rest, self.provoked_tick) = (Habits::zeroed(), 0..0, None);
        }
        let Some(seen) = view.fight(self.skill.sight_ticks()) else { return Stroke::default() };
        let opponent = seen.figure(view.rules, 1 - view.side);
        let view = &view.seeing(&opponent);
        self.learn(view, seen);
        let (guard, observation) = (self.guard(view, seen), self.mind.observe(view));
        let Some(observation) = observation else { return view.hands.hold() };
        let action = match guard {
            _ if seen.round().phase() != Phase::Live => Action::nearest(Input::NONE),
            Some(guard) => Action::nearest(guard),
            None if self.rng.chance(self.skill.dwell_percent()) => self.carry_on(),
            None => self.choose(network, view, &observation),
        };
        if action.kind().is_attack() && view.tick >= self.rest.end {
            let (start, ticks) = (view.tick + self.skill.string_ticks(), self.skill.rest_ticks());
            self.rest = start..start + ticks * 3 / 4 + self.rng.below(ticks / 2);
        }
        self.mind.act(view, action)
    }

    fn learn(&mut self, view: &View, seen: &Fight) {
        for event in seen.events().since(seen.tick().saturating_sub(DECISION_TICKS)) {
            if event.kind() == EventKind::Attack && event.by() != view.side {
                self.provoked_tick = Some(view.tick);
            }
            // A throw cannot be blocked, so it is not learnt as a habit to guard against.
            if event.target() == view.side
                && matches!(event.kind(), EventKind::Hit | EventKind::Block)
                && !event.is_throw()
            {
                self.habits.learn(view.rules, event);
            }
        }
    }

    /// The guard against a pair of moves that it has learnt, if they could be in reach by now.
    fn guard(&mut self, view: &View, seen: &Fight) -> Option<Input> {
        let [mut own, mut opponent] = [view.side, 1 - view.side].map(|side| seen.bodies()[side]);
        // A full charge breaks a guard, so the network is left to deal with it.
        if opponent.is_charging(view.rules) {
            return None;
        }
        own.position.x = view.own.position.x + view.own.velocity.x * TOUCH_TICKS as i32;
        let farthest_x =
            opponent.position.x + opponent.velocity.x * (view.tick - seen.tick()) as i32;
        let way = [opponent.position.x.min(farthest_x), opponent.position.x.max(farthest_x)];
        opponent.position.x = own.position.x.clamp(way[0], way[1]);
        self.habits.guard(view.rules, &own, &opponent, seen.tick(), DECISION_TICKS)
    }

    fn is_resting(&self, tick: u32) -> bool {
        let is_provoked = self.provoked_tick.is_some_and(|at| tick < at + GRUDGE_TICKS);
        let mercy_ticks = if is_provoked { 0 } else { self.skill.mercy_ticks() };
        (self.rest.start..self.rest.end + mercy_ticks).contains(&tick)
    }

    /// A walk or a guard goes on. Anything else is let go, but for its direction.
    fn carry_on(&self) -> Action {
        let ([last, _], _) = self.mind.changes();
        match last.buttons() {
            Some(buttons) if !last.kind().is_stance() => Action::nearest(buttons & Input::RIGHT),
            _ => Action::KEEP,
        }
    }

    fn choose(&mut self, network: &Network, view: &View, observation: &Observation) -> Action {
        let (cues, is_resting) = (Cues::of(view, &self.mind), self.is_resting(view.tick));
        let is_ready = !is_resting && cues.0[Cue::OwnWait as usize] <= 1;
        if let Some(attack) = style::pattern_move(view, &mut self.rng).filter(|_| is_ready) {
            return style::action_for(attack);
        }
        self.style.reconsider(view, &mut self.rng);
        let (of_skill, of_rival) = (self.skill.biases(&cues), Leaning::sum(self.leanings, &cues));
        let may_attack = !is_resting && !style::has_pattern(view);
        let biases = Action::all().map(|action| {
            let kind = self.mind.kind_of(action);
            let is_missing =
                kind == ActionKind::Throw && !view.rules.buttons.contains(Input::THROW);
            if is_missing || kind.is_attack() && !may_attack {
                return -RULED_OUT;
            }
            of_skill[kind as usize] + of_rival[kind as usize] + self.style.bias(view, action, kind)
        });
        // What it shuns comes off first, so that the network's next best takes its place.
        let outputs = network.outputs(observation);
        let allowed = Action::all()
            .map(|action| i32::from(outputs[action.number()]) + biases[action.number()].min(0));
        let best = allowed.into_iter().max().unwrap_or(0);
        let logits = std::array::from_fn(|at| softened(allowed[at] - best) + biases[at].max(0));
        network::draw(network::softmax(logits), LEAST_ODDS, &mut self.rng)
    }
}
