//! The desktop's command line. Matches between real clients are in `client/e2e`, which has a
//! network of its own.

use std::{net::TcpListener, process::Command};

#[test]
fn bad_flags_and_links_get_one_line_that_names_the_cause() {
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let unserved = format!("--headless http://{closed}/?room=abcd");
    for (flags, cause) in [
        ("--headless --cpu godlike", "easy, normal, hard or master"),
        ("--headless --matches 0", "--matches"),
        ("--headless --hp 101", "--hp"),
        ("--headless --loss NaN", "from 0 to 100"),
        ("--cpu hard", "--headless"),
        ("--headless ftp://127.0.0.1/", "http:// or https://"),
        ("--headless http://127.0.0.1/?room=a", "4 to 32 letters or digits"),
        (&unserved, "unreachable"),
    ] {
        let mut client = Command::new(env!("CARGO_BIN_EXE_clash-circuit"));
        let output = client.args(flags.split(' ')).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && output.stdout.is_empty(), "{flags}");
        assert!(error.contains(cause) && error.lines().count() == 1, "{flags}: {error}");
    }
}
