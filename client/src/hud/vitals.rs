//! Each player's panel: name, status, health, and the meters that explain a refused press.

use bevy::prelude::*;
use clash_shared::{
    fight::{Body, Fight, MANA_BAR, State},
    ruleset::Ruleset,
};

use crate::{
    director::Scene,
    layout::{Form, Layout},
    modes::Mode,
    net::OnlineMatch,
    paint::{Align, Picture, Rgba, Shape, columns, rect},
    play::{Bout, CurrentFight, Source},
    theme::{self, caps, digits},
    ui::{panel, tile},
};

const FINISHER_READY: &str = "FINISHER READY";
const TRACK: Rgba = Rgba::hex(0x222b4d).printed_as(Rgba::tone(0.16));
const BAR_COLORS: [[Rgba; 2]; 2] = [[theme::BLUE, theme::CYAN], [theme::GOLD, theme::PINK]];
/// Lost health stays behind the bar this long after the last hit, and then drains.
const TRAIL_HOLD_TICKS: i32 = 70;
const TRAIL_DRAIN_HP_PER_S: f32 = 60.0;

/// Player 1's panel. Player 2's is its mirror image.
pub fn panel_area(layout: &Layout) -> Rect {
    let (margin, middle, height) =
        layout.pick([(16.0, 108.0, 100.0), (6.0, 74.0, 62.0), (6.0, 3.0, 82.0)]);
    rect(margin, margin, (layout.size.x / 2.0 - middle - margin).min(560.0), height)
}

pub fn draw_vitals(
    layout: Res<Layout>,
    bout: Res<Bout>,
    fight: Res<CurrentFight>,
    scene: Res<Scene>,
    (mode, online): (Res<Mode>, Option<Res<OnlineMatch>>),
    mut trails: Local<[f32; 2]>,
    mut picture: ResMut<Picture>,
) {
    for (side, (body, trail)) in fight.heroes().iter().zip(&mut *trails).enumerate() {
        let drained = if body.unhurt_ticks > TRAIL_HOLD_TICKS {
            TRAIL_DRAIN_HP_PER_S * scene.elapsed
        } else {
            0.0
        };
        let before = if scene.cut_to.is_some() { 0.0 } else { *trail };
        *trail = (before - drained).max(body.hp as f32);
        let mut vitals = Vitals {
            picture: &mut picture,
            layout: &layout,
            side,
            rules: bout.rules(),
            body,
            can_finish: fight.usable_finisher(bout.rules(), side).is_some(),
        };
        let recorded = mode.viewer().map(|viewer| &viewer.replay.metadata.names);
        let names = online.as_ref().map(|online| &online.names).or(recorded);
        let name = names.map(|names| &*names[side]).filter(|name| !name.is_empty());
        vitals.draw(status(&bout, &fight, side, name), *trail);
    }
}

fn status<'a>(bout: &Bout, fight: &Fight, side: usize, name: Option<&'a str>) -> (&'a str, Rgba) {
    let body = &fight.bodies()[side];
    let role = match bout.sources[side] {
        _ if body.hp == 0
            && fight.result().is_none()
            && bout.setup.run.is_some_and(|run| run.has_partner) =>
        {
            return ("BACK NEXT WAVE", theme::AMBER);
        }
        _ if body.is_fleeing(bout.rules()) => return ("RUNNING DRAINS MANA", theme::AMBER),
        _ if body.state() == State::Blocking => return ("BLOCKING", theme::CYAN),
        _ if bout.is_watched() || bout.has_two_people() => ["PLAYER 1", "PLAYER 2"][side],
        Source::Cpu(_) => "CPU",
        Source::Dummy => "TRAINING DUMMY",
        Source::Remote if bout.setup.run.is_some() => "PARTNER",
        Source::Remote => "OPPONENT",
        Source::Recorded(..) => "RECORDING",
        Source::Person(_) if matches!(bout.sources[1 - side], Source::Remote) => {
            return ("YOU", theme::GOLD);
        }
        Source::Person(_) => "YOU",
    };
    (name.unwrap_or(role), theme::MUTED)
}

/// Lays out player 1's panel, and mirrors it for player 2.
struct Vitals<'a> {
    picture: &'a mut Picture,
    layout: &'a Layout,
    side: usize,
    rules: &'a Ruleset,
    body: &'a Body,
    can_finish: bool,
}

impl Vitals<'_> {
    fn draw(&mut self, (status, status_color): (&str, Rgba), trail_hp: f32) {
        let area = panel_area(self.layout);
        let (padding, name_size, bar_height) =
            self.layout.pick([(14.0, 25.0, 20.0), (7.0, 16.0, 12.0), (7.0, 17.0, 13.0)]);
        panel(self.picture, self.placed(area), self.layout.pick([14.0, 10.0, 10.0]), 0.72);
        if self.can_finish {
            let rim = tile(self.picture, self.placed(area));
            self.picture.draw(rim.grown(4.0).stroke(8.0).soft(10.0).fill(theme::AMBER.light(0.5)));
            self.picture.draw(rim.stroke(2.0).fill(theme::GOLD));
        }
        let inner = area.inflate(-padding);

        let name_y = inner.min.y + name_size * 0.36;
        let name = self.body.fighter(self.rules).name.to_uppercase();
        let (outer, inward) =
            if self.side == 0 { (Align::Left, Align::Right) } else { (Align::Right, Align::Left) };
        let name_box = self.picture.text(
            &name,
            self.at(inner.min.x, name_y),
            caps(name_size, theme::TEXT).aligned(outer),
        );
        let status_style = caps(name_size * 0.3 + 7.0, status_color)
            .aligned(inward)
            .within(inner.width() - name_box.width() - 8.0);
        self.picture.text(status, self.at(inner.max.x, name_y), status_style);

        let bar = rect(inner.min.x, name_y + name_size * 0.56, inner.width(), bar_height);
        self.draw_health(bar, trail_hp);
        self.draw_meters(Rect::new(
            inner.min.x,
            bar.max.y + padding * 0.5,
            inner.max.x,
            inner.max.y,
        ));
    }

    fn draw_health(&mut self, bar: Rect, trail_hp: f32) {
        let max_hp = self.body.fighter(self.rules).max_hp as f32;
        let share = self.body.hp as f32 / max_hp;
        let [outer, inner] = BAR_COLORS[self.side];
        let colors = if self.side == 0 {
            [outer, outer.mix(inner, share)]
        } else {
            [inner.mix(outer, share), inner]
        };
        self.fill(bar.inflate(2.0), 1.0, [Rgba::INK; 2]);
        self.fill(bar.inflate(1.0), 1.0, [TRACK; 2]);
        self.fill(bar, trail_hp / max_hp, [Rgba::WHITE.alpha(0.55).printed_as(Rgba::tone(0.6)); 2]);
        self.fill(bar, share, colors);
        let sheen = rect(bar.min.x, bar.min.y + 1.5, bar.width(), bar.height() * 0.3);
        self.fill(sheen, share, [Rgba::WHITE.alpha(0.22).unprinted(); 2]);

        let on_the_bar = share * bar.width() > bar.height() + 14.0;
        let style =
            digits(bar.height() * 0.35 + 7.0, if on_the_bar { theme::NIGHT } else { theme::TEXT });
        self.picture.text(
            &self.body.hp.to_string(),
            self.at(bar.min.x + bar.height() + 2.0, bar.center().y),
            style,
        );
    }

    fn draw_meters(&mut self, area: Rect) {
        let (rules, body) = (self.rules, self.body);
        let latest = &rules[body.active_move.index];
        let full_wait = latest.cooldown_ticks.max(body.lock_ticks).max(1);
        let wait = body.attack_wait_ticks().max(body.own_cooldown_ticks(latest));
        let readiness = 1.0 - wait as f32 / full_wait as f32;
        // A move that connected holds back only itself, so the meter is less alarming then.
        let cooldown_color = match (body.attack_wait_ticks(), wait) {
            (1.., _) => theme::AMBER,
            (_, 1..) => theme::MUTED,
            _ => theme::GREEN,
        };
        let stagger = format!("STAGGER {}%", body.stagger(rules));
        let (mana_label, mana_color) =
            if self.can_finish { (FINISHER_READY, theme::GOLD) } else { ("MANA", theme::VIOLET) };
        let meters = [
            (mana_label, body.mana as f32 / MANA_BAR as f32, 3, mana_color),
            (
                "GUARD",
                body.guard.damage_left(rules) as f32 / rules.tuning.guard.breaking_damage as f32,
                1,
                theme::CYAN,
            ),
            ("COOLDOWN", readiness, 1, cooldown_color),
            (&stagger, body.stagger(rules) as f32 / 200.0, 1, theme::PINK),
        ];
        let rows = if self.layout.form == Form::Upright { 2 } else { 1 };
        let row_height = area.height() / rows as f32;
        let (size, thickness) = self.layout.pick([(12.0, 6.0), (9.5, 4.0), (9.5, 4.0)]);
        for (row, meters) in meters.chunks(meters.len().div_ceil(rows)).enumerate() {
            let strip = rect(
                area.min.x,
                area.min.y + row as f32 * (row_height + 1.0),
                area.width(),
                row_height,
            );
            for (cell, &(label, filled, segments, color)) in
                columns(strip, meters.len(), size * 0.7).zip(meters)
            {
                let track = rect(cell.min.x, cell.min.y, cell.width(), thickness);
                for (index, segment) in columns(track, segments, 2.0).enumerate() {
                    let share = (filled - index as f32).clamp(0.0, 1.0);
                    self.fill(segment, 1.0, [TRACK; 2]);
                    self.fill(
                        segment,
                        share,
                        [color.alpha(if segments > 1 && share < 1.0 { 0.45 } else { 1.0 }); 2],
                    );
                }
                let align = if self.side == 0 { Align::Left } else { Align::Right };
                let style = caps(size, if label == FINISHER_READY { color } else { theme::MUTED })
                    .aligned(align)
                    .within(cell.width());
                self.picture.text(label, self.at(cell.min.x, track.max.y + size * 0.7), style);
            }
        }
    }

    /// Fills a share of `bar` from its outer end, with colours from left to right.
    fn fill(&mut self, bar: Rect, share: f32, [left, right]: [Rgba; 2]) {
        if share > 0.0 {
            let filled =
                self.placed(rect(bar.min.x, bar.min.y, bar.width() * share.min(1.0), bar.height()));
            let radius = if self.picture.is_ink() { 0.0 } else { 4.0 };
            self.picture.draw(Shape::rounded(filled, radius).fill_x(left, right));
        }
    }

    fn at(&self, x: f32, y: f32) -> Vec2 {
        vec2(if self.side == 0 { x } else { self.layout.size.x - x }, y)
    }

    fn placed(&self, area: Rect) -> Rect {
        Rect::from_corners(self.at(area.min.x, area.min.y), self.at(area.max.x, area.max.y))
    }
}
