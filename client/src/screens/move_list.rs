//! A fighter's moves and the named combos, read from the rules.

use bevy::prelude::*;
use clash_shared::{
    fight::MANA_BAR,
    input::Input,
    ruleset::{AirRecovery, Fighter, FighterIndex, Move, Ruleset},
};

use super::{Screen, Screens, close, on_top};
use crate::{
    Frame,
    input::Labels,
    layout::Layout,
    paint::{Align, Picture, Shape, columns, rect},
    play::{Bout, CurrentFight},
    theme::{self, caps, digits, prose},
    ui::{ROW_HEIGHT, Tone, Ui},
};

pub fn plugin(app: &mut App) {
    let shown = on_top(Screen::MoveList).and_then(resource_exists::<Bout>);
    app.add_systems(Update, show_screen.run_if(shown).in_set(Frame::DrawScreen));
}

#[derive(Resource)]
struct Listed {
    side: usize,
    page: usize,
}

const ENTRIES_ON_A_PAGE: usize = 20;

pub fn open(world: &mut World) {
    world.insert_resource(Listed { side: world.resource::<Bout>().own_side(), page: 0 });
    world.resource_mut::<Screens>().open(Screen::MoveList);
}

fn show_screen(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    bout: Res<Bout>,
    fight: Res<CurrentFight>,
    labels: Labels,
    mut listed: ResMut<Listed>,
) {
    let fighters = [0, fight.players() - 1].map(|side| bout.setup.fighters[side]);
    if show(&mut ui, &layout, &labels, bout.rules(), fighters, &mut listed) {
        commands.queue(close);
    }
}

#[derive(Clone)]
struct Entry<'a> {
    name: &'a str,
    how: String,
    damage: String,
}

/// Shows the moves of the fighter on `side`, and says whether the player is done with them.
fn show(
    ui: &mut Ui,
    layout: &Layout,
    labels: &Labels,
    rules: &Ruleset,
    fighters: [FighterIndex; 2],
    Listed { side, page }: &mut Listed,
) -> bool {
    let title = format!("{} MOVES", rules[fighters[*side]]).to_uppercase();
    let mut rows = ui.titled_dialog(
        &title,
        layout.pick([vec2(860.0, 390.0), vec2(720.0, 290.0), vec2(420.0, 600.0)]),
    );
    let buttons = rows.bottom(ROW_HEIGHT);

    let pages = pages(labels, rules, &rules[fighters[*side]]);
    let entries = &pages[*page % pages.len()];
    let column_count = layout.pick([2, 2, 1]);
    let per_column = pages[0].len().div_ceil(column_count);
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

    let has_other = fighters[0] != fighters[1];
    let mut places =
        columns(buttons, 1 + usize::from(pages.len() > 1) + usize::from(has_other), 8.0);
    ui.focus.default_to("back");
    let done = places.next().is_some_and(|area| ui.back_button("BACK", area));
    if pages.len() > 1
        && let Some(area) = places.next()
    {
        let label = format!("PAGE {} OF {}", *page % pages.len() + 1, pages.len());
        *page += usize::from(ui.button("page", &label, area, Tone::Plain));
    }
    if let Some(other) = places.next()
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

/// If the moves and the rules that they share do not fit on one page, the rules begin the next.
fn pages<'a>(labels: &Labels, rules: &'a Ruleset, fighter: &'a Fighter) -> Vec<Vec<Entry<'a>>> {
    let mut moves: Vec<_> = fighter.moves.iter().map(|attack| move_entry(labels, attack)).collect();
    let shared =
        if fighter.enemy.is_some() { Vec::new() } else { shared_entries(labels, rules, fighter) };
    if moves.len() + shared.len() <= ENTRIES_ON_A_PAGE {
        moves.extend(shared);
        return vec![moves];
    }
    moves
        .chunks(ENTRIES_ON_A_PAGE)
        .chain(shared.chunks(ENTRIES_ON_A_PAGE))
        .map(<[_]>::to_vec)
        .collect()
}

fn shared_entries<'a>(labels: &Labels, rules: &'a Ruleset, fighter: &Fighter) -> Vec<Entry<'a>> {
    let has = |is_so: fn(&Move) -> bool| fighter.moves.iter().any(is_so);
    let [jump, throw, dash] =
        [Input::JUMP, Input::THROW, Input::DASH].map(|button| labels.spell(button));
    let techniques = [
        (
            has(|attack| !attack.cancels.is_empty()),
            "Cancel",
            "a stronger attack, as one connects".into(),
        ),
        (
            has(|attack| !attack.jump_cancels.is_empty()),
            "Jump cancel",
            format!("{jump} as a launcher hits"),
        ),
        (has(Move::is_throw), "Throw escape", format!("{throw} as you are grabbed")),
        (has(Move::is_throw), "Back throw", format!("away + {throw}")),
    ];
    let techniques = techniques.into_iter().filter_map(|(is_there, name, how)| {
        is_there.then_some(Entry { name, how, damage: String::new() })
    });
    let overclock = Entry {
        name: "Overclock",
        how: format!("{dash} as a hit lands, {}", bars(rules.tuning.overclock.mana_cost)),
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
            AirRecovery::FreshPress => format!("{jump} or {dash} when launched"),
        },
        damage: String::new(),
    };
    techniques.chain([overclock, recovery]).chain(combos).collect()
}

fn move_entry<'a>(labels: &Labels, attack: &'a Move) -> Entry<'a> {
    let notes = [
        Some(attack.command().map_or("when a parry catches a strike".into(), |command| {
            labels.spell_command(command)
        })),
        attack.is_follow_up.then(|| "again, as it connects".into()),
        attack.charge.map(|_| "hold".into()),
        (attack.mana_cost > 0).then(|| bars(attack.mana_cost)),
        attack.finisher.map(|finisher| format!("{} HP", finisher.opponent_hp)),
    ];
    let damage = match (attack.finisher, attack.charge) {
        (Some(finisher), _) if attack.on_hit.damage >= finisher.opponent_hp => "K.O.".into(),
        (_, Some(charge)) => format!("{}–{}", attack.on_hit.damage, charge.full_damage),
        _ if attack.on_hit.damage == 0 => String::new(),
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
            caps(size, theme::TEXT).tracked(0.02).aligned(Align::Left).within(area.width() * 0.28),
        );
        picture.text(
            &self.how,
            at(0.32),
            prose(size * 0.9, theme::MUTED).aligned(Align::Left).within(area.width() * 0.56),
        );
        picture.text(&self.damage, at(0.98), digits(size * 0.8, theme::GOLD).aligned(Align::Right));
    }
}
