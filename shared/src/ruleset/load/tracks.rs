//! Reads the lists in a move whose entries each hold for some of its ticks.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{BadRules, Spanned, moves::MoveContext};
use crate::{
    ruleset::{
        Armour, Cancel, Id, MoveIndex, Threat, Thrust, Track,
        within::{List, Offset, Ticks, Velocity, Within},
    },
    units::{Rect, px},
};

pub type Entries<T> = List<T, 0, 8>;
/// The first tick and the last.
type Window = Spanned<List<Ticks, 2, 2>>;

pub trait Entry {
    type Value;

    fn window(&self) -> &Window;

    /// One entry can stand for several values, as a cancel into several moves does.
    fn values(&self, context: &MoveContext) -> Result<Vec<Self::Value>, BadRules>;
}

pub struct Tracks<'a> {
    pub context: &'a MoveContext<'a>,
    pub length_ticks: i32,
}

impl Tracks<'_> {
    pub fn read<E: Entry>(&self, entries: &[E]) -> Result<Track<E::Value>, BadRules> {
        let (source, last_tick) = (self.context.source, self.length_ticks - 1);
        let mut track = Vec::new();
        for entry in entries {
            let window = entry.window();
            let [first, last] = [0, 1].map(|end| window.get_ref()[end].0);
            source.ensure(first <= last, window.span(), "the first tick is after the last")?;
            let cause = format_args!("tick {last} is past the move's last, which is {last_tick}");
            source.ensure(last <= last_tick, window.span(), cause)?;
            let values = entry.values(self.context)?;
            track.extend(values.into_iter().map(|value| (first..last + 1, value)));
        }
        Ok(Track(track))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BoxEntry {
    ticks: Window,
    /// From the body's centre to the box's near edge.
    #[serde(default)]
    from_px: Offset,
    /// The box's far edge just touches a body whose centre is this far away.
    range_px: Offset,
    bottom_px: Offset,
    top_px: Offset,
}

impl Entry for BoxEntry {
    type Value = Rect;

    fn window(&self) -> &Window {
        &self.ticks
    }

    fn values(&self, context: &MoveContext) -> Result<Vec<Rect>, BadRules> {
        let (left, bottom, top) = (self.from_px.0, self.bottom_px.0, self.top_px.0);
        let (right, least) =
            (self.range_px.0 - context.half_width_px, left + context.half_width_px);
        let cause = format_args!("`range_px` must be at least {least}, or the box has no width");
        context.source.ensure(left <= right, self.ticks.span(), cause)?;
        context.source.ensure(bottom <= top, self.ticks.span(), "`bottom_px` is above `top_px`")?;
        Ok(vec![Rect { left: px(left), right: px(right), bottom: px(bottom), top: px(top) }])
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct VelocityEntry {
    ticks: Window,
    forward_px_per_s: Velocity,
    rise_px_per_s: Option<Velocity>,
    #[serde(default)]
    steered: bool,
}

impl Entry for VelocityEntry {
    type Value = Thrust;

    fn window(&self) -> &Window {
        &self.ticks
    }

    fn values(&self, _: &MoveContext) -> Result<Vec<Thrust>, BadRules> {
        let (forward_px_per_s, is_steered) = (self.forward_px_per_s.0, self.steered);
        let rise_px_per_s = self.rise_px_per_s.map(|rise| rise.0);
        Ok(vec![Thrust { forward_px_per_s, rise_px_per_s, is_steered }])
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ArmourEntry {
    ticks: Window,
    tier: Within<1, 3>,
    #[serde(default)]
    open_to_lows: bool,
}

impl Entry for ArmourEntry {
    type Value = Armour;

    fn window(&self) -> &Window {
        &self.ticks
    }

    fn values(&self, _: &MoveContext) -> Result<Vec<Armour>, BadRules> {
        Ok(vec![Armour { tier: self.tier.0, covers_lows: !self.open_to_lows }])
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct InvulnerableEntry {
    ticks: Window,
    to: List<Threat, 1, 3>,
}

impl Entry for InvulnerableEntry {
    type Value = Threat;

    fn window(&self) -> &Window {
        &self.ticks
    }

    fn values(&self, _: &MoveContext) -> Result<Vec<Threat>, BadRules> {
        Ok(self.to.to_vec())
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WindowEntry {
    ticks: Window,
}

impl Entry for WindowEntry {
    type Value = ();

    fn window(&self) -> &Window {
        &self.ticks
    }

    fn values(&self, _: &MoveContext) -> Result<Vec<()>, BadRules> {
        Ok(vec![()])
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ParryEntry {
    ticks: Window,
    riposte: Spanned<Id>,
}

impl Entry for ParryEntry {
    type Value = MoveIndex;

    fn window(&self) -> &Window {
        &self.ticks
    }

    fn values(&self, context: &MoveContext) -> Result<Vec<MoveIndex>, BadRules> {
        Ok(vec![context.move_index(&self.riposte)?])
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CancelEntry {
    ticks: Window,
    into: List<Spanned<Id>, 1, 16>,
    #[serde(default)]
    on_miss: bool,
}

impl Entry for CancelEntry {
    type Value = Cancel;

    fn window(&self) -> &Window {
        &self.ticks
    }

    fn values(&self, context: &MoveContext) -> Result<Vec<Cancel>, BadRules> {
        let cancel = |id| Ok(Cancel { into: context.move_index(id)?, on_miss: self.on_miss });
        self.into.iter().map(cancel).collect()
    }
}
