//! The meters under a health bar. Mana says what it can buy, when that changes. The others are thin lines, which show their
//! names only while they matter, so that a refused press or a long flight is never a mystery.

use clash_shared::{
    fight::{Body, MANA_BAR, State},
    ruleset::{Command, Ruleset},
};

use super::vitals::{TRACK, Vitals};
use crate::ui::prelude::*;

const MANA_BARS: usize = 3;
/// From here a hit sends a fighter visibly farther.
const NOTABLE_STAGGER_PERCENT: i32 = 50;
const QUIET_THICKNESS: f32 = 2.0;

/// How long mana names what it can buy, once that has grown.
const NEWS_SECONDS: f32 = 3.0;

/// How many things one side's mana could buy in the last frame, and how much longer they are named.
#[derive(Default)]
pub struct ManaNews {
    count: usize,
    seconds_left: f32,
}

impl ManaNews {
    /// Moves on by a frame, and gives what is to be named now.
    pub fn follow(&mut self, rules: &Ruleset, body: &Body, elapsed: f32) -> Vec<&'static str> {
        let buys = affordable(rules, body);
        let is_news = std::mem::replace(&mut self.count, buys.len()) < buys.len();
        self.seconds_left = if is_news { NEWS_SECONDS } else { self.seconds_left - elapsed };
        if self.seconds_left > 0.0 { buys } else { Vec::new() }
    }
}

pub fn draw(vitals: &mut Vitals, area: Rect) {
    let mut rows = Rows::new(area, 2.0);
    draw_mana(vitals, rows.top(area.height() / 2.0 - 1.0));
    let (rules, body) = (vitals.rules, vitals.body);

    let guard = body.guard.damage_left(rules) as f32 / rules.tuning.guard.breaking_damage as f32;
    let latest = &rules[body.active_move.index];
    let wait = body.attack_wait_ticks().max(body.own_cooldown_ticks(latest));
    let readiness = 1.0 - wait as f32 / latest.cooldown_ticks.max(body.lock_ticks).max(1) as f32;
    // The cooldown is named only while it stops every attack, and not during a move, when nobody
    // expects to start another.
    let is_held_back = body.attack_wait_ticks() > 0 && body.state() != State::Attacking;
    let stagger = body.stagger(rules);
    let meters = [
        (tr!("hud-guard").into(), guard, theme::CYAN, guard < 1.0),
        (tr!("hud-cooldown").into(), readiness, theme::AMBER, is_held_back),
        (
            tr!("hud-stagger", percent = stagger),
            stagger as f32 / 200.0,
            theme::PINK,
            stagger >= NOTABLE_STAGGER_PERCENT && body.hp > 0,
        ),
    ];
    for (cell, (label, share, color, matters)) in
        columns(rows.rest(), meters.len(), 3.0).zip(meters)
    {
        let line = rect(cell.min.x, cell.max.y - QUIET_THICKNESS, cell.width(), QUIET_THICKNESS);
        vitals.fill(line, 1.0, [TRACK; 2]);
        vitals.fill(
            line,
            share,
            [if matters { color } else { theme::BORDER.alpha(0.6).printed_as(Rgba::tone(0.5)) }; 2],
        );
        if matters {
            let at = vitals.at(cell.center().x, cell.center().y - QUIET_THICKNESS + 0.5);
            let style = caps(vitals.layout.pick([12.0, 11.0, 11.0]), color).within(cell.width());
            vitals.picture.text(&label, at, style);
        }
    }
}

fn draw_mana(vitals: &mut Vitals, row: Rect) {
    let [gauge, words] = split(row, 0.42);
    let gauge = Rect::from_center_size(gauge.center(), vec2(gauge.width(), row.height() * 0.68));
    let bars = vitals.body.mana as f32 / MANA_BAR as f32;
    let color = if vitals.can_finish { theme::GOLD } else { theme::VIOLET };
    for (index, segment) in columns(gauge, MANA_BARS, 2.0).enumerate() {
        let share = (bars - index as f32).clamp(0.0, 1.0);
        vitals.fill(segment, 1.0, [TRACK; 2]);
        vitals.fill(segment, share, [color.alpha(if share < 1.0 { 0.4 } else { 1.0 }); 2]);
    }

    let mut buys = if vitals.can_finish {
        vec![tr!("hud-finisher-ready")]
    } else {
        std::mem::take(&mut vitals.mana_buys)
    };
    let align = if vitals.side == 0 { Align::Left } else { Align::Right };
    let style = caps(
        vitals.layout.pick([13.0, 11.0, 11.0]),
        if buys.is_empty() { theme::MUTED } else { color },
    )
    .tracked(0.03);
    while buys.len() > 1
        && vitals.picture.text_width(&buys.join(" · "), style) * 0.8 > words.width()
    {
        buys.pop();
    }
    let label = if buys.is_empty() { tr!("hud-mana").into() } else { buys.join(" · ") };
    let style = style.aligned(align).within(words.width() + 4.0);
    vitals.picture.text(&label, vitals.at(words.min.x - 4.0, row.center().y), style);
}

/// What this fighter has the mana for, most expensive first.
fn affordable(rules: &Ruleset, body: &Body) -> Vec<&'static str> {
    let cost_of = |command| body.fighter(rules).move_with(command).map(|attack| attack.mana_cost);
    let mut offers = [
        (cost_of(Command::BURST), tr!("hud-burst")),
        (cost_of(Command::REVERSAL), tr!("hud-reversal")),
        (Some(rules.tuning.overclock.mana_cost), tr!("hud-overclock")),
    ];
    offers.sort_by_key(|&(cost, _)| std::cmp::Reverse(cost));
    offers
        .into_iter()
        .filter(|&(cost, _)| cost.is_some_and(|cost| cost <= body.mana))
        .map(|(_, name)| name)
        .collect()
}

#[cfg(test)]
mod tests {
    use clash_shared::fight::{Fight, Setup};

    use super::*;

    #[test]
    fn mana_names_only_what_it_can_buy_under_these_rules() {
        let buys = |rules: &std::sync::Arc<Ruleset>, bars| {
            let fighters = [rules.heroes()[0].index; 2];
            let mut body = Fight::new(&Setup::versus(rules, fighters, 1)).bodies()[0];
            body.mana = bars * MANA_BAR;
            affordable(rules, &body).join(" ")
        };
        assert_eq!(
            [0, 1, 2].map(|bars| buys(Ruleset::newest(), bars)),
            ["", "REVERSAL OVERCLOCK", "BURST REVERSAL OVERCLOCK"]
        );
        assert_eq!(buys(Ruleset::classic(), 3), "OVERCLOCK");
    }

    #[test]
    fn it_names_them_for_a_moment_when_there_are_more() {
        let (rules, mut news) = (Ruleset::newest(), ManaNews::default());
        let mut body =
            Fight::new(&Setup::versus(rules, [rules.heroes()[0].index; 2], 1)).bodies()[0];
        let named = [1, 1, 1, 2, 2, 2, 1].map(|bars| {
            body.mana = bars * MANA_BAR;
            news.follow(rules, &body, 2.0).len()
        });
        assert_eq!(named, [2, 2, 0, 3, 3, 0, 0]);
    }
}
