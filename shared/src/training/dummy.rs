//! What the dummy does by itself. It keeps no state, so stepping the fight back has nothing to undo
//! here.

use serde::{Deserialize, Serialize};

use super::{DUMMY, PLAYER};
use crate::{
    fight::{Body, EventKind, Fight, State},
    input::Input,
    rng::Rng,
    ruleset::{AirRecovery, Command, Fighter, Guard, Move, Ruleset},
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

impl Reply {
    /// A stored reply may be from other rules or another dummy. Any attack's button makes an enemy's one move.
    pub fn is_possible_for(self, fighter: &Fighter) -> bool {
        match self {
            Self::Attack(command) if fighter.enemy.is_some() => {
                fighter.usual_move(command).is_some()
            }
            Self::Attack(command) => fighter.move_with(command).is_some(),
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Behaviour {
    pub stance: Stance,
    pub guarding: Guarding,
    pub after_blocking: Reply,
    pub after_getting_up: Reply,
    pub escapes_throws: bool,
    /// It bursts from the second hit of a combo, if it has the mana.
    pub bursts: bool,
}

impl Behaviour {
    pub fn input(&self, rules: &Ruleset, fight: &Fight) -> Input {
        let dummy = &fight.bodies()[DUMMY];
        if let Some(escape) = self.escape(rules, fight) {
            // It is pressed on every other tick, as a press needs a release before it.
            return if dummy.held().contains(escape) { Input::NONE } else { escape };
        }
        let rises_next = match dummy.state() {
            State::Rising => dummy.state_ticks + 1 >= rules.tuning.recovery.rise_ticks,
            State::Rolling => dummy.state_ticks + 1 >= rules.tuning.recovery.roll_ticks,
            _ => false,
        };
        let reply = if rises_next { self.after_getting_up } else { self.reply_to_block(fight) };
        let reply =
            if reply.is_possible_for(dummy.fighter(rules)) { reply } else { Reply::Nothing };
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

    /// What gets it out of a throw, a combo or a launch just now, if it is meant to try.
    fn escape(&self, rules: &Ruleset, fight: &Fight) -> Option<Input> {
        let dummy = &fight.bodies()[DUMMY];
        let burst = dummy.fighter(rules).move_with(Command::BURST);
        let burst = burst.filter(|burst| {
            self.bursts && dummy.combo_taken.hits > 1 && fight.can_use(DUMMY, burst)
        });
        let must_press_to_recover = self.guarding == Guarding::AfterFirstHit
            && rules.policies.air_recovery == AirRecovery::FreshPress
            && dummy.stun_ticks <= 1
            && dummy.position.y > 0;
        match dummy.state() {
            State::Held => self.escapes_throws.then_some(Input::THROW),
            _ if !dummy.is_being_comboed() => None,
            _ => burst
                .map(|burst| burst.buttons(dummy.facing()))
                .or(must_press_to_recover.then_some(Input::DASH)),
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
        let must_wait = dummy.stun_ticks > 1
            || matches!(self.after_blocking, Reply::Attack(_)) && dummy.attack_wait_ticks() > 1;
        let is_due =
            latest.is_some_and(|event| event.kind() == Block) && fight.hit_stop_ticks() == 0;
        if is_due && !must_wait { self.after_blocking } else { Reply::Nothing }
    }

    fn guard(&self, rules: &Ruleset, fight: &Fight) -> Option<Guard> {
        let (player, dummy) = (&fight.bodies()[PLAYER], &fight.bodies()[DUMMY]);
        let mut recent = fight.events().since(fight.tick().saturating_sub(WARY_TICKS));
        let seed = u64::from(fight.seed()) << 32 | u64::from(player.active_move.began_tick);
        let is_wary = match self.guarding {
            Guarding::Never => false,
            Guarding::Always => true,
            Guarding::AfterFirstHit => recent.any(|event| {
                event.target() == DUMMY && matches!(event.kind(), EventKind::Hit | EventKind::Block)
            }),
            Guarding::AtRandom => Rng::new(seed).chance(50),
        };
        let threatened = threat(rules, player).map(|attack| attack.guard);
        let guard = threatened.or(dummy.is_stunned().then_some(Guard::Either));
        // Pressing block just after a reply's button would combine with it into another command.
        guard.filter(|_| is_wary && dummy.state() != State::Attacking)
    }
}

fn threat<'r>(rules: &'r Ruleset, attacker: &Body) -> Option<&'r Move> {
    let shot = attacker.projectiles().next().map(|projectile| &rules[projectile.origin]);
    attacker.current_move(rules).or(shot)
}
