//! A fighter's moves and the named combos, read from the rules.

use bevy::prelude::*;
use clash_shared::{
    fight::MANA_BAR,
    ruleset::{AirRecovery, Fighter, FighterIndex, Move, Ruleset},
};

use super::{Screen, Screens, close, on_top};
use crate::{
    Frame,
    layout::Layout,
    paint::{Align, Picture, Shape, columns, rect},
    play::{Bout, CurrentFight},
    theme::{self, caps, digits, prose},
    ui::{ROW_HEIGHT, Tone, Ui, split},
};

pub fn plugin(app: &mut App) {
    let shown = on_top(Screen::MoveList).and_then(resource_exists::<Bout>);
    app.add_systems(Update, show_screen.run_if(shown).in_set(Frame::DrawScreen));
}

/// The side whose moves are listed.
#[derive(Resource)]
struct ListedSide(usize);

pub fn open(world: &mut World) {
    world.insert_resource(ListedSide(world.resource::<Bout>().own_side()));
    world.resource_mut::<Screens>().open(Screen::MoveList);
}

fn show_screen(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    bout: Res<Bout>,
    fight: Res<CurrentFight>,
    mut side: ResMut<ListedSide>,
) {
    let fighters = [0, fight.players() - 1].map(|side| bout.setup.fighters[side]);
    if show(&mut ui, &layout, bout.rules(), fighters, &mut side.0) {
        commands.queue(close);
    }
}

struct Entry<'a> {
    name: &'a str,
    how: String,
    damage: String,
}

/// Shows the moves of the fighter on `side`, and says whether the player is done with them.
fn show(
    ui: &mut Ui,
    layout: &Layout,
    rules: &Ruleset,
    fighters: [FighterIndex; 2],
    side: &mut usize,
) -> bool {
    let title = format!("{} MOVES", rules[fighters[*side]]).to_uppercase();
    let mut rows = ui.titled_dialog(
        &title,
        layout.pick([vec2(860.0, 390.0), vec2(720.0, 290.0), vec2(420.0, 600.0)]),
    );
    let buttons = rows.bottom(ROW_HEIGHT);

    let entries = entries(rules, &rules[fighters[*side]]);
    let column_count = layout.pick([2, 2, 1]);
    let per_column = entries.len().div_ceil(column_count);
    for (column, entries) in
        columns(rows.rest(), column_count, 14.0).zip(entries.chunks(per_column))
    {
        let height = column.height() / per_column as f32;
        for (row, entry) in entries.iter().enumerate() {
            entry.draw(
                &mut ui.picture,
                rect(
                    column.min.x,
                    column.min.y + height * row as f32,
                    column.width(),
                    height - 2.0,
                ),
            );
        }
    }

    let [back, other] = if fighters[0] == fighters[1] { [buttons; 2] } else { split(buttons, 0.5) };
    ui.focus.default_to("back");
    let done = ui.back_button("BACK", back);
    if other != back
        && ui.button(
            "other",
            &format!("SEE THE {}", rules[fighters[1 - *side]]).to_uppercase(),
            other,
            Tone::Plain,
        )
    {
        *side = 1 - *side;
    }
    done
}

fn entries<'a>(rules: &'a Ruleset, fighter: &'a Fighter) -> Vec<Entry<'a>> {
    let moves = fighter.moves.iter().map(move_entry);
    let overclock = Entry {
        name: "Overclock",
        how: format!("dash as a hit lands, {}", bars(rules.tuning.overclock.mana_cost)),
        damage: String::new(),
    };
    let combos = rules.named_combos.iter().map(|combo| {
        let classes: Vec<_> =
            combo.sequence.iter().map(|class| format!("{class:?}").to_lowercase()).collect();
        Entry { name: &combo.name, how: classes.join(", "), damage: format!("+{}", combo.bonus) }
    });
    let recovery = Entry {
        name: "Air recovery",
        how: match rules.policies.air_recovery {
            AirRecovery::HeldButton => "jump or block when launched".into(),
            AirRecovery::FreshPress => "press jump or dash when launched".into(),
        },
        damage: String::new(),
    };
    moves.chain([overclock, recovery]).chain(combos).collect()
}

fn move_entry(attack: &Move) -> Entry<'_> {
    let notes = [
        attack.command().map(|command| command.to_string().replace('+', " + ")),
        attack.charge.map(|_| "hold".into()),
        (attack.mana_cost > 0).then(|| bars(attack.mana_cost)),
        attack.finisher.map(|finisher| format!("{} HP", finisher.opponent_hp)),
    ];
    let damage = match (attack.finisher, attack.charge) {
        (Some(finisher), _) if attack.on_hit.damage >= finisher.opponent_hp => "K.O.".into(),
        (_, Some(charge)) => format!("{}–{}", attack.on_hit.damage, charge.full_damage),
        _ => attack.on_hit.damage.to_string(),
    };
    Entry {
        name: &attack.name,
        how: notes.into_iter().flatten().collect::<Vec<_>>().join(", "),
        damage,
    }
}

fn bars(mana: i32) -> String {
    if mana == MANA_BAR {
        "1 bar".into()
    } else {
        format!("{} bars", mana as f32 / MANA_BAR as f32)
    }
}

impl Entry<'_> {
    fn draw(&self, picture: &mut Picture, area: Rect) {
        let size = (area.height() * 0.56).min(17.0);
        let at = |share: f32| vec2(area.min.x + area.width() * share, area.center().y);
        picture.draw(Shape::rounded(area, 5.0).fill(theme::RAISED.alpha(0.5)));
        picture.text(
            self.name,
            at(0.025),
            caps(size, theme::TEXT).tracked(0.02).aligned(Align::Left).within(area.width() * 0.33),
        );
        picture.text(
            &self.how,
            at(0.37),
            prose(size * 0.9, theme::MUTED).aligned(Align::Left).within(area.width() * 0.49),
        );
        picture.text(&self.damage, at(0.98), digits(size * 0.8, theme::GOLD).aligned(Align::Right));
    }
}
