//! The first pass over a duel: it counts, and lists the incidents that are worth searching.

use super::{
    Cause, LEAST_HP, MomentKind, SideReview, cause::Backdrop, chance::Forecaster,
    habits::HabitCounter,
};
use crate::{
    fight::{Body, CounterHit, Event, EventKind, Fight, Phase, Setup},
    input_log::InputLog,
    network::Network,
    ruleset::{HitEffect, MoveIndex, Ruleset},
    timeline::Timeline,
};

const TICKS_PER_STEP: u32 = 400;
/// An attack that begins this soon after a hit was meant to follow it.
const FOLLOW_UP_TICKS: u32 = 60;

#[derive(Clone, Copy, Debug)]
pub struct Incident {
    /// Whoever could have done better.
    pub side: usize,
    pub kind: MomentKind,
    pub cause: Cause,
    /// The first hit that was taken, the first tick of a chance to punish, or a combo's last hit.
    pub tick: u32,
    /// The last hit that was taken, or the last tick of a chance.
    pub last_tick: u32,
    /// As in [`super::Moment`].
    pub attack: MoveIndex,
    /// When the opponent began the move that hit, or that could have been punished.
    pub cause_tick: u32,
    /// The damage that was taken.
    pub damage: i32,
}

/// One side's hits on the other, for as long as those follow each other unbroken.
#[derive(Clone, Copy)]
struct Opening {
    taken: Incident,
    hits: u32,
    last_move: MoveIndex,
}

pub struct Survey {
    pub inputs: InputLog,
    pub timeline: Timeline,
    pub health: Vec<[u8; 2]>,
    pub forecaster: Forecaster,
    pub incidents: Vec<Incident>,
    fight: Fight,
    rounds_to_win: u8,
    sides: [SideSurvey; 2],
    backdrops: [Backdrop; 2],
}

#[derive(Default)]
struct SideSurvey {
    counts: SideReview,
    habits: HabitCounter,
    opening: Option<Opening>,
    /// A lone hit, which becomes a dropped combo if another attack follows it too late.
    lone_hit: Option<Incident>,
    /// The opponent is recovering from a move that did not hit, and this side is free to act.
    chance: Option<Incident>,
}

impl Survey {
    pub fn new(setup: &Setup, inputs: InputLog, network: Option<&'static Network>) -> Self {
        let (fight, mut forecaster) = (Fight::new(setup), Forecaster::new(network));
        forecaster.follow(&setup.rules, &fight, &inputs, setup.rounds_to_win);
        Self {
            forecaster,
            rounds_to_win: setup.rounds_to_win,
            backdrops: Default::default(),
            inputs,
            timeline: Timeline::starting_at(&setup.rules, &fight),
            health: vec![health_of(&fight)],
            incidents: Vec::new(),
            fight,
            sides: Default::default(),
        }
    }

    pub fn rules(&self) -> &Ruleset {
        self.timeline.rules()
    }

    pub fn is_done(&self) -> bool {
        self.fight.tick() == self.inputs.ticks()
    }

    pub fn rounds(&self) -> u32 {
        self.fight.round().number.into()
    }

    pub fn percent_done(&self) -> u32 {
        self.fight.tick() * 100 / self.inputs.ticks().max(1)
    }

    /// After the last input, health stays as it was.
    pub fn health_at(&self, tick: u32) -> [u8; 2] {
        self.health[tick.min(self.fight.tick()) as usize]
    }

    pub fn sides(&self) -> [SideReview; 2] {
        self.sides
            .each_ref()
            .map(|side| SideReview { habits: side.habits.found(), ..side.counts.clone() })
    }

    pub fn step(&mut self) {
        for _ in 0..TICKS_PER_STEP {
            let Some(inputs) = self.inputs.get(self.fight.tick()) else { break };
            let before = [0, 1].map(|side| self.fight.bodies()[side]);
            self.timeline.step(&mut self.fight, inputs);
            self.health.push(health_of(&self.fight));
            let (rules, is_last_tick) = (&**self.timeline.rules(), self.is_done());
            let is_live = self.fight.round().phase() == Phase::Live && !is_last_tick;
            for (side, survey) in self.sides.iter_mut().enumerate() {
                let (fight, backdrops) = (&self.fight, &self.backdrops);
                let tick = Tick { rules, fight, before: &before, backdrops, side, is_live };
                survey.habits.follow(rules, &self.fight, side);
                survey.follow_events(tick, &mut self.incidents);
                survey.follow_opening(tick, &mut self.incidents);
                survey.follow_chance(tick, &mut self.incidents);
            }
            for (side, backdrop) in self.backdrops.iter_mut().enumerate() {
                backdrop.follow(rules, &self.fight, side);
            }
            self.forecaster.follow(rules, &self.fight, &self.inputs, self.rounds_to_win);
        }
    }
}

fn health_of(fight: &Fight) -> [u8; 2] {
    [0, 1].map(|side| fight.bodies()[side].hp as u8)
}

/// The tick just simulated, as one side sees it.
#[derive(Clone, Copy)]
struct Tick<'a> {
    rules: &'a Ruleset,
    fight: &'a Fight,
    before: &'a [Body; 2],
    backdrops: &'a [Backdrop; 2],
    side: usize,
    /// The round and the log both go on.
    is_live: bool,
}

impl SideSurvey {
    fn follow_events(&mut self, tick: Tick, incidents: &mut Vec<Incident>) {
        for event in tick.fight.latest_events() {
            match (event.kind(), event.by() == tick.side) {
                (EventKind::Hit | EventKind::Grab, true) => self.note_hit(tick, event),
                (EventKind::Grab, false) => self.counts.throws_faced += 1,
                (EventKind::ThrowEscape, true) => {
                    self.counts.throws_escaped += 1;
                    // Two throws that meet escape each other with no grab.
                    self.counts.throws_faced =
                        self.counts.throws_faced.max(self.counts.throws_escaped);
                }
                (EventKind::Attack, true) => incidents.extend(
                    self.lone_hit.take().filter(|hit| event.tick <= hit.tick + FOLLOW_UP_TICKS),
                ),
                _ => {}
            }
        }
    }

    fn note_hit(
        &mut self,
        Tick { rules, fight, before, backdrops, side, .. }: Tick,
        event: &Event,
    ) {
        let is_punish = event.counter_hit() == Some(CounterHit::Punish) || self.chance.is_some();
        let (kind, attack) = match event.kind() {
            EventKind::Grab => (MomentKind::WasThrown, event.move_index),
            _ if is_punish => (MomentKind::WasPunished, fight.bodies()[1 - side].active_move.index),
            _ => (MomentKind::WasHit, event.move_index),
        };
        self.counts.punishes_taken += u32::from(is_punish && self.opening.is_none());
        self.chance = None;
        let cause =
            backdrops[1 - side].cause(rules, event, &before[1 - side], &before[side], is_punish);
        let (tick, cause_tick) = (event.tick, event.cause_tick());
        let taken = Incident {
            side: 1 - side,
            kind,
            cause,
            tick,
            last_tick: tick,
            attack,
            cause_tick,
            damage: 0,
        };
        let opening = self.opening.get_or_insert(Opening { taken, hits: 0, last_move: attack });
        (opening.taken.last_tick, opening.last_move) = (tick, event.move_index);
        opening.taken.damage += i32::from(event.damage);
        opening.hits += 1;
    }

    fn follow_opening(&mut self, tick: Tick, incidents: &mut Vec<Incident>) {
        let victim = &tick.fight.bodies()[1 - tick.side];
        let ended = self.opening.take_if(|_| !victim.is_stunned() || !tick.is_live);
        let Some(Opening { taken, hits, last_move }) = ended else { return };
        if taken.damage == 0 {
            return;
        }
        self.counts.openings += 1;
        self.counts.damage += taken.damage as u32;
        incidents.extend((taken.damage >= LEAST_HP).then_some(taken));

        let last = &tick.rules[last_move];
        if victim.hp == 0 || last.on_hit.ends_combo {
            return;
        }
        let dropped = Incident {
            side: tick.side,
            kind: MomentKind::DroppedCombo,
            cause: Cause::DroppedCombo,
            tick: taken.last_tick,
            last_tick: tick.fight.tick().min(taken.last_tick + FOLLOW_UP_TICKS),
            attack: last_move,
            damage: 0,
            ..taken
        };
        let has_tried_again =
            tick.fight.bodies()[tick.side].active_move.began_tick > taken.last_tick;
        if hits > 1 || has_tried_again || last.on_hit.effect == Some(HitEffect::Stun) {
            incidents.push(dropped);
        } else {
            self.lone_hit = Some(dropped);
        }
    }

    fn follow_chance(&mut self, tick: Tick, incidents: &mut Vec<Incident>) {
        let (own, other) = (&tick.fight.bodies()[tick.side], &tick.fight.bodies()[1 - tick.side]);
        let (began_tick, now) = (other.active_move.began_tick, tick.fight.tick());
        let open_move = other.current_move(tick.rules).filter(|attack| {
            other.state_ticks >= attack.active_ticks.end && !other.active_move.has_landed()
        });
        let is_over = |chance: &mut Incident| {
            open_move.is_none() || chance.cause_tick != began_tick || !tick.is_live
        };
        let ended = self.chance.take_if(is_over);
        incidents.extend(ended.map(|chance| Incident { last_tick: now, ..chance }));
        if let Some(attack) = open_move.filter(|_| own.has_control() && tick.is_live) {
            self.chance.get_or_insert(Incident {
                side: tick.side,
                kind: MomentKind::MissedPunish,
                cause: Cause::MissedPunish,
                tick: now,
                last_tick: now,
                attack: attack.index,
                cause_tick: began_tick,
                damage: 0,
            });
        }
    }
}
