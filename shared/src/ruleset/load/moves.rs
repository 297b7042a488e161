//! Reads one of the `[[moves]]` in `fighter.toml`.

use std::{collections::BTreeMap, ops::Range};

use schemars::JsonSchema;
use serde::Deserialize;

use super::{BadRules, Names, Source, Spanned, tracks::*};
use crate::{
    ruleset::{
        Charge, Command, FighterIndex, Finisher, Guard, Id, MAX_COUNTERS, Move, MoveIndex,
        MoveKind, OnBlock, OnHit, Shot, Thrust, Track,
        within::{self, List, Mana, Ticks, Within},
    },
    units::{Rect, px, px_per_s},
};

/// What a move is read against.
pub struct MoveContext<'a> {
    pub source: Source<'a>,
    pub fighter: FighterIndex,
    pub moves: Names,
    pub counters: Names,
    pub half_width_px: i32,
    /// A stranger made it, so it is held to tighter limits.
    pub is_pack: bool,
}

impl MoveContext<'_> {
    pub fn move_index(&self, id: &Spanned<Id>) -> Result<MoveIndex, BadRules> {
        Ok(MoveIndex { fighter: self.fighter, slot: self.moves.position(self.source, id)? })
    }

    /// Turns amounts by counter id into an amount for each of the fighter's counters.
    fn by_counter<const MIN: i32, const MAX: i32>(
        &self,
        amounts: &BTreeMap<Spanned<Id>, Within<MIN, MAX>>,
    ) -> Result<[i32; MAX_COUNTERS], BadRules> {
        let mut by_counter = [0; MAX_COUNTERS];
        for (id, amount) in amounts {
            by_counter[usize::from(self.counters.position(self.source, id)?)] = amount.0;
        }
        Ok(by_counter)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveEntry {
    pub id: Spanned<Id>,
    #[serde(with = "within::Name")]
    name: String,
    commands: List<Command, 0, 8>,
    #[serde(default)]
    follow_up: bool,
    #[serde(default)]
    mana_cost: Mana,
    #[serde(default)]
    needs: BTreeMap<Spanned<Id>, Within<1, 100>>,
    #[serde(default)]
    adds: BTreeMap<Spanned<Id>, Within<-100, 100>>,
    kind: Spanned<KindEntry>,
    length_ticks: Within<1, 1200>,
    cooldown_ticks: Ticks,
    #[serde(default)]
    crouches: bool,
    #[serde(default)]
    guard: Guard,
    on_hit: Option<OnHit>,
    on_block: Option<OnBlock>,
    shot: Option<Shot>,
    charge: Option<Charge>,
    finisher: Option<Finisher>,
    #[serde(default)]
    returns_shots: bool,
    #[serde(default)]
    inescapable: bool,
    #[serde(default)]
    hitboxes: Entries<BoxEntry>,
    #[serde(default)]
    hurtboxes: Entries<BoxEntry>,
    #[serde(default)]
    velocities: Entries<VelocityEntry>,
    #[serde(default)]
    armour: Entries<ArmourEntry>,
    #[serde(default)]
    invulnerable: Entries<InvulnerableEntry>,
    #[serde(default)]
    passes_through: Entries<WindowEntry>,
    #[serde(default)]
    parries: Entries<ParryEntry>,
    #[serde(default)]
    cancels: Entries<CancelEntry>,
    #[serde(default)]
    jump_cancels: Entries<WindowEntry>,
    #[serde(default)]
    ends_on_landing: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum KindEntry {
    Strike,
    Throw,
    Shot,
    Utility,
}

impl MoveEntry {
    pub fn resolve(self, context: &MoveContext) -> Result<Move, BadRules> {
        let kind = self.checked_kind(context.source)?;
        let length_ticks = self.length_ticks.0;
        let tracks = Tracks { context, length_ticks };
        let (hitboxes, velocities) = (tracks.read(&self.hitboxes)?, tracks.read(&self.velocities)?);
        let (active_ticks, range_px) = match kind {
            MoveKind::Shot(shot) => (shot.release_tick..shot.release_tick + 1, shot.range_px),
            _ => (active_ticks(&hitboxes), reach_px(&hitboxes, &velocities, context.half_width_px)),
        };
        let ensure = |holds, cause| context.source.ensure(holds, self.id.span(), cause);
        ensure(active_ticks.end <= length_ticks, "this move ends before its `shot.release_tick`")?;
        ensure(
            self.charge.is_none_or(|charge| charge.hold_tick + 1 < active_ticks.start),
            "this move's `charge.hold_tick` must be at least 2 ticks before it can hit",
        )?;
        let is_throw = matches!(kind, MoveKind::Throw);
        ensure(!self.inescapable || is_throw, "only a throw can be `inescapable`")?;
        Ok(Move {
            index: context.move_index(&self.id)?,
            id: *self.id.get_ref(),
            name: self.name,
            commands: self.commands.0,
            is_follow_up: self.follow_up,
            mana_cost: self.mana_cost.0,
            needs: context.by_counter(&self.needs)?.map(|amount| amount as u8),
            adds: context.by_counter(&self.adds)?.map(|amount| amount as i8),
            kind,
            length_ticks,
            cooldown_ticks: self.cooldown_ticks.0,
            active_ticks,
            range_px,
            crouches: self.crouches,
            guard: self.guard,
            on_hit: self.on_hit.unwrap_or_default(),
            on_block: self.on_block.unwrap_or_default(),
            hitboxes,
            hurtboxes: tracks.read(&self.hurtboxes)?,
            velocities,
            armour: tracks.read(&self.armour)?,
            invulnerable: tracks.read(&self.invulnerable)?,
            passes_through: tracks.read(&self.passes_through)?,
            parries: tracks.read(&self.parries)?,
            cancels: tracks.read(&self.cancels)?,
            jump_cancels: tracks.read(&self.jump_cancels)?,
            ends_on_landing: self.ends_on_landing,
            returns_shots: self.returns_shots,
            is_inescapable: self.inescapable,
            charge: self.charge,
            finisher: self.finisher,
        })
    }

    /// Each kind of move must have the fields that it uses, and none that it would ignore.
    fn checked_kind(&self, source: Source) -> Result<MoveKind, BadRules> {
        use KindEntry::*;
        let kind = *self.kind.get_ref();
        for (field, is_present, is_wanted) in [
            ("hitboxes", !self.hitboxes.is_empty(), matches!(kind, Strike | Throw)),
            ("shot", self.shot.is_some(), matches!(kind, Shot)),
            ("on_hit", self.on_hit.is_some(), matches!(kind, Strike | Throw | Shot)),
            ("on_block", self.on_block.is_some(), matches!(kind, Strike | Shot)),
        ] {
            if is_present != is_wanted {
                let verb = if is_wanted { "needs" } else { "cannot have" };
                let cause = format!("a {kind:?} move {verb} `{field}`").to_lowercase();
                return Err(source.error(self.kind.span(), cause));
            }
        }
        Ok(match (kind, self.shot) {
            (_, Some(shot)) => MoveKind::Shot(shot),
            (Strike, _) => MoveKind::Strike,
            (Throw, _) => MoveKind::Throw,
            _ => MoveKind::Utility,
        })
    }
}

fn active_ticks(hitboxes: &Track<Rect>) -> Range<i32> {
    let first = hitboxes.0.iter().map(|(ticks, _)| ticks.start).min();
    let end = hitboxes.0.iter().map(|(ticks, _)| ticks.end).max();
    first.unwrap_or(0)..end.unwrap_or(0)
}

fn reach_px(hitboxes: &Track<Rect>, velocities: &Track<Thrust>, half_width_px: i32) -> i32 {
    let covered_by = |end: i32| {
        let thrusts = (0..end).filter_map(|tick| velocities.at(tick).next());
        thrusts.map(|thrust| px_per_s(thrust.forward_px_per_s)).sum::<i32>()
    };
    let edges = hitboxes.0.iter().map(|(ticks, hitbox)| hitbox.right + covered_by(ticks.end));
    edges.max().map_or(0, |edge| edge / px(1) + half_width_px)
}
