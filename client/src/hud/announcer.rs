//! Banners for the start and end of a round, and short callouts in between.

use clash_shared::{fight::Phase, units::TICKS_PER_SECOND};

use super::headlines::{Headline, banner, callout, waiting};
use crate::{
    director::{Director, Finish, Scene, has_results},
    layout::Covered,
    net::OnlineMatch,
    play::Bout,
    ui::prelude::*,
};

/// The callout on screen, with its age in seconds.
#[derive(Default)]
pub struct Callout(Option<(Headline, f32)>);

/// What there may be to announce.
#[derive(SystemParam)]
pub struct News<'w> {
    bout: Res<'w, Bout>,
    scene: Res<'w, Scene>,
    director: Res<'w, Director>,
    online: Option<Res<'w, OnlineMatch>>,
}

pub fn draw_announcements(
    news: News,
    layout: Res<Layout>,
    labels: Labels,
    covered: Res<Covered>,
    mut current: Local<Callout>,
    mut picture: ResMut<Picture>,
) {
    let News { bout, scene, director, online } = news;
    let fight = &bout.fight;
    let restarted = scene.cut_to.is_some();
    current.0 = current.0.take().map(|(callout, age)| (callout, age + scene.elapsed));
    current.0.take_if(|(callout, age)| restarted || *age > callout.seconds);
    for callout in director.fresh.iter().filter_map(|staged| callout(&staged.event, &bout, fight)) {
        // A new callout replaces the current one only if it would last at least as long as that has
        // left.
        if current.0.as_ref().is_none_or(|(shown, age)| callout.seconds >= shown.seconds - age) {
            current.0 = Some((callout, 0.0));
        }
    }
    if bout.is_behind_menu {
        return;
    }

    let (banner_size, sky) = (layout.pick([104.0, 54.0, 58.0]), layout.floor_y - layout.hud_bottom);
    let highest = covered.down_to + banner_size * 0.6;
    let banner_at = vec2(
        layout.size.x / 2.0,
        highest.max(layout.hud_bottom + sky * layout.pick([0.27, 0.22, 0.24])),
    );
    let mut callout_at = banner_at - Vec2::Y * banner_size * 0.3;
    if let Some(wait) = online.filter(|_| bout.is_online()).and_then(|online| online.wait()) {
        return draw(&mut picture, &waiting(wait), 1.0, banner_at, banner_size * 0.7, true);
    }
    if let Some(banner) =
        banner(&bout, &labels).filter(|_| !Finish::is_landing(fight) && !has_results(&bout))
    {
        let age =
            (fight.tick() - fight.phase_or_wave_began_tick()) as f32 / TICKS_PER_SECOND as f32;
        if age < banner.seconds {
            let is_backed = fight.round().phase() != Phase::Live;
            draw(&mut picture, &banner, age, banner_at, banner_size, is_backed);
            callout_at.y += banner_size * 1.55;
        }
    }
    // Overlays can leave it no room but over the fighters' heads.
    let has_room = highest + banner_size * 0.7 < layout.floor_y;
    if let Some((callout, age)) =
        current.0.as_ref().filter(|_| has_room && fight.round().phase() == Phase::Live)
    {
        draw(&mut picture, callout, *age, callout_at, banner_size * 0.44, false);
    }
}

fn draw(
    picture: &mut Picture,
    announcement: &Headline,
    age: f32,
    at: Vec2,
    size: f32,
    backed: bool,
) {
    let Headline { title, line, color, seconds } = announcement;
    let width = picture.size.x - 24.0;
    let line_style =
        prose((size * 0.2).max(14.0), theme::TEXT).outlined(0.1, theme::NIGHT).within(width);
    let words = picture.paragraph_size(line, line_style);
    picture.faded(((seconds - age) / 0.2).min(1.0), |picture| {
        if backed {
            let below = if line.is_empty() { 0.0 } else { words.y + line_style.size * 0.7 };
            let (top, bottom, shade) = (
                at.y - size * 0.58,
                at.y + size * 0.58 + below,
                theme::NIGHT.alpha(0.66).printed_as(Rgba::PAPER),
            );
            for (edge, colors) in
                [(0.0, [Rgba::CLEAR, shade]), (picture.size.x, [shade, Rgba::CLEAR])]
            {
                picture.draw(
                    Shape::rect(Rect::new(edge, top, at.x, bottom))
                        .grown(0.2)
                        .fill_x(colors[0], colors[1]),
                );
            }
        }
        let rim =
            if *color == theme::CYAN || *color == theme::VIOLET { Rgba::PAPER } else { Rgba::INK };
        let pop = 1.0 + 0.35 * (1.0 - ease::out(progress(age, 0.0, 0.16)));
        let style = display(size)
            .fading_down_to(*color)
            .outlined(0.045, theme::NIGHT.printed_as(rim))
            .within(width / pop);
        picture.scaled(at, Vec2::splat(pop), |picture| {
            picture.text(title, Vec2::ZERO, style);
        });
        let line_at = at + Vec2::Y * (size * 0.5 + line_style.size * 0.85);
        if !backed && !line.is_empty() {
            // Small type is lost in screentone, so Ink gives it a caption box.
            let middle = line_at + Vec2::Y * (words.y - line_style.size) / 2.0;
            let caption = Rect::from_center_size(middle, words + vec2(16.0, 7.0));
            picture.draw_lined(Shape::rect(caption).fill(Rgba::PAPER), 1.5);
        }
        picture.paragraph(line, line_at, line_style);
    });
}
