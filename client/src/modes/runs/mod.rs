//! What the modes that are played on the roof share: a run's results, and the table of the best runs.

mod best_runs;
mod results;

use crate::parts::prelude::*;
use best_runs::BestRun;
pub use best_runs::BestRuns;
pub use results::{RunsPage, show_best_runs};

pub fn plugin(app: &mut App) {
    store::add::<best_runs::Tables>(app);
}

/// Ends the runs of mode `M` on a dialog of results.
pub fn show_results_of<M: Mode>(app: &mut App) {
    app.add_systems(
        Update,
        results::ask_mode.pipe(results::show).run_if(is_over::<M>).in_set(Frame::DrawScreen),
    );
}

/// A run condition: a run of mode `M` is on screen, and its last K.O. has played out.
pub fn is_over<M: Mode>(screens: Res<Screens>, shown: OnScreen) -> bool {
    screens.is_on::<FightScreen>()
        && shown.get().is_some_and(|(bout, scene)| {
            bout.mode_as::<M>().is_some()
                && bout.setup.run.is_some()
                && has_results(bout)
                && !scene.is_replayed
        })
}

/// Enters the run that has just ended among the best, unless it was only watched.
pub fn keep(world: &mut World) {
    let bout = world.resource::<Bout>();
    let (fight, Some(roof)) = (&bout.fight, bout.fight.roof().filter(|_| !bout.is_watched()))
    else {
        return;
    };
    let run = BestRun {
        score: roof.score,
        wave: roof.wave().0,
        rank: roof.overall_rank(bout.rules()),
        fighters: fight.heroes().iter().map(|hero| hero.fighter(bout.rules()).id).collect(),
        rules: bout.rules().id.version,
        played_at: platform::seconds_since_1970(),
    };
    world.resource_mut::<BestRuns>().keep(run);
}
