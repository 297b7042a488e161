//! Offers a short link, which the server keeps, in place of one that is too long for a chat.

use clash_shared::requests::{Answer, Request, SHORT_LINK_DAYS, short_link};

use crate::parts::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_screen::<LongLink, _>(show);
}

fn show(mut commands: Commands, mut ui: Ui, address: Res<Address>, mut screen: Top<LongLink>) {
    match Asked::take_answer(&mut screen.asked) {
        Some(Answer::Short { id }) => screen.outcome = Some(Ok(short_link(address.page(), &id))),
        Some(other) => screen.outcome = Some(Err(text::decline(&other))),
        None => {}
    }
    let mut rows = ui.titled_dialog(tr!("short-title"), vec2(480.0, 200.0));
    let [back, main] = split(rows.bottom(ROW_HEIGHT + 6.0), 0.3);
    ui.focus.default_to("main");
    if let Some(Ok(link)) = &screen.outcome {
        let field = rows.bottom(ROW_HEIGHT);
        well(&mut ui.picture, field);
        ui.picture.caption(link, field.inflate(-6.0), digits(17.0, theme::CYAN));
        let news = [tr!("short-copied"), tr!("link-not-copied")];
        ui.copy_button("main", main, Tone::Primary, link.clone(), news);
    } else if screen.asked.is_some() {
        ui.button("main", tr!("lobby-reaching"), main, Tone::Selected);
    } else if ui.button("main", tr!("short-make"), main, Tone::Primary) {
        let fragment = screen.link[screen.link.find('#').unwrap_or(0)..].to_owned();
        screen.asked = Some(Asked::new(&address, Request::Shorten { link: fragment }));
    }
    let (words, color) = match screen.outcome {
        None => {
            (tr!("short-offer", length = screen.link.len(), days = SHORT_LINK_DAYS), theme::TEXT)
        }
        Some(Ok(_)) => (tr!("short-kept", days = SHORT_LINK_DAYS), theme::TEXT),
        Some(Err(cause)) => (cause.into(), theme::AMBER),
    };
    ui.picture.caption(&words, rows.rest(), prose(17.0, color));
    ui.announce(words);
    show_back(&mut commands, &mut ui, back);
}
