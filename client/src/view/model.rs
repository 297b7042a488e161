//! A fighter held still for the workshop, and the places on it that can be dragged.

use clash_shared::ruleset::{
    Fighter,
    look::{self, NamedPose, Part},
};
use serde::{Deserialize, Serialize};

use super::{
    Figure, animate,
    cloth::Cloth,
    figure::Action,
    outfit::{Mount, Outfit},
    prelude::*,
};

/// What to show. `web/workshop/workshop-stage.js` sends it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Model {
    /// A move's place in the fighter's list.
    slot: Option<usize>,
    tick: f32,
    /// It is shown in place of the pose at `tick`.
    pose: Option<look::Pose>,
    /// Poses that are drawn faintly behind it: the one before, and the one after.
    onion_skins: [Option<look::Pose>; 2],
    /// The move's projectile is shown alone.
    is_projectile: bool,
    /// Where that is otherwise shown, if it is made of parts.
    projectile_at: [f32; 2],
}

/// Points are in the figure's own pixels.
#[derive(Serialize)]
pub struct Handles {
    /// How many of the arena's pixels one of those is.
    scale: f32,
    joints: [[f32; 2]; 11],
    weapon_tip: [f32; 2],
    pose: serde_json::Value,
    keys: Vec<(&'static str, Option<usize>, f32)>,
    /// For each point of each part: where it is, and its bone's forward and up.
    parts: Vec<Vec<[[f32; 2]; 3]>>,
}

impl Model {
    /// Draws it with its feet at the origin and y up.
    pub fn draw(&self, picture: &mut Picture, fighter: &Fighter) -> Handles {
        let costume = Costume::of(fighter, false);
        let attack = self.slot.and_then(|slot| fighter.moves.get(slot));
        let animated = attack.map(|attack| (fighter.appearance.animation(attack.index), attack));
        let rest = Pose::of(
            fighter,
            match attack {
                Some(attack) if attack.is_aerial() => NamedPose::Falling,
                Some(attack) if attack.crouches => NamedPose::Crouch,
                _ => NamedPose::Stance,
            },
        );
        let at_tick = animated
            .map(|(animation, attack)| animate::strike_pose(animation, attack, rest, self.tick));
        let pose = self.pose.as_ref().map(Pose::from).or(at_tick).unwrap_or(rest);
        let (skeleton, mut cloth) = (pose.skeleton(fighter, 1.0), Cloth::default());
        cloth.hang(skeleton.neck(), 1.0);
        let cloth = cloth.points_from(Vec2::ZERO);

        let (scale, parts) = match animated.filter(|_| self.is_projectile) {
            Some((animation, _)) => {
                let outfit = draw_projectile(picture, costume, animation, Vec2::ZERO);
                (1.0, points_of(&outfit, &animation.projectile_parts))
            }
            None => {
                if let Some((animation, _)) = animated {
                    draw_projectile(picture, costume, animation, self.projectile_at.into());
                }
                let (outfit, size) = (
                    costume.dress(&skeleton, &cloth, picture.look),
                    fighter.size_percent as f32 / 100.0,
                );
                picture.within(Affine2::from_scale(Vec2::splat(size)), |picture| {
                    self.draw_figures(picture, costume, pose)
                });
                (size * outfit.scale(), points_of(&outfit, &fighter.appearance.parts))
            }
        };
        Handles {
            scale,
            joints: skeleton.points.map(Into::into),
            weapon_tip: skeleton.weapon_tip(fighter).into(),
            pose: as_in_a_file(pose),
            keys: animated
                .map(|(animation, attack)| animate::key_ticks(animation, attack))
                .unwrap_or_default(),
            parts,
        }
    }

    fn draw_figures(&self, picture: &mut Picture, costume: Costume, pose: Pose) {
        let posed = |pose: Pose| {
            let mut figure = Figure::default();
            figure.advance(Action::Stand, pose.skeleton(costume.fighter, 1.0), Vec2::ZERO, 0.0);
            figure
        };
        for (skin, color) in self.onion_skins.iter().zip([theme::BLUE, theme::GREEN]) {
            let faint = theme::RAISED.mix(color, 0.25).printed_as(Rgba::tone(0.2));
            skin.iter().for_each(|skin| posed(skin.into()).draw_ghost(picture, costume, faint));
        }
        posed(pose).draw(picture, costume, 0.0);
    }
}

fn draw_projectile<'a>(
    picture: &mut Picture,
    costume: Costume<'a>,
    animation: &look::Animation,
    origin: Vec2,
) -> Outfit<'a> {
    let middle = Mount { origin, ahead: Vec2::X, up: Vec2::Y };
    let outfit = Outfit::of_projectile(costume, &animation.projectile_parts, middle, picture.look);
    outfit.draw(picture, |color| color);
    outfit
}

fn points_of(outfit: &Outfit, parts: &[Part]) -> Vec<Vec<[[f32; 2]; 3]>> {
    let of_part = |part: &Part| {
        let place = |anchor: look::Anchor| {
            let mount = outfit.mount(anchor.on.unwrap_or(part.on));
            [outfit.point(anchor, part.on), mount.ahead, mount.up].map(Into::into)
        };
        part.shape.anchors().into_iter().map(place).collect()
    };
    parts.iter().map(of_part).collect()
}

fn as_in_a_file(pose: Pose) -> serde_json::Value {
    let (whole, point) =
        (|number: f32| number.round() as i32, |point: Vec2| point.round().as_ivec2().to_array());
    serde_json::json!({
        "hip": point(pose.hip),
        "lean": whole(pose.lean),
        "near_hand": point(pose.hands[0]),
        "far_hand": point(pose.hands[1]),
        "aim": whole(pose.aim),
        "near_foot": point(pose.feet[0]),
        "far_foot": point(pose.feet[1]),
        "slide": whole(pose.slide),
        "spin": whole(pose.spin),
    })
}
