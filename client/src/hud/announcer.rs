//! Banners for the start and end of a round, and short callouts in between.

use bevy::{math::Affine2, prelude::*};
use clash_shared::{
    fight::{Event, EventKind, Fight, Outcome, Phase, Roof},
    roster::{Fighter, MoveId},
    units::TICKS_PER_SECOND,
};

use super::{Clearance, Covered};
use crate::{
    director::{Director, Finish, Scene},
    ease::{self, progress},
    layout::Layout,
    net::{OnlineMatch, Wait},
    paint::{Picture, Rgba, Shape},
    play::{Bout, CurrentFight, Mode},
    theme::{self, display, prose},
};

const FIGHT_BANNER_SECONDS: f32 = 1.7;

#[derive(Clone, Debug, PartialEq)]
pub struct Headline {
    pub title: String,
    pub line: String,
    color: Rgba,
    /// How long it stays.
    seconds: f32,
}

impl Headline {
    fn new(title: impl Into<String>, line: impl Into<String>, color: Rgba, seconds: f32) -> Self {
        Self { title: title.into(), line: line.into(), color, seconds }
    }
}

/// The callout on screen, with its age in seconds.
#[derive(Default)]
pub struct Callout(Option<(Headline, f32)>);

pub fn draw_announcements(
    (layout, bout, fight): (Res<Layout>, Res<Bout>, Res<CurrentFight>),
    (scene, director): (Res<Scene>, Res<Director>),
    (covered, online): (Option<Res<Covered>>, Option<Res<OnlineMatch>>),
    mut clearance: ResMut<Clearance>,
    mut current: Local<Callout>,
    mut picture: ResMut<Picture>,
) {
    let restarted = scene.cut_to.is_some();
    current.0 = current.0.take().map(|(callout, age)| (callout, age + scene.elapsed));
    current.0.take_if(|(callout, age)| restarted || *age > callout.seconds);
    for callout in director.fresh.iter().filter_map(|beat| callout(&beat.event, &bout, &fight)) {
        // A passing remark does not cut short something worth reading.
        if current.0.as_ref().is_none_or(|(shown, age)| callout.seconds >= shown.seconds - age) {
            current.0 = Some((callout, 0.0));
        }
    }
    if covered.is_some() {
        return;
    }

    let (banner_size, sky) = (layout.pick([104.0, 54.0, 58.0]), layout.floor_y - layout.hud_bottom);
    let highest = std::mem::take(&mut clearance.0) + banner_size * 0.6;
    let banner_at = vec2(
        layout.size.x / 2.0,
        highest.max(layout.hud_bottom + sky * layout.pick([0.27, 0.22, 0.24])),
    );
    let mut callout_at = banner_at - Vec2::Y * banner_size * 0.3;
    if let Some(wait) = online.and_then(|online| online.wait()) {
        return draw(&mut picture, &waiting(wait), 1.0, banner_at, banner_size * 0.7, true);
    }
    if let Some(banner) =
        banner(&bout, &fight).filter(|_| !Finish::is_landing(&fight) && !bout.shows_results(&fight))
    {
        let age = (fight.tick() - fight.chapter_began_tick()) as f32 / TICKS_PER_SECOND as f32;
        if age < banner.seconds {
            draw(
                &mut picture,
                &banner,
                age,
                banner_at,
                banner_size,
                fight.round().phase() != Phase::Live,
            );
            callout_at.y += banner_size * 1.55;
        }
    }
    if let Some((callout, age)) =
        current.0.as_ref().filter(|_| fight.round().phase() == Phase::Live)
    {
        draw(&mut picture, callout, *age, callout_at, banner_size * 0.44, false);
    }
}

fn waiting(wait: Wait) -> Headline {
    let (title, line, color) = match wait {
        Wait::Connecting => ("CONNECTING".into(), "", theme::CYAN),
        Wait::ForOpponent => (
            "WAITING".into(),
            "The match starts when your opponent is back at the game.",
            theme::CYAN,
        ),
        Wait::ForPlayers => {
            ("WAITING".into(), "The players’ inputs have stopped coming.", theme::CYAN)
        }
        Wait::Countdown { seconds_left } => (
            format!("INTERRUPTED  {seconds_left}"),
            "The fight resumes if your opponent is back in time.",
            theme::AMBER,
        ),
    };
    Headline::new(title, line, color, f32::INFINITY)
}

pub fn banner(bout: &Bout, fight: &Fight) -> Option<Headline> {
    if let Some(roof) = fight.roof() {
        return roof_banner(bout, fight, roof);
    }
    let forever = f32::INFINITY;
    let name = |side: usize| fight.bodies()[side].fighter().data().name.to_uppercase();
    Some(match fight.round().phase() {
        Phase::Intro => {
            Headline::new(format!("ROUND {}", fight.round().number), "", theme::CYAN, forever)
        }
        Phase::Live if !bout.announces_start => return None,
        Phase::Live => Headline::new(
            "FIGHT!",
            "Jump and chain attacks in the air.",
            theme::GOLD,
            FIGHT_BANNER_SECONDS,
        ),
        Phase::RoundOver => {
            let line = match bout.round_outcome(fight)?.winner() {
                Some(side) => format!("{} takes the round.", fight.bodies()[side].fighter()),
                None => "A draw: the round counts for both.".into(),
            };
            let knocked_out = fight.bodies().iter().any(|body| body.hp == 0);
            Headline::new(if knocked_out { "K.O." } else { "TIME" }, line, theme::PINK, forever)
        }
        Phase::MatchOver => {
            let title = match bout.result(fight)? {
                Outcome::P1 => format!("{} WINS", name(0)),
                Outcome::P2 => format!("{} WINS", name(1)),
                Outcome::Draw => "DRAW".into(),
            };
            let line = match bout.mode {
                _ if bout.is_watched() => "",
                Mode::Replay => "Press R or tap RESET to retry.",
                _ => "Press R or tap RESET to rematch.",
            };
            Headline::new(title, line, theme::GOLD, forever)
        }
    })
}

fn roof_banner(bout: &Bout, fight: &Fight, roof: &Roof) -> Option<Headline> {
    let (wave, is_confirmed) = (roof.wave(), fight.chapter_began_tick() < bout.confirmed_ticks);
    let tally =
        format!("Wave {}  ·  {} points  ·  rank {}", wave.0, roof.score, roof.overall_rank());
    Some(match (fight.result(), roof.cleared_tick()) {
        (Some(_), _) | (_, Some(_)) if !is_confirmed => return None,
        (Some(Outcome::P1), _) => {
            Headline::new("THE ROOF IS CLEAR", tally, theme::GOLD, f32::INFINITY)
        }
        (Some(_), _) => Headline::new("RUN OVER", tally, theme::PINK, f32::INFINITY),
        (None, Some(_)) => Headline::new(format!("WAVE {} CLEAR", wave.0), "", theme::CYAN, 2.9),
        (None, None) => {
            let news = wave.newcomers().map(|enemy| format!("{enemy}: {}", enemy.data().plays_as));
            let line = news.collect::<Vec<_>>().join("   ");
            let seconds = if line.is_empty() { FIGHT_BANNER_SECONDS } else { 3.2 };
            Headline::new(format!("WAVE {}", wave.0), line, theme::GOLD, seconds)
        }
    })
}

fn callout(event: &Event, bout: &Bout, fight: &Fight) -> Option<Headline> {
    let own = event.by() == bout.own_side();
    Some(match event.kind() {
        EventKind::Read => {
            Headline::new("READ!", "They saw that coming. Change it up.", theme::PINK, 1.3)
        }
        EventKind::Return => Headline::new("RETURNED!", "", theme::GOLD, 0.9),
        // In a crowd these would never stop.
        EventKind::Jump | EventKind::WallBounce | EventKind::Fade if fight.roof().is_some() => {
            return None;
        }
        EventKind::Hit => match event.combo() {
            Some(combo) => {
                Headline::new(combo.name(), format!("+{} damage", combo.bonus()), theme::GOLD, 1.2)
            }
            None if fight.bodies()[event.target()].ordeal.lifts > 1 => Headline::new(
                format!("JUGGLE ×{}", fight.bodies()[event.target()].ordeal.lifts),
                "",
                theme::CYAN,
                0.8,
            ),
            None => return None,
        },
        EventKind::Attack if event.move_id() == MoveId::Finisher => {
            Headline::new(event.attack().name.to_uppercase(), "Finisher", theme::PINK, 1.6)
        }
        EventKind::GuardBreak => Headline::new("GUARD BREAK", "", theme::PINK, 1.0),
        EventKind::Overclock => Headline::new("OVERCLOCK", "", theme::VIOLET, 0.9),
        EventKind::WallBounce => Headline::new("WALL BOUNCE", "", theme::CYAN, 0.8),
        EventKind::Jump if own => Headline::new("AIRBORNE", "", theme::CYAN, 0.6),
        EventKind::Fade if event.fighter() == Fighter::Mage => Headline::new(
            "FIRE ORB",
            "A long-range special: it fades at the end of its flight.",
            theme::AMBER,
            1.5,
        ),
        _ => return None,
    })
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
    picture.faded(((seconds - age) / 0.2).min(1.0), |picture| {
        if backed {
            let below = if line.is_empty() { 0.0 } else { line_style.size * 1.7 };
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
        picture.within(
            Affine2::from_scale_angle_translation(Vec2::splat(pop), 0.0, at),
            |picture| {
                picture.text(title, Vec2::ZERO, style);
            },
        );
        picture.text(line, at + Vec2::Y * (size * 0.5 + line_style.size * 0.75), line_style);
    });
}
