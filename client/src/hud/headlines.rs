//! What is announced, and in which words.

use clash_shared::{
    fight::{CounterHit, Event, EventKind, Fight, Outcome, Phase, Roof},
    ruleset::look::Callout,
};

use crate::{
    net::Wait,
    play::{Bout, Source},
    ui::prelude::*,
};

pub const FIGHT_BANNER_SECONDS: f32 = 1.7;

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

    /// One that stays for as long as it is true.
    fn lasting(title: impl Into<String>, line: impl Into<String>, color: Rgba) -> Self {
        Self::new(title, line, color, f32::INFINITY)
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
    Headline::lasting(title, line, color)
}

/// How to go again, in this player's controls.
fn sequel(bout: &Bout, labels: &Labels) -> String {
    match bout.mode.restart() {
        Some(_) if bout.is_watched() => String::new(),
        Some(_) if bout.mode.is_contest() => labels.how_to_rematch(),
        Some(_) => labels.how_to_retry(),
        None => String::new(),
    }
}

/// Who won a round, and who won the match, where the fighter's name does not say: in a mirror match, and to somebody who
/// watches people with names.
fn winning_player(bout: &Bout, side: usize) -> Option<[String; 2]> {
    let [first, second] = bout.setup.fighters;
    let by_name =
        |name: &str| [tr!("call-takes-round", fighter = name), tr!("call-name-wins", name = name)];
    Some(match (&bout.sources[side], bout.name_of(side)) {
        (_, Some(name)) if bout.is_watched() => by_name(name),
        _ if first != second => return None,
        _ if bout.is_watched() || bout.has_two_people() => {
            by_name(&tr!("player-number", number = side + 1))
        }
        (Source::Person(_), _) => [tr!("call-round-to-you"), tr!("call-you-win")].map(Into::into),
        (Source::Cpu(_), _) => [tr!("call-round-to-cpu"), tr!("call-cpu-wins")].map(Into::into),
        _ => [tr!("call-round-to-opponent"), tr!("call-opponent-wins")].map(Into::into),
    })
}

/// The large words for the start or the end of a round.
pub fn banner(bout: &Bout, labels: &Labels) -> Option<Headline> {
    let fight = &bout.fight;
    if let Some(roof) = fight.roof() {
        return roof_banner(bout, fight, roof);
    }

    let name = |side: usize| text::fighter_in_capitals(fight.bodies()[side].fighter(bout.rules()));
    Some(match fight.round().phase() {
        Phase::Intro => {
            Headline::lasting(tr!("call-round", number = fight.round().number), "", theme::CYAN)
        }
        Phase::Live if !bout.announces_start => return None,
        Phase::Live => Headline::new(
            tr!("call-fight"),
            tr!("call-fight-hint"),
            theme::GOLD,
            FIGHT_BANNER_SECONDS,
        ),
        Phase::RoundOver => {
            let outcome = bout.round_outcome()?;
            let line = match outcome.winner() {
                Some(side) if let Some([line, _]) = winning_player(bout, side) => line,
                Some(side) => {
                    tr!(
                        "call-takes-round",
                        fighter = text::fighter(fight.bodies()[side].fighter(bout.rules()))
                    )
                }
                None => tr!("call-round-drawn").into(),
            };
            let knocked_out = fight.has_knockout();
            let title = if knocked_out { "K.O." } else { tr!("call-time") };
            Headline::lasting(title, line, theme::PINK)
        }
        Phase::MatchOver => {
            let Some(side) = bout.result()?.winner() else {
                return Some(Headline::lasting(
                    tr!("call-draw"),
                    sequel(bout, labels),
                    theme::GOLD,
                ));
            };
            let who = winning_player(bout, side).map(|[_, line]| line + " ");
            // A mode may put other words in the line's place, and the CPU's copy of a fighter must not pass for the player's.
            let is_copy = who.is_some() && matches!(bout.sources[side], Source::Cpu(_));
            let title =
                tr!("call-wins", name = if is_copy { tr!("cpu").into() } else { name(side) });
            let line = who.unwrap_or_default() + &sequel(bout, labels);
            Headline::lasting(title, line.trim_end(), theme::GOLD)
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
        (Some(Outcome::P1), _) => Headline::lasting(tr!("roof-clear"), tally, theme::GOLD),
        (Some(_), _) => Headline::lasting(tr!("roof-run-over"), tally, theme::PINK),
        (None, Some(_)) => {
            Headline::new(tr!("roof-wave-clear", wave = wave.0), "", theme::CYAN, 2.9)
        }
        (None, None) => {
            let news = wave.newcomers(bout.rules()).map(|enemy| {
                format!("{}: {}", text::fighter(enemy), text::of_rules(&enemy.plays_as))
            });
            let line = news.collect::<Vec<_>>().join("   ");
            let seconds = if line.is_empty() { FIGHT_BANNER_SECONDS } else { 3.2 };
            let title = tr!("roof-wave", wave = wave.0).to_uppercase();
            Headline::new(title, line, theme::GOLD, seconds)
        }
    })
}

fn of_move(Callout { title, line }: &Callout, color: Rgba, seconds: f32) -> Headline {
    Headline::new(text::of_rules(title), text::of_rules(line), color, seconds)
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
            of_move(callout, theme::VIOLET, 0.8)
        }
        EventKind::Hit => match event.combo(rules) {
            Some(combo) => Headline::new(
                text::of_rules(&combo.name),
                event.whole_bonus(rules).map_or_else(
                    || tr!("hud-damage", damage = event.damage),
                    |bonus| tr!("call-bonus", damage = bonus),
                ),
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
                let count = fight.bodies()[event.target()].combo_taken.lifts;
                Headline::new(tr!("call-juggle", count = count), "", theme::CYAN, 0.8)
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
            of_move(rules.animation(event.move_index).fade_callout.as_ref()?, theme::AMBER, 1.5)
        }
        _ => return None,
    })
}
