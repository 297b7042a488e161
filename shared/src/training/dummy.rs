//! What the dummy does by itself. It remembers nothing, so stepping back needs no undoing.

use serde::{Deserialize, Serialize};

use super::{DUMMY, PLAYER};
use crate::{
    fight::{Body, EventKind, Fight, State},
    input::Input,
    rng::Rng,
    ruleset::{Command, Guard, Move, Ruleset},
};

/// "After the first hit" lasts this long after the latest contact.
const WARY_TICKS: u32 = 150;
/// A reply that has not come out by now never will.
const REPLY_TICKS: u32 = 80;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    #[default]
    Stand,
    Crouch,
    Jump,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Guarding {
    #[default]
    Never,
    Always,
    /// It also recovers in the air, so whatever lands on it is a true combo.
    AfterFirstHit,
    AtRandom,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    #[default]
    Nothing,
    Attack(Command),
    Jump,
    DashAway,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Behaviour {
    pub stance: Stance,
    pub guarding: Guarding,
    pub after_blocking: Reply,
    pub after_getting_up: Reply,
}

impl Behaviour {
    pub fn input(&self, rules: &Ruleset, fight: &Fight) -> Input {
        let dummy = &fight.bodies()[DUMMY];
        let rises_next = match dummy.state() {
            State::Rising => dummy.state_ticks + 1 >= rules.tuning.recovery.rise_ticks,
            State::Rolling => dummy.state_ticks + 1 >= rules.tuning.recovery.roll_ticks,
            _ => false,
        };
        let reply = if rises_next { self.after_getting_up } else { self.reply_to_block(fight) };
        let low = if self.stance == Stance::Crouch { Input::CROUCH } else { Input::NONE };
        match reply {
            Reply::Attack(command) => command.buttons(dummy.facing()),
            Reply::Jump => Input::JUMP,
            Reply::DashAway => Input::DASH | Input::toward(-dummy.facing()),
            Reply::Nothing => match self.guard(rules, fight) {
                Some(Guard::Either) => Input::BLOCK | low,
                Some(Guard::Standing) => Input::BLOCK,
                Some(Guard::Crouching) => Input::BLOCK | Input::CROUCH,
                None if self.stance == Stance::Jump && !dummy.is_stunned() => Input::JUMP,
                None => low,
            },
        }
    }

    /// The reply, on the first tick that it can come out.
    fn reply_to_block(&self, fight: &Fight) -> Reply {
        use EventKind::*;
        let dummy = &fight.bodies()[DUMMY];
        let recent = fight.events().since(fight.tick().saturating_sub(REPLY_TICKS));
        let own = recent.filter(|event| event.target() == DUMMY);
        let latest =
            own.filter(|event| matches!(event.kind(), Block | Hit | Attack | Jump | Dash)).last();
        let must_wait =
            matches!(self.after_blocking, Reply::Attack(_)) && dummy.attack_wait_ticks() > 1;
        let is_due =
            latest.is_some_and(|event| event.kind() == Block) && fight.hit_stop_ticks() == 0;
        if is_due && !must_wait { self.after_blocking } else { Reply::Nothing }
    }

    fn guard(&self, rules: &Ruleset, fight: &Fight) -> Option<Guard> {
        let (player, dummy) = (&fight.bodies()[PLAYER], &fight.bodies()[DUMMY]);
        let mut recent = fight.events().since(fight.tick().saturating_sub(WARY_TICKS));
        let is_wary = match self.guarding {
            Guarding::Never => false,
            Guarding::Always => true,
            Guarding::AfterFirstHit => recent.any(|event| {
                event.target() == DUMMY && matches!(event.kind(), EventKind::Hit | EventKind::Block)
            }),
            Guarding::AtRandom => {
                Rng::new(u64::from(fight.seed()) << 32 | u64::from(player.active_move.began_tick))
                    .chance(50)
            }
        };
        let guard = threat(rules, player)
            .map(|attack| attack.guard)
            .or(dummy.is_stunned().then_some(Guard::Either));
        guard.filter(|_| is_wary)
    }
}

fn threat<'r>(rules: &'r Ruleset, attacker: &Body) -> Option<&'r Move> {
    let shot = attacker.projectile.exists().then(|| &rules[attacker.projectile.origin]);
    shot.or(attacker.current_move(rules))
}
