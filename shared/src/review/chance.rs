//! The chance of winning through a duel, and what a strong player would do at each moment. Both come from the network.

use serde::Serialize;

use crate::{
    fight::{Fight, Phase},
    input_log::InputLog,
    network::{
        self, ACTIONS, Action, ActionKind, Decision, Follower, Network, ONE, logarithm, softmax,
    },
    player::DECISION_TICKS,
    ruleset::Ruleset,
};

/// The logit of winning a round is these thousandths of: the logarithm of the healths' ratio, the lead in hundreds of
/// HP, and how much better the network thinks that one stands. They are a logistic regression on equal CPUs' rounds.
const WEIGHTS: [i32; 3] = [120, 3400, 410];
/// A play that is rarer than this is left out of a mix.
const LEAST_PERCENT: u32 = 8;
const MOST_PLAYS: usize = 3;

/// What a mix is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Play {
    Block,
    BlockLow,
    Attack,
    Throw,
    Jump,
    BackOff,
    MoveIn,
    Wait,
}

const PLAYS: [Play; 8] = {
    use Play::*;
    [Block, BlockLow, Attack, Throw, Jump, BackOff, MoveIn, Wait]
};

/// Each play with its percentage, commonest first.
pub type Mix = Vec<(Play, u32)>;

pub(super) struct Forecaster {
    network: Option<&'static Network>,
    followers: [Follower; 2],
    /// How well each side thought that it stood, at its last decision.
    values: [i32; 2],
    /// For each side, each decision's tick and the odds of [`PLAYS`] there.
    decisions: [Vec<(u32, [u32; PLAYS.len()])>; 2],
    /// What [`Forecast::chance`] goes by, for each decision's tick.
    pub forecasts: Vec<Forecast>,
}

#[derive(Clone, Copy)]
pub(super) struct Forecast {
    hp: [i32; 2],
    edge: i32,
    rounds_needed: [u8; 2],
    is_live: bool,
}

impl Forecaster {
    /// With no network it goes by health alone, and gives no mixes.
    pub fn new(network: Option<&'static Network>) -> Self {
        let (values, decisions, forecasts) = Default::default();
        Self { network, followers: [0, 1].map(Follower::new), values, decisions, forecasts }
    }

    /// Call it before every tick.
    pub fn follow(&mut self, rules: &Ruleset, fight: &Fight, inputs: &InputLog, rounds_to_win: u8) {
        for (side, network) in (0..2).zip(self.network.into_iter().cycle()) {
            self.followers[side].follow(
                rules,
                fight,
                inputs,
                |Decision { mind, observation, .. }| {
                    let (outputs, mut plays) = (network.outputs(observation), [0; PLAYS.len()]);
                    for (action, odds) in Action::all().into_iter().zip(network::odds(&outputs)) {
                        plays[play_of(mind.kind_of(action)) as usize] += odds;
                    }
                    self.values[side] = outputs[ACTIONS].into();
                    self.decisions[side].push((fight.tick(), plays));
                },
            );
        }
        let is_live = fight.round().phase() == Phase::Live;
        self.values = self.values.map(|value| if is_live { value } else { 0 });
        if fight.tick().is_multiple_of(DECISION_TICKS) || fight.tick() == inputs.ticks() {
            self.forecasts.push(Forecast {
                hp: [0, 1].map(|side| fight.bodies()[side].hp),
                edge: self.values[0] - self.values[1],
                rounds_needed: fight.round().wins.map(|wins| rounds_to_win.saturating_sub(wins)),
                is_live,
            });
        }
    }

    /// The last forecast that was made no later than `tick`.
    pub fn at(&self, tick: u32) -> Forecast {
        self.forecasts[((tick / DECISION_TICKS) as usize).min(self.forecasts.len() - 1)]
    }

    /// How a strong player would have chosen at `side`'s last decision up to `tick`.
    pub fn mix(&self, side: usize, tick: u32) -> Mix {
        let Some((_, odds)) = self.decisions[side].iter().rfind(|&&(at, _)| at <= tick) else {
            return Mix::new();
        };
        let total: u32 = odds.iter().sum();
        let mut mix: Mix =
            PLAYS.into_iter().zip(odds.map(|odds| (100 * odds + total / 2) / total)).collect();
        mix.sort_by_key(|&(_, percent)| std::cmp::Reverse(percent));
        mix.into_iter().filter(|&(_, percent)| percent >= LEAST_PERCENT).take(MOST_PLAYS).collect()
    }
}

impl Forecast {
    /// In a thousand, that `side` wins the match.
    pub fn chance(self, side: usize) -> i32 {
        let [own, other] = self.hp;
        let terms =
            [logarithm(own as u64) - logarithm(other as u64), (own - other) * ONE / 100, self.edge];
        let logit =
            terms.into_iter().zip(WEIGHTS).map(|(term, weight)| term * weight).sum::<i32>() / 1000;
        let [for_it, against] = softmax([logit, 0]);
        // Between rounds, the last one has been counted and the next is even.
        let this_round = match self.hp {
            _ if !self.is_live => 500,
            [0, 0] => 500,
            [0, _] => 0,
            [_, 0] => 1000,
            _ => (1000 * for_it / (for_it + against)) as i32,
        };
        let first = match_chance(self.rounds_needed, this_round);
        [first, 1000 - first][side]
    }

    /// As if `side` had lost this much more health.
    pub fn after_damage(mut self, side: usize, hp: i32) -> Self {
        self.hp[side] = (self.hp[side] - hp).max(0);
        self
    }
}

/// In a thousand, that the first side wins the match, if later rounds are even.
fn match_chance(rounds_needed: [u8; 2], this_round: i32) -> i32 {
    match rounds_needed {
        [0, 0] => 500,
        [0, _] => 1000,
        [_, 0] => 0,
        [own, other] => {
            let [won, lost] =
                [[own - 1, other], [own, other - 1]].map(|next| match_chance(next, 500));
            (won * this_round + lost * (1000 - this_round)) / 1000
        }
    }
}

fn play_of(kind: ActionKind) -> Play {
    use ActionKind::*;
    match kind {
        Block | Burst => Play::Block,
        BlockLow => Play::BlockLow,
        Throw => Play::Throw,
        Jump | JumpIn => Play::Jump,
        Retreat | BackDash => Play::BackOff,
        Advance | DashIn => Play::MoveIn,
        Keep | Wait => Play::Wait,
        _ => Play::Attack,
    }
}
