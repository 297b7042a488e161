//! Holds the client to its layers, so that it has no import cycle.

use std::{fs, path::Path};

/// From the bottom up. A module may import only from the layers before its own.
const LAYERS: [&[&str]; 14] = [
    &["platform", "frame", "ease"],
    &["text"],
    &["paint", "store"],
    &["settings", "theme"],
    &["input", "layout"],
    &["ui", "play"],
    &["net"],
    &["library"],
    &["modes"],
    &["director"],
    &["hud", "view", "audio", "rumble"],
    &["screens"],
    &["app"],
    &["lib", "main"],
];

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

fn source_under(path: &Path) -> String {
    if path.is_dir() {
        fs::read_dir(path).unwrap().map(|entry| source_under(&entry.unwrap().path())).collect()
    } else {
        fs::read_to_string(path).unwrap()
    }
}

/// The first name of each path that starts at `crate::`, in a braced list or not.
fn imports(source: &str) -> Vec<&str> {
    fn first_name(path: &str) -> Option<&str> {
        path.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()
    }
    let mut names = Vec::new();
    for path in source.split("crate::").skip(1) {
        names.extend(first_name(path));
        let mut depth = 0;
        for (index, letter) in path.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (0, _) => break,
                (1, '{' | ',') => names.extend(first_name(&path[index + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| layer_of(name).is_some());
    names
}

#[test]
fn imports_are_found_in_lists_and_in_expressions() {
    let source = "use crate::{ Frame, ui::{self, net}, play };\nlet x = crate::ease::out(view);";
    assert_eq!(imports(source), ["ui", "play", "ease"]);
}

#[test]
fn every_module_imports_only_from_below() {
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        let layer = layer_of(module).unwrap_or_else(|| panic!("{module} has no layer"));
        for import in imports(&source_under(&path)) {
            assert!(
                import == module || layer_of(import) < Some(layer),
                "{module} imports {import}"
            );
        }
    }
}
