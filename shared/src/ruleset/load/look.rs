//! Reads `look.toml`, and the `poses.toml` that fills in the poses that it leaves out.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use schemars::JsonSchema;
use serde::Deserialize;

use super::{BadRules, Names, Source, Spanned, pack_limits};
use crate::ruleset::{
    Id, MAX_COUNTERS, Move,
    look::{
        Animation, Appearance, Motion, NamedPose, Palette, Part, Pose, Proportions, WeaponLight,
    },
    within::{self, List},
};

const MAX_PARTS: usize = 64;

/// Looks are half of a ruleset's text, and a program that draws nothing needs none of them.
pub type LazyAppearance = LazyLock<Appearance, Box<dyn FnOnce() -> Appearance + Send>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Looks {
    ReadNow,
    /// For built-in rules, whose looks a test has checked.
    ReadWhenDrawn,
}

/// What a look refers to in its fighter.
pub struct Wearer {
    pub moves: Vec<Move>,
    pub move_ids: Names,
    pub counter_ids: Names,
    pub is_pack: bool,
}

/// It holds every named pose.
pub struct CommonPoses(BTreeMap<NamedPose, Pose>);

impl CommonPoses {
    pub fn load(source: Source) -> Result<Self, BadRules> {
        let poses: BTreeMap<NamedPose, Pose> = source.parse()?;
        if let Some(name) = NamedPose::all().find(|name| !poses.contains_key(name)) {
            return Err(BadRules::of_file(source.path, format!("the {name:?} pose is missing")));
        }
        Ok(Self(poses))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LookFile {
    #[serde(default)]
    ending: List<within::Sentence, 0, 3>,
    colors: Palette,
    mirror_colors: Option<Palette>,
    proportions: Spanned<Proportions>,
    weapon_light: Option<WeaponLight>,
    parts: List<Spanned<Part>, 1, MAX_PARTS>,
    #[serde(default)]
    poses: BTreeMap<NamedPose, Spanned<Pose>>,
    motion: Option<Spanned<Motion>>,
    #[serde(default)]
    counter_poses: BTreeMap<Spanned<Id>, Pose>,
    moves: BTreeMap<Spanned<Id>, Animation>,
}

impl LookFile {
    fn check_pack_limits(&self, source: Source) -> Result<(), BadRules> {
        let at = |span| move |cause| source.error(span, cause);
        pack_limits::check_proportions(self.proportions.get_ref())
            .map_err(at(self.proportions.span()))?;
        let mut area = 0;
        for part in self.parts.iter() {
            pack_limits::check_part(part.get_ref(), &mut area).map_err(at(part.span()))?;
        }
        let named = self.poses.values().map(|pose| (pose.span(), pose.get_ref()));
        let by_counter = self.counter_poses.iter().map(|(id, pose)| (id.span(), pose));
        let in_motion = self.motion.iter().flat_map(|motion| {
            let Motion { idle, entrance, walk } = motion.get_ref();
            let walk = walk.iter().flat_map(|walk| walk.poses.iter());
            idle.iter().chain(entrance.iter()).chain(walk).map(|pose| (motion.span(), pose))
        });
        named
            .chain(by_counter)
            .chain(in_motion)
            .try_for_each(|(span, pose)| pack_limits::check_pose(pose).map_err(at(span)))
    }
}

pub fn load(
    source: Source,
    wearer: Wearer,
    common: &Arc<CommonPoses>,
    looks: Looks,
) -> Result<Arc<LazyAppearance>, BadRules> {
    if looks == Looks::ReadNow {
        let appearance = read(source, &wearer, common)?;
        return Ok(Arc::new(LazyLock::new(Box::new(|| appearance))));
    }
    let (path, text, common) = (source.path.to_owned(), source.text.to_owned(), common.clone());
    Ok(Arc::new(LazyLock::new(Box::new(move || {
        let appearance = read(Source { path: &path, text: &text }, &wearer, &common);
        appearance.unwrap_or_else(|error| panic!("{error}"))
    }))))
}

fn read(source: Source, wearer: &Wearer, common: &CommonPoses) -> Result<Appearance, BadRules> {
    let Wearer { moves, move_ids, counter_ids, is_pack } = wearer;
    let file: LookFile = source.parse()?;
    if *is_pack {
        file.check_pack_limits(source)?;
    }
    let mut counter_poses = [None; MAX_COUNTERS];
    for (id, pose) in file.counter_poses {
        counter_poses[usize::from(counter_ids.position(source, &id)?)] = Some(pose);
    }
    let mut animations = BTreeMap::new();
    for (id, animation) in file.moves {
        let slot = move_ids.position(source, &id)?;
        let attack = &moves[usize::from(slot)];
        let ensure = |holds, cause| source.ensure(holds, id.span(), cause);
        let cause = "a move has a `projectile` if it is a shot, and not otherwise";
        ensure(animation.projectile.is_some() == attack.shot().is_some(), cause)?;
        let cause = "only a shot has `projectile_parts`";
        ensure(animation.projectile_parts.is_empty() || attack.shot().is_some(), cause)?;
        let cause = "a projectile's part is a plain shape, and not a limb or a garment";
        ensure(
            animation.projectile_parts.iter().all(|part| !part.shape.anchors().is_empty()),
            cause,
        )?;
        let cause = "an `effect` fills a hitbox, and this move has none";
        ensure(animation.effect.is_none() || !attack.hitboxes.is_empty(), cause)?;
        if *is_pack {
            pack_limits::check_animation(attack, &animation)
                .map_err(|cause| source.error(id.span(), cause))?;
        }
        animations.insert(slot, animation);
    }
    if let Some(attack) = moves.iter().find(|attack| !animations.contains_key(&attack.index.slot)) {
        let cause = format!("[moves.{}] is missing; every move needs its poses here", attack.id);
        return Err(BadRules::of_file(source.path, cause));
    }
    let poses =
        common.0.iter().map(|(name, pose)| *file.poses.get(name).map_or(pose, Spanned::get_ref));
    Ok(Appearance {
        ending: file.ending.0.into_iter().map(|line| line.0).collect(),
        colors: file.colors,
        mirror_colors: file.mirror_colors.unwrap_or(file.colors),
        proportions: file.proportions.into_inner(),
        weapon_light: file.weapon_light,
        parts: file.parts.0.into_iter().map(Spanned::into_inner).collect(),
        motion: file.motion.map(Spanned::into_inner).unwrap_or_default(),
        counter_poses,
        poses: poses.collect(),
        animations: animations.into_values().collect(),
    })
}
