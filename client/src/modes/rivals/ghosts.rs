//! Making the player's ghost, sending it, and fighting it or one that was sent.

use std::time::Duration;

use clash_shared::{
    cpu::Persona,
    ghost::{BadGhost, Ghost, GhostMaker, LEAST_MATCHES},
    network,
    room::Name,
};

use super::{
    Context, RivalsScreen, Tab,
    gallery::{PER_PAGE, Portrait},
    halves,
    shelf::{MOST_KEPT, Shelf},
};
use crate::{modes::versus, parts::prelude::*};

/// Nothing else moves meanwhile, so it takes most of a slow frame.
const WORK_PER_FRAME: Duration = Duration::from_millis(30);

#[derive(Default)]
pub struct GhostsTab {
    /// 0 is the player's own, and the kept ones follow.
    chosen: usize,
    maker: Option<Box<GhostMaker>>,
    /// Why a ghost could not be made or opened.
    refusal: Option<String>,
}

/// Keeps a ghost from a link or a file, and shows it unless that would end something.
pub fn receive_ghost(world: &mut World, ghost: Result<Ghost, BadGhost>) {
    let place = ghost.map_err(|refusal| text::bad_ghost(refusal).into()).and_then(|ghost| {
        let mut shelf = world.resource_mut::<Stored<Shelf>>();
        // The player's own is stored with no name.
        if shelf.own == Some(ghost.clone().named(default()).to_text()) {
            return Ok(0);
        }
        let place = shelf.update(|shelf| shelf.keep(ghost.to_text()));
        place.map(|place| place + 1).ok_or_else(|| tr!("ghosts-full", most = MOST_KEPT))
    });
    if is_engaged(world) {
        return ui::toast(world, place.err().unwrap_or(tr!("ghosts-kept-for-later").into()));
    }
    let ghosts =
        GhostsTab { chosen: place.clone().unwrap_or(0), refusal: place.err(), maker: None };
    quit_to_menu(world);
    open(world, RivalsScreen { ghosts, ..RivalsScreen::on(Tab::Ghosts) });
}

impl GhostsTab {
    pub(super) fn show(&mut self, ui: &mut Ui, context: &mut Context, area: Rect) {
        self.work(context);
        if ui.focus.take(Command::Paste)
            && let Some(ghost) = platform::pasted_text().and_then(|text| Ghost::from_link(&text))
        {
            context.commands.queue(|world: &mut World| receive_ghost(world, ghost));
        }
        let (shelf, name) = (&context.shelf, Name::from(context.settings.online_name.clone()));
        self.chosen = self.chosen.min(shelf.kept.len());
        let own = shelf.own.as_deref().map(|text| Ok(Ghost::from_text(text)?.named(name)));
        let first = self.chosen - self.chosen % PER_PAGE;
        let all =
            [own].into_iter().chain(shelf.kept.iter().map(|text| Some(Ghost::from_text(text))));
        let mut page: Vec<_> = all.skip(first).take(PER_PAGE).collect();
        let mut labels = vec![Name::from(tr!("you").to_owned())];
        let portrait = |(place, ghost): (usize, &Option<Result<Ghost, BadGhost>>)| {
            let ghost = ghost.as_ref().and_then(|ghost| ghost.as_ref().ok());
            let fighter = ghost.map(|ghost| fighter_of(ghost, &context.roster, &context.settings));
            // Two that have one name are numbered.
            if place > 0 {
                labels.push(Name::from(name_of(ghost)).distinct_from(&Vec::from_iter(&labels)));
            }
            let label = &labels[labels.len() - 1];
            Portrait {
                name: label.to_string(),
                costume: fighter
                    .map(|fighter| Costume::of(fighter, false).wearing(Some(Ghost::COLORS))),
                badge: (String::new(), theme::MUTED),
            }
        };
        let portraits: Vec<_> = (first..).zip(&page).map(portrait).collect();
        let [pictures, details] = halves(ui, &context.layout, area);
        let pressed = context.gallery.show(ui, pictures, &portraits, self.chosen - first);
        self.show_chosen(ui, context, details, page.swap_remove(self.chosen - first));
        if let Some(place) = pressed {
            (self.chosen, self.refusal) = (first + place, None);
        }
    }

    fn work(&mut self, context: &mut Context) {
        let Some((maker, network)) = self.maker.as_mut().zip(network::built_in()) else { return };
        match work::for_a_frame(WORK_PER_FRAME, || maker.step(network)) {
            Some(Ok(ghost)) => context.shelf.update(|shelf| shelf.own = Some(ghost.to_text())),
            Some(Err(_)) => self.refusal = Some(tr!("ghosts-too-short").into()),
            None => return,
        }
        self.maker = None;
    }

    fn begin_making(&mut self, context: &Context) {
        let matches = context.career.own_matches(&context.library);
        let too_few = tr!("ghosts-too-few", least = LEAST_MATCHES, played = matches.len());
        self.maker = GhostMaker::new(default(), matches).ok().map(Box::new);
        self.refusal = self.maker.is_none().then_some(too_few);
    }

    fn show_chosen(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        area: Rect,
        ghost: Option<Result<Ghost, BadGhost>>,
    ) {
        let (mut rows, is_own) = (Rows::new(area, ui.gap()), self.chosen == 0);
        let refusal = ghost
            .as_ref()
            .and_then(|ghost| ghost.as_ref().err())
            .map(|&it| text::bad_ghost(it).into());
        let (ghost, main) =
            (ghost.and_then(Result::ok), rows.bottom(context.layout.pick([58.0, 46.0, 50.0])));
        if is_own && self.maker.is_some() {
            self.maker.take_if(|_| ui.button("stop", tr!("ghosts-stop"), main, Tone::Plain));
        } else if let Some(ghost) = &ghost {
            if ui.button("fight", tr!("arcade-fight"), main, Tone::Primary) {
                let persona = Persona::Ghost(ghost.clone().into());
                context.commands.queue(|world: &mut World| versus::challenge(world, persona));
            }
        } else if is_own && ui.button("fight", tr!("ghosts-make"), main, Tone::Primary) {
            self.begin_making(context);
        }
        self.show_tools(ui, context, &mut rows, ghost.as_ref());
        if is_own && ghost.is_some() {
            let mut name = context.settings.online_name.clone();
            ui.text_field(tr!("ghosts-name"), rows.bottom(ROW_HEIGHT), &mut name, Name::MAX_CHARS);
            context
                .settings
                .reborrow()
                .map_unchanged(|settings| &mut settings.online_name)
                .set_if_neq(name);
        }

        well(&mut ui.picture, rows.rest());
        let size = context.layout.pick([19.0, 15.0, 15.0]);
        let mut rows = Rows::new(rows.rest().inflate(-size * 0.5), size * 0.25);
        let (title, row) = (
            match (is_own, &self.refusal) {
                (_, Some(_)) => tr!("ghosts").into(),
                (true, None) => tr!("ghosts-yours").into(),
                (false, None) => name_of(ghost.as_ref()),
            },
            rows.top(size * 1.9),
        );
        ui.picture.text(&title, row.center(), caps(row.height(), theme::CYAN).within(row.width()));
        if let Some(percent) =
            self.maker.as_ref().filter(|_| is_own).map(|maker| maker.percent_done())
        {
            return work::draw_progress(
                &mut ui.picture,
                &mut rows,
                &tr!("ghosts-working", percent = percent),
                percent,
            );
        }
        let (words, color) =
            match (self.refusal.clone().or(refusal).or(context.shelf.trouble.clone()), &ghost) {
                (Some(trouble), _) => (trouble, theme::AMBER),
                (None, Some(ghost)) if is_own => {
                    (tr!("ghosts-about-own", matches = ghost.matches), theme::TEXT)
                }
                (None, Some(ghost)) => {
                    (tr!("ghosts-about-sent", matches = ghost.matches), theme::TEXT)
                }
                (None, None) => (tr!("ghosts-about-none", least = LEAST_MATCHES), theme::TEXT),
            };
        ui.picture.caption(&words, rows.rest(), prose(size, color));
        ui.announce(format!("{title}. {words}"));
    }

    /// Takes a row from the bottom of `rows`, if there are any.
    fn show_tools(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        rows: &mut Rows,
        ghost: Option<&Ghost>,
    ) {
        let (is_own, pages) = (self.chosen == 0, context.shelf.kept.len() / PER_PAGE + 1);
        let has_change = ghost.is_some() || !is_own;
        let count = [has_change, ghost.is_some(), pages > 1]
            .into_iter()
            .filter(|&is_shown| is_shown)
            .count();
        let places =
            Vec::from_iter((count > 0).then(|| columns(rows.bottom(ROW_HEIGHT), count, 5.0)));
        let mut places = places.into_iter().flatten();
        let mut next = || places.next().unwrap_or_default();
        let label = if is_own { tr!("ghosts-remake") } else { tr!("packs-remove") };
        if has_change && ui.button("change", label, next(), Tone::Quiet) {
            match self.chosen.checked_sub(1) {
                None => self.begin_making(context),
                Some(place) => {
                    context.commands.queue(asking_to_remove(&context.shelf.kept[place], ghost))
                }
            }
        }
        if let Some(ghost) = ghost {
            let (link, news) = (
                ghost.to_link(context.address.page()),
                [tr!("ghosts-copied"), tr!("link-not-copied")],
            );
            ui.copy_button("copy", next(), Tone::Quiet, link, news);
        }
        let page = self.chosen / PER_PAGE + 1;
        if pages > 1
            && ui.button("page", &tr!("page-of", page = page, pages = pages), next(), Tone::Quiet)
        {
            self.chosen = page % pages * PER_PAGE;
        }
    }
}

fn asking_to_remove(text: &str, ghost: Option<&Ghost>) -> impl FnOnce(&mut World) + use<> {
    let (text, title) = (text.to_owned(), tr!("packs-remove-title", name = name_of(ghost)));
    let remove = move |world: &mut World| {
        world
            .resource_mut::<Stored<Shelf>>()
            .update(|shelf| shelf.kept.retain(|kept| *kept != text));
    };
    opening(Question::new(title, tr!("ghosts-remove-consequence"), tr!("packs-remove"), remove))
}

fn name_of(ghost: Option<&Ghost>) -> String {
    ghost
        .filter(|ghost| !ghost.name.is_empty())
        .map_or(tr!("ghost").into(), |ghost| ghost.name.to_uppercase())
}

/// If this device lacks the ghost's own, it plays the usual opponent.
fn fighter_of<'a>(ghost: &Ghost, roster: &'a Roster, settings: &Settings) -> &'a Fighter {
    roster.hero(&ghost.fighter).unwrap_or_else(|_| roster.lineup(settings).opponent)
}
