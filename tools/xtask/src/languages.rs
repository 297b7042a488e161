//! Turns `assets/locales/` into what the page downloads: one file for each language but English.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{anyhow, bail};
use fluent_syntax::ast::{Entry, Message, PatternElement};
use serde_json::json;

use crate::{
    shell::{files_in, name_of, root},
    web::WORKSHOP,
};

/// A player downloads at most one of the files that start with this.
pub const PREFIX: &str = "language-";
/// A language's typeface starts with this. It is fetched once the game is on screen.
pub const TYPEFACE: &str = "typeface-";
const BUILT_IN: &str = "en";
/// The page holds these in every language, since they are shown when nothing can be downloaded.
const LOADER_MESSAGES: [&str; 2] = ["page-retrying", "page-not-loaded"];

/// Writes the files into `site`, and gives the blanks of `index.html` with what fills each.
pub fn build(site: &Path) -> anyhow::Result<Vec<(String, String)>> {
    let locales = root().join("assets/locales");
    let folders: Vec<_> = files_in(&locales)?.into_iter().filter(|path| path.is_dir()).collect();
    for folder in folders.iter().filter(|folder| !folder.ends_with(BUILT_IN)) {
        let game = fs::read_to_string(folder.join("game.ftl"))?
            + &fs::read_to_string(folder.join("rules.ftl"))?;
        let (tag, font) = (name_of(folder), folder.join("font.otf"));
        let typeface = font.exists().then(|| format!("{TYPEFACE}{tag}.otf"));
        if let Some(name) = &typeface {
            fs::copy(font, site.join(name))?;
        }
        let page = page_messages(folder)?;
        let language = json!({ "tag": tag, "page": page, "game": game, "typeface": typeface });
        fs::write(site.join(format!("{PREFIX}{tag}.json")), language.to_string())?;
    }
    for folder in &folders {
        let words = json!(plain_messages(&folder.join("workshop.ftl"))?);
        fs::write(
            site.join(format!("{WORKSHOP}words-{}.json", name_of(folder))),
            words.to_string(),
        )?;
    }
    let english = page_messages(&locales.join(BUILT_IN))?;
    let mut loader = BTreeMap::new();
    for folder in &folders {
        let mut messages = page_messages(folder)?;
        messages.retain(|id, _| LOADER_MESSAGES.contains(&&**id));
        loader.insert(name_of(folder)[..2].to_owned(), messages);
    }
    let tags: Vec<_> = folders.iter().map(|folder| name_of(folder)).collect();
    let built_in = json!({ "tags": tags, "page": english, "loader": loader });
    let blanks = english.into_iter().chain([("languages".into(), built_in.to_string())]);
    Ok(blanks.map(|(name, value)| (format!("{{{{{name}}}}}"), value)).collect())
}

fn page_messages(folder: &Path) -> anyhow::Result<BTreeMap<String, String>> {
    Ok(plain_messages(&folder.join("page.ftl"))?.into_iter().collect())
}

/// The page has no Fluent of its own, so its messages must be plain text. They are in the file's order.
fn plain_messages(path: &Path) -> anyhow::Result<Vec<(String, String)>> {
    let source = fs::read_to_string(path)?;
    let resource = fluent_syntax::parser::parse(&*source)
        .map_err(|(_, errors)| anyhow!("{}: {}", path.display(), errors[0]))?;
    let mut messages = Vec::new();
    for entry in resource.body {
        let Entry::Message(Message { id, value: Some(pattern), .. }) = entry else { continue };
        let [PatternElement::TextElement { value }] = pattern.elements[..] else {
            bail!("{}: {} is not one line of plain text", path.display(), id.name);
        };
        messages.push((id.name.into(), value.into()));
    }
    Ok(messages)
}
