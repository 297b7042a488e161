//! Each player's panel: name, status and health, over the meters.

use clash_shared::{
    fight::{Body, State},
    ruleset::Ruleset,
};

use super::meters;
use crate::{
    director::{Scene, has_results},
    play::{Bout, Source},
    ui::prelude::*,
};

pub const TRACK: Rgba = Rgba::hex(0x222b4d).printed_as(Rgba::tone(0.16));
const BAR_COLORS: [[Rgba; 2]; 2] = [[theme::BLUE, theme::CYAN], [theme::GOLD, theme::PINK]];
/// Lost health stays behind the bar this long after the last hit, and then drains.
const TRAIL_HOLD_TICKS: i32 = 70;
const TRAIL_DRAIN_HP_PER_S: f32 = 60.0;

/// Player 1's panel. Player 2's is its mirror image.
pub fn panel_area(layout: &Layout) -> Rect {
    let (margin, middle, height) =
        layout.pick([(16.0, 108.0, 100.0), (6.0, 74.0, 66.0), (6.0, 3.0, 72.0)]);
    let has_corner_button = layout.has_stick && layout.form != Form::Upright;
    let left = margin + if has_corner_button { layout.pick([64.0, 52.0, 0.0]) } else { 0.0 };
    rect(left, margin, (layout.size.x / 2.0 - middle - left).min(560.0), height)
}

pub fn draw_vitals(
    layout: Res<Layout>,
    bout: Res<Bout>,
    scene: Res<Scene>,
    mut trails: Local<[f32; 2]>,
    mut mana_news: Local<[meters::ManaNews; 2]>,
    mut picture: ResMut<Picture>,
) {
    let fight = &bout.fight;
    for (side, (body, trail)) in fight.heroes().iter().zip(&mut *trails).enumerate() {
        let drained = if body.unhurt_ticks > TRAIL_HOLD_TICKS {
            TRAIL_DRAIN_HP_PER_S * scene.elapsed
        } else {
            0.0
        };
        // A result that is come back to from a replay must not keep that replay's trail.
        let before = if scene.cut_to.is_some() || has_results(&bout) { 0.0 } else { *trail };
        *trail = (before - drained).max(body.hp as f32);
        let mut vitals = Vitals {
            picture: &mut picture,
            layout: &layout,
            side,
            rules: bout.rules(),
            body,
            is_own: matches!(bout.sources[side], Source::Person(_)) && !bout.has_two_people(),
            mana_buys: mana_news[side].follow(bout.rules(), body, scene.elapsed),
            can_finish: fight.usable_finisher(bout.rules(), side).is_some(),
        };
        let (fighter, (status, color)) =
            (text::fighter_in_capitals(body.fighter(bout.rules())), status(&bout, side));
        // Somebody who watches can see which fighter it is, and wants to know who plays it.
        match bout.name_of(side).filter(|_| bout.is_watched()) {
            Some(name) => {
                vitals.draw(name, (if status == name { &fighter } else { status }, color), *trail)
            }
            None => vitals.draw(&fighter, (status, color), *trail),
        }
    }
}

fn status(bout: &Bout, side: usize) -> (&str, Rgba) {
    let (fight, body) = (&bout.fight, &bout.fight.bodies()[side]);
    let role = match bout.sources[side] {
        _ if body.hp == 0
            && fight.result().is_none()
            && bout.setup.run.is_some_and(|run| run.has_partner) =>
        {
            return (tr!("hud-back-next-wave"), theme::AMBER);
        }
        _ if body.is_fleeing(bout.rules()) => return (tr!("hud-fleeing"), theme::AMBER),
        _ if body.state() == State::Blocking => return (tr!("hud-blocking"), theme::CYAN),
        _ if bout.is_watched() || bout.has_two_people() => [tr!("player-1"), tr!("player-2")][side],
        Source::Cpu(_) | Source::Headless(_) => tr!("cpu"),
        Source::Dummy => tr!("hud-dummy"),
        Source::Remote if bout.setup.run.is_some() => tr!("partner"),
        Source::Remote => tr!("opponent"),
        Source::Recorded(..) => tr!("hud-recording"),
        Source::Person(_) => return (tr!("you"), theme::GOLD),
    };
    (bout.name_of(side).unwrap_or(role), theme::MUTED)
}

/// Lays out player 1's panel, and mirrors it for player 2.
pub struct Vitals<'a> {
    pub picture: &'a mut Picture,
    pub layout: &'a Layout,
    pub side: usize,
    pub rules: &'a Ruleset,
    pub body: &'a Body,
    is_own: bool,
    pub mana_buys: Vec<&'static str>,
    pub can_finish: bool,
}

impl Vitals<'_> {
    fn draw(&mut self, name: &str, (status, status_color): (&str, Rgba), trail_hp: f32) {
        let area = panel_area(self.layout);
        let (padding, name_size, bar_height) =
            self.layout.pick([(11.0, 23.0, 24.0), (5.5, 15.0, 15.0), (6.0, 16.0, 17.0)]);
        panel(self.picture, self.placed(area), self.layout.pick([14.0, 10.0, 10.0]), 1.0);
        if self.can_finish {
            let rim = tile(self.picture, self.placed(area));
            self.picture.draw(rim.grown(4.0).stroke(8.0).soft(10.0).fill(theme::AMBER.light(0.5)));
            self.picture.draw(rim.stroke(2.0).fill(theme::GOLD));
        }
        let inner = area.inflate(-padding);

        let name_y = inner.min.y + name_size * 0.36;
        // The same gold pointer hangs over the player's fighter.
        let pointer_width = if self.is_own { name_size * 0.85 } else { 0.0 };
        if self.is_own {
            let corners = [(0.0, -0.28), (0.62, -0.28), (0.31, 0.28)];
            let corners = corners.map(|(across, down)| {
                self.at(inner.min.x + across * name_size, name_y + down * name_size)
            });
            self.picture.draw(Shape::triangle(corners).fill(theme::GOLD));
        }
        let (outer, inward) =
            if self.side == 0 { (Align::Left, Align::Right) } else { (Align::Right, Align::Left) };
        let name_box = self.picture.text(
            name,
            self.at(inner.min.x + pointer_width, name_y),
            caps(name_size, theme::TEXT).aligned(outer).within(inner.width() * 0.58),
        );
        let status_style = caps(name_size * 0.3 + 7.0, status_color)
            .aligned(inward)
            .within(inner.width() - pointer_width - name_box.width() - 8.0);
        self.picture.text(status, self.at(inner.max.x, name_y), status_style);

        let bar = rect(inner.min.x, name_y + name_size * 0.56, inner.width(), bar_height);
        self.draw_health(bar, trail_hp);
        meters::draw(
            self,
            Rect::new(inner.min.x, bar.max.y + padding * 0.5, inner.max.x, inner.max.y + 1.0),
        );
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
        let size = bar.height() * 0.35 + 7.0;
        // In Ink the trail of lost health is dark, so a number over it needs a rim.
        let style = if on_the_bar {
            digits(size, theme::NIGHT)
        } else {
            digits(size, theme::TEXT).outlined(0.12, Rgba::PAPER)
        };
        let at = self.at(bar.min.x + bar.height() + 2.0, bar.center().y);
        self.picture.text(&self.body.hp.to_string(), at, style);
    }

    /// Fills a share of `bar` from its outer end, with colours from left to right.
    pub fn fill(&mut self, bar: Rect, share: f32, [left, right]: [Rgba; 2]) {
        if share > 0.0 {
            let filled =
                self.placed(rect(bar.min.x, bar.min.y, bar.width() * share.min(1.0), bar.height()));
            let radius = if self.picture.is_ink() { 0.0 } else { 4.0 };
            self.picture.draw(Shape::rounded(filled, radius).fill_x(left, right));
        }
    }

    pub fn at(&self, x: f32, y: f32) -> Vec2 {
        vec2(if self.side == 0 { x } else { self.layout.size.x - x }, y)
    }

    fn placed(&self, area: Rect) -> Rect {
        Rect::from_corners(self.at(area.min.x, area.min.y), self.at(area.max.x, area.max.y))
    }
}
