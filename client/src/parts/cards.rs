//! The fighters, standing on buttons to be picked.

use clash_shared::ruleset::Id;

use crate::parts::prelude::*;

/// The height of a figure with its weapon raised, in arena pixels.
const FIGURE_HEIGHT: f32 = 138.0;

/// More fighters than these go onto further pages.
const CARD_IDS: [&str; 8] =
    ["card 1", "card 2", "card 3", "card 4", "card 5", "card 6", "card 7", "card 8"];
/// A page has room for the built-in fighters anywhere, and for more where their cards can be this large.
const LEAST_PER_PAGE: usize = 6;
const LEAST_CARD: Vec2 = vec2(56.0, 56.0);
const GAP: f32 = 6.0;

#[derive(Resource, Default)]
pub struct Cards {
    figures: [Figure; CARD_IDS.len()],
    seated: [Figure; 2],
    page: usize,
    /// Who was selected in the last frame.
    selected: Option<Id>,
    /// How long ago the selection changed, while the fighter is still making its entrance.
    entrance_seconds: Option<f32>,
}

impl Cards {
    /// Shows a page of `heroes` in `area`, and returns one that has just been picked. With `is_more_wanted`,
    /// there is also a button for adding fighters, which sets that.
    pub fn pick(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        heroes: &[Fighter],
        selected: Id,
        is_more_wanted: Option<&mut bool>,
    ) -> Option<Id> {
        let before = self.selected.replace(selected);
        let pages = pages(heroes, area.size() - Vec2::X * (ROW_HEIGHT + GAP));
        if before != Some(selected) {
            let has_it = |page: &&[Fighter]| page.iter().any(|hero| hero.id == selected);
            self.page = pages.iter().position(has_it).unwrap_or(0);
            self.entrance_seconds = before.map(|_| 0.0);
        }
        self.entrance_seconds = self.entrance_seconds.map(|seconds| seconds + ui.elapsed());
        let page = pages[self.page % pages.len()];

        let has_buttons = pages.len() > 1 || is_more_wanted.is_some();
        let buttons = Rect { min: area.min.with_x(area.max.x - ROW_HEIGHT), ..area };
        let area = if has_buttons {
            Rect { max: area.max.with_x(buttons.min.x - GAP), ..area }
        } else {
            area
        };
        let mut picked = None;
        let cards = places(area, pages[0].len()).zip(CARD_IDS).zip(&mut self.figures);
        for (fighter, ((card, id), figure)) in page.iter().zip(cards) {
            let is_chosen = fighter.id == selected;
            let entrance_seconds = self.entrance_seconds.filter(|_| is_chosen);
            figure.pose_for_portrait(fighter, 1.0, entrance_seconds, ui.elapsed());
            if show_card(ui, id, card, fighter, figure, is_chosen) {
                picked = Some(fighter.id);
            }
        }
        self.show_buttons(ui, buttons, pages.len(), is_more_wanted);
        picked
    }

    fn show_buttons(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        pages: usize,
        is_more_wanted: Option<&mut bool>,
    ) {
        let mut rows = Rows::new(area, GAP);
        if let Some(is_wanted) = is_more_wanted {
            let area = if pages > 1 { rows.bottom((area.height() - GAP) / 2.0) } else { area };
            *is_wanted = ui.blank_button("more", tr!("packs-title"), area, Tone::Quiet);
            ui.picture.label("+", area.center(), area, caps(30.0, theme::MUTED));
        }
        if pages > 1 {
            let (page, area) = (self.page % pages + 1, rows.rest());
            let label = tr!("page-of", page = page, pages = pages);
            self.page += usize::from(ui.blank_button("cards", &label, area, Tone::Plain));
            ui.picture.label(
                &format!("{page}/{pages}"),
                area.center(),
                area,
                caps(17.0, theme::TEXT),
            );
        }
    }

    /// Shows somebody else's pick, facing the middle from `side`.
    pub fn show_seated(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        costume: Costume,
        side: usize,
        entrance_seconds: Option<f32>,
        opacity: f32,
    ) {
        let (figure, facing) = (&mut self.seated[side], [1.0, -1.0][side]);
        figure.pose_for_portrait(costume.fighter, facing, entrance_seconds, ui.elapsed());
        ui.picture.faded(opacity, |picture| draw_portrait(picture, figure, costume, area));
    }
}

/// As few pages as fit in `room`, with about as many on each, so that no card is left alone on the last.
fn pages<T>(mut all: &[T], room: Vec2) -> Vec<&[T]> {
    let fitting = ((room + GAP) / (LEAST_CARD + GAP)).as_uvec2();
    let most = ((fitting.x * fitting.y.min(2)) as usize).clamp(LEAST_PER_PAGE, CARD_IDS.len());
    let count = all.len().div_ceil(most);
    let take_page = |pages_left| {
        // The built-in fighters stay together, if that leaves enough for another page.
        let together =
            if pages_left == count { all.len().saturating_sub(3).min(LEAST_PER_PAGE) } else { 0 };
        all.split_off(..all.len().div_ceil(pages_left).max(together))
    };
    (1..=count).rev().filter_map(take_page).collect()
}

/// One row of cards or two, whichever shows the figures larger.
fn places(area: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let height = |rows: usize| (area.height() + GAP) / rows as f32 - GAP;
    let scale = |rows: usize| {
        portrait_scale(vec2(
            area.width() / count.div_ceil(rows) as f32,
            height(rows) - name_height(height(rows)),
        ))
    };
    let is_crowded =
        count > LEAST_PER_PAGE && area.width() + GAP < count as f32 * (LEAST_CARD.x + GAP);
    let row_count = if is_crowded || scale(2) > scale(1) { 2 } else { 1 };
    let (mut rows, height) = (Rows::new(area, GAP), height(row_count));
    (0..row_count).flat_map(move |_| columns(rows.top(height), count.div_ceil(row_count), GAP))
}

fn name_height(card_height: f32) -> f32 {
    (card_height * 0.2).clamp(18.0, 32.0)
}

/// Says whether it was pressed.
fn show_card(
    ui: &mut Ui,
    id: &'static str,
    card: Rect,
    fighter: &Fighter,
    figure: &Figure,
    is_chosen: bool,
) -> bool {
    let (name, name_height) = (text::fighter_in_capitals(fighter), name_height(card.height()));
    let is_pressed = ui.blank_button(id, &name, card, Tone::selected_if(is_chosen));
    let stand = rect(card.min.x, card.min.y + 4.0, card.width(), card.height() - name_height - 6.0);
    // On a narrow card the figure stands in the middle, and not under a tall empty space.
    let spare = stand.height() - 1.2 * FIGURE_HEIGHT * portrait_scale(stand.size());
    let stand = Rect { max: stand.max - Vec2::Y * spare.max(0.0) / 2.0, ..stand };
    let costume = Costume::of(fighter, false).without_halo();
    ui.picture.clipped(card, |picture| draw_portrait(picture, figure, costume, stand));
    let style = caps(name_height * 0.35 + 8.0, if is_chosen { theme::TEXT } else { theme::MUTED });
    ui.picture.label(&name, vec2(card.center().x, card.max.y - name_height * 0.56), card, style);
    is_pressed
}

fn portrait_scale(room: Vec2) -> f32 {
    (room.y / FIGURE_HEIGHT).min(room.x / 116.0)
}

pub fn draw_portrait(picture: &mut Picture, figure: &Figure, costume: Costume, area: Rect) {
    // A large fighter is shown only a little taller. It is also broad, so it takes no more of the width.
    let growth = (costume.fighter.size_percent as f32 / 100.0).sqrt();
    let scale = portrait_scale(area.size() * vec2(1.0, growth));
    let feet = vec2(area.center().x + 4.0 * scale, area.max.y);
    picture.scaled(feet, vec2(scale, -scale), |picture| {
        picture.draw(
            Shape::ellipse(Vec2::ZERO, vec2(40.0, 6.0)).soft(5.0).fill(Rgba::BLACK.alpha(0.45)),
        );
        figure.draw(picture, costume, 0.0);
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_fighter_is_on_a_page_and_none_is_alone() {
        for (room, most) in [(vec2(600.0, 180.0), 8), (vec2(300.0, 100.0), 6)] {
            for count in 6..=30 {
                let all = Vec::from_iter(0..count);
                let pages = pages(&all, room);
                assert_eq!((pages.concat(), pages.len()), (all.clone(), all.len().div_ceil(most)));
                assert!(pages.iter().all(|page| (3..=most).contains(&page.len())), "{pages:?}");
            }
        }
    }
}
