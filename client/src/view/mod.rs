//! The arena and everything in it. It draws the director's scene, and changes nothing.

mod animate;
mod auras;
mod backdrop;
mod camera;
mod cloth;
mod costume;
mod figure;
mod finishers;
mod floor;
mod lettering;
mod marks;
mod outfit;
mod poses;
mod skeleton;
mod sparks;
mod strikes;

use bevy::{math::Affine2, prelude::*};
use clash_shared::{
    fight::MAX_BODIES,
    units::{PIXEL, Point},
};

pub use costume::Costume;
pub use figure::Figure;

use crate::{
    Frame,
    director::{Beat, Director, Finish, Scene},
    hud::Covered,
    layout::Layout,
    paint::{Picture, Rgba, Shape},
    settings::{Dials, Settings},
};
use backdrop::Backdrop;
use camera::Camera;

/// The winner waits for the loser to fall before celebrating.
const CELEBRATION_AFTER_TICKS: i32 = 70;

pub fn plugin(app: &mut App) {
    app.init_resource::<Stage>()
        .add_systems(Update, advance_stage.run_if(resource_exists::<Scene>).in_set(Frame::Observe))
        .add_systems(Update, draw_stage.in_set(Frame::DrawStage));
}

/// What the picture remembers between frames. None of it is part of the fight.
#[derive(Resource, Default)]
pub struct Stage {
    figures: [Figure; MAX_BODIES],
    finisher: finishers::Spotlight,
    camera: Camera,
    /// From the arena to the screen, as last drawn.
    pub to_screen: Affine2,
}

/// A simulation position in arena pixels.
pub fn arena_point(point: Point) -> Vec2 {
    vec2(point.x as f32, point.y as f32) / PIXEL as f32
}

fn advance_stage(
    (scene, finish): (Res<Scene>, Option<Res<Finish>>),
    settings: Res<Settings>,
    mut stage: ResMut<Stage>,
) {
    stage.finisher.follow(&scene);
    stage.camera.follow(&scene, finish.as_deref().filter(|_| settings.dials_in_force().zoom > 0));
    let round = scene.fight.round();
    let is_settled = round.phase_began_tick < scene.confirmed_ticks
        && round.phase_ticks > CELEBRATION_AFTER_TICKS;
    let winner = round.outcome().filter(|_| is_settled).and_then(|outcome| outcome.winner());
    for (place, (body, figure)) in scene.bodies().zip(&mut stage.figures).enumerate() {
        figure.set_clock(scene.seconds + place as f32, scene.cut_to.is_some());
        animate::follow(figure, &body, winner == Some(place), scene.elapsed);
    }
}

fn draw_stage(
    (time, layout, settings): (Res<Time>, Res<Layout>, Res<Settings>),
    (scene, director, covered): (Option<Res<Scene>>, Res<Director>, Option<Res<Covered>>),
    mut stage: ResMut<Stage>,
    mut picture: ResMut<Picture>,
) {
    picture.look = settings.look;
    let Some(scene) = scene else {
        let (seconds, camera) = (time.elapsed_secs_wrapped(), layout.arena_to_screen());
        Backdrop::Skyline.draw(&mut picture, &layout, camera, seconds);
        return floor::draw(&mut picture, camera, seconds);
    };
    let dials = settings.dials_in_force();
    stage.to_screen = stage.camera.transform(&layout, &director) * stage.finisher.camera(&dials);
    let camera = stage.to_screen;
    let contact = |hit: &Beat| camera.transform_point2(arena_point(hit.event.point));
    let color = |beat: &Beat| Costume::of(beat.event.fighter(), false).glow;

    Backdrop::from_seed(scene.fight.seed()).draw(&mut picture, &layout, camera, scene.seconds);
    floor::draw(&mut picture, camera, scene.seconds);
    stage.finisher.dim(&mut picture, &dials);
    if let Some((hit, _)) = director.strongest(|staging| staging.focus_lines) {
        marks::draw_focus_lines(&mut picture, hit, contact(hit));
    }
    picture.within(camera, |picture| {
        scene.bodies().for_each(|body| floor::draw_shadow(picture, arena_point(body.position)));
        director.hits().for_each(|hit| marks::draw_behind(picture, hit, color(hit)));
        director.beats.iter().for_each(|beat| sparks::draw(picture, beat, color(beat)));
        draw_bodies(picture, &scene, &stage, &director, &dials);
        director.beats.iter().rev().for_each(|beat| marks::draw_mark(picture, beat, color(beat)));
    });
    if let Some(hit) = director.hits().next() {
        let room = Rect::new(0.0, layout.hud_bottom, layout.size.x, layout.size.y);
        lettering::draw(&mut picture, hit, contact(hit), camera.x_axis.length(), room);
    }
    // A menu over the fight has to stay readable.
    if covered.is_none() {
        jolt_the_screen(&mut picture, &director);
    }
}

fn jolt_the_screen(picture: &mut Picture, director: &Director) {
    if let Some((_, opacity)) = director.strongest(|staging| staging.flash) {
        picture.draw(Shape::rect(picture.bounds()).fill(Rgba::WHITE.alpha(opacity)));
    }
    if let Some((hit, slip)) = director.strongest(|staging| staging.misalignment) {
        picture.slip = vec2(hit.event.direction() as f32, -0.45) * slip;
    }
    picture.negative = director.is_negative();
}

/// Whoever attacked last is in front, so that a blow is never hidden by its victim.
fn draw_bodies(
    picture: &mut Picture,
    scene: &Scene,
    stage: &Stage,
    director: &Director,
    dials: &Dials,
) {
    let mut order: Vec<_> = scene.bodies().enumerate().collect();
    order.sort_by_key(|(place, body)| (!body.is_stunned(), body.swing.began_tick, *place == 0));
    for (place, body) in &order {
        let (figure, costume) = (&stage.figures[*place], Costume::in_fight(&scene.fight, *place));
        let hit = director.hits().find(|hit| hit.event.target() == *place);
        let whiteness = hit.map_or(0.0, |hit| hit.staging.blanch.at(hit.age_ticks));
        let held = hit.filter(|_| scene.fight.hit_stop_ticks() > 0 && body.is_stunned());
        let tremble =
            held.map_or(0.0, |hit| (hit.age_ticks * 1.4).sin() * 2.5 * Dials::share(dials.shake));
        let feet = Affine2::from_translation(arena_point(body.position) + Vec2::X * tremble);
        picture.within(feet, |picture| {
            auras::draw_behind(picture, body, figure, costume, scene.seconds);
            strikes::draw_smear(picture, body, costume);
            figure.draw(picture, costume, whiteness);
            strikes::draw_arcs(picture, body, costume);
            auras::draw_in_front(picture, body, figure, costume, scene.seconds);
        });
    }
    for (place, body) in &order {
        let (figure, costume) = (&stage.figures[*place], Costume::in_fight(&scene.fight, *place));
        finishers::draw_spell(picture, body, figure, costume, scene.seconds, dials);
        strikes::draw_projectile(picture, body, costume, scene.seconds);
    }
}
