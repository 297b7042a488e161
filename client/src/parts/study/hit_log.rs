//! The last hit's figures, over a list of the latest blows.

use clash_shared::fight::{Event, EventKind, Fight};

use crate::parts::prelude::*;

const MOST_ROWS: usize = 6;

pub fn draw(picture: &mut Picture, room: Rect, size: f32, rules: &Ruleset, fight: &Fight) {
    let is_blow = |event: &&Event| matches!(event.kind(), EventKind::Hit | EventKind::Block);
    let blows: Vec<_> = fight.events().since(0).filter(is_blow).collect();
    let (row_height, width) = (size * 1.35, size * 19.0);
    let shown =
        (((room.height() - size * 4.4) / row_height) as usize).clamp(1, MOST_ROWS).min(blows.len());
    let area = rect(room.max.x - width, room.min.y, width, size * 4.4 + row_height * shown as f32);
    panel(picture, area, 8.0, 0.7);
    let mut rows = Rows::new(area.inflate(-size * 0.7), 0.0);

    let hit = blows.iter().rfind(|blow| blow.kind() == EventKind::Hit);
    let figure =
        |read: &dyn Fn(&Event) -> i32| hit.map_or("–".into(), |hit| read(hit).to_string());
    let figures = [
        (tr!("result-damage"), figure(&|hit| hit.damage.into())),
        (tr!("study-string"), figure(&|hit| string_damage(rules, &blows, hit))),
        (tr!("study-launch"), figure(&|hit| hit.launch_px_per_s.into())),
        (tr!("study-tier"), figure(&|hit| hit.tier() as i32)),
    ];
    for (cell, (name, figure)) in columns(rows.top(size * 3.0), figures.len(), 0.0).zip(figures) {
        let (middle, style) = (cell.center(), caps(size * 0.85, theme::MUTED));
        picture.text(name, middle - Vec2::Y * size, style.within(cell.width() - 3.0));
        picture.text(&figure, middle + Vec2::Y * size * 0.4, digits(size * 1.4, theme::GOLD));
    }
    for blow in blows.iter().rev().take(shown) {
        let row = rows.top(row_height);
        let outcome = match (blow.kind(), blow.whole_bonus(rules)) {
            (EventKind::Block, _) if blow.target() >= fight.players() => tr!("study-read").into(),
            (EventKind::Block, _) => tr!("study-blocked").into(),
            (_, Some(bonus)) => format!("{} +{bonus}", i32::from(blow.damage) - bonus),
            _ => blow.damage.to_string(),
        };
        let outcome = if blow.kind() == EventKind::Hit {
            format!("{outcome}  T{}", blow.tier() as u8)
        } else {
            outcome
        };
        let figures = picture.text_right(&outcome, row, 0.0..1.0, digits(size * 0.9, theme::MUTED));
        let who = if blow.by() < fight.players() {
            tr!("player-short", number = blow.by() + 1)
        } else {
            text::fighter(&rules[blow.fighter()]).into()
        };
        let words = format!("{who}  {}", text::of_rules(blow.move_name(rules)));
        let rest = Rect { max: row.max.with_x(figures.min.x - 6.0), ..row };
        picture.text_left(&words, rest, 0.0..1.0, prose(size, theme::TEXT));
    }
}

/// The damage of the hits that led up to `last`, each close enough to the next to continue a chain.
fn string_damage(rules: &Ruleset, blows: &[&Event], last: &Event) -> i32 {
    let hits =
        blows.iter().rev().filter(|blow| blow.kind() == EventKind::Hit && blow.by() == last.by());
    let mut next_tick = last.tick;
    let follows = |hit: &&&Event| {
        std::mem::replace(&mut next_tick, hit.tick) - hit.tick
            <= (rules.tuning.combo.chain_gap_ticks + hit.tier().hit_stop_ticks(rules)) as u32
    };
    hits.take_while(follows).map(|hit| i32::from(hit.damage)).sum()
}
