//! Arcade's ladder, between its fights.

use clash_shared::arcade::{ArcadeRun, CONTINUE_COST_PERCENT, Colours, STAGES, Stage, StageKind};

use super::{
    Ladder, colours_name, fight, open_ladder,
    progress::{Arcade, Record},
    start_over, tiles,
};
use crate::parts::prelude::*;

const RECORDS_SHOWN: usize = 3;
/// A key that is still being tapped from the result card does not spend a continue before its cost can be read.
const READING_SECONDS: f32 = 1.5;

fn ask_to_start_over(world: &mut World) {
    let title =
        tr!("arcade-give-up", fighter = text::fighter_in_capitals(Lineup::of(world).fighter));
    let (consequence, answer) = (tr!("arcade-give-up-consequence"), tr!("arcade-new-run"));
    open(world, Question::new(title, consequence, answer, start_over));
}

pub(super) fn show(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    roster: Res<Roster>,
    mut arcade: ResMut<Arcade>,
    ladder: Top<Ladder>,
    mut figures: Local<[Figure; STAGES]>,
) {
    let rules = &**roster;
    let Some((run, hero)) = arcade.run.and_then(|run| Some((run, rules.hero(&run.fighter).ok()?)))
    else {
        return commands.queue(open_ladder);
    };
    if run.has_lost && ladder.screens.seconds_shown < READING_SECONDS {
        ui.focus.take(Command::Activate);
    }
    let size = layout.pick([vec2(920.0, 420.0), vec2(800.0, 316.0), vec2(420.0, 620.0)]);
    let title = ui.titled_dialog(tr!("menu-arcade"), size);
    let mut rows = Rows::new(title.rest(), layout.pick([10.0, 6.0, 6.0]));
    let heading = tr!(
        "arcade-standing",
        fighter = text::fighter_in_capitals(hero),
        stage = run.stage + 1,
        stages = STAGES,
        score = run.score
    );
    let row = rows.top(layout.pick([22.0, 16.0, 18.0]));
    ui.picture.caption(&heading, row, caps(20.0, theme::GOLD));
    if let Some(news) = &ladder.news {
        let color = if run.has_lost { theme::PINK } else { theme::GREEN };
        ui.picture.caption(news, rows.top(layout.pick([20.0, 14.0, 16.0])), caps(17.0, color));
        ui.announce(news);
    }
    show_buttons(&mut commands, &mut ui, rows.bottom(layout.pick([54.0, ROW_HEIGHT, 50.0])), &run);

    let [records, colours] = if layout.form == Form::Upright {
        let colours = rows.bottom(ROW_HEIGHT + 22.0);
        [rows.bottom(74.0), colours]
    } else {
        split(rows.bottom(layout.pick([92.0, 72.0, 0.0])), 0.5)
    };
    draw_records(&mut ui.picture, records, &arcade.records);
    choose_colours(&mut ui, colours, &mut arcade, hero);

    let stages = run.ladder(rules, hero);
    let (words, color) = match &arcade.trouble {
        Some(trouble) => (trouble.clone(), theme::AMBER),
        None => (briefing(rules, &run, stages[run.stage]), theme::TEXT),
    };
    let row = rows.bottom(layout.pick([42.0, 30.0, 48.0]));
    ui.picture.caption(&words, row, prose(layout.pick([17.0, 14.0, 14.0]), color));
    ui.announce(format!("{heading}. {words}"));
    let across = layout.pick([STAGES, STAGES, STAGES / 2]);
    tiles::draw(&mut ui, rows.rest(), across, rules, &stages, run.stage, &mut figures);
}

fn show_buttons(commands: &mut Commands, ui: &mut Ui, row: Rect, run: &ArcadeRun) {
    let has_begun = run.has_begun();
    let [others, main] = split(row, if has_begun { 0.56 } else { 0.3 });
    let others: Vec<_> = columns(others, 1 + usize::from(has_begun), 8.0).collect();
    show_back(commands, ui, others[0]);
    if has_begun && ui.button("new", tr!("arcade-new-run"), others[1], Tone::Plain) {
        commands.queue(ask_to_start_over);
    }
    ui.focus.default_to("fight");
    let label = if run.has_lost { tr!("arcade-continue") } else { tr!("arcade-fight") };
    if ui.button("fight", label, main, Tone::Primary) {
        commands.queue(fight);
    }
}

/// What to expect of the next stage.
fn briefing(rules: &Ruleset, run: &ArcadeRun, stage: Stage) -> String {
    let opponent = &rules[stage.opponent];
    let about = match stage.kind {
        StageKind::Rooftop => tr!("arcade-about-roof").into(),
        StageKind::Mirror => tr!("arcade-about-mirror").into(),
        StageKind::Rival if let Some(rival) = stage.rival => {
            format!(
                "{}: {} {}",
                rival.name,
                text::of_rules(&rival.style),
                text::of_rules(&rival.weakness)
            )
        }
        StageKind::Rival | StageKind::Boss => {
            format!("{}: {}", text::fighter(opponent), text::of_rules(&opponent.plays_as))
        }
    };
    if run.has_lost {
        format!("{about} {}", tr!("arcade-continue-cost", percent = CONTINUE_COST_PERCENT))
    } else {
        about
    }
}

fn draw_records(picture: &mut Picture, area: Rect, records: &[Record]) {
    well(picture, area);
    let inside = area.inflate(-5.0);
    let (mut rows, height) = (Rows::new(inside, 0.0), inside.height() / (RECORDS_SHOWN + 1) as f32);
    let size = height * 0.74;
    picture.text(tr!("roof-best-runs"), rows.top(height).center(), caps(size, theme::MUTED));
    if records.is_empty() {
        picture.caption(tr!("roof-none-yet"), rows.rest(), prose(size, theme::MUTED));
    }
    for (place, record) in records.iter().take(RECORDS_SHOWN).enumerate() {
        let row = rows.top(height);
        let who = format!("{}.  {}", place + 1, text::fighter_with_id(record.fighter));
        picture.text_left(&who, row, 0.02..0.32, prose(size, theme::TEXT));
        let stages = format!("{}/{STAGES}", record.stages);
        let how_far = tr!("arcade-record", stages = stages, continues = record.continues);
        picture.text_left(&how_far, row, 0.34..0.8, prose(size, theme::MUTED));
        picture.text_right(&record.score.to_string(), row, 0.81..0.98, digits(size, theme::GOLD));
    }
}

fn choose_colours(ui: &mut Ui, area: Rect, arcade: &mut Arcade, hero: &Fighter) {
    let (mut rows, wardrobe) = (Rows::new(area, 4.0), arcade.wardrobe(hero.id));
    let earned = Colours::ALL.into_iter().filter(|&colours| colours <= wardrobe.earned);
    let (choices, mut worn): (Vec<_>, _) =
        (earned.map(|colours| (colours, colours_name(colours))).collect(), wardrobe.worn);
    ui.choice(tr!("colours"), rows.row(), &mut worn, &choices);
    if worn != wardrobe.worn {
        arcade.update(|progress| progress.wear(hero.id, worn));
    }
    let next = match wardrobe.earned {
        Colours::Usual => tr!("colours-earn-frost"),
        Colours::Frost => tr!("colours-earn-shadow"),
        Colours::Shadow => tr!("colours-earn-gold"),
        Colours::Gold => tr!("colours-all-earned"),
    };
    ui.picture.caption(next, rows.rest(), prose(14.0, theme::MUTED));
}
