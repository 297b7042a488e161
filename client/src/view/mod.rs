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
mod flourishes;
mod follow;
mod gaits;
mod lettering;
mod marks;
mod model;
mod outfit;
mod parts;
mod prelude;
mod projectiles;
mod roofscape;
mod signs;
mod sparks;
mod spells;
mod strikes;
mod throws;
mod whips;

use bevy::{math::Affine2, prelude::*};
use clash_shared::{
    fight::{ARENA_WIDTH_PX, MAX_BODIES, Phase, State},
    units::{PIXEL, Point},
};

pub use costume::Costume;
pub use figure::Figure;
pub use model::Model;

use crate::{
    Frame,
    director::{Cutting, Director, OnScreen, Scene, ShownBody, StagedEvent, has_results},
    ease,
    layout::{Covered, Form, Layout},
    paint::{Picture, Rgba},
    play::Bout,
    settings::{CameraChoice, Dials, Settings},
};
use animate::Occasion;
use backdrop::Backdrop;
use camera::{Camera, Direction};

/// The winner waits for the loser to fall before celebrating.
const CELEBRATION_AFTER_TICKS: i32 = 70;

pub fn plugin(app: &mut App) {
    app.init_resource::<Stage>()
        .add_systems(Update, advance_stage.in_set(Frame::Observe))
        .add_systems(Update, choose_look.in_set(Frame::Observe))
        .add_systems(Update, draw_stage.in_set(Frame::DrawStage))
        .add_systems(Update, draw_tells.in_set(Frame::DrawShade));
}

/// What the picture remembers between frames. None of it is part of the fight.
#[derive(Resource, Default)]
pub struct Stage {
    figures: [Figure; MAX_BODIES],
    finisher: finishers::Spotlight,
    camera: Camera,
    /// The winner, while they stand alone beside the result card.
    alone: Option<usize>,
    /// From the arena to the screen, as last drawn.
    pub to_screen: Affine2,
}

impl Stage {
    /// The bodies to draw, each with its place.
    fn shown<'a>(&self, scene: &'a Scene) -> impl Iterator<Item = (usize, ShownBody<'a>)> {
        let is_shown = move |place| self.alone.is_none_or(|winner| winner == place);
        scene
            .bodies()
            .enumerate()
            .filter(move |(place, body)| body.is_present() && is_shown(*place))
    }

    /// How tall this body stands on screen, in points, leaving aside the jolt of a hit.
    #[cfg(any(target_arch = "wasm32", test))]
    pub fn standing_height(
        &self,
        rules: &clash_shared::ruleset::Ruleset,
        body: &clash_shared::fight::Body,
    ) -> f32 {
        let height_px =
            rules.tuning.body.standing_height_px * body.fighter(rules).size_percent / 100;
        height_px as f32 * self.camera.framing.x_axis.x
    }
}

/// A simulation position in arena pixels.
pub fn arena_point(point: Point) -> Vec2 {
    vec2(point.x as f32, point.y as f32) / PIXEL as f32
}

fn choose_look(shown: OnScreen, settings: Res<Settings>, mut picture: ResMut<Picture>) {
    let is_roof = shown.get().is_some_and(|(_, scene)| scene.fight.roof().is_some());
    picture.look = if is_roof { settings.rooftop_look } else { settings.look };
}

fn advance_stage(
    picture: Res<Picture>,
    shown: OnScreen,
    cutting: Res<Cutting>,
    settings: Res<Settings>,
    layout: Res<Layout>,
    covered: Res<Covered>,
    mut stage: ResMut<Stage>,
) {
    let Some((bout, scene)) = shown.get() else { return };
    stage.finisher.follow(scene);
    let has_card = cutting.finish.is_none() && has_results(bout) && scene.fight.roof().is_none();
    let result = scene.fight.result().filter(|_| has_card);
    let direction = Direction {
        ceiling: if covered.heads_stay_below { covered.down_to } else { 0.0 },
        follows: match settings.camera {
            CameraChoice::Automatic => layout.form == Form::Upright,
            choice => choice == CameraChoice::Follow,
        },
        reduces_flashes: settings.reduces_flashes(),
        is_ink: picture.is_ink(),
        close_up: cutting
            .finish
            .as_ref()
            .filter(|_| scene.is_replayed && settings.dials_in_force().zoom > 0),
        victory: result.map(|outcome| (outcome.winner(), layout.result_areas()[0])),
    };
    stage.alone = result.and_then(|outcome| outcome.winner());
    stage.camera.aim(scene, &layout, &direction);
    let round = scene.fight.round();
    let is_settled = round.phase_began_tick < scene.confirmed_ticks
        && round.phase_ticks > CELEBRATION_AFTER_TICKS;
    let winner = round.outcome().filter(|_| is_settled).and_then(|outcome| outcome.winner());
    for (place, (body, figure)) in scene.bodies().zip(&mut stage.figures).enumerate() {
        figure.set_clock(scene.seconds + place as f32, scene.cut_to.is_some());
        let occasion = match round.phase() {
            Phase::Intro => Occasion::Entrance(ease::progress(
                round.phase_ticks as f32,
                0.0,
                scene.rules.tuning.rounds.intro_ticks as f32,
            )),
            _ if winner != Some(body.team.into()) => Occasion::Fight,
            _ if has_card => Occasion::Result,
            _ => Occasion::Victory,
        };
        animate::follow(figure, &body, occasion, scene.elapsed);
    }
}

fn draw_stage(
    time: Res<Time>,
    layout: Res<Layout>,
    settings: Res<Settings>,
    director: Res<Director>,
    shown: OnScreen,
    mut stage: ResMut<Stage>,
    mut picture: ResMut<Picture>,
) {
    let Some((bout, scene)) = shown.get() else {
        let (seconds, camera) = (time.elapsed_secs_wrapped(), layout.arena_to_screen());
        Backdrop::Skyline.draw(&mut picture, &layout, camera, seconds);
        return floor::draw(&mut picture, camera, ARENA_WIDTH_PX as f32 / 2.0, seconds);
    };
    let dials = settings.dials_in_force();
    // A clip of the FINISH would be corrupted by a change of size.
    picture.may_blur = settings.adaptive_resolution
        && scene.speed > 0.0
        && !bout.is_behind_menu
        && !scene.is_replayed
        && scene.fight.result().is_none();
    let is_roof = scene.fight.roof().is_some();
    let finisher = stage.finisher.camera(stage.camera.middle(&layout), &dials);
    stage.to_screen = stage.camera.transform(&layout, &director, finisher);
    let camera = stage.to_screen;
    let contact = |hit: &StagedEvent| camera.transform_point2(arena_point(hit.event.point));
    let color =
        |staged: &StagedEvent| Costume::of(&scene.rules[staged.event.fighter()], false).glow;

    let share = stage.camera.effects_share(&layout);
    let shrunk = |staged: &StagedEvent| {
        let point = arena_point(staged.event.point);
        Affine2::from_scale_angle_translation(Vec2::splat(share), 0.0, point * (1.0 - share))
    };

    let wall_x = (scene.fight.settings().wall_x / PIXEL) as f32;
    let backdrop =
        if is_roof { Backdrop::Skyline } else { Backdrop::from_seed(scene.fight.seed()) };
    backdrop.draw(&mut picture, &layout, camera, scene.seconds);
    if is_roof {
        picture.within(camera, |picture| roofscape::draw(picture, wall_x, scene.seconds));
    }
    floor::draw(&mut picture, camera, wall_x, scene.seconds);
    stage.finisher.dim(&mut picture, &dials);
    if let Some((hit, _)) = director.strongest(|staging| staging.focus_lines) {
        marks::draw_focus_lines(&mut picture, hit, contact(hit));
    }
    picture.within(camera, |picture| {
        for (place, body) in stage.shown(scene) {
            let light = (!body.fighter.is_enemy() && stage.alone.is_none())
                .then(|| costume_of(scene, bout, place).main);
            picture.faded(presence(&body), |picture| {
                floor::draw_shadow(picture, arena_point(body.position), light)
            });
            signs::draw_quake(picture, &body);
        }
        for hit in director.hits() {
            picture.within(shrunk(hit), |picture| marks::draw_behind(picture, hit, color(hit)));
        }
        for staged in &director.staged_events {
            picture.within(shrunk(staged), |picture| sparks::draw(picture, staged, color(staged)));
        }
        for staged in director.staged_events.iter().rev() {
            marks::draw_mark(picture, staged, color(staged), share);
        }
    });
    // A hit's word and its whole mark go behind the bodies, and only the mark's core in front.
    let word = director.hits().next().and_then(|hit| {
        let room = Rect::new(0.0, layout.hud_bottom, layout.size.x, layout.size.y);
        // A word holds still while the arena jolts behind it: one this large would flicker.
        lettering::draw(&mut picture, hit, stage.camera.framing, share, room)
    });
    picture.within(camera, |picture| {
        draw_bodies(picture, scene, bout, &stage, &director, &dials, share);
        director
            .staged_events
            .iter()
            .rev()
            .for_each(|staged| marks::draw_core(picture, staged, color(staged)));
    });
    signs::draw_overhead(&mut picture, scene, bout, camera, word);
    // A menu over the fight has to stay readable.
    if !bout.is_behind_menu {
        jolt_the_screen(&mut picture, &director);
    }
}

fn draw_tells(shown: OnScreen, stage: Res<Stage>, mut picture: ResMut<Picture>) {
    if let Some((_, scene)) = shown.get().filter(|(bout, _)| !bout.is_behind_menu) {
        signs::draw_tells(&mut picture, scene, stage.to_screen);
    }
}

fn jolt_the_screen(picture: &mut Picture, director: &Director) {
    if let Some((_, opacity)) = director.strongest(|staging| staging.flash) {
        picture.veil(Rgba::WHITE.alpha(opacity));
    }
    if let Some((hit, slip)) = director.strongest(|staging| staging.misalignment) {
        picture.slip = vec2(hit.event.direction() as f32, -0.45) * slip;
    }
    picture.negative = director.is_negative();
}

/// An enemy fades in as it drops onto the roof, and out once it has fallen.
fn presence(body: &ShownBody) -> f32 {
    let is_dropping = body.fighter.is_enemy() && body.state() == State::Free && body.is_airborne();
    let arriving =
        if is_dropping { ease::progress(arena_point(body.position).y, 430.0, 330.0) } else { 1.0 };
    body.ticks_until_gone(body.rules).map_or(arriving, |ticks| (ticks as f32 / 30.0).min(1.0))
}

fn costume_of<'a>(scene: &'a Scene, bout: &Bout, place: usize) -> Costume<'a> {
    Costume::in_fight(&scene.rules, &scene.fight, place)
        .wearing(bout.colours.get(place).copied().unwrap_or_default())
}

/// Whoever attacked last is in front, so that a blow is never hidden by its victim. On the roof a
/// hero is in front of every enemy.
fn draw_bodies(
    picture: &mut Picture,
    scene: &Scene,
    bout: &Bout,
    stage: &Stage,
    director: &Director,
    dials: &Dials,
    effects_share: f32,
) {
    let costume_of =
        |place| Costume { has_halo: stage.alone.is_none(), ..costume_of(scene, bout, place) };
    let mut order: Vec<_> = stage.shown(scene).collect();
    let is_hero = |body: &ShownBody| scene.fight.roof().is_some() && !body.fighter.is_enemy();
    order.sort_by_key(|(place, body)| {
        (is_hero(body), !body.is_stunned(), body.active_move.began_tick, *place == 0)
    });
    for (place, body) in &order {
        let (figure, costume) = (&stage.figures[*place], costume_of(*place));
        let hit = director.hits().find(|hit| hit.event.target() == *place);
        let whiteness = hit.map_or(0.0, |hit| hit.staging.blanch.at(hit.age_ticks) * effects_share);
        let held = hit.filter(|_| scene.fight.hit_stop_ticks() > 0 && body.is_stunned());
        let tremble = held.map_or(0.0, |hit| {
            (hit.age_ticks * 1.4).sin() * 2.5 * effects_share.powi(2) * Dials::share(dials.shake)
        });
        let size = Vec2::splat(body.fighter.size_percent as f32 / 100.0);
        let feet = arena_point(body.position) + Vec2::X * tremble;
        picture.faded(presence(body), |picture| {
            picture.scaled(feet, size, |picture| {
                flourishes::draw(picture, body, costume, scene.seconds);
                auras::draw_behind(picture, body, figure, costume, scene.seconds);
                strikes::draw_smear(picture, body, costume);
                picture.faded(flourishes::opacity(body), |picture| {
                    figure.draw(picture, costume, whiteness)
                });
                strikes::draw_arcs(picture, body, costume);
                auras::draw_in_front(picture, body, figure, costume, scene.seconds);
            })
        });
    }
    for (place, body) in &order {
        let (figure, costume) = (&stage.figures[*place], costume_of(*place));
        finishers::draw_spell(picture, body, figure, costume, scene.seconds, dials);
        whips::draw(picture, body, figure, costume);
        projectiles::draw(picture, body, costume, scene.seconds);
    }
}
