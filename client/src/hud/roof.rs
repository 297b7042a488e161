//! What the HUD adds on the roof: the score and rank, the wave, and a log of the latest blows.

use clash_shared::{
    fight::{Event, EventKind, Fight, Rank, Roof, Tier},
    ruleset::Ruleset,
};

use super::vitals;
use crate::{play::Bout, ui::prelude::*};

const LOG_LINES: usize = 3;
/// The ages at which a line of the log starts to fade, and is gone.
const LOG_TICKS: [f32; 2] = [260.0, 300.0];

pub fn rank_color(rank: Rank) -> Rgba {
    [theme::MUTED, theme::CYAN, theme::GREEN, theme::GOLD, theme::PINK][rank as usize]
}

/// In the timer's place: the rank in a ring that fills toward the next, and the score.
pub fn draw_score(picture: &mut Picture, rules: &Ruleset, roof: &Roof, at: Vec2, size: f32) {
    let (badge, radius, color) =
        (at - Vec2::X * size * 1.62, size * 0.5, rank_color(roof.rank(rules)));
    let angle = std::f32::consts::TAU * roof.rank_percent(rules) as f32 / 100.0;
    picture.draw(Shape::circle(badge, radius).stroke(1.0).fill(theme::BORDER));
    let toward = Vec2::from_angle(angle / 2.0).rotate(Vec2::NEG_Y);
    picture.draw(
        Shape::arc(badge, radius - 1.0, toward, angle, size * 0.13)
            .fill(color.printed_as(Rgba::RED)),
    );
    picture.text(&roof.rank(rules).to_string(), badge, caps(size * 0.7, color));
    let style = digits(size * 0.66, theme::TEXT).within(size * 3.1);
    picture.text(&format!("{:06}", roof.score), at + Vec2::X * size * 0.58, style);
}

pub fn draw_roof(layout: Res<Layout>, bout: Res<Bout>, mut picture: ResMut<Picture>) {
    let fight = &bout.fight;
    let Some(roof) = fight.roof() else { return };
    if fight.players() == 1 {
        draw_wave(&mut picture, &layout, bout.rules(), fight, roof, bout.mode.goal());
    }
    // A replay has a fuller log of its own.
    if bout.mode.is_contest() && fight.result().is_none() {
        draw_log(&mut picture, &layout, bout.rules(), fight);
    }
}

/// In the place of a second hero's panel.
fn draw_wave(
    picture: &mut Picture,
    layout: &Layout,
    rules: &Ruleset,
    fight: &Fight,
    roof: &Roof,
    goal: Option<String>,
) {
    let own = vitals::panel_area(layout);
    let area = rect(layout.size.x - own.max.x, own.min.y, own.width(), own.height());
    panel(picture, area, layout.pick([14.0, 10.0, 10.0]), 1.0);
    let (inner, (large, small)) = (
        area.inflate(layout.pick([-14.0, -7.0, -7.0])),
        layout.pick([(28.0, 14.0), (17.0, 11.0), (19.0, 11.0)]),
    );
    let (top, bottom) = (inner.min.y + large * 0.36, inner.max.y - small * 0.4);
    let title = display(large).fading_down_to(theme::GOLD).aligned(Align::Right);
    let words = tr!("roof-wave", wave = roof.wave().0).to_uppercase();
    picture.text(&words, vec2(inner.max.x, top), title.within(inner.width() * 0.56));
    let (left, all) = (fight.enemies_left(rules), usize::from(roof.wave().enemies(rules, 1)));
    let plain = |align| caps(small, theme::MUTED).aligned(align).within(inner.width() * 0.44);
    picture.text(&tr!("roof-left", count = left), vec2(inner.min.x, top), plain(Align::Left));
    let words = format!("{} ×{}", tr!("roof-style"), roof.rank(rules).multiplier());
    picture.text(&words, vec2(inner.min.x, bottom), plain(Align::Left));
    if let Some(goal) = goal {
        picture.text(&goal, vec2(inner.max.x, bottom), plain(Align::Right));
    }
    let spacing = (inner.width() / all as f32).min(large * 0.8);
    for number in 0..all {
        let at = vec2(inner.max.x - spacing * (number as f32 + 0.5), top.lerp(bottom, 0.56));
        let head = Shape::circle(at, spacing * 0.36);
        picture.draw(if number < left {
            head.fill(theme::PINK.printed_as(Rgba::INK))
        } else {
            head.stroke(1.0).fill(theme::BORDER)
        });
    }
}

fn draw_log(picture: &mut Picture, layout: &Layout, rules: &Ruleset, fight: &Fight) {
    let recent = fight.events().since(fight.tick().saturating_sub(LOG_TICKS[1] as u32));
    let lines: Vec<_> =
        recent.filter_map(|event| Some((event.tick, log_line(rules, event, fight)?))).collect();
    let (size, right) =
        (layout.pick([14.0, 11.0, 11.0]), layout.size.x - layout.pick([24.0, 10.0, 10.0]));
    for (row, (tick, (words, color))) in lines.iter().rev().take(LOG_LINES).enumerate() {
        let y = layout.hud_bottom + size * (layout.pick([1.0, 1.0, 3.0]) + 1.6 * row as f32);
        let style = prose(size, *color).aligned(Align::Right);
        let width = picture.text_width(words, style);
        picture.faded(
            1.0 - progress((fight.tick() - tick) as f32, LOG_TICKS[0], LOG_TICKS[1]),
            |picture| {
                let backing =
                    Rect::new(right - width - 6.0, y - size * 0.72, right + 6.0, y + size * 0.72);
                picture.draw(
                    Shape::rounded(backing, 3.0)
                        .fill(theme::PANEL.alpha(0.6).printed_as(Rgba::PAPER)),
                );
                picture.text(words, vec2(right, y), style);
            },
        );
    }
}

fn log_line(rules: &Ruleset, event: &Event, fight: &Fight) -> Option<(String, Rgba)> {
    let (name, victim) = (
        text::of_rules(event.move_name(rules)),
        fight.bodies().get(event.target())?.fighter(rules),
    );
    Some(match event.kind() {
        EventKind::Block if victim.is_enemy() => {
            (tr!("roof-was-read", enemy = text::fighter(victim), attack = name), theme::PINK)
        }
        EventKind::Hit if !victim.is_enemy() => {
            let attack = tr!(
                "roof-enemys-attack",
                enemy = text::fighter(&rules[event.fighter()]),
                attack = name
            );
            (format!("{attack}  –{}", event.damage), theme::AMBER)
        }
        EventKind::Hit if event.tier() == Tier::Lethal => (format!("{name}  K.O."), theme::TEXT),
        EventKind::Hit => (format!("{name}  {}", event.damage), theme::MUTED),
        _ => return None,
    })
}
