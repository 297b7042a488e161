//! Which move a press asks for.

use super::{Body, Fight, State, input_buffer::Press};
use crate::{
    input::Input,
    ruleset::{Command, Move, Ruleset, Situation},
    units::px,
};

impl Fight {
    /// Starts the best move that a waiting press asks for, if there is one and it is ready.
    #[inline(always)]
    pub(super) fn start_asked_move<'r>(
        &mut self,
        rules: &'r Ruleset,
        body_index: usize,
        is_allowed: impl Fn(&Move) -> bool,
    ) -> Option<&'r Move> {
        let is_asked = self.bodies[body_index].input.has_waiting_press();
        is_asked.then(|| self.start_waiting_move(rules, body_index, &is_allowed))?
    }

    /// On most ticks no press waits, so this is kept out of the tick's own code.
    #[inline(never)]
    fn start_waiting_move<'r>(
        &mut self,
        rules: &'r Ruleset,
        body_index: usize,
        is_allowed: &dyn Fn(&Move) -> bool,
    ) -> Option<&'r Move> {
        let input = &self.bodies[body_index].input;
        let (press, command, attack) = input.waiting_presses().find_map(|press| {
            let command = self.command(rules, body_index, press);
            Some((press, command, self.ready_move(rules, body_index, command, is_allowed)?))
        })?;
        self.bodies[body_index].input.consume(press);
        self.bodies[body_index].turn_for(attack, command, press);
        self.start_move(rules, body_index, attack);
        Some(attack)
    }

    /// A move that is on its own cooldown is waited for. No plainer one comes out in its place.
    pub(super) fn ready_move<'r>(
        &self,
        rules: &'r Ruleset,
        body_index: usize,
        command: Command,
        is_allowed: impl Fn(&Move) -> bool,
    ) -> Option<&'r Move> {
        let body = &self.bodies[body_index];
        let mut moves = body.fighter(rules).moves_for(command);
        let asked = moves.find(|attack| is_allowed(attack) && self.can_use(body_index, attack));
        asked.filter(|attack| body.own_cooldown_ticks(attack) == 0)
    }

    /// A press as the command that it amounts to, given what the body is doing now.
    pub(super) fn command(&self, rules: &Ruleset, body_index: usize, press: Press) -> Command {
        let (body, direction) = (&self.bodies[body_index], press.held.direction());
        let is_dashing_in =
            body.state() == State::Dashing && body.velocity.x.signum() == body.facing();
        let is_away = self.is_away(rules, body_index, direction);
        let is_in_combo = matches!(body.state(), State::Stunned | State::Launched);
        let mut situation = Situation::empty();
        situation.set(Situation::STUNNED, is_in_combo);
        situation.set(Situation::JUMP, body.is_airborne() && !body.is_stunned());
        situation.set(Situation::DASH, is_dashing_in);
        situation.set(Situation::WALL, body.position.x.abs() >= self.settings.limit_x);
        situation.set(Situation::TOWARD, direction == body.facing() && !is_away);
        situation.set(Situation::AWAY, is_away);
        situation.set(Situation::CROUCH, press.held.contains(Input::CROUCH));
        situation.set(Situation::BLOCK, press.held.contains(Input::BLOCK));
        Command { situation, button: press.button }
    }

    /// On the roof a hero faces whichever way is held. There, away is a side with no enemy near,
    /// when the nearest is on the other.
    pub fn is_away(&self, rules: &Ruleset, body_index: usize, direction: i32) -> bool {
        let body = &self.bodies[body_index];
        if !self.settings.is_rooftop() {
            return direction == -body.facing();
        }
        let ahead = |other: &Body| (other.position.x - body.position.x) * direction;
        let near = 0..px(rules.rooftop.signatures.clear_px);
        self.nearest_opponent(body_index).is_some_and(|nearest| ahead(nearest) < 0)
            && !self.opponents(body_index).any(|other| near.contains(&ahead(other)))
    }
}

impl Body {
    /// A move that is entered by holding away is made toward the opponent.
    pub(super) fn turn_for(&mut self, attack: &Move, command: Command, press: Press) {
        let asks_for_away =
            |own: &Command| own.accepts(command) && own.situation.contains(Situation::AWAY);
        if attack.commands.iter().any(asks_for_away) {
            self.face(-press.held.direction());
        }
    }
}
