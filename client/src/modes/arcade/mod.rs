//! Arcade: a ladder of stages, climbed in one run.

mod ending;
mod ladder;
mod progress;
mod tiles;

use clash_shared::{
    arcade::{ArcadeRun, Colours, STAGES},
    cpu::{Cpu, Level},
};

use super::{coach, replays, runs};
use crate::{
    library::packs::{self, PackEdited},
    parts::prelude::*,
};
use progress::{Arcade, Progress};

pub fn plugin(app: &mut App) {
    MenuChoice {
        label: || tr!("menu-arcade"),
        purpose,
        start: open_ladder,
        options: None,
        needs_server: false,
    }
    .add_to(app);
    store::add::<Progress>(app);
    let is_cleared = |arcade: Res<Arcade>| arcade.run.is_some_and(|run| run.is_cleared());
    app.add_observer(follow_edit)
        .add_screen::<Ladder, _>((
            ladder::show.run_if(not(is_cleared)),
            ending::show.run_if(is_cleared),
        ))
        .add_systems(Update, dress.run_if(resource_exists::<Bout>).in_set(Frame::Direct))
        .add_systems(
            Update,
            leave_roof.run_if(runs::is_over::<StageFight>).in_set(Frame::DrawScreen),
        );
}

/// The ladder between its fights, or its ending.
struct Ladder {
    /// What a stage on the roof has just added, since it has no result card.
    news: Option<String>,
}

impl Screen for Ladder {
    const NAME: Option<&str> = Some("arcade");
}

/// The stage on screen.
struct StageFight {
    /// As it was when the fight began.
    run: ArcadeRun,
    level: Level,
    /// What it added to the score, once it has been won.
    points: Option<u32>,
    /// The colours that it earned, if the fighter did not have them.
    earned: Option<Colours>,
}

impl Mode for StageFight {
    fn name(&self) -> &'static str {
        tr!("hud-arcade")
    }

    fn cost_of_leaving(&self, _: &Bout) -> &'static str {
        tr!("question-stage-kept")
    }

    fn pause_offers(&self, world: &World) -> Vec<Offer> {
        Vec::from_iter(replays::offer(world))
    }

    /// The run is stored on the tick of the result, so that a reload cannot take back a loss or cost a win.
    fn conclude(&mut self, world: &mut World) {
        let mut run = self.run;
        run.finish_stage(&world.resource::<Bout>().fight, self.level);
        let mut arcade = world.resource_mut::<Arcade>();
        self.points = (!run.has_lost).then(|| run.score - self.run.score);
        self.earned =
            Some(run.colours()).filter(|&colours| colours > arcade.wardrobe(run.fighter).earned);
        arcade.update(|progress| progress.finish_stage(self.run, run));
    }

    fn results(&self, world: &World) -> Results {
        Results {
            verdict: Some((
                self.verdict(),
                if self.points.is_some() { theme::GREEN } else { theme::PINK },
            )),
            score: format!("{}/{STAGES}", self.run.stage + 1),
            next: Some(Offer::new(tr!("course-next"), open_ladder)),
            others: Vec::from_iter(coach::offer(world)),
            ..default()
        }
    }
}

impl StageFight {
    fn verdict(&self) -> String {
        let Some(points) = self.points else { return tr!("arcade-stage-lost").into() };
        let won = tr!("arcade-stage-won", points = points);
        match self.earned {
            Some(colours) => format!(
                "{won}  ·  {}",
                tr!("arcade-colours-earned", colours = colours_name(colours))
            ),
            None => won,
        }
    }
}

fn purpose(world: &World) -> String {
    let (run, roster) = (world.resource::<Arcade>().run, world.resource::<Roster>());
    let run = run.filter(|run| run.has_begun() && !run.is_cleared());
    match run.and_then(|run| Some((run, roster.fighter(&run.fighter)?))) {
        Some((run, fighter)) => tr!(
            "menu-arcade-resume",
            fighter = text::fighter(fighter),
            stage = run.stage + 1,
            stages = STAGES
        ),
        None => tr!("menu-arcade-purpose").into(),
    }
}

fn open_ladder(world: &mut World) {
    close_fight(world);
    prepare(world);
    open(world, Ladder { news: None });
}

fn leave_roof(world: &mut World) {
    let news = world.resource::<Bout>().mode_as().map(StageFight::verdict);
    open_ladder(world);
    open(world, Ladder { news });
}

/// Makes sure that there is a run to show. A run that has not begun, or whose pack has been
/// removed, is replaced by one for the selected fighter.
fn prepare(world: &mut World) {
    packs::refresh(world);
    let (selected, roster) = (Lineup::of(world).fighter.id, world.resource::<Roster>().clone());
    world.resource_mut::<Arcade>().update(|progress| {
        let is_kept = progress.run.is_some_and(|run| {
            roster.hero(&run.fighter).is_ok() && (run.has_begun() || run.fighter == selected)
        });
        if !is_kept {
            progress.start_over(selected);
        }
    });
}

fn start_over(world: &mut World) {
    let fighter = Lineup::of(world).fighter.id;
    world.resource_mut::<Arcade>().update(|progress| progress.start_over(fighter));
    open_ladder(world);
}

/// Starts the run's next fight, and spends a continue if it needs one.
fn fight(world: &mut World) {
    let (rules, mut arcade) = (world.resource::<Roster>().clone(), world.resource_mut::<Arcade>());
    arcade.update(|progress| progress.run.iter_mut().for_each(ArcadeRun::spend_continue));
    let Some(run) = arcade.run else { return };
    let Some((setup, stage)) =
        rules.hero(&run.fighter).ok().and_then(|hero| run.setup(&rules, hero))
    else {
        return;
    };
    let (is_duel, cpu) = (setup.run.is_none(), Cpu::new(1, stage.persona(), setup.seed.into()));
    let opponent = if is_duel { Source::Cpu(Box::new(cpu)) } else { Source::Dummy };
    let mode = StageFight { run, level: stage.level, points: None, earned: None };
    let bout = Bout::local(mode, setup, [Source::Person(0), opponent]);
    nav::play(world, Bout { versus_card: is_duel.then_some(0.0), ..bout });
}

/// The first person at this device wears the colours that they have earned, in every mode.
fn dress(arcade: Res<Arcade>, mut bout: ResMut<Bout>) {
    if let Some(side) = bout.sources.iter().position(|source| matches!(source, Source::Person(0))) {
        bout.colours[side] =
            arcade.wardrobe(bout.rules()[bout.setup.fighters[side]].id).worn.palette();
    }
}

fn follow_edit(edit: On<PackEdited>, mut arcade: ResMut<Arcade>) {
    arcade.update(|progress| progress.replace_fighter(edit.old, edit.new));
}

fn colours_name(colours: Colours) -> &'static str {
    match colours {
        Colours::Usual => tr!("colours-usual"),
        Colours::Frost => tr!("colours-frost"),
        Colours::Shadow => tr!("colours-shadow"),
        Colours::Gold => tr!("colours-gold"),
    }
}
