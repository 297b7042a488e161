//! Starts a run, and keeps the best ones.

mod best_runs;
pub mod results;

use bevy::prelude::*;
use clash_shared::fight::{Run, Setup};

pub use best_runs::{BestRun, BestRuns};

use super::{Mode, begin_offline};
use crate::{
    Frame, platform,
    play::{Bout, CurrentFight, Source},
    settings::{Heroes, Settings},
    store,
};

pub fn plugin(app: &mut App) {
    store::add::<best_runs::Tables>(app);
    app.add_systems(Update, keep_run.run_if(resource_exists::<Bout>).in_set(Frame::Observe));
}

/// Starts a run on this device, as the settings describe it.
pub fn start(world: &mut World) {
    let settings = world.resource::<Settings>();
    let (run, partner) = match settings.heroes {
        Heroes::TwoHere => (Run::TOGETHER, Source::Person(1)),
        Heroes::One | Heroes::TwoOnline => (Run::ALONE, Source::Dummy),
    };
    let setup = Setup::rooftop(
        settings.rules(),
        [settings.fighter().index, settings.partner().index],
        fastrand::u32(..),
        run,
    );
    begin_offline(world, Mode::Rooftop, setup, [Source::Person(0), partner]);
}

/// A run that is left before its end counts for nothing, and neither does one that was watched.
fn keep_run(
    (mode, bout): (Res<Mode>, Res<Bout>),
    fight: Res<CurrentFight>,
    mut best: ResMut<BestRuns>,
    mut is_kept: Local<bool>,
) {
    let is_over = bout.result(&fight).is_some()
        && matches!(*mode, Mode::Rooftop | Mode::Online)
        && !bout.is_watched();
    if !std::mem::replace(&mut *is_kept, is_over)
        && is_over
        && let Some(roof) = fight.roof()
    {
        best.keep(BestRun {
            score: roof.score,
            wave: roof.wave().0,
            rank: roof.overall_rank(bout.rules()),
            fighters: fight.heroes().iter().map(|hero| hero.fighter(bout.rules()).id).collect(),
            rules: bout.rules().id.version,
            played_at: platform::seconds_since_1970(),
        });
    }
}
