//! A fighter's moves and the named combos, read from the rules.

use std::borrow::Cow;

use clash_shared::{
    fight::MANA_BAR,
    ruleset::{AirRecovery, Class, Guard, Move},
};

use crate::parts::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_screen::<MoveListScreen, _>(show_screen);
}

/// Two lines of the smallest text fit in a row.
const ROW_STEP: f32 = 30.0;

fn show_screen(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    bout: Res<Bout>,
    labels: Labels,
    mut listed: Top<MoveListScreen>,
) {
    if show(&mut ui, &layout, &labels, &bout, &mut listed) {
        commands.queue(close);
    }
}

/// Whose controls the moves are spelt in.
struct Keys<'a> {
    labels: &'a Labels<'a>,
    person: Option<usize>,
}

#[derive(Clone)]
struct Entry<'a> {
    name: Cow<'a, str>,
    how: String,
    damage: String,
}

/// Shows the moves of the fighter on `side`, and says whether the player is done with them.
fn show(
    ui: &mut Ui,
    layout: &Layout,
    labels: &Labels,
    bout: &Bout,
    MoveListScreen { side, page }: &mut MoveListScreen,
) -> bool {
    let (rules, fighters) =
        (bout.rules(), [0, bout.fight.players() - 1].map(|side| bout.setup.fighters[side]));
    let keys = &Keys { labels, person: bout.has_two_people().then_some(*side) };
    // Two people may have the same fighter, and never have the same keys.
    let name = |side: usize| match text::fighter(&rules[fighters[side]]) {
        name if bout.has_two_people() => {
            format!("{name} ({})", tr!("player-short", number = side + 1))
        }
        name => name.into(),
    };
    let title = tr!("moves-title", fighter = name(*side)).to_uppercase();
    let mut rows = ui.titled_dialog(
        &title,
        layout.pick([vec2(900.0, 450.0), vec2(800.0, 300.0), vec2(420.0, 700.0)]),
    );
    let buttons = rows.bottom(ROW_HEIGHT);

    let (column_count, per_column) = (
        layout.pick([2, 2, 1]),
        (rows.rest().height() / layout.pick([38.0, ROW_STEP, ROW_STEP])).max(1.0) as usize,
    );
    let pages = pages(keys, rules, &rules[fighters[*side]], column_count * per_column);
    let entries = &pages[*page % pages.len()];
    for (column, entries) in
        columns(rows.rest(), column_count, 14.0).zip(entries.chunks(per_column))
    {
        let height = column.height() / per_column as f32;
        let mut rows = Rows::new(column, 2.0);
        for entry in entries {
            entry.draw(&mut ui.picture, rows.top(height - 2.0));
        }
    }

    let has_other = fighters[0] != fighters[1] || bout.has_two_people();
    let mut places =
        columns(buttons, 1 + usize::from(pages.len() > 1) + usize::from(has_other), 8.0);
    ui.focus.default_to("back");
    let done = places.next().is_some_and(|area| ui.back_button(tr!("back"), area));
    if pages.len() > 1
        && let Some(area) = places.next()
    {
        let label = tr!("page-of", page = *page % pages.len() + 1, pages = pages.len());
        *page += usize::from(ui.button("page", &label, area, Tone::Plain));
    }
    let label = tr!("moves-other", fighter = name(1 - *side)).to_uppercase();
    if places.next().is_some_and(|area| ui.button("other", &label, area, Tone::Plain)) {
        *side = 1 - *side;
    }
    done
}

/// The rules that all fighters share begin a page of their own, unless that would take a page more.
fn pages<'a>(
    keys: &Keys,
    rules: &'a Ruleset,
    fighter: &'a Fighter,
    per_page: usize,
) -> Vec<Vec<Entry<'a>>> {
    let mut moves: Vec<_> =
        fighter.moves.iter().map(|attack| move_entry(keys, fighter, attack)).collect();
    let shared =
        if fighter.enemy.is_some() { Vec::new() } else { shared_entries(keys, rules, fighter) };
    if (moves.len() + shared.len()).div_ceil(per_page)
        < moves.len().div_ceil(per_page) + shared.len().div_ceil(per_page)
    {
        moves.extend(shared);
        return moves.chunks(per_page).map(<[_]>::to_vec).collect();
    }
    moves.chunks(per_page).chain(shared.chunks(per_page)).map(<[_]>::to_vec).collect()
}

fn shared_entries<'a>(keys: &Keys, rules: &'a Ruleset, fighter: &Fighter) -> Vec<Entry<'a>> {
    let has = |is_so: fn(&Move) -> bool| fighter.moves.iter().any(is_so);
    let [jump, throw, dash] = [Input::JUMP, Input::THROW, Input::DASH]
        .map(|button| keys.labels.spell_for(keys.person, button));
    let techniques = [
        (
            has(|attack| !attack.cancels.is_empty()),
            tr!("moves-cancel"),
            tr!("moves-cancel-how").into(),
        ),
        (
            has(|attack| !attack.jump_cancels.is_empty()),
            tr!("moves-jump-cancel"),
            tr!("moves-jump-cancel-how", buttons = &jump),
        ),
        (
            has(Move::is_throw),
            tr!("moves-throw-escape"),
            tr!("moves-throw-escape-how", buttons = &throw),
        ),
        (has(Move::is_throw), tr!("moves-back-throw"), tr!("command-away", buttons = &throw)),
    ];
    let techniques = techniques.into_iter().filter_map(|(is_there, name, how)| {
        is_there.then_some(Entry { name: name.into(), how, damage: String::new() })
    });
    let overclock = Entry {
        name: tr!("moves-overclock").into(),
        how: tr!(
            "moves-overclock-how",
            buttons = &dash,
            cost = bars(rules.tuning.overclock.mana_cost)
        ),
        damage: String::new(),
    };
    let combos = rules.named_combos.iter().map(|combo| {
        let classes: Vec<_> =
            combo.sequence.iter().map(|&class| text::button(button_of(class))).collect();
        Entry {
            name: text::of_rules(&combo.name),
            how: classes.join(", "),
            damage: format!("+{}", combo.bonus),
        }
    });
    let recovery = Entry {
        name: tr!("moves-air-recovery").into(),
        how: match rules.policies.air_recovery {
            AirRecovery::HeldButton => tr!("moves-recovery-held").into(),
            AirRecovery::FreshPress => tr!("moves-recovery-pressed", jump = &jump, dash = &dash),
        },
        damage: String::new(),
    };
    let curve = fighter.damage_curve(rules).map(|curve| Entry {
        name: tr!("moves-combo-damage").into(),
        how: tr!("moves-combo-damage-how", damage = curve.in_full, percent = curve.percent_beyond),
        damage: String::new(),
    });
    techniques.chain([overclock, recovery]).chain(curve).chain(combos).collect()
}

fn move_entry<'a>(keys: &Keys, fighter: &Fighter, attack: &'a Move) -> Entry<'a> {
    let enables_it = |other: &&Move| {
        other.adds.iter().zip(attack.needs).any(|(&added, needed)| added > 0 && needed > 0)
    };
    // A follow-up is the same button again, unless what it follows hits nothing.
    let step_before = fighter.moves.iter().find(|other| {
        let leads_to_it = other.cancels.0.iter().any(|(_, cancel)| cancel.into == attack.index);
        attack.is_follow_up && other.range_px == 0 && leads_to_it
    });
    let notes = [
        Some(attack.command().map_or(tr!("moves-after-parry").into(), |command| {
            keys.labels.spell_command(keys.person, command)
        })),
        (attack.is_follow_up && step_before.is_none()).then(|| tr!("moves-again").into()),
        fighter
            .moves
            .iter()
            .find(enables_it)
            .or(step_before)
            .map(|stance| tr!("moves-after", name = text::of_rules(&stance.name))),
        (attack.guard == Guard::Crouching).then(|| tr!("moves-low").into()),
        (attack.guard == Guard::Standing && !attack.is_aerial())
            .then(|| tr!("moves-overhead").into()),
        attack.beats_jumps().then(|| tr!("moves-beats-jumps").into()),
        attack.is_inescapable.then(|| tr!("moves-no-escape").into()),
        attack.returns_shots.then(|| tr!("moves-returns-shots").into()),
        attack.charge.map(|_| tr!("moves-hold").into()),
        (attack.mana_cost > 0).then(|| bars(attack.mana_cost)),
        attack.finisher.map(|finisher| tr!("moves-finishes", hp = finisher.opponent_hp)),
    ];
    let damage = match (attack.finisher, attack.charge) {
        (Some(finisher), _) if attack.on_hit.damage >= finisher.opponent_hp => "K.O.".into(),
        (_, Some(charge)) => format!("{}–{}", attack.on_hit.damage, charge.full_damage),
        _ if attack.on_hit.damage == 0 => String::new(),
        _ => attack.on_hit.damage.to_string(),
    };
    Entry {
        name: text::of_rules(&attack.name),
        how: notes.into_iter().flatten().collect::<Vec<_>>().join(", "),
        damage,
    }
}

fn button_of(class: Class) -> Input {
    match class {
        Class::Punch => Input::PUNCH,
        Class::Kick => Input::KICK,
        Class::Special => Input::SPECIAL,
        Class::Other => Input::ATTACKS,
    }
}

fn bars(mana: i32) -> String {
    tr!("moves-bars", bars = f64::from(mana * 100 / MANA_BAR) / 100.0)
}

impl Entry<'_> {
    fn draw(&self, picture: &mut Picture, area: Rect) {
        let size = (area.height() * 0.56).min(17.0);
        let x = |share: f32| area.min.x + area.width() * share;
        picture.draw(Shape::rounded(area, 5.0).fill(theme::RAISED.alpha(0.5)));
        let between = |from: f32, to: f32| Rect::new(x(from), area.min.y, x(to), area.max.y);
        let name = caps(size, theme::TEXT).tracked(0.02).aligned(Align::Left);
        picture.caption(&self.name, between(0.02, 0.3), name);
        let how = prose(size * 0.9, theme::MUTED).aligned(Align::Left);
        picture.caption(&self.how, between(0.325, 0.85), how);
        picture.text_right(&self.damage, area, 0.86..0.98, digits(size * 0.8, theme::GOLD));
    }
}
