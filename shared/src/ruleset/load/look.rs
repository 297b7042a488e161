//! Reads `look.toml`, and the `poses.toml` that fills in the poses that it leaves out.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::{BadRules, Names, Source};
use crate::ruleset::{
    Id, Move,
    look::{Animation, Appearance, NamedPose, Palette, Part, Pose, Proportions, WeaponLight},
    within::List,
};

const MAX_PARTS: usize = 64;

/// It holds every named pose.
pub struct CommonPoses(BTreeMap<NamedPose, Pose>);

impl CommonPoses {
    pub fn load(source: Source) -> Result<Self, BadRules> {
        let poses: BTreeMap<NamedPose, Pose> = source.parse()?;
        let missing = NamedPose::all().find(|name| !poses.contains_key(name));
        match missing {
            Some(name) => {
                Err(BadRules::of_file(source.path, format!("the {name:?} pose is missing")))
            }
            None => Ok(Self(poses)),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LookFile {
    colors: Palette,
    mirror_colors: Option<Palette>,
    proportions: Proportions,
    weapon_light: Option<WeaponLight>,
    parts: List<Part, 1, MAX_PARTS>,
    #[serde(default)]
    poses: BTreeMap<NamedPose, Pose>,
    moves: BTreeMap<Spanned<Id>, Animation>,
}

pub fn load(
    source: Source,
    moves: &[Move],
    move_names: &Names,
    common: &CommonPoses,
) -> Result<Appearance, BadRules> {
    let file: LookFile = source.parse()?;
    let mut animations = BTreeMap::new();
    for (id, animation) in file.moves {
        let slot = move_names.position(source, &id)?;
        let attack = &moves[usize::from(slot)];
        let cause = "a move has a `projectile` if it is a shot, and not otherwise";
        source.ensure(
            animation.projectile.is_some() == attack.shot().is_some(),
            id.span(),
            cause,
        )?;
        let cause = "an `effect` fills a hitbox, and this move has none";
        source.ensure(
            animation.effect.is_none() || !attack.hitboxes.is_empty(),
            id.span(),
            cause,
        )?;
        animations.insert(slot, animation);
    }
    if let Some(attack) = moves.iter().find(|attack| !animations.contains_key(&attack.index.slot)) {
        return Err(BadRules::of_file(source.path, format!("[moves.{}] is missing", attack.id)));
    }
    let poses = common.0.iter().map(|(name, pose)| *file.poses.get(name).unwrap_or(pose));
    Ok(Appearance {
        colors: file.colors,
        mirror_colors: file.mirror_colors.unwrap_or(file.colors),
        proportions: file.proportions,
        weapon_light: file.weapon_light,
        parts: file.parts.0,
        poses: poses.collect(),
        animations: animations.into_values().collect(),
    })
}
