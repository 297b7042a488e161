//! The daily run: the same fighter, twist and waves for everybody, for one day.

mod bests;
mod board;
mod top;

use clash_shared::{
    daily::{Claim, Day, Twist},
    fight::Fight,
};

use super::{
    replays::{self, Viewer},
    runs,
};
use crate::{parts::prelude::*, play::BoutBegan};
use bests::{Bests, DailyBests};
use board::Board;

pub fn plugin(app: &mut App) {
    let purpose = |_: &World| tr!("menu-daily-purpose", twist = twist_words(today().twist())[0]);
    MenuChoice {
        label: || tr!("menu-daily"),
        purpose,
        start: |world| open_board(world, today(), None),
        options: None,
        needs_server: false,
    }
    .add_to(app);
    store::add::<Bests>(app);
    let is_new_replay = on_message::<BoutBegan>.and_then(playing::<Viewer>);
    app.add_screen::<Board, _>(board::show_board)
        .add_screen::<top::TopRuns, _>(top::show)
        .add_systems(Update, attach_claim.run_if(is_new_replay).in_set(Frame::Observe))
        .add_systems(Update, leave_roof.run_if(runs::is_over::<DailyRun>).in_set(Frame::DrawScreen))
        .add_systems(Update, keep_challenge_in_address.in_set(Frame::End));
}

struct DailyRun {
    day: Day,
    /// The friend's score, until the player has beaten it.
    to_beat: Option<u32>,
    best: Option<u32>,
}

impl Mode for DailyRun {
    fn name(&self) -> &'static str {
        tr!("hud-daily")
    }

    fn buttons(&self, rules: &Ruleset) -> Input {
        rules.buttons - self.day.twist().banned_buttons()
    }

    fn goal(&self) -> Option<String> {
        let to_beat = self.to_beat.map(|score| tr!("roof-to-beat", score = score));
        to_beat.or(self.best.map(|score| tr!("roof-best", score = score)))
    }

    fn inputs(&mut self, rules: &Ruleset, _: &Fight, pressed: [Input; 2]) -> [Input; 2] {
        pressed.map(|input| input & self.buttons(rules))
    }

    fn restart(&self) -> Option<Action> {
        let day = self.day;
        Some(Box::new(move |world| start(world, day)))
    }

    fn pause_offers(&self, world: &World) -> Vec<Offer> {
        Vec::from_iter(replays::offer(world))
    }

    fn conclude(&mut self, world: &mut World) {
        let bout = world.resource::<Bout>();
        let (score, replay) = (score_of(bout), bout.replay().cloned());
        world
            .resource_mut::<DailyBests>()
            .update(|bests| bests.keep(self.day, score, replay.as_ref()));
    }
}

fn score_of(bout: &Bout) -> u32 {
    bout.fight.roof().map_or(0, |roof| roof.score)
}

fn today() -> Day {
    Day::at(platform::seconds_since_1970())
}

fn start(world: &mut World, day: Day) {
    let bests = world.resource::<DailyBests>();
    let best = bests.score(day);
    let to_beat =
        bests.challenge(day).map(|claim| claim.score).filter(|&score| Some(score) >= best);
    let (mode, setup) = (DailyRun { day, to_beat, best }, day.setup(&bests.rules(day)));
    nav::play(world, Bout::local(mode, setup, [Source::Person(0), Source::Dummy]));
}

/// `latest` is the score of the run that has just ended.
fn open_board(world: &mut World, day: Day, latest: Option<u32>) {
    quit_to_menu(world);
    let (bests, page) = (world.resource::<DailyBests>(), world.resource::<Address>().page());
    let own = bests.claim(day).map(|claim| (claim.clone(), claim.to_link(page)));
    open(world, Board { day, challenge: bests.challenge(day), own, latest });
}

fn leave_roof(world: &mut World) {
    let bout = world.resource::<Bout>();
    if let Some(run) = bout.mode_as::<DailyRun>() {
        open_board(world, run.day, Some(score_of(bout)));
    }
}

/// Keeps a friend's score, which has been checked, and gives what opens its board.
pub fn accept(world: &mut World, claim: &Claim) -> Action {
    world.resource_mut::<DailyBests>().update(|bests| bests.keep_challenge(claim));
    let day = claim.day;
    Box::new(move |world| open_board(world, day, None))
}

/// The link to a replay that proves a day's score carries that score, wherever the replay was opened.
fn attach_claim(bests: Res<DailyBests>, address: Res<Address>, mut bout: ResMut<Bout>) {
    if let Some(viewer) = bout.mode_as_mut::<Viewer>()
        && let Some(claim) = bests.claim_of(&viewer.replay)
    {
        viewer.link = claim.to_link(address.page());
    }
}

/// A reload then comes back to a friend's score, from its board, its run or its replay.
fn keep_challenge_in_address(screens: Res<Screens>, mut shown: Local<Option<Claim>>) {
    let challenge = screens.get::<Board>().and_then(|board| board.challenge.as_ref());
    if challenge != shown.as_ref() {
        platform::show_fragment(&challenge.map(|claim| claim.to_link("")).unwrap_or_default());
        *shown = challenge.cloned();
    }
}

/// Its name, and what it means.
fn twist_words(twist: Twist) -> [&'static str; 2] {
    match twist {
        Twist::Wounded => [tr!("twist-wounded"), tr!("twist-wounded-line")],
        Twist::NoBlocking => [tr!("twist-no-blocking"), tr!("twist-no-blocking-line")],
        Twist::LateStart => [tr!("twist-late-start"), tr!("twist-late-start-line")],
        Twist::NoJumping => [tr!("twist-no-jumping"), tr!("twist-no-jumping-line")],
        Twist::NoSpecials => [tr!("twist-no-specials"), tr!("twist-no-specials-line")],
        Twist::OneBigWave => [tr!("twist-one-big-wave"), tr!("twist-one-big-wave-line")],
        Twist::NoKicks => [tr!("twist-no-kicks"), tr!("twist-no-kicks-line")],
    }
}
