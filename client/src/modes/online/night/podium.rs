//! A finished tournament: its first three on a podium, with their fighters, and everyone else's place.

use clash_shared::room::{Side, Tournament};

use crate::{modes::online::titles::side_name, parts::prelude::*};

/// For the first, second and third: its column, its share of the podium's height, and its colour.
const STEPS: [(usize, f32, Rgba); 3] = [
    (1, 0.34, theme::GOLD),
    (0, 0.27, Rgba::hex(0xc5d0e6).printed_as(Rgba::INK)),
    (2, 0.22, Rgba::hex(0xe0905a).printed_as(Rgba::INK)),
];
const SPARKS: usize = 26;

#[derive(Default)]
pub struct Podium {
    figures: Box<[Figure; 3]>,
    seconds: f32,
}

impl Podium {
    pub fn draw(&mut self, ui: &mut Ui, area: Rect, room: &Room, tournament: &Tournament) {
        self.seconds += ui.elapsed();
        let (placings, mut rows) = (tournament.placings(), Rows::new(area, 4.0));
        let name = |seed| side_name(tournament, Side::Seed(seed));
        let Some(&(_, champion)) = placings.first() else { return };
        let (title, row) = (
            tr!("night-champion", name = name(champion)),
            rows.top((area.height() * 0.11).clamp(24.0, 64.0)),
        );
        ui.picture.text(
            &title,
            row.center(),
            display(row.height()).fading_down_to(theme::GOLD).within(row.width() - 8.0),
        );
        ui.announce(title);

        let (first_three, others) = placings.split_at(placings.len().min(3));
        let [stage, list] = match others.len() {
            0 => [rows.rest(); 2],
            _ if area.height() > area.width() => [rows.top(area.height() * 0.55), rows.rest()],
            _ => split(rows.rest(), 0.62),
        };
        let stage = Rect::from_center_size(
            stage.center(),
            stage.size().min(vec2(stage.height() * 1.9, f32::MAX)),
        );
        let places = Vec::from_iter(columns(stage, 3, 4.0));
        self.draw_sparks(&mut ui.picture, places[1]);
        for ((&(place, seed), (column, share, color)), figure) in
            first_three.iter().zip(STEPS).zip(&mut *self.figures)
        {
            let mut parts = Rows::new(places[column], 0.0);
            let step = parts.bottom((stage.height() * share).max(46.0));
            let shape = tile(&ui.picture, step);
            ui.picture.draw(shape.fill_y(theme::RAISED, theme::NIGHT));
            ui.picture.draw(shape.stroke(2.0).fill(color));
            let size = (stage.height() * 0.055).clamp(15.0, 30.0).min(step.width() * 0.16);
            let number = display((step.height() * 0.5).min(70.0)).fading_down_to(color);
            ui.picture.text(&place.to_string(), step.center() - Vec2::Y * size * 0.62, number);
            let style = caps(size, theme::TEXT).within(step.width() - 10.0);
            ui.picture.text(&name(seed), vec2(step.center().x, step.max.y - size * 0.85), style);
            // A pack that is no longer at a table cannot be drawn.
            let id = tournament.entrants[seed].fighter;
            if let Some(fighter) =
                id.and_then(|id| room.fighter(id).or(Ruleset::newest().hero(&id).ok()))
            {
                let (is_champion, facing) =
                    (seed == champion, if column == 2 { -1.0 } else { 1.0 });
                figure.pose_for_portrait(
                    fighter,
                    facing,
                    is_champion.then_some(self.seconds),
                    ui.elapsed(),
                );
                parts.top(stage.height() * if is_champion { 0.12 } else { 0.26 });
                draw_portrait(&mut ui.picture, figure, Costume::of(fighter, false), parts.rest());
            }
        }

        // As many columns as it takes, and as many names as then fit.
        let most_rows = ((list.height() / 20.0) as usize).max(1);
        let across =
            others.len().div_ceil(most_rows).clamp(1, ((list.width() / 130.0) as usize).max(1));
        let down = others.len().div_ceil(across).min(most_rows);
        let height = (list.height() / down as f32).min(42.0);
        let top = list.center().y - height * down as f32 / 2.0;
        let cells = columns(list, across, 8.0).flat_map(|column| {
            (0..down).map(move |row| {
                rect(column.min.x, top + row as f32 * height, column.width(), height - 2.0)
            })
        });
        for (&(place, seed), cell) in others.iter().zip(cells) {
            let (size, y) = ((height * 0.55).clamp(13.0, 22.0), cell.center().y);
            well(&mut ui.picture, cell);
            ui.picture.text(
                &place.to_string(),
                vec2(cell.min.x + size * 1.1, y),
                digits(size, theme::CYAN),
            );
            let style =
                caps(size, theme::TEXT).aligned(Align::Left).within(cell.width() - size * 2.6);
            ui.picture.text(&name(seed), vec2(cell.min.x + size * 2.2, y), style);
        }
    }

    /// A glow behind the champion, and sparks that drift up through it.
    fn draw_sparks(&self, picture: &mut Picture, column: Rect) {
        let radius = column.height() * 0.42;
        let middle = vec2(column.center().x, column.min.y + radius);
        picture.draw(Shape::glow(middle, radius).fill(theme::GOLD.light(0.3)));
        for spark in (0..SPARKS).map(|spark| spark as f32) {
            let (age, across) =
                ((self.seconds * 0.22 + spark * 0.618).fract(), (spark * 2.4).sin());
            let at = middle + vec2(across * column.width() * 0.8, (0.5 - age) * radius * 1.8);
            let color = if spark % 3.0 == 0.0 { theme::PINK } else { theme::GOLD };
            picture.draw(
                Shape::circle(at, 1.5 + spark % 2.0).fill(color.alpha(4.0 * age * (1.0 - age))),
            );
        }
    }
}
