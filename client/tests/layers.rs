//! Holds the client to its shape: layers, screens that do not import one another, and modes that speak for themselves.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
    sync::LazyLock,
};

use syn::{FnArg, ItemFn, ItemMod, Pat, UseTree, visit::Visit};

/// From the bottom up. A module may import only from the layers before its own.
const LAYERS: [&[&str]; 15] = [
    &["platform", "frame", "ease"],
    &["text"],
    &["paint", "store"],
    &["settings", "theme"],
    &["input", "layout"],
    &["ui", "play"],
    &["net"],
    &["library"],
    &["director"],
    &["hud", "view", "audio", "rumble"],
    &["nav"],
    &["parts"],
    &["screens", "modes"],
    &["app"],
    &["lib", "main"],
];
const MOST_OPTIONAL_RESOURCES: usize = 25;

/// A module's or an item's path from the crate's root.
type Name = Vec<String>;

/// Every file but the tests, by its module.
static MODULES: LazyLock<BTreeMap<Name, Findings>> = LazyLock::new(|| {
    let mut all = BTreeMap::new();
    add_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new(), &mut all);
    all
});

fn add_modules(path: &Path, mut name: Name, all: &mut BTreeMap<Name, Findings>) {
    let stem = path.file_stem().unwrap().to_str().unwrap();
    name.extend((stem != "mod" && stem != "src").then(|| stem.into()));
    if stem.ends_with("tests") {
        return;
    }
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            add_modules(&entry.unwrap().path(), name.clone(), all);
        }
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        all.insert(name, findings(&fs::read_to_string(path).unwrap()));
    }
}

fn leaves(tree: &UseTree, mut path: Name, all: &mut Vec<Name>) {
    match tree {
        UseTree::Path(next) => {
            path.push(next.ident.to_string());
            leaves(&next.tree, path, all)
        }
        UseTree::Group(group) => {
            group.items.iter().for_each(|tree| leaves(tree, path.clone(), all))
        }
        UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
            path.push(ident.to_string());
            all.push(path);
        }
        UseTree::Glob(_) => all.push(path),
    }
}

#[derive(Default)]
struct Findings {
    paths: Vec<Name>,
    optional_resources: usize,
    /// The functions that take a tuple with a system's parameter in it.
    hiders: Vec<String>,
}

impl Visit<'_> for Findings {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        if module.ident != "tests" {
            syn::visit::visit_item_mod(self, module);
        }
    }

    fn visit_use_tree(&mut self, tree: &UseTree) {
        leaves(tree, Vec::new(), &mut self.paths);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    fn visit_item_fn(&mut self, function: &ItemFn) {
        for input in &function.sig.inputs {
            let FnArg::Typed(input) = input else { continue };
            let mut inner = Self::default();
            inner.visit_type(&input.ty);
            let is_param =
                |path: &Name| ["Res", "ResMut", "Local", "Commands", "Ui"].contains(&&*path[0]);
            if matches!(*input.pat, Pat::Tuple(_)) && inner.paths.iter().any(is_param) {
                self.hiders.push(function.sig.ident.to_string());
            }
        }
        syn::visit::visit_item_fn(self, function);
    }
}

fn findings(source: &str) -> Findings {
    let optional_resources =
        ["Option<Res<", "Option<ResMut<"].map(|kind| source.matches(kind).count()).iter().sum();
    let mut findings = Findings { optional_resources, ..Findings::default() };
    findings.visit_file(&syn::parse_file(source).unwrap());
    findings
}

/// What `module` names through `crate::` or `super::`. A name that a parent passes on is followed to its own file.
fn imports(module: &Name, all: &BTreeMap<Name, Findings>) -> Vec<Name> {
    let absolute = |path: Name| {
        let ups = path.iter().take_while(|part| *part == "super").count();
        match &*path[0] {
            "crate" => Some(path[1..].to_vec()),
            "super" => Some([&module[..module.len() - ups], &path[ups..]].concat()),
            _ => None,
        }
    };
    let followed = |path: Name| {
        let Some((item, parent)) = path.split_last() else { return path };
        let used = all.get(parent).map_or(&[][..], |parent| &parent.paths);
        let mut passed_on =
            used.iter().filter(|own| own.last() == Some(item)).map(|own| [parent, own].concat());
        passed_on.find(|own| all.contains_key(&own[..=parent.len()])).unwrap_or(path)
    };
    all[module].paths.iter().cloned().filter_map(absolute).map(followed).collect()
}

/// Which of the files and folders in `folder` import which others.
fn imports_within(folder: &[String], all: &BTreeMap<Name, Findings>) -> BTreeSet<(String, String)> {
    let child = |path: &Name| {
        let name = path.strip_prefix(folder)?.first()?;
        all.contains_key(&path[..=folder.len()]).then(|| name.clone())
    };
    let mut edges = BTreeSet::new();
    for module in all.keys() {
        let Some(from) = child(module) else { continue };
        let others = imports(module, all).into_iter().filter_map(|path| child(&path));
        edges.extend(others.filter(|to| *to != from).map(|to| (from.clone(), to)));
    }
    edges
}

/// The edges that are left when those that lead to a dead end have been taken away, one after another.
fn cycles(mut edges: BTreeSet<(String, String)>) -> BTreeSet<(String, String)> {
    while let Some(edge) =
        edges.iter().find(|(_, to)| edges.iter().all(|(from, _)| from != to)).cloned()
    {
        edges.remove(&edge);
    }
    edges
}

#[test]
fn a_cycle_is_found_through_lists_expressions_and_names_that_a_parent_passes_on() {
    let files = [
        ("modes", "mod a; mod b; mod c; mod d; pub use c::open;"),
        ("modes a", "use crate::{modes::{b::{self, One}}, ui};"),
        ("modes b", "fn press() { super::open() }"),
        ("modes c", "use super::{a, d}; mod tests { use super::super::b; }"),
        ("modes d", ""),
    ];
    let all =
        files.map(|(name, source)| (name.split(' ').map(String::from).collect(), findings(source)));
    let found = cycles(imports_within(&["modes".into()], &all.into()));
    assert_eq!(
        found,
        [("a", "b"), ("b", "c"), ("c", "a")].map(|(from, to)| (from.into(), to.into())).into()
    );
}

#[test]
fn every_module_imports_only_from_below() {
    let layer_of = |module: &str| {
        LAYERS
            .iter()
            .position(|layer| layer.contains(&module))
            .unwrap_or_else(|| panic!("{module} has no layer"))
    };
    for (from, to) in imports_within(&[], &MODULES) {
        assert!(layer_of(&to) < layer_of(&from), "{from} imports {to}");
    }
}

#[test]
fn no_screen_imports_another() {
    assert_eq!(imports_within(&["screens".into()], &MODULES), [].into());
}

#[test]
fn there_is_no_cycle_among_the_modes_or_among_the_screens_in_any_folder() {
    let all = &*MODULES;
    for folder in
        all.keys().filter(|name| name.first().is_some_and(|top| top == "screens" || top == "modes"))
    {
        assert_eq!(cycles(imports_within(folder, all)), [].into(), "in {folder:?}");
    }
}

#[test]
fn nothing_outside_the_modes_imports_one() {
    let all = &*MODULES;
    for module in all.keys().filter(|name| name.first().is_some_and(|top| top != "modes")) {
        for path in imports(module, all) {
            assert!(
                !all.contains_key(&path[..path.len().min(2)])
                    || path.len() < 2
                    || path[0] != "modes",
                "{module:?} imports {path:?}"
            );
        }
    }
}

#[test]
fn few_resources_are_optional_and_no_system_hides_its_parameters_in_a_tuple() {
    let all = &*MODULES;
    let optional: usize = all.values().map(|module| module.optional_resources).sum();
    assert!(optional <= MOST_OPTIONAL_RESOURCES, "{optional} resources are optional");
    assert_eq!(Vec::from_iter(all.values().flat_map(|module| module.hiders.clone())), [""; 0]);
    assert_eq!(findings("fn draw((a, b): (Res<A>, B), (x, y): (f32, f32)) {}").hiders, ["draw"]);
}
