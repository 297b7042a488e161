//! What a player-made fighter is held to, beyond the ranges that hold for every fighter.
//!
//! Those ranges already keep a tick safe. These keep a stranger's fighter from covering the screen, or from
//! making it flash. Each check gives the cause of its refusal. `docs/making-a-fighter.md` lists them all.

use std::ops::RangeInclusive;

use crate::{
    fight::MANA_BAR,
    ruleset::{
        Command, Move,
        look::{Anchor, Animation, Decimal, Effect, Flourish, Form, Part, Pose, Proportions},
    },
    units::px,
};

type Checked = Result<(), String>;

const SIZE_PERCENT: RangeInclusive<i32> = 70..=125;
const LEAST_MOVE_TICKS: i32 = 18;
/// How far from the middle of its fighter's feet any edge of a box may be.
const BOX_PX: i32 = 300;
const SHOT_RADIUS_PX: i32 = 24;
/// With this long from its first hit to its end, a bright move cannot come three times in a second.
const BRIGHT_MOVE_TICKS: i32 = 45;
const TICKS_PER_KEYFRAME: i32 = 2;
const BONE_PX: i32 = 48;
const WEAPON_PX: i32 = 90;
/// How far a point of a part may be from its bone.
const PART_PX: i32 = 110;
const RADIUS_PX: i32 = 24;
const ALL_PARTS_SQUARE_PX: i32 = 20_000;
/// A projectile that is made of parts is no larger than the glow round a built-in one.
const PROJECTILE_PART_PX: i32 = 36;
const PROJECTILE_SQUARE_PX: i32 = 4000;
const HIP_PX: i32 = 80;
const LIMB_PX: i32 = 150;

fn ensure(holds: bool, cause: impl ToString) -> Checked {
    if holds { Ok(()) } else { Err(cause.to_string()) }
}

/// Its size in whole pixels, whichever its sign.
fn magnitude(number: Decimal) -> i32 {
    (number.hundredths().abs() + 99) / 100
}

pub fn check_size(size_percent: i32) -> Checked {
    let (least, most) = SIZE_PERCENT.into_inner();
    let cause = format_args!("a pack's `size_percent` is from {least} to {most}");
    ensure(SIZE_PERCENT.contains(&size_percent), cause)
}

/// The lesson, the CPU's lowest levels and Training's dummy all count on these three.
pub fn check_basics(moves: &[Move]) -> Checked {
    [Command::PUNCH, Command::KICK, Command::SPECIAL].into_iter().try_for_each(|command| {
        let has_it = |attack: &Move| attack.commands.contains(&command) && !attack.is_follow_up;
        ensure(
            moves.iter().any(has_it),
            format_args!("a pack needs a move with the command `{command}`"),
        )
    })
}

/// Of two moves with one command the later is tried first, so a move that is pasted in can hide another.
pub fn check_reachable(attack: &Move, moves: &[Move]) -> Checked {
    let hides = |later: &&Move| {
        attack.commands.iter().all(|command| later.commands.contains(command))
            && later.needs.iter().zip(attack.needs).all(|(&later, own)| later <= own)
            && later.mana_cost <= attack.mana_cost
            && later.finisher.is_none()
            && !later.is_follow_up
    };
    let mut later = moves.iter().skip(usize::from(attack.index.slot) + 1);
    match later.find(hides).filter(|_| !attack.commands.is_empty() && !attack.is_follow_up) {
        Some(Move { id, .. }) => Err(format!(
            "`{id}` has the same command and is tried first; change the `commands` of one, or delete it"
        )),
        None => Ok(()),
    }
}

pub fn check_move(attack: &Move) -> Checked {
    let cause = format_args!("a pack's move lasts at least {LEAST_MOVE_TICKS} ticks");
    ensure(attack.length_ticks >= LEAST_MOVE_TICKS, cause)?;
    let boxes = attack.hitboxes.0.iter().chain(&attack.hurtboxes.0);
    let mut edges = boxes.flat_map(|(_, rect)| [rect.left, rect.right, rect.bottom, rect.top]);
    let cause = format_args!("a pack's boxes stay within {BOX_PX} px of its feet");
    ensure(edges.all(|edge| edge.abs() <= px(BOX_PX)), cause)?;
    let cause = format_args!("a pack's shot has a `radius_px` of at most {SHOT_RADIUS_PX}");
    ensure(attack.shot().is_none_or(|shot| shot.radius_px <= SHOT_RADIUS_PX), cause)?;
    attack.finisher.map_or(Ok(()), |_| check_bright(attack, "a finisher"))
}

/// A move that lights up a large area must not be repeatable at will, or it could make the screen
/// flash.
fn check_bright(attack: &Move, what: &str) -> Checked {
    let can_be_cut_short =
        !(attack.cancels.is_empty() && attack.jump_cancels.is_empty() && attack.parries.is_empty())
            || attack.ends_on_landing;
    let is_rare = attack.mana_cost >= MANA_BAR
        && !attack.commands.is_empty()
        && attack.length_ticks - attack.active_ticks.start >= BRIGHT_MOVE_TICKS
        && !can_be_cut_short;
    ensure(
        is_rare,
        format_args!(
            "so that it cannot flash, {what} needs a command, a `mana_cost` of {MANA_BAR} or more, {BRIGHT_MOVE_TICKS} ticks from its first hit to its end, and no way to be cut short"
        ),
    )
}

pub fn check_animation(attack: &Move, animation: &Animation) -> Checked {
    animation.poses().try_for_each(check_pose)?;
    check_projectile(&animation.projectile_parts)?;
    let keyframes = animation.preparation.len() + animation.swing.len() + animation.recovery.len();
    ensure(
        keyframes as i32 * TICKS_PER_KEYFRAME <= attack.length_ticks,
        format_args!("a move has at most one keyframe for every {TICKS_PER_KEYFRAME} of its ticks"),
    )?;
    let is_bright = animation.effect.is_some_and(|effect| effect != Effect::Lash)
        || matches!(animation.flourish, Some(Flourish::Surge | Flourish::Blast));
    if is_bright { check_bright(attack, "a move with this `effect` or `flourish`") } else { Ok(()) }
}

fn check_projectile(parts: &[Part]) -> Checked {
    let mut area = 0;
    parts.iter().try_for_each(|part| check_part(part, &mut area))?;
    let is_near =
        |anchor: Anchor| magnitude(anchor.x).max(magnitude(anchor.y)) <= PROJECTILE_PART_PX;
    ensure(
        area <= PROJECTILE_SQUARE_PX
            && parts.iter().flat_map(|part| part.shape.anchors()).all(is_near),
        format_args!(
            "a projectile's points are within {PROJECTILE_PART_PX} px of its middle, and the boxes round its parts add up to at most {PROJECTILE_SQUARE_PX} square pixels"
        ),
    )
}

pub fn check_pose(pose: &Pose) -> Checked {
    let cause = format_args!("a pose's `hip` is within {HIP_PX} px of the feet, each way");
    ensure(pose.hip.into_iter().all(|offset| magnitude(offset) <= HIP_PX), cause)?;
    let ends = [pose.near_hand, pose.far_hand, pose.near_foot, pose.far_foot];
    ensure(
        ends.into_iter().flatten().chain([pose.slide]).all(|offset| magnitude(offset) <= LIMB_PX),
        format_args!("a pose's hands, feet and `slide` are from -{LIMB_PX} to {LIMB_PX}"),
    )
}

pub fn check_proportions(lengths: &Proportions) -> Checked {
    let bones = [lengths.torso_px, lengths.neck_px, lengths.arm_bone_px, lengths.leg_bone_px];
    ensure(
        bones.into_iter().all(|bone| bone <= BONE_PX) && lengths.weapon_px <= WEAPON_PX,
        format_args!("a pack's bones are at most {BONE_PX} px long, and its weapon {WEAPON_PX}"),
    )
}

/// Adds the part's area to `total_area`, which is that of the parts before it.
pub fn check_part(part: &Part, total_area: &mut i32) -> Checked {
    let half = |width: Decimal| (magnitude(width) + 1) / 2;
    let radius = match part.shape {
        Form::Circle { radius, .. } | Form::Arm { radius, .. } | Form::Legs { radius } => {
            magnitude(radius)
        }
        Form::Line { width, .. } => half(width),
        Form::Taper { from_radius: one, to_radius: other, .. }
        | Form::Torso { waist_radius: one, chest_radius: other } => {
            magnitude(one).max(magnitude(other))
        }
        Form::Arc { radius, width, .. } => magnitude(radius) + half(width),
        Form::Triangle(_) | Form::Quad(_) | Form::Helmet | Form::ScarfTail | Form::ScarfCollar => 0,
    };
    let (anchors, radius) = (part.shape.anchors(), radius + magnitude(part.grown));
    ensure(
        radius <= RADIUS_PX,
        format_args!("a part's radius, with what it is `grown` by, is at most {RADIUS_PX} px"),
    )?;
    for anchor in &anchors {
        ensure(
            magnitude(anchor.x).max(magnitude(anchor.y)) <= PART_PX,
            format_args!("a part's points are within {PART_PX} px of their bones, each way"),
        )?;
        let mut shares = anchor.sway.iter().map(|sway| sway.share).chain([anchor.share]);
        ensure(shares.all(|share| magnitude(share) <= 1), "a point's `share` is from -1 to 1")?;
    }
    let extent = |axis: fn(&Anchor) -> Decimal| {
        let offsets = || anchors.iter().map(|anchor| axis(anchor).hundredths() / 100);
        offsets().max().unwrap_or(0) - offsets().min().unwrap_or(0) + 2 * radius
    };
    *total_area += extent(|anchor| anchor.x) * extent(|anchor| anchor.y);
    ensure(
        *total_area <= ALL_PARTS_SQUARE_PX,
        format_args!(
            "with this one, the boxes round the parts add up to more than {ALL_PARTS_SQUARE_PX} square pixels"
        ),
    )
}
