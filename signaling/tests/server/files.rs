use std::fs;

use crate::harness::Server;

fn serve_test_site() -> (Server, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let web = folder.path().join("web");
    fs::create_dir_all(web.join("art")).unwrap();
    for (name, text) in [
        ("web/index.html", "page"),
        ("web/game.wasm", "plain"),
        ("web/game.wasm.br", "brotli"),
        ("web/game.wasm.gz", "gzip"),
        ("web/art/icon.svg", "icon"),
        ("web/.hidden", "private"),
        ("outside", "private"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    (Server::start(&["--web", web.to_str().unwrap()]), folder)
}

#[test]
fn the_game_and_an_invitation_are_the_same_page() {
    let (server, _folder) = serve_test_site();
    for (path, body) in
        [("/", "page"), ("/?room=ABCD", "page"), ("/art/icon.svg", "icon"), ("/health", "ok\n")]
    {
        assert_eq!(server.get(path, &[]).body(), body);
    }
}

#[test]
fn a_file_is_sent_in_the_best_encoding_that_the_browser_takes() {
    let (server, _folder) = serve_test_site();
    for (accepted, body, encoding) in [
        ("gzip, deflate, br", "brotli", Some("br")),
        ("gzip, br;q=0", "gzip", Some("gzip")),
        ("identity", "plain", None),
    ] {
        let response = server.get("/game.wasm", &[("Accept-Encoding", accepted)]);
        assert_eq!(response.body(), body);
        assert_eq!(response.headers()["content-type"], "application/wasm");
        assert_eq!(
            response.headers().get("content-encoding").map(|value| value.to_str().unwrap()),
            encoding
        );
    }
}

#[test]
fn an_unchanged_file_is_not_sent_again() {
    let (server, _folder) = serve_test_site();
    let first = server.get("/game.wasm", &[]);
    let etag = first.headers()["etag"].to_str().unwrap();
    let status = |held: &str| server.get("/game.wasm", &[("If-None-Match", held)]).status();
    // A proxy that compresses a file marks its tag as weak.
    for held in [etag, &format!("W/{etag}"), &format!("\"other\", {etag}"), "*"] {
        assert_eq!(status(held), 304, "{held}");
    }
    assert_eq!(status(&format!("\"other{etag}")), 200);
    assert_eq!(server.get("/", &[("If-None-Match", etag)]).status(), 200);
}

#[test]
fn nothing_hidden_or_outside_the_folder_is_served() {
    let (server, _folder) = serve_test_site();
    for path in ["/.hidden", "/../outside", "/%2e%2e/outside", "/art"] {
        assert_eq!(server.get(path, &[]).status(), 404, "{path}");
    }
}

fn serve_real_page(flags: &[&str]) -> Server {
    Server::start(
        &[&["--web", concat!(env!("CARGO_MANIFEST_DIR"), "/../client/web")], flags].concat(),
    )
}

#[test]
fn an_invitation_has_a_title_and_a_whole_address_for_its_picture() {
    let (direct, public) =
        (serve_real_page(&[]), serve_real_page(&["--public-url", "https://a.example/clash"]));
    for (server, picture) in [
        (&direct, format!("http://{}/card.jpg", direct.address)),
        (&public, "https://a.example/clash/card.jpg".into()),
    ] {
        let page = server.get("/?room=ABCD", &[]).into_body();
        assert!(page.contains(&format!(r#"property="og:image" content="{picture}""#)), "{page}");
        assert!(page.contains(r#"content="Fight me in Clash Circuit""#));
    }
}

#[test]
fn links_are_given_to_the_about_page_as_text() {
    let server = serve_real_page(&[
        "--link",
        "<b>Us</b>=https://a.example/?a=1,2",
        "--link",
        "Mail=mailto:a@a.example",
    ]);
    let site: serde_json::Value =
        serde_json::from_str(server.get("/site.json", &[]).body()).unwrap();
    let links = serde_json::json!([
        {"label": "<b>Us</b>", "url": "https://a.example/?a=1,2"},
        {"label": "Mail", "url": "mailto:a@a.example"},
    ]);
    assert_eq!(site["links"], links);
}

#[test]
fn an_invitations_picture_keeps_the_path_that_a_proxy_took_off() {
    let headers =
        [("host", "a.example"), ("x-forwarded-proto", "https"), ("x-forwarded-prefix", "/clash")];
    let page = serve_real_page(&[]).get("/?room=ABCD", &headers).into_body();
    assert!(page.contains(r#"content="https://a.example/clash/card.jpg""#));
}
