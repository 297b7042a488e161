//! The fighters, standing on buttons to be picked.

use bevy::{math::Affine2, prelude::*};
use clash_shared::ruleset::{Fighter, Id};

use crate::{
    paint::{Picture, Rgba, Shape, columns, rect},
    theme::{self, caps},
    ui::{Tone, Ui},
    view::{Costume, Figure},
};

/// The height of a figure with its weapon raised, in arena pixels.
const FIGURE_HEIGHT: f32 = 138.0;

#[derive(Resource, Default)]
pub struct Cards {
    figures: Vec<Figure>,
    seated: [Figure; 2],
}

impl Cards {
    /// Shows `heroes` across `row`, and returns one that has just been picked.
    pub fn pick(
        &mut self,
        ui: &mut Ui,
        row: Rect,
        heroes: &'static [Fighter],
        selected: Id,
    ) -> Option<Id> {
        let mut picked = None;
        self.figures.resize_with(heroes.len(), Figure::default);
        let cards = columns(row, heroes.len(), 10.0);
        for ((fighter, figure), card) in heroes.iter().zip(&mut self.figures).zip(cards) {
            let (name, chosen) = (&*fighter.name, fighter.id == selected);
            if ui.blank_button(name, &name.to_uppercase(), card, Tone::selected_if(chosen)) {
                picked = Some(fighter.id);
            }
            figure.pose_for_portrait(fighter, 1.0, false, ui.elapsed());
            let name_height = (card.height() * 0.22).clamp(24.0, 36.0);
            let stand =
                rect(card.min.x, card.min.y + 4.0, card.width(), card.height() - name_height - 6.0);
            draw_portrait(&mut ui.picture, figure, Costume::of(fighter, false), stand);
            let style =
                caps(name_height * 0.35 + 9.0, if chosen { theme::TEXT } else { theme::MUTED });
            ui.picture.label(
                &name.to_uppercase(),
                vec2(card.center().x, card.max.y - name_height * 0.52),
                card,
                style,
            );
        }
        picked
    }

    /// Shows somebody else's pick, facing the middle from `side`.
    pub fn show_seated(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        costume: Costume,
        side: usize,
        opacity: f32,
    ) {
        let figure = &mut self.seated[side];
        figure.pose_for_portrait(costume.fighter, [1.0, -1.0][side], false, ui.elapsed());
        ui.picture.faded(opacity, |picture| draw_portrait(picture, figure, costume, area));
    }
}

fn draw_portrait(picture: &mut Picture, figure: &Figure, costume: Costume, area: Rect) {
    let scale = (area.height() / FIGURE_HEIGHT).min(area.width() / 116.0);
    let feet = vec2(area.center().x + 4.0 * scale, area.max.y);
    picture.within(
        Affine2::from_scale_angle_translation(vec2(scale, -scale), 0.0, feet),
        |picture| {
            picture.draw(
                Shape::ellipse(Vec2::ZERO, vec2(40.0, 6.0)).soft(5.0).fill(Rgba::BLACK.alpha(0.45)),
            );
            figure.draw(picture, costume, 0.0);
        },
    );
}
