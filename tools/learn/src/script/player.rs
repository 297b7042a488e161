//! Carries a script out. It feels its hits too late to answer them, so once it attacks it goes by the clock.

use std::{collections::VecDeque, iter};

use clash_shared::{
    input::Input,
    player::{DECISION_TICKS, Player, SIGHT_TICKS, Stroke, TOUCH_TICKS, View},
    rng::Rng,
    ruleset::{Command, Move, Ruleset},
    units::px,
};

use super::Script;
use crate::chance::Chance;

const TOWARD: Input = Input::RIGHT;
const AWAY: Input = Input::LEFT;
/// One that keeps its distance stays between these two distances short of its move's range.
const AFAR_MARGINS_PX: [i32; 2] = [60, 5];
const JUMP_IN_FROM_PX: i32 = 230;
/// A move that hits nothing is used from this near.
const UTILITY_PX: i32 = 90;
/// A runner who is this near a wall, with the chaser as near, jumps over them.
const CORNERED_PX: i32 = 140;
const LONGEST_STRING: usize = 5;
/// By this long after a press, it can feel what came of it.
const UNFELT_TICKS: i32 = (TOUCH_TICKS + DECISION_TICKS / 2) as i32;
const BLIND_LOOP: [(Input, i32); 4] = [
    (Input::DASH.union(TOWARD), 8),
    (Input::JUMP.union(Input::KICK).union(TOWARD), 32),
    (Input::SPECIAL, 64),
    (Input::BLOCK, 64),
];

#[derive(Clone)]
pub struct ScriptPlayer {
    script: Script,
    /// What it has resolved to do at each of its next decisions: press these buttons, or change nothing.
    routine: VecDeque<Option<Input>>,
    rng: Rng,
    /// For one that blocks and pokes, the percentages of its decisions in which it would attack, step in and jump in.
    temper: [u32; 3],
}

impl Script {
    pub fn player(self, seed: u64) -> ScriptPlayer {
        let mut rng = Rng::new(seed);
        let temper =
            [[10, 25, 50, 90], [10, 25, 45, 70], [0, 2, 6, 15]].map(|percents| rng.pick(&percents));
        ScriptPlayer { script: self, routine: VecDeque::new(), rng, temper }
    }
}

impl Player for ScriptPlayer {
    fn decide(&mut self, view: &View) -> Stroke {
        if self.routine.is_empty() {
            self.plan(view);
        }
        let buttons = self.routine.pop_front().flatten();
        buttons.map_or_else(|| view.hands.hold(), |buttons| view.press_facing(buttons))
    }
}

impl ScriptPlayer {
    fn plan(&mut self, view: &View) {
        let distance_px = view.expected_distance() / px(1);
        match self.script {
            Script::Repeat(command) | Script::Charge(command) | Script::String(command) => {
                self.close_in(view, command);
            }
            Script::SpecialAndOverclock => self.close_in(view, Command::SPECIAL),
            Script::Idle => self.hold(Input::NONE, 1),
            Script::Block => self.hold(Input::BLOCK, 1),
            Script::BlockLow | Script::BlockLowWithLead => {
                self.hold(Input::BLOCK | Input::CROUCH, 1)
            }
            Script::RunWithLead => {
                let room_px = (view.limit_x + view.own.position.x * view.toward()) / px(1);
                if room_px.max(distance_px) < CORNERED_PX {
                    self.hold(TOWARD | Input::JUMP, 80);
                } else {
                    self.hold(AWAY, 1);
                }
            }
            Script::SpecialFromAfar => self.keep_away(view, distance_px),
            Script::WalkAndMash if distance_px > UTILITY_PX => self.hold(TOWARD, 1),
            Script::WalkAndMash => self.mash(Input::ATTACKS, &[TOWARD, Input::NONE]),
            Script::Mash => {
                self.mash(
                    view.rules.buttons - Input::DIRECTIONS,
                    &[TOWARD, TOWARD, AWAY, Input::NONE],
                );
            }
            Script::BlockAndPoke => self.block_and_poke(view, distance_px),
            Script::BlindLoop => {
                BLIND_LOOP.into_iter().for_each(|(buttons, ticks)| self.hold(buttons, ticks))
            }
        }
    }

    /// Resolves to press `buttons`, and keep them down for at least this long.
    fn hold(&mut self, buttons: Input, ticks: i32) {
        let decisions = (ticks as u32).div_ceil(DECISION_TICKS) as usize;
        self.routine.extend(iter::once(Some(buttons)).chain(iter::repeat(None)).take(decisions));
    }

    fn close_in(&mut self, view: &View, command: Command) {
        let is_jumping = view.own.is_airborne && command.is_aerial();
        match ready_move(view, command) {
            Some(_) if command.is_aerial() && !is_jumping => {
                if view.expected_distance() <= px(JUMP_IN_FROM_PX) {
                    self.hold(TOWARD | Input::JUMP, UNFELT_TICKS);
                } else {
                    self.hold(TOWARD, 1);
                }
            }
            Some(attack) if view.expected_distance() <= px(reach_px(attack)) => {
                self.attack(view.rules, attack);
            }
            _ => self.hold(TOWARD, 1),
        }
    }

    fn block_and_poke(&mut self, view: &View, distance_px: i32) {
        let ([attacks, steps, jumps], own, opponent) = (self.temper, view.own, view.opponent);
        let is_open = opponent.is_touchable
            && opponent.busy_ticks > (SIGHT_TICKS + 2 * DECISION_TICKS) as i32;
        let moves = &view.rules[own.fighter].moves;
        let tries = [(); 4].map(|()| self.rng.one_of(moves).command());
        let poke =
            tries.into_iter().flatten().filter_map(|command| ready_move(view, command)).find(
                |attack| {
                    attack.is_aerial() == own.is_airborne
                        && distance_px <= attack.range_px
                        && !attack.is_burst()
                },
            );
        match poke {
            Some(attack) if is_open || own.is_airborne || self.rng.chance(attacks) => {
                self.attack(view.rules, attack)
            }
            _ if own.is_airborne || is_open || distance_px > 2 * JUMP_IN_FROM_PX => {
                self.hold(TOWARD, 1)
            }
            _ if distance_px <= JUMP_IN_FROM_PX && self.rng.chance(jumps) => {
                self.hold(TOWARD | Input::JUMP, UNFELT_TICKS);
            }
            _ if opponent.is_airborne && distance_px <= JUMP_IN_FROM_PX => {
                self.hold(Input::BLOCK, 1)
            }
            _ => {
                let guard =
                    if self.rng.chance(20) { Input::BLOCK | Input::CROUCH } else { Input::BLOCK };
                let steps_in = self.rng.chance(steps);
                self.hold(if steps_in { TOWARD } else { guard }, 16);
            }
        }
    }

    fn keep_away(&mut self, view: &View, distance_px: i32) {
        let special = view.rules[view.own.fighter].usual_move(Command::SPECIAL);
        let [too_near, too_far] =
            AFAR_MARGINS_PX.map(|margin| special.map_or(0, reach_px) - margin);
        match ready_move(view, Command::SPECIAL) {
            _ if distance_px > too_far => self.hold(TOWARD, 1),
            Some(attack) => self.attack(view.rules, attack),
            None => self.hold(if distance_px < too_near { AWAY } else { Input::NONE }, 1),
        }
    }

    fn attack(&mut self, rules: &Ruleset, attack: &Move) {
        // The next press falls in the hit-stop, if this one hits.
        let until_contact = |attack: &Move| attack.active_ticks.start + DECISION_TICKS as i32 / 2;
        match (self.script, attack.charge) {
            (Script::Charge(_), Some(charge)) => {
                let ticks =
                    charge.hold_tick + rules.tuning.charge.full_ticks + DECISION_TICKS as i32;
                self.hold(buttons(attack), ticks);
            }
            (Script::String(_) | Script::BlockAndPoke, _) => {
                let string = iter::successors(Some(attack), |attack| usual_sequel(rules, attack));
                string
                    .take(LONGEST_STRING)
                    .for_each(|attack| self.hold(buttons(attack), until_contact(attack)));
            }
            (Script::SpecialAndOverclock, _) => {
                self.hold(buttons(attack), until_contact(attack));
                self.hold(Input::DASH, 16);
                self.hold(buttons(attack), 1);
            }
            _ => self.hold(buttons(attack), 1),
        }
        let afterwards = if self.script == Script::BlockAndPoke { Input::BLOCK } else { TOWARD };
        self.hold(afterwards, UNFELT_TICKS - DECISION_TICKS as i32);
    }

    /// Any one of `buttons`, with any one of `directions`, as fast as hands can keep up.
    fn mash(&mut self, buttons: Input, directions: &[Input]) {
        let button = buttons.iter().nth(self.rng.below(buttons.bits().count_ones()) as usize);
        let (direction, ticks) = (self.rng.pick(directions), self.rng.pick(&[8, 16, 24]));
        self.hold(button.unwrap_or_default() | direction, ticks);
    }
}

/// The move for a command, if as far as it can feel a press would now bring it out.
fn ready_move<'r>(view: &View<'r>, command: Command) -> Option<&'r Move> {
    let (own, attack) = (view.own, view.rules[view.own.fighter].usual_move(command)?);
    let wait_ticks = own.busy_ticks.max(own.attack_wait_ticks).max(own.own_cooldown_ticks(attack));
    let is_ready = wait_ticks <= TOUCH_TICKS as i32 + view.rules.tuning.input.buffer_ticks;
    is_ready.then_some(attack)
}

fn reach_px(attack: &Move) -> i32 {
    if attack.range_px == 0 { UTILITY_PX } else { attack.range_px }
}

/// For an attack from the air, it has jumped already and keeps its drift.
fn buttons(attack: &Move) -> Input {
    let buttons = attack.command().map_or(Input::NONE, |command| command.without_jump().buttons(1));
    if attack.is_aerial() { buttons.steered(TOWARD) } else { buttons }
}

/// The first cancel that a move lists and that does damage for no mana.
fn usual_sequel<'r>(rules: &'r Ruleset, attack: &Move) -> Option<&'r Move> {
    let mut listed = attack.cancels.0.iter().map(|(_, cancel)| &rules[cancel.into]);
    listed.find(|next| next.on_hit.damage > 0 && next.mana_cost == 0)
}
