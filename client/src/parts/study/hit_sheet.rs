//! The last hit as lanes on a timeline. Dragging across it scrubs the picture.

use super::Overlays;
use crate::{director::StagedEvent, paint::SMALLEST_SIZE, parts::prelude::*};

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
    let heading_height = (area.height() * 0.1).max(16.0);
    let height = (area.height() - 14.0 - heading_height) / lanes.len() as f32;
    let mut rows = Rows::new(area.inflate(-7.0), 0.0);
    let heading = rows.top(heading_height).translate(Vec2::NEG_Y);
    // Where the lanes are thinner than the smallest text, their names take turns on the left and the right.
    let (name_width, sides) =
        (height.max(SMALLEST_SIZE) * 6.2, if height < SMALLEST_SIZE { 2 } else { 1 });
    let chart = Rect {
        min: rows.rest().min + Vec2::X * name_width,
        max: rows.rest().max - Vec2::X * name_width * (sides - 1) as f32,
    };
    let first = (lanes[0].ticks.start - 4.0).max(WIDEST[0]);
    let last = lanes.iter().map(|lane| lane.ticks.end + 4.0).fold(30.0, f32::max).min(WIDEST[1]);
    let x_at = |ticks: f32| chart.min.x + chart.width() * crate::ease::progress(ticks, first, last);

    // The state that shows the contact is the one after its tick.
    let from_contact = now as i32 - 1 - hit.event.tick as i32;
    let is_on_it = (first..=last).contains(&(from_contact as f32));
    let title = format!(
        "{}  ·  {} {}",
        text::of_rules(hit.event.move_name(rules)).to_uppercase(),
        tr!("study-tier"),
        hit.event.tier() as u8
    );
    let style = |color| caps(heading_height * 0.68, color);
    let place = if is_on_it {
        format!("{:+} {}", overlays.count(from_contact), overlays.unit())
    } else {
        tr!("study-scrub").into()
    };
    ui.picture.text_left(&title, heading, 0.0..0.58, style(theme::GOLD));
    ui.picture.text_right(&place, heading, 0.6..1.0, style(theme::MUTED));

    for (index, lane) in lanes.iter().enumerate() {
        let (row, is_used) = (rows.top(height), !lane.ticks.is_empty());
        let (x, align) = [(row.min.x, Align::Left), (row.max.x, Align::Right)][index % sides];
        let name = prose(height * 0.86, theme::TEXT.alpha(if is_used { 1.0 } else { 0.4 }));
        let name = name.aligned(align).within(name_width - 3.0);
        ui.picture.text(lane.name, vec2(x, row.center().y), name);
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
