//! The arena and everything in it. It reads the fight and never changes it.

mod animate;
mod auras;
mod backdrop;
mod costume;
mod cues;
mod effects;
mod figure;
mod finishers;
mod floor;
mod poses;
mod skeleton;
mod strikes;

use bevy::{math::Affine2, prelude::*};
use clash_shared::{
    fight::{Body, Fight, MAX_BODIES},
    units::{PIXEL, Point},
};

pub use costume::Costume;
pub use cues::Cue;
pub use figure::Figure;

use crate::{
    Frame,
    layout::Layout,
    paint::Picture,
    play::{Bout, BoutBegan, Clock, CurrentFight},
    settings::Settings,
};
use backdrop::Backdrop;
use effects::Effects;

pub fn plugin(app: &mut App) {
    app.init_resource::<Stage>()
        .add_plugins(cues::plugin)
        .add_systems(
            Update,
            advance_stage
                .run_if(resource_exists::<Bout>)
                .after(cues::send_cues)
                .in_set(Frame::Observe),
        )
        .add_systems(Update, draw_stage.in_set(Frame::DrawStage));
}

/// What the picture remembers between frames. None of it is part of the fight.
#[derive(Resource, Default)]
pub struct Stage {
    figures: [Figure; MAX_BODIES],
    effects: Effects,
    finisher: finishers::Spotlight,
    /// The length of this frame for animation, in seconds: zero while paused.
    pub elapsed: f32,
}

/// A simulation position in arena pixels.
pub fn arena_point(point: Point) -> Vec2 {
    vec2(point.x as f32, point.y as f32) / PIXEL as f32
}

fn costume(fight: &Fight, place: usize) -> Costume {
    let fighter = fight.bodies()[place].fighter();
    Costume::of(fighter, place > 0 && fight.bodies()[0].fighter() == fighter)
}

fn advance_stage(
    time: Res<Time>,
    clock: Option<Res<Clock>>,
    bout: Res<Bout>,
    fight: Res<CurrentFight>,
    mut began: MessageReader<BoutBegan>,
    mut cues: MessageReader<Cue>,
    mut stage: ResMut<Stage>,
) {
    if began.read().count() > 0 {
        *stage = Stage::default();
    }
    let elapsed = if clock.is_some_and(|clock| clock.paused) { 0.0 } else { time.delta_secs() };
    stage.elapsed = elapsed;
    stage.effects.advance(elapsed);
    stage.finisher.follow(&fight, elapsed);
    for Cue(event) in cues.read() {
        stage.effects.stage(event, costume(&fight, event.by()).glow);
    }
    let winner = bout.round_outcome(&fight).and_then(|outcome| outcome.winner());
    for (place, (body, figure)) in fight.bodies().iter().zip(&mut stage.figures).enumerate() {
        let celebrating = winner == Some(place) && fight.round().phase_ticks > 70;
        animate::follow(figure, body, celebrating, elapsed);
    }
}

fn draw_stage(
    time: Res<Time>,
    layout: Res<Layout>,
    settings: Res<Settings>,
    stage: Res<Stage>,
    fight: Option<Res<CurrentFight>>,
    mut picture: ResMut<Picture>,
) {
    let seconds = time.elapsed_secs_wrapped();
    let Some(fight) = fight else {
        Backdrop::Skyline.draw(&mut picture, &layout, seconds);
        return floor::draw(&mut picture, &layout, layout.arena_to_screen(), seconds);
    };
    let calm = settings.reduces_flashes();
    let camera = layout.arena_to_screen()
        * if calm { Affine2::IDENTITY } else { stage.finisher.camera() * stage.effects.camera() };

    Backdrop::from_seed(fight.seed()).draw(&mut picture, &layout, seconds);
    floor::draw(&mut picture, &layout, camera, seconds);
    stage.finisher.dim(&mut picture);
    picture.within(camera, |picture| {
        for body in fight.bodies() {
            floor::draw_shadow(picture, arena_point(body.position));
        }
        stage.effects.draw_behind(picture);
        draw_bodies(picture, &fight, &stage, seconds, calm);
        stage.effects.draw_in_front(picture, layout.scale);
    });
    if !calm {
        stage.effects.draw_flash(&mut picture);
    }
}

/// Whoever attacked last is in front, so that a blow is never hidden by its victim.
fn draw_bodies(picture: &mut Picture, fight: &Fight, stage: &Stage, seconds: f32, calm: bool) {
    let mut order: Vec<(usize, &Body)> = fight.bodies().iter().enumerate().collect();
    order.sort_by_key(|&(place, body)| (!body.is_stunned(), body.swing.began_tick, place == 0));
    for &(place, body) in &order {
        let trembling = fight.hit_stop_ticks() > 0 && body.is_stunned() && !calm;
        let tremble = if trembling { (seconds * 170.0).sin() * 2.5 } else { 0.0 };
        let whiteness = stage.effects.whiteness(place) * if calm { 0.35 } else { 1.0 };
        picture.within(
            Affine2::from_translation(arena_point(body.position) + Vec2::X * tremble),
            |picture| {
                auras::draw_behind(
                    picture,
                    body,
                    &stage.figures[place],
                    costume(fight, place),
                    seconds,
                );
                strikes::draw_smear(picture, body, costume(fight, place));
                stage.figures[place].draw(picture, costume(fight, place), whiteness);
                strikes::draw_arcs(picture, body, costume(fight, place));
                auras::draw_in_front(
                    picture,
                    body,
                    &stage.figures[place],
                    costume(fight, place),
                    seconds,
                );
            },
        );
    }
    for (place, body) in order {
        finishers::draw_spell(picture, body, &stage.figures[place], costume(fight, place), seconds);
        strikes::draw_projectile(picture, body, costume(fight, place), seconds);
    }
}
