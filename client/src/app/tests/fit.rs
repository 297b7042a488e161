//! Every screen at five sizes, in every language: no text is cut off, overlaps another, or is under 11 px.

use std::fs;

use super::{shown::Text, *};

/// The widest has the same layout as the one before it.
const SIZES: [(f32, f32); 5] =
    [(360.0, 640.0), (390.0, 844.0), (844.0, 390.0), (1280.0, 720.0), (2560.0, 1080.0)];

/// Collects what does not fit, so that one run lists it all.
#[derive(Default)]
struct Faults(Vec<String>);

impl Faults {
    /// Looks at the screen in every language, and leaves it in English.
    fn look(&mut self, player: &mut Player, screen: &str) {
        let locales = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/locales"));
        let tags = locales.unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        for tag in tags.filter(|tag| tag != "en" && !tag.contains('.')).chain(["en".into()]) {
            let size = player.switch_language(&tag).size;
            let faults = faults_in(&player.shown, size).into_iter();
            self.0.extend(faults.map(|fault| format!("{screen}, {size}, {tag}: {fault}")));
        }
    }

    fn assert_none(self) {
        assert!(self.0.is_empty(), "{}", self.0.join("\n"));
    }
}

fn faults_in(shown: &Shown, size: Vec2) -> Vec<String> {
    let window = Rect::from_corners(vec2(0.0, -1.0), size + 1.0);
    let is_inside = |area: Rect| window.contains(area.min) && window.contains(area.max);
    let is_read = |shown: &&Text| !shown.text.trim().is_empty() && !shown.behind_dialog;
    let (texts, mut faults): (Vec<_>, _) =
        (shown.texts.iter().filter(is_read).collect(), Vec::new());
    for (index, Text { text, place, ink, size_px, cut_off, .. }) in texts.iter().enumerate() {
        if *cut_off || !is_inside(place.rect()) || !is_inside(ink.rect()) {
            faults.push(format!("{text} is cut off"));
        }
        if *size_px < 10.99 {
            faults.push(format!("{text} is {size_px} px"));
        }
        for other in &texts[..index] {
            if ink.rect().intersect(other.ink.rect()).size().cmpgt(vec2(1.0, 2.0)).all() {
                faults.push(format!("{text} is over {}", other.text));
            }
        }
    }
    faults
}

/// A walk through the screens that need no other player.
struct Tour {
    player: Player,
    faults: Faults,
}

impl Tour {
    /// Clicks these, and looks at the screen that they lead to.
    #[track_caller]
    fn visit(&mut self, screen: &str, labels: &[&str]) -> &mut Player {
        // Some steps need keys, and a phone is to be seen as a finger leaves it.
        if self.player.click(labels).device.has_touch_screen {
            self.player.rest_finger();
        }
        self.faults.look(self.player.advance(84), screen);
        &mut self.player
    }

    fn menus(&mut self) {
        self.visit("menu", &[]);
        self.visit("fighters", &["+"]);
        self.visit("options", &["BACK", "OPTIONS"]);
        self.visit("settings", &["BACK", "SETTINGS"]);
        self.visit("sound", &["SOUND"]);
        self.visit("effects", &["EFFECTS"]);
        self.visit("touch", &["TOUCH"]).choose("Touch buttons", "STICK AND ARC");
        self.visit("editor", &["MOVE THE BUTTONS…"])
            .click(&["DONE"])
            .choose("Touch buttons", "AUTOMATIC");
        self.visit("name", &["ONLINE"]);
        let backup = include_bytes!("../../../tests/stored/backup-1.json");
        self.visit("backup", &["BACKUP"]).drop_file(backup).sees(&["RESTORE"]);
        self.visit("restore", &[]);
        self.visit("controls", &["BACK", "CONTROLS"]);
        self.visit("rebinding", &["KEYBOARD…"]).click(&["BACK"]).press(&[Escape]);
        self.visit("about", &["ABOUT"]).click(&["BACK", "ONLINE", "START FIGHT"]);
        self.player.until(|shown| shown.net["seat"] == 0 && shown.people() == 1);
        self.visit("lobby", &[]);
        self.visit("terms", &["MATCH OPTIONS"]);
        self.visit("join", &["BACK", "JOIN BY CODE"])
            .click(&["BACK", "QUICK MATCH"])
            .sees_part("1 waiting");
        self.visit("search", &[]);
        self.visit("searching menu", &["MENU"]).click(&["LOOKING…", "STOP LOOKING"]);
        self.visit("daily with a server", &["DAILY", "START FIGHT"])
            .click(&["TOP 20"])
            .sees_part("Nobody has posted");
        let pack = clash_shared::ruleset::Pack::of_built_in("monk".parse().unwrap())
            .unwrap()
            .to_link(HOME);
        self.visit("top runs", &[]).click(&["BACK", "BACK"]).drop_file(pack.as_bytes());
        self.visit("pack's link", &[]).click(&["KEEP"]).advance(600);
        self.visit("own fighter", &["+"]);
        self.visit("long link", &["COPY LINK"]).click(&["BACK", "REMOVE", "REMOVE"]);
    }

    fn training(&mut self) {
        self.visit("training", &["TRAINING", "START FIGHT"]);
        for page in ["TOOLS", "REPLIES", "RECORD", "DISPLAY", "ROOM", "TRIALS", "FIRST LESSON"] {
            self.visit(page, &[page]);
        }
        let overlays = ["Input history", "Damage, hit log", "Frame meter"];
        let player = self.visit("trial", &["TOOLS", "FULL CHAIN"]);
        player.click(&["LEAVE", "TOOLS", "DISPLAY"]).click(&overlays).click(&["Quick bar", "BACK"]);
        player.close_in(56.0).land(&[KeyJ]);
        self.visit("overlays", &[]);
        self.visit("hit sheet", &["TOOLS", "Hit sheet", "BACK"]).click(&["TOOLS"]).click(&overlays);
        self.visit("pause", &["Hit sheet", "BACK", "MENU"]);
        self.visit("moves", &["MOVE LIST"]).press(&[Escape]).click(&["QUIT TO MENU"]);
    }

    fn duel(&mut self) {
        self.player
            .click(&["VERSUS", "OPTIONS"])
            .choose("CPU level", "HARD")
            .choose("Rounds", "ONE ROUND");
        self.visit("card", &["BACK", "START FIGHT"]).skip_versus_card();
        self.visit("versus", &[]).press(&[Escape]);
        self.visit("question", &["QUIT TO MENU"]).click(&["KEEP PLAYING"]).sees(&["REMATCH"]);
        self.visit("result", &[]);
        self.visit("viewer", &["WATCH REPLAY"]).click(&["REVIEW"]).sees(&["TRY IT"]);
        self.visit("review", &[]);
        self.visit("drill", &["TRY IT"]).sees(&["TRY AGAIN"]);
        self.visit("verdict", &[]).reload();
        self.visit("replays", &["REPLAYS"]).click(&["BACK"]);
    }

    fn rivals(&mut self) {
        self.visit("rivals", &["RIVALS", "START FIGHT"]);
        self.visit("no ghost", &["GHOSTS"]);
        self.visit("no habit", &["HABIT"]).click(&["RIVALS", "ZERO", "FIGHT ZERO"]).fight_it_out();
        self.visit("rated result", &[]).click(&["REMATCH"]).rush(|shown| shown.has("REMATCH"));
        self.player.advance(84).reload().click(&["RIVALS", "START FIGHT"]);
        self.visit("known rival", &["ZERO"]).click(&["HABIT"]).sees(&["DRILL IT"]);
        self.visit("habit", &[]).click(&["GHOSTS", "MAKE MY GHOST"]).sees(&["REMAKE"]);
        self.visit("own ghost", &[]).paste(rivals::GHOST).sees(&["REMOVE"]);
        self.visit("sent ghost", &[]).click(&["BACK"]);
    }

    fn single_player(&mut self) {
        let at_stage = |stage: u32| {
            let run = json!({
                "fighter": "ranger", "seed": 1, "stage": stage, "score": 48_310, "continues": 12, "retries": 0,
                "has_lost": stage < 8,
            });
            let record = json!({ "fighter": "ranger", "score": 61_200, "stages": 8, "continues": 12, "played_at": 1 });
            let wardrobes = json!({ "ranger": { "earned": "shadow", "worn": "shadow" } });
            json!({ "version": 1, "run": run, "records": [record], "wardrobes": wardrobes })
                .to_string()
        };
        self.player.click(&["ARCADE"]).store("arcade.json", &at_stage(7));
        self.visit("arcade", &["START FIGHT"]).click(&["BACK"]).store("arcade.json", &at_stage(8));
        self.player.click(&["START FIGHT"]).advance(84);
        self.visit("ending", &[]);
        self.visit("daily", &["DONE", "BACK", "DAILY", "START FIGHT"]);
        self.visit("heroes", &["BACK", "ROOFTOP", "OPTIONS"]);
        self.visit("rooftop", &["BACK", "START FIGHT"]);
    }
}

fn every_screen_fits((width, height): (f32, f32)) {
    let (server, mut player) = (Server::start(&[]), Player::on_phone(width, height));
    player.device.has_touch_screen = width < 1000.0;
    player.site_links = json!([
        { "label": "GitHub", "url": "https://code.example/" },
        { "label": "Our club", "url": "https://club.example/" },
    ]);
    let mut tour = Tour { player: player.opened(&server.url), faults: default() };
    tour.menus();
    // With no server, time need not pass at its real pace.
    tour.player.open(HOME);
    tour.training();
    tour.duel();
    tour.rivals();
    tour.single_player();
    tour.faults.assert_none();
}

#[test]
fn every_screen_fits_a_small_phone() {
    every_screen_fits(SIZES[0]);
}

#[test]
fn every_screen_fits_a_large_phone() {
    every_screen_fits(SIZES[1]);
}

#[test]
fn every_screen_fits_a_phone_on_its_side() {
    every_screen_fits(SIZES[2]);
}

#[test]
fn every_screen_fits_a_laptop() {
    every_screen_fits(SIZES[3]);
}

#[test]
fn every_screen_fits_a_wide_monitor() {
    every_screen_fits(SIZES[4]);
}

#[test]
fn every_screen_of_a_fight_night_fits_four_sizes() {
    let (server, mut faults) = (Server::start(&[]), Faults::default());
    let mut visit = |player: &mut Player, screen: &str, labels: &[&str]| {
        player.click(labels);
        for &(width, height) in &SIZES[..4] {
            faults.look(player.resize(width, height), screen);
        }
    };
    let mut host = Player::in_room(&server, "Ann");
    host.choose_short_match().click(&["FIGHT NIGHT", "ROOM"]);
    host.choose_agreed("Ready timer", "300 SECONDS").click(&["PEOPLE", "SIT OUT"]);
    host.until(|shown| shown.net["seat"].is_null());
    play_match(["Maximilian-Wolff", "Bo"].map(|name| Player::in_room(&server, name)).each_mut());
    host.until(|shown| shown.people() == 1 && shown.net["record"]["replays"][0].is_object());
    let names = ["Cy", "Dee", "Zoë", "ゆうき", "Hildegard Müller", "Gus", "Flo"];
    let _visitors = names.map(|name| Visitor::enter(&server.room(), name));
    host.until(|shown| shown.people() == 8);
    host.click(&["PLAY"]).until(|shown| shown.net["roster"]["people"][0]["intent"] == "Queue");

    visit(&mut host, "people", &[]);
    visit(&mut host, "person", &["Zoë"]);
    visit(&mut host, "emotes", &["BACK", "EMOTE"]);
    visit(&mut host, "standings", &["BACK", "STANDINGS"]);
    visit(&mut host, "replays", &["REPLAYS"]);
    visit(&mut host, "room", &["ROOM"]);
    visit(&mut host, "key", &["PLAY ON ANOTHER DEVICE"]);
    visit(&mut host, "queue", &["BACK", "BACK"]);
    visit(&mut host, "setup", &["FIGHT NIGHT", "TOURNAMENT"]);
    host.choose_agreed("Tables", "3").click(&["START THE TOURNAMENT"]);
    host.until(|shown| shown.has("GRAND FINAL") && shown.containing("Your turn").is_none());
    visit(&mut host, "pairing", &["Gus"]);
    host.click(&["Gus WINS"])
        .until(|shown| shown.net["record"]["tournament"]["results"][0].is_object());
    visit(&mut host, "bracket", &[]);
    visit(&mut host, "tables", &["TABLES"]);
    visit(&mut host, "stream link", &["STREAM LINK", "MAKE THE LINK"]);
    host.click(&["BACK"]);
    host.press(&[Escape]).sees(&["READY"]);
    visit(&mut host, "seated", &[]);
    host.give_away_sets().sees_part("IS THE CHAMPION");
    visit(&mut host, "podium", &[]);
    visit(&mut host, "past nights", &["PAST NIGHTS"]);
    let night = host.sees_part("8 players");
    host.click(&[&night]).sees(&["SAVE CSV"]);
    visit(&mut host, "past night", &[]);
    visit(&mut host, "past bracket", &["BRACKET"]);
    faults.assert_none();
}
