//! The last hit as lanes on a timeline. Dragging across it scrubs the picture.

use bevy::prelude::*;
use clash_shared::ruleset::Ruleset;

use super::Overlays;
use crate::{
    director::StagedEvent,
    paint::{Align, Rgba, Shape},
    theme::{self, caps, prose},
    ui::{Rows, Ui, panel},
};

/// A long charge is shown only from here, and a long tail up to here, in ticks from contact.
const WIDEST: [f32; 2] = [-60.0, 120.0];

/// Returns the tick that it is being dragged to.
pub fn show(
    ui: &mut Ui,
    area: Rect,
    rules: &Ruleset,
    hit: &StagedEvent,
    now: u32,
    overlays: Overlays,
) -> Option<u32> {
    panel(&mut ui.picture, area, 8.0, 0.86);
    let lanes = hit.lanes(rules);
    let height = (area.height() - 14.0) / (lanes.len() as f32 + 1.4);
    let mut rows = Rows::new(area.inflate(-7.0), 0.0);
    let heading = rows.top(height * 1.4);
    let chart = Rect { min: rows.rest().min + Vec2::X * height * 5.2, ..rows.rest() };
    let first = (lanes[0].ticks.start - 4.0).max(WIDEST[0]);
    let last = lanes.iter().map(|lane| lane.ticks.end + 4.0).fold(30.0, f32::max).min(WIDEST[1]);
    let x_at = |ticks: f32| chart.min.x + chart.width() * crate::ease::progress(ticks, first, last);

    // The state that shows the contact is the one after its tick.
    let from_contact = now as i32 - 1 - hit.event.tick as i32;
    let is_on_it = (first..=last).contains(&(from_contact as f32));
    let title = format!(
        "{}  ·  TIER {}",
        hit.event.move_name(rules).to_uppercase(),
        hit.event.tier() as u8
    );
    let style = |color| caps(height * 0.95, color).within(heading.width() * 0.55);
    let place = if is_on_it {
        format!("{:+} {}", overlays.count(from_contact), overlays.unit())
    } else {
        "DRAG TO SCRUB".into()
    };
    ui.picture.text(
        &title,
        vec2(heading.min.x, heading.center().y - 1.0),
        style(theme::GOLD).aligned(Align::Left),
    );
    ui.picture.text(
        &place,
        vec2(heading.max.x, heading.center().y - 1.0),
        style(theme::MUTED).aligned(Align::Right),
    );

    for lane in &lanes {
        let (row, is_used) = (rows.top(height), !lane.ticks.is_empty());
        let name = prose(height * 0.86, theme::TEXT.alpha(if is_used { 1.0 } else { 0.4 }))
            .aligned(Align::Left);
        ui.picture.text(&lane.name, vec2(row.min.x, row.center().y), name);
        let bar = |left: f32, right: f32| {
            Shape::rounded(Rect::new(left, row.min.y + 1.5, right, row.max.y - 1.5), 2.0)
        };
        ui.picture.draw(
            bar(chart.min.x, chart.max.x)
                .fill(theme::RAISED.alpha(0.55).printed_as(Rgba::tone(0.06))),
        );
        if is_used {
            let color = if lane.is_sound { theme::AMBER } else { theme::CYAN };
            ui.picture.draw(bar(x_at(lane.ticks.start), x_at(lane.ticks.end)).fill(color));
        }
    }
    let rule = |ticks: f32, width| {
        Shape::line(vec2(x_at(ticks), chart.min.y), vec2(x_at(ticks), chart.max.y), width)
    };
    ui.picture.draw(rule(0.0, 1.0).fill(theme::MUTED));
    if is_on_it {
        ui.picture.draw(rule(from_contact as f32, 2.5).fill(theme::TEXT));
    }
    let dragged = first
        .lerp(last, crate::ease::progress(ui.focus.drag_across(area)?.x, chart.min.x, chart.max.x));
    Some((hit.event.tick + 1).saturating_add_signed(dragged.round() as i32))
        .filter(|&tick| tick != now)
}
