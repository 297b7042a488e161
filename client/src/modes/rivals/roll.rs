//! The twelve rivals, and what is known of the chosen one.

use clash_shared::cpu::{Rival, rating::permille_won};

use super::{Context, gallery::Portrait, halves};
use crate::{modes::versus, parts::prelude::*};

pub fn show(ui: &mut Ui, context: &mut Context, area: Rect, choice: &mut Option<usize>) {
    let Context { commands, layout, roster, career, gallery, .. } = context;
    let (rivals, fairest) = (Rival::all(), career.rating.fair_rival(None));
    let chosen = choice.or(rivals.iter().position(|rival| rival == fairest)).unwrap_or(0);
    let record = |rival: &Rival| career.records.get(&rival.id).copied().unwrap_or_default();
    let portrait = |rival: &Rival| Portrait {
        name: rival.name.to_uppercase(),
        costume: roster
            .fighter(&rival.fighter)
            .map(|fighter| Costume::of(fighter, false).wearing(Some(rival.colors))),
        badge: (
            rival.rating.to_string(),
            if record(rival)[0] > 0 { theme::GREEN } else { theme::MUTED },
        ),
    };
    let [pictures, details] = halves(ui, layout, area);
    *choice = gallery
        .show(ui, pictures, &Vec::from_iter(rivals.iter().map(portrait)), chosen)
        .or(*choice);

    let (rival, mut rows) = (&rivals[chosen], Rows::new(details, ui.gap()));
    let name = rival.name.to_uppercase();
    let row = rows.bottom(layout.pick([58.0, 46.0, 50.0]));
    if ui.button("fight", &tr!("rivals-fight", name = &name), row, Tone::Primary) {
        commands.queue(move |world: &mut World| versus::challenge(world, rival.into()));
    }
    let (size, points) = (layout.pick([19.0, 15.0, 15.0]), career.rating.points);
    let percent = ((permille_won(i32::from(points) - rival.rating) + 5) / 10).clamp(1, 99);
    let (odds, color) = match &career.trouble {
        Some(trouble) => (trouble.clone(), theme::AMBER),
        None => (tr!("rivals-odds", rating = points, percent = percent), theme::GOLD),
    };
    ui.picture.caption(
        &odds,
        rows.bottom(size * layout.pick([2.4, 2.2, 1.4])),
        prose(size - 1.0, color),
    );

    well(&mut ui.picture, rows.rest());
    let mut rows = Rows::new(rows.rest().inflate(-size * 0.6), size * 0.25);
    let title = rows.top(size * 2.2);
    let style = display(title.height())
        .fading_down_to(Rgba::hex(rival.colors.glow.0).printed_as(Rgba::INK));
    ui.picture.text(&name, title.center(), style.within(title.width()));
    let [won, lost] = record(rival);
    let facts = tr!(
        "rivals-facts",
        fighter = text::fighter_with_id(rival.fighter).to_uppercase(),
        won = won,
        lost = lost
    );
    ui.picture.caption(&facts, rows.top(size * 1.1), caps(size * 0.9, theme::MUTED));
    let (habit, weakness) = (text::of_rules(&rival.style), text::of_rules(&rival.weakness));
    ui.picture.caption(
        &habit,
        rows.top(rows.rest().height() * 0.45),
        prose(size + 1.0, theme::TEXT),
    );
    // The weakness is there to be found, so it is told only to someone who has fought them.
    let (hint, color) = if won + lost > 0 {
        (&*weakness, theme::CYAN)
    } else {
        (tr!("rivals-weakness-unknown"), theme::MUTED)
    };
    ui.picture.caption(hint, rows.rest(), prose(size - 1.0, color));
    ui.announce(format!("{name}. {habit} {hint} {odds}"));
}
