//! The eight stages, as a row of tiles.

use clash_shared::arcade::{STAGES, Stage, StageKind};

use crate::parts::prelude::*;

const GAP: f32 = 6.0;

/// `next` is the number of stages that have been won.
pub fn draw(
    ui: &mut Ui,
    area: Rect,
    across: usize,
    rules: &Ruleset,
    stages: &[Stage; STAGES],
    next: usize,
    figures: &mut [Figure; STAGES],
) {
    let row_count = STAGES / across;
    let (mut rows, height) = (Rows::new(area, GAP), (area.height() + GAP) / row_count as f32 - GAP);
    let places = (0..row_count).flat_map(|_| columns(rows.top(height), across, GAP));
    let elapsed = ui.elapsed();
    for (number, ((place, stage), figure)) in places.zip(stages).zip(figures).enumerate() {
        let (picture, opponent) = (&mut *ui.picture, &rules[stage.opponent]);
        well(picture, place);
        if number == next {
            picture.draw(
                Shape::glow(place.center(), place.width() * 0.6).fill(theme::GOLD.light(0.25)),
            );
            picture.draw(tile(picture, place).stroke(2.5).fill(theme::GOLD));
        }
        let (mut parts, small) =
            (Rows::new(place.inflate(-4.0), 0.0), (height * 0.1).clamp(11.0, 15.0));
        let (name, detail) = match stage.kind {
            StageKind::Rooftop => (tr!("menu-rooftop").into(), tr!("arcade-waves").into()),
            StageKind::Mirror => (tr!("arcade-mirror").into(), text::level(stage.level).into()),
            StageKind::Rival => (
                stage.rival.map_or_else(default, |rival| rival.name.to_uppercase()),
                // One whom a continue has eased has no rating.
                stage
                    .persona()
                    .rating()
                    .map_or(text::level(stage.level).into(), |it| it.to_string()),
            ),
            StageKind::Boss => (text::fighter_in_capitals(opponent), tr!("arcade-boss").to_owned()),
        };
        let (color, width) =
            (if number == next { theme::TEXT } else { theme::MUTED }, place.width() - 6.0);
        let [below, above] = [3.0, 5.0].map(|leading| parts.bottom(small + leading).center());
        picture.text(&detail, below, prose(small, theme::MUTED).within(width));
        picture.text(&name, above, caps(small + 2.0, color).within(width));
        figure.pose_for_portrait(opponent, -1.0, None, if number < next { 0.0 } else { elapsed });
        // A portrait grows with its fighter, and a boss's would stand out of its tile.
        let (room, share) = (parts.rest(), (100.0 / opponent.size_percent as f32).min(1.0).sqrt());
        let stand = Rect { min: room.min.with_y(room.max.y - room.height() * share), ..room };
        let stand = Rect::from_center_size(stand.center(), stand.size() * vec2(share, 1.0));
        let costume = Costume::of(opponent, stage.kind == StageKind::Mirror)
            .wearing(stage.persona().palette());
        let opacity = if number < next { 0.25 } else { 1.0 };
        picture.faded(opacity, |picture| draw_portrait(picture, figure, costume, stand));
        if number < next {
            draw_tick(picture, parts.rest().center(), place.width().min(height) * 0.2);
        }
    }
}

fn draw_tick(picture: &mut Picture, at: Vec2, size: f32) {
    let corner = at + vec2(-0.3, 0.7) * size;
    for tip in [vec2(-1.0, 0.0), vec2(1.0, -0.8)] {
        picture.draw(
            Shape::line(corner, at + tip * size, size * 0.36)
                .fill(theme::GREEN.printed_as(Rgba::RED)),
        );
    }
}
