//! Holds the server's parts to their layers, so that none reaches into one that is built on it.

use std::{fs, path::Path};

use walkdir::WalkDir;

/// From the bottom up. A part may import only from the layers before its own.
const LAYERS: [&[&str]; 9] = [
    &["config"],
    &["log", "ip_limits"],
    &["rooms"],
    &["storage", "reachability"],
    &["posts"],
    &["sockets"],
    &["web"],
    &["server", "simulation"],
    &["lib", "main"],
];
/// The two small functions in `lib.rs`, which any part may use.
const HELPERS: [&str; 2] = ["lock", "random_bits"];

fn layer_of(part: &str) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&part));
    layer.unwrap_or_else(|| panic!("{part} is in no layer"))
}

/// The first name of each path that starts at `crate::`, including each in a braced list.
fn imports(source: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for path in source.split("crate::").skip(1) {
        let (mut depth, mut is_wanted) = (0, true);
        for piece in path.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_')
        {
            let name = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
            if !name.is_empty() && std::mem::take(&mut is_wanted) {
                names.push(name);
            }
            depth += i32::from(piece.ends_with('{')) - i32::from(piece.ends_with('}'));
            is_wanted |= depth == 1 && piece.ends_with(',');
            if depth <= 0 {
                break;
            }
        }
    }
    names
}

#[test]
fn imports_are_found_in_lists_and_in_expressions() {
    let source =
        "use crate::{\n    lock, rooms::{Row, web}, log};\nlet x = crate::config::of(server);";
    assert_eq!(imports(source), ["lock", "rooms", "log", "config"]);
}

#[test]
fn every_part_imports_only_from_below() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    for file in files.filter(|file| file.extension() == Some("rs".as_ref())) {
        let top = Path::new(file.strip_prefix(&root).unwrap().iter().next().unwrap());
        let part = top.file_stem().unwrap().to_str().unwrap();
        let layer = layer_of(part);
        for import in imports(&fs::read_to_string(&file).unwrap()) {
            let is_allowed =
                import == part || HELPERS.contains(&import) || layer_of(import) < layer;
            assert!(is_allowed, "{} imports {import}", file.display());
        }
    }
}
