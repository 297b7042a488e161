//! The daily board, short links, the count of who is online, and the operator's commands.

use std::{fs, path::Path, time::SystemTime};

use clash_shared::{
    cpu::{Cpu, Level},
    daily::{Claim, Day},
    fight::Fight,
    input::Input,
    input_log::InputLog,
    replay::{Replay, ReplayMetadata},
    requests::{Activity, Answer, Decline, PostedRun, Request},
    ruleset::{Pack, Ruleset},
};
use serde_json::json;
use tempfile::TempDir;

use crate::{
    database::{FILE, club, serve, sql, wins},
    harness::{Client, Server, command, wait_until},
    player::{Player, play, two_players},
};

fn send(server: &Server, request: Request) -> Client {
    let mut client = server.connect_path("/ask");
    client.send(json!(request));
    client
}

fn ask(server: &Server, request: Request) -> Answer {
    serde_json::from_value(send(server, request).next_json()).unwrap()
}

fn today() -> Day {
    Day::at(SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs())
}

fn run(day: Day, seed: u64) -> Claim {
    let setup = day.setup(Ruleset::newest());
    let (mut fight, mut cpu, mut inputs) =
        (Fight::new(&setup), Cpu::new(0, Level::Normal, seed), InputLog::default());
    while fight.result().is_none() {
        let pressed = [cpu.input(&setup.rules, &fight) - day.twist().banned_buttons(), Input::NONE];
        inputs.push(pressed, 1);
        fight.step(&setup.rules, pressed);
    }
    Claim {
        day,
        score: fight.roof().unwrap().score,
        replay: Replay::new(setup, Default::default(), inputs),
    }
}

fn post(key: &str, name: &str, claim: &Claim) -> Request {
    Request::Post { key: key.into(), name: name.to_owned().into(), link: claim.to_link("") }
}

fn board(server: &Server, day: Day) -> Vec<PostedRun> {
    let Answer::Board(runs) = ask(server, Request::Board { day: day.0 }) else { panic!() };
    runs
}

fn shorten(server: &Server, link: &str) -> Result<String, Decline> {
    match ask(server, Request::Shorten { link: link.into() }) {
        Answer::Short { id } => Ok(id),
        Answer::Declined(decline) => Err(decline),
        other => panic!("{other:?}"),
    }
}

fn duel_of(name: &str) -> String {
    let mut replay =
        Replay::from_bytes(include_bytes!("../../../shared/tests/replays/duel.clash")).unwrap();
    replay.metadata =
        ReplayMetadata { names: [name.to_owned().into(), Default::default()], ..replay.metadata };
    replay.to_link("")
}

/// Runs one of the operator's commands, and gives its error if it fails.
fn operate(data: &Path, args: &[&str]) -> Result<(), String> {
    let output = command().args(args).arg("--data").arg(data).output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}

#[test]
fn the_board_has_the_twenty_best_each_proved_and_each_with_its_replay() {
    let (server, day) = (Server::start(&["--max-per-ip", "0"]), today());
    let mut runs = Vec::from_iter((0..22).map(|seed| run(day, seed)));
    for (key, claim) in runs.iter().enumerate() {
        ask(&server, post(&key.to_string(), "Ann", claim));
    }
    runs.sort_by_key(|claim| std::cmp::Reverse(claim.score));
    let posted = board(&server, day);
    assert!(posted.iter().map(|run| run.score).eq(runs[..20].iter().map(|claim| claim.score)));
    assert!(posted.iter().filter(|run| &*run.name == "Ann").count() <= 1);
    assert_eq!(
        ask(&server, Request::Run { day: day.0, player: posted[0].player }),
        Answer::Link(runs[0].to_link(""))
    );

    let inflated = Claim { score: runs[0].score + 1, ..runs[0].clone() };
    let cases = [
        (&inflated, Decline::Unproved),
        (&run(Day(day.0 - 2), 1), Decline::Unproved),
        (&run(Day(day.0 + 2), 1), Decline::Unproved),
        (&runs[0], Decline::Copied),
        (&runs[21], Decline::TooLow),
    ];
    for (claim, decline) in cases {
        assert_eq!(ask(&server, post("bo", "Bo", claim)), Answer::Declined(decline));
    }
    assert_eq!(board(&server, day), posted);
}

#[test]
fn a_flood_of_runs_is_declined_past_a_limit_while_a_match_gets_its_result() {
    let (server, claim) = (Server::start(&["--max-per-ip", "0"]), run(today(), 1));
    let [mut ann, mut bo] = two_players(&server);
    let mut flood = Vec::from_iter((0..200).map(|_| server.connect_path("/ask")));
    let request = json!(post("cy", "Cy", &claim));
    flood.iter_mut().for_each(|client| client.send(request.clone()));
    assert!(play([&mut ann, &mut bo], 0).ending.is_some());
    let declined = flood
        .iter_mut()
        .map(Client::next_json)
        .filter(|it| it["Declined"] == "Unavailable")
        .count();
    assert!((1..=192).contains(&declined), "{declined}");
}

#[test]
fn a_short_link_gives_back_a_replay_a_drill_or_a_pack_and_its_title_stays_text() {
    let site = TempDir::new().unwrap();
    fs::write(
        site.path().join("index.html"),
        r#"<meta property="og:title" content="Clash Circuit">"#,
    )
    .unwrap();
    let server = Server::start(&["--web", site.path().to_str().unwrap()]);
    let pack = Pack::of_built_in("monk".parse().unwrap()).unwrap().to_link("");
    for (link, title) in [
        (duel_of("\"><b>"), "&quot;&gt;&lt;b&gt; vs Knight: a Clash Circuit replay"),
        (duel_of("Ann") + "&side=1&drill=300", "Ann vs Knight: try this moment"),
        (pack, "Monk, a player-made fighter"),
    ] {
        let id = shorten(&server, &format!("https://a.example/{link}&junk=1")).unwrap();
        assert_eq!(ask(&server, Request::Lengthen { id: id.clone() }), Answer::Link(link));
        let page = server.get(&format!("/?s={id}"), &[]).into_body();
        assert!(page.contains(title), "{page}");
    }
    assert_eq!(shorten(&server, "#replay=hello"), Err(Decline::Unreadable));
    assert_eq!(shorten(&server, &"a".repeat(49_500)), Err(Decline::TooLarge));
    assert_eq!(
        ask(&server, Request::Lengthen { id: "\0".into() }),
        Answer::Declined(Decline::Gone)
    );
}

#[test]
fn a_flood_of_links_is_declined_and_pushes_none_out_until_they_have_had_their_time() {
    let data = TempDir::new().unwrap();
    let start = || Server::start(&["--data", data.path().to_str().unwrap(), "--max-links", "3"]);
    let (server, first) = (start(), duel_of("Ann"));
    let id = shorten(&server, &first).unwrap();
    let flood =
        Vec::from_iter((0..30).map(|number| shorten(&server, &duel_of(&number.to_string())).err()));
    assert_eq!(
        [flood[1], flood[2], flood[29]],
        [None, Some(Decline::Full), Some(Decline::TooOften)]
    );
    assert_eq!(ask(&server, Request::Lengthen { id: id.clone() }), Answer::Link(first));
    drop(server);

    sql(data.path(), "UPDATE calendar SET today = today + 91 * 24 * 3600");
    let server = start();
    wait_until("it to expire", || {
        ask(&server, Request::Lengthen { id: id.clone() }) == Answer::Declined(Decline::Gone)
    });
}

#[test]
fn it_says_how_many_are_online_and_waiting() {
    let server = Server::start(&[]);
    let (_players, _waiting) = (two_players(&server), server.connect_path("/quick?protocol=2"));
    wait_until("the count", || {
        ask(&server, Request::Activity) == Answer::Activity(Activity { online: 3, waiting: 1 })
    });
}

#[test]
fn the_operator_backs_up_a_running_server_and_removes_a_name_and_a_link() {
    let (data, elsewhere, day) = (club(), TempDir::new().unwrap(), today());
    let (server, copy) = (serve(data.path()), elsewhere.path().join(FILE));
    ask(&server, post("troll", "Rüde", &run(day, 1)));
    let id = shorten(&server, &duel_of("Rüde")).unwrap();
    let backup = |file: &Path| operate(data.path(), &["backup", file.to_str().unwrap()]);
    assert_eq!([backup(&copy), backup(&copy)], [Ok(()), Ok(())]);
    assert!(backup(&data.path().join(FILE)).unwrap_err().contains("the database itself"));
    fs::write(elsewhere.path().join("notes"), "mine").unwrap();
    assert!(backup(&elsewhere.path().join("notes")).unwrap_err().contains("left as it is"));

    let link = format!("https://a.example/?s={id}");
    for args in [["remove-name", "RÜDE"], ["remove-link", &link]] {
        assert_eq!(operate(data.path(), &args), Ok(()));
        assert!(operate(data.path(), &args).is_err());
    }
    assert_eq!(board(&server, day), []);
    assert_eq!(ask(&server, Request::Lengthen { id: id.clone() }), Answer::Declined(Decline::Gone));

    let other = serve(elsewhere.path());
    assert_eq!(
        wins(&Player::knock(&other, "ann", "").record_where(|_| true))[0],
        ("ann".into(), 1)
    );
    assert!(
        board(&other, day).len() == 1
            && matches!(ask(&other, Request::Lengthen { id }), Answer::Link(_))
    );
}

/// The sample is never made again. Ann has beaten Bo in it, and Zoë has posted a run and shortened a link.
#[test]
fn a_database_of_version_3_opens_whole() {
    let data = TempDir::new().unwrap();
    fs::write(data.path().join(FILE), include_bytes!("../stored/rooms-3.sqlite")).unwrap();
    let server = serve(data.path());
    let record = Player::knock(&server, "ann", "").record_where(|_| true);
    assert_eq!(wins(&record).iter().map(|(_, wins)| *wins).collect::<Vec<_>>(), [1, 0]);
    let [posted] = &board(&server, Day(369))[..] else { panic!("one run was posted") };
    assert_eq!((&*posted.name, posted.score), ("Zoë", 25_120));
    let link = ask(&server, Request::Lengthen { id: "rskmxq3i2q5j".into() });
    assert_eq!(link, Answer::Link(duel_of("Zoë")));
}
