//! What is announced, and in which words.

use bevy::{ecs::system::SystemParam, prelude::*};
use clash_shared::fight::{CounterHit, Event, EventKind, Fight, Outcome, Phase, Roof};

use crate::{
    input::Labels,
    modes::Mode,
    net::{Room, Wait},
    paint::Rgba,
    play::{Bout, Source},
    text::{self, tr},
    theme,
};

const FIGHT_BANNER_SECONDS: f32 = 1.7;

#[derive(Clone, Debug, PartialEq)]
pub struct Headline {
    pub title: String,
    pub line: String,
    pub(super) color: Rgba,
    /// How long it stays.
    pub(super) seconds: f32,
}

impl Headline {
    fn new(title: impl Into<String>, line: impl Into<String>, color: Rgba, seconds: f32) -> Self {
        Self { title: title.into(), line: line.into(), color, seconds }
    }
}

pub fn waiting(wait: Wait) -> Headline {
    let (title, line, color) = match wait {
        Wait::Connecting => (tr!("call-connecting").into(), "", theme::CYAN),
        Wait::ForOpponent => {
            (tr!("call-waiting").into(), tr!("call-waiting-for-opponent"), theme::CYAN)
        }
        Wait::ForPlayers => {
            (tr!("call-waiting").into(), tr!("call-waiting-for-players"), theme::CYAN)
        }
        Wait::TooLong => (tr!("call-too-long").into(), tr!("call-too-long-reason"), theme::AMBER),
        Wait::Countdown { seconds_left } => (
            tr!("call-interrupted", seconds = seconds_left),
            tr!("call-interrupted-hint"),
            theme::AMBER,
        ),
    };
    Headline::new(title, line, color, f32::INFINITY)
}

/// What a banner needs besides the fight, to say how to go again.
#[derive(SystemParam)]
pub struct Banners<'w> {
    mode: Res<'w, Mode>,
    room: Option<Res<'w, Room>>,
    labels: Labels<'w>,
}

impl Banners<'_> {
    pub fn current(&self, bout: &Bout, fight: &Fight) -> Option<Headline> {
        let sequel = || match *self.mode {
            _ if bout.is_watched()
                || self.mode.is_online()
                    && self.room.as_ref().is_some_and(|room| !room.faces_last_opponent()) =>
            {
                String::new()
            }
            Mode::Arcade(_) => String::new(),
            Mode::Replay(_) => self.labels.how_to_retry(),
            _ => self.labels.how_to_rematch(),
        };
        banner(bout, fight, sequel)
    }
}

/// In a mirror match the fighter's name does not say who won. This gives other words for the winner
/// of a round, and of the match.
fn mirror_winner(bout: &Bout, fight: &Fight, outcome: Outcome) -> Option<[String; 2]> {
    let [first, second] = [0, 1].map(|side| fight.bodies()[side].fighter(bout.rules()).id);
    let side = outcome.winner().filter(|_| first == second)?;
    Some(match bout.sources[side] {
        _ if bout.is_watched() || bout.has_two_people() => [
            tr!("call-round-to-player", number = side + 1),
            tr!("call-player-wins", number = side + 1),
        ],
        Source::Person(_) => [tr!("call-round-to-you"), tr!("call-you-win")].map(Into::into),
        Source::Cpu(_) => [tr!("call-round-to-cpu"), tr!("call-cpu-wins")].map(Into::into),
        _ => [tr!("call-round-to-opponent"), tr!("call-opponent-wins")].map(Into::into),
    })
}

fn banner(bout: &Bout, fight: &Fight, sequel: impl FnOnce() -> String) -> Option<Headline> {
    if let Some(roof) = fight.roof() {
        return roof_banner(bout, fight, roof);
    }
    let forever = f32::INFINITY;
    let name = |side: usize| text::fighter_in_capitals(fight.bodies()[side].fighter(bout.rules()));
    Some(match fight.round().phase() {
        Phase::Intro => Headline::new(
            tr!("call-round", number = fight.round().number),
            "",
            theme::CYAN,
            forever,
        ),
        Phase::Live if !bout.announces_start => return None,
        Phase::Live => Headline::new(
            tr!("call-fight"),
            tr!("call-fight-hint"),
            theme::GOLD,
            FIGHT_BANNER_SECONDS,
        ),
        Phase::RoundOver => {
            let outcome = bout.round_outcome(fight)?;
            let line = match outcome.winner() {
                _ if let Some([round_line, _]) = mirror_winner(bout, fight, outcome) => round_line,
                Some(side) => {
                    tr!(
                        "call-takes-round",
                        fighter = text::fighter(fight.bodies()[side].fighter(bout.rules()))
                    )
                }
                None => tr!("call-round-drawn").into(),
            };
            let knocked_out = fight.bodies().iter().any(|body| body.hp == 0);
            Headline::new(
                if knocked_out { "K.O." } else { tr!("call-time") },
                line,
                theme::PINK,
                forever,
            )
        }
        Phase::MatchOver => {
            let title = match bout.result(fight)? {
                Outcome::P1 => tr!("call-wins", name = name(0)),
                Outcome::P2 => tr!("call-wins", name = name(1)),
                Outcome::Draw => tr!("call-draw").into(),
            };
            let who = mirror_winner(bout, fight, bout.result(fight)?)
                .map(|[_, match_line]| match_line + " ");
            let line = (who.unwrap_or_default() + &sequel()).trim_end().to_owned();
            Headline::new(title, line, theme::GOLD, forever)
        }
    })
}

pub fn roof_points(roof: &Roof) -> String {
    tr!("roof-points", wave = roof.wave().0, points = roof.score)
}

fn roof_banner(bout: &Bout, fight: &Fight, roof: &Roof) -> Option<Headline> {
    let (wave, is_confirmed) =
        (roof.wave(), fight.phase_or_wave_began_tick() < bout.confirmed_ticks);
    let tally = format!(
        "{}  ·  {}",
        roof_points(roof),
        tr!("roof-rank", rank = roof.overall_rank(bout.rules()).to_string())
    );
    Some(match (fight.result(), roof.cleared_tick()) {
        (Some(_), _) | (_, Some(_)) if !is_confirmed => return None,
        (Some(Outcome::P1), _) => {
            Headline::new(tr!("roof-clear"), tally, theme::GOLD, f32::INFINITY)
        }
        (Some(_), _) => Headline::new(tr!("roof-run-over"), tally, theme::PINK, f32::INFINITY),
        (None, Some(_)) => {
            Headline::new(tr!("roof-wave-clear", wave = wave.0), "", theme::CYAN, 2.9)
        }
        (None, None) => {
            let news = wave.newcomers(bout.rules()).map(|enemy| {
                format!("{}: {}", text::fighter(enemy), text::of_rules(&enemy.plays_as))
            });
            let line = news.collect::<Vec<_>>().join("   ");
            let seconds = if line.is_empty() { FIGHT_BANNER_SECONDS } else { 3.2 };
            Headline::new(
                tr!("roof-wave", wave = wave.0).to_uppercase(),
                line,
                theme::GOLD,
                seconds,
            )
        }
    })
}

pub fn callout(event: &Event, bout: &Bout, fight: &Fight) -> Option<Headline> {
    let (rules, own) = (bout.rules(), event.by() == bout.own_side());
    Some(match event.kind() {
        EventKind::Read => Headline::new(tr!("call-read"), tr!("call-read-hint"), theme::PINK, 1.3),
        EventKind::Return => Headline::new(tr!("call-returned"), "", theme::GOLD, 0.9),
        // These are not announced on the roof, where they happen all the time.
        EventKind::Jump | EventKind::WallBounce | EventKind::Fade if fight.roof().is_some() => {
            return None;
        }
        EventKind::ThrowEscape => Headline::new(tr!("call-escape"), "", theme::GREEN, 0.9),
        EventKind::Block if event.is_parried() => {
            Headline::new(tr!("call-parry"), "", theme::GOLD, 1.0)
        }
        EventKind::Hit if event.is_throw() => {
            Headline::new(tr!("call-throw"), "", theme::GREEN, 0.8)
        }
        EventKind::Attack if let Some(callout) = &rules.animation(event.move_index).callout => {
            Headline::new(
                text::of_rules(&callout.title),
                text::of_rules(&callout.line),
                theme::VIOLET,
                0.8,
            )
        }
        EventKind::Hit => match event.combo(rules) {
            Some(combo) => Headline::new(
                text::of_rules(&combo.name),
                tr!("call-bonus", damage = combo.bonus),
                theme::GOLD,
                1.2,
            ),
            None if let Some(counter_hit) =
                event.counter_hit().filter(|_| fight.roof().is_none()) =>
            {
                let title = if counter_hit == CounterHit::Counter {
                    tr!("call-counter")
                } else {
                    tr!("call-punish")
                };
                Headline::new(title, "", theme::PINK, 0.9)
            }
            None if !rules[event.move_index].on_hit.ends_combo
                && fight.bodies()[event.target()].combo_taken.lifts > 1 =>
            {
                Headline::new(
                    tr!("call-juggle", count = fight.bodies()[event.target()].combo_taken.lifts),
                    "",
                    theme::CYAN,
                    0.8,
                )
            }
            None => return None,
        },
        EventKind::Attack if rules[event.move_index].finisher.is_some() => Headline::new(
            text::of_rules(event.move_name(rules)).to_uppercase(),
            tr!("call-finisher"),
            theme::PINK,
            1.6,
        ),
        EventKind::GuardBreak => Headline::new(tr!("call-guard-break"), "", theme::PINK, 1.0),
        EventKind::Overclock => Headline::new(tr!("hud-overclock"), "", theme::VIOLET, 0.9),
        EventKind::WallBounce => Headline::new(tr!("call-wall-bounce"), "", theme::CYAN, 0.8),
        EventKind::Jump if own => Headline::new(tr!("call-airborne"), "", theme::CYAN, 0.6),
        EventKind::Fade => {
            let callout = rules.animation(event.move_index).fade_callout.as_ref()?;
            Headline::new(
                text::of_rules(&callout.title),
                text::of_rules(&callout.line),
                theme::AMBER,
                1.5,
            )
        }
        _ => return None,
    })
}
