//! Player-made fighters: their forms, their limits, and replays that carry them.

mod as_saved;

use clash_shared::{
    cpu::{self, Level},
    fight::{Fight, Setup},
    input::Input,
    replay::{BadReplay, Replay},
    rng::Rng,
    ruleset::{BadRules, Fighter, Pack, PackFiles, Ruleset},
    training::lesson,
};

fn exported(id: &str) -> Pack {
    Pack::of_built_in(id.parse().unwrap()).unwrap()
}

fn read(text: &str) -> Result<Pack, BadRules> {
    PackFiles::File(text.into()).check("my.fighter")
}

fn folder(files: Vec<(String, String)>) -> PackFiles {
    PackFiles::Folder(files.into_iter().map(|(name, text)| (name, text.into())).collect())
}

/// The Knight's single file, with the first of each text replaced.
fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(exported("knight").to_single_file(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replacen(from, to, 1)
    })
}

fn against_the_ninja(rules: &std::sync::Arc<Ruleset>, id: &str) -> Setup {
    Setup::versus(rules, [id, "ninja"].map(|id| rules.hero(id).unwrap().index), 7)
}

#[test]
fn every_built_in_fighter_exports_as_a_pack_that_plays_just_as_it_does() {
    for hero in Ruleset::newest().heroes() {
        let pack = exported(&hero.id);
        let rules = Ruleset::newest().with_packs([pack.clone()]);
        let [own, copy] = [hero.id, pack.id()]
            .map(|id| cpu::record_fight(&against_the_ninja(&rules, &id), Level::Normal));
        assert!(own == copy && own.ticks() > 600, "{hero}");
    }
}

/// Packs are added to rules that have been read already, which moves the enemies and the boss along.
#[test]
fn rules_with_packs_are_what_one_folder_of_all_their_files_would_be() {
    let packs = ["ranger", "knight", "monk"].map(exported);
    let own = packs.iter().flat_map(|pack| {
        let in_folder = |(name, text)| (format!("fighters/{}/{name}", pack.id()), text);
        pack.to_folder().into_iter().map(in_folder)
    });
    let own = Vec::from_iter(own);
    let mut files: Vec<(&str, &str)> = Ruleset::built_in_files(Ruleset::newest_version());
    files.extend(own.iter().map(|(path, text)| (&**path, &**text)));
    let whole = Ruleset::load(files).unwrap();

    let added = Ruleset::newest().with_packs([exported("mage")]).with_packs(packs);
    assert_eq!((added.id, added.buttons), (whole.id, whole.buttons));
    assert_eq!((added.heroes().len(), added.base_id), (9, Ruleset::newest().id));
    assert_eq!(described(&added), described(&whole));
}

fn described(rules: &Ruleset) -> Vec<String> {
    let describe = |it: &Fighter| {
        let (index, rival, look) = (it.index, it.rival, &**it.appearance);
        format!("{it:?} {index:?} {rival:?} {:?} {:?} {:?} {look:?}", it.moves, it.cpu, it.trials)
    };
    rules.fighters().iter().map(describe).collect()
}

/// The game reads a built-in look only when it first draws it, and could not refuse it then.
#[test]
fn every_built_in_look_is_sound() {
    for version in Ruleset::built_in_versions() {
        let checked = Ruleset::load(Ruleset::built_in_files(version)).unwrap();
        assert_eq!(described(Ruleset::built_in(version).unwrap()), described(&checked));
    }
}

#[test]
fn a_pack_is_the_same_as_a_folder_a_file_or_a_message_however_it_was_saved() {
    let pack = exported("monk");
    let (text, mut files) = (pack.to_single_file(), pack.to_folder());
    files.reverse();
    files
        .iter_mut()
        .for_each(|(_, text)| *text = format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(folder(files).check("monk").as_ref(), Ok(&pack));
    for saved in [format!("\u{feff}\n{text}"), text.replace('\n', "\r\n"), text.trim_end().into()] {
        assert_eq!(read(&saved).as_ref(), Ok(&pack));
    }
    assert_eq!(serde_json::from_value::<Pack>(serde_json::json!(pack)).unwrap(), pack);
    assert_ne!(read(&text.replace("damage = 12", "damage = 13")).unwrap().id(), pack.id());
}

#[test]
fn an_error_names_the_line_of_the_single_file_or_of_the_folders_file() {
    let (from, to) = ("weapon_px = 46", "weapon_px = \"long\"");
    let line_of =
        |text: &str| text.lines().position(|line| line.contains(to)).map(|index| index + 1);
    let text = edited(&[(from, to)]);
    let error = read(&text).unwrap_err();
    assert_eq!((&*error.file, error.line), ("my.fighter", line_of(&text)));

    let mut files = exported("knight").to_folder();
    files[1].1 = files[1].1.replace(from, to);
    let error = folder(files.clone()).check("my").unwrap_err();
    assert_eq!((&*error.file, error.line), ("my/look.toml", line_of(&files[1].1)));
    files.remove(1);
    assert_eq!(
        folder(files).check("my").unwrap_err().to_string(),
        "my/look.toml: this file is missing"
    );
}

#[test]
fn a_pack_past_any_limit_is_refused_with_that_limit() {
    let mut rng = Rng::new(1);
    let noise: String = (0..900).map(|_| format!("# {:016x}\n", rng.next_u64())).collect();
    let slabs = "[[parts]]\nshape.quad = [{ x = -60 }, { x = 60 }, { y = 60 }, { y = -60 }]\n"
        .repeat(2)
        + "[[parts]]";
    for (from, to, cause) in [
        ("[body]", &*format!("#{}\n[body]", "x".repeat(Pack::MAX_BYTES)), "at most 96 KiB"),
        ("[body]", &(noise + "[body]"), "compresses to"),
        ("format 1", "format 2", "newer version"),
        ("format 1\n", "format 1\r", "first line is"),
        ("#### look.toml", "#### fighter.toml", "here twice"),
        ("size_percent = 100", "size_percent = 200", "from 70 to 125"),
        ("commands = [\"punch\"]", "commands = []", "the command `punch`"),
        (
            "length_ticks = 36\ncooldown_ticks = 36",
            "length_ticks = 12\ncooldown_ticks = 0",
            "at least 18 ticks",
        ),
        ("[\"away+special\"]", "[\"kick\"]", "`parry` has the same command"),
        ("range_px = 72,", "range_px = 900,", "within 300 px"),
        ("mana_cost = 20_000", "mana_cost = 0", "cannot flash"),
        ("[moves.punch]", "[moves.punch]\neffect = \"beam\"", "cannot flash"),
        ("radius = 9 }", "radius = 300 }", "at most 24 px"),
        ("{ x = -12, y = -14 }", "{ x = -300, y = -14 }", "within 110 px"),
        ("share = 0.55", "share = 40", "from -1 to 1"),
        ("[[parts]]", &slabs, "square pixels"),
        (
            "[[parts]]",
            &("[[parts]]\nshape = \"helmet\"\n".repeat(64) + "[[parts]]"),
            "1 to 64 entries",
        ),
        ("hip = [-3, 49]", "hip = [-300, 49]", "within 80 px"),
        ("leg_bone_px = 27", "leg_bone_px = 90", "at most 48 px"),
    ] {
        let error = read(&edited(&[(from, to)])).unwrap_err().to_string();
        assert!(error.starts_with("my.fighter") && error.contains(cause), "{error}");
    }
    let large_shot = exported("mage").to_single_file().replace("radius_px = 17", "radius_px = 90");
    assert!(read(&large_shot).unwrap_err().cause.contains("at most 24"));
    let bomb = miniz_oxide::deflate::compress_to_vec(&vec![b'#'; 8 << 20], 1);
    assert!(Pack::from_compressed(&bomb).unwrap_err().cause.contains("too large"));
}

#[test]
fn whatever_numbers_a_pack_holds_it_is_refused_or_plays_without_a_panic() {
    let (mut rng, mut played) = (Rng::new(2), 0);
    for hero in Ruleset::newest().heroes().iter().cycle().take(240) {
        let mut files = exported(&hero.id).to_folder();
        for _ in 0..3 {
            let text = &mut files[0].1;
            let starts: Vec<_> = text
                .match_indices("= ")
                .map(|(at, _)| at + 2)
                .filter(|&at| text.as_bytes()[at].is_ascii_digit())
                .collect();
            let start = rng.pick(&starts);
            let end = start
                + text[start..]
                    .find(|letter: char| !letter.is_ascii_digit() && letter != '_')
                    .unwrap();
            text.replace_range(
                start..end,
                rng.pick(&["0", "1", "24", "100", "100", "300", "1200"]),
            );
        }
        let Ok(pack) = folder(files).check("my") else { continue };
        let rules = Ruleset::newest().with_packs([pack.clone()]);
        let mut fight = Fight::new(
            &Setup::training(&rules, [rules.hero(&pack.id()).unwrap().index; 2], 1).with_gap(0),
        );
        for _ in 0..500 {
            let held = [(); 2]
                .map(|()| Input::from_bits_truncate((rng.next_u64() & rng.next_u64()) as u16));
            (0..6).for_each(|_| fight.step(&rules, held));
        }
        played += 1;
    }
    assert!(played > 40, "only {played} were accepted");
}

#[test]
fn only_the_pack_whose_kick_has_no_cancel_loses_that_exercise_of_the_lesson() {
    let pack =
        read(&edited(&[("cancels = [{ ticks = [14, 27]", "# [{ ticks = [14, 27]")])).unwrap();
    let rules = Ruleset::newest().with_packs([pack.clone()]);
    assert!(rules.hero(&pack.id()).is_ok());
    for hero in rules.heroes() {
        let teaches = |buttons: &[Input]| lesson(&rules, hero).any(|it| it.buttons == buttons);
        assert_eq!(teaches(&[Input::KICK, Input::SPECIAL]), hero.id != pack.id(), "{hero:?}");
        assert_eq!(teaches(&[Input::SPECIAL]), hero.id == pack.id(), "{hero:?}");
    }
}

#[test]
fn the_search_for_an_impossible_trial_ends() {
    let steps = "{ land = \"punch\" }, ".repeat(7) + "{ land = \"riposte\" }]\ntrue_combo = false";
    let pack = read(&edited(&[(
        "{ land = \"kick\" }, { land = \"special\" }]\ntrue_combo = true",
        &steps,
    )]))
    .unwrap();
    let rules = Ruleset::newest().with_packs([pack.clone()]);
    assert_eq!(rules.hero(&pack.id()).unwrap().trials[0].demonstration(&rules), None);
}

#[test]
fn a_replay_carries_the_packs_that_it_uses_and_no_other() {
    let [used, unused] =
        [read(&edited(&[("damage = 13", "damage = 31")])).unwrap(), exported("golem")];
    let rules = Ruleset::newest().with_packs([used.clone(), unused]);
    let stored = |id: &str| {
        let setup = against_the_ninja(&rules, id);
        Replay::new(setup.clone(), Default::default(), cpu::record_fight(&setup, Level::Normal))
            .to_bytes()
    };
    let (bytes, plain) = (stored(&used.id()), Replay::from_bytes(&stored("mage")).unwrap());
    let replay = Replay::from_bytes(&bytes).unwrap();
    assert_eq!((replay.format_version(), &replay.setup.rules.packs), (3, &vec![used]));
    assert!(replay.play().unwrap().1.result().is_some() && replay.to_bytes() == bytes);
    assert_eq!(
        (plain.format_version(), &plain.setup.rules, plain.play().is_ok()),
        (2, Ruleset::newest(), true)
    );

    let mut payload = bytes[9..bytes.len() - 4].to_vec();
    payload[500] ^= 1;
    assert_eq!(Replay::from_bytes(&Replay::wrap_payload(3, &payload)), Err(BadReplay::Altered));
}
