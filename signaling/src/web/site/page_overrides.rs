//! The server's changes to the game's files: the About page's links, the fighters that it offers,
//! and a link's preview.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Context, ensure};
use axum::{
    http::header,
    response::{Html, IntoResponse, Response},
};
use clash_shared::ruleset::Pack;
use serde::Serialize;
use serde_json::{Map, Value};
use url::Url;
use xml::escape::escape_str_attribute;

use super::{ENCODINGS, File, INDEX, SECURITY_HEADERS, Site};
use crate::config::{Link, MAX_LINKS};

const SITE_FILE: &str = "site.json";
const TITLE: &str = r#"property="og:title" content="Clash Circuit""#;
const PREVIEW_IMAGE: &str = "card.jpg";

impl Site {
    /// Replaces the links in `site.json`. If `links` is empty, the file keeps those that it has.
    pub fn override_links(&mut self, links: &[Link]) -> anyhow::Result<()> {
        ensure!(links.len() <= MAX_LINKS, "--link is given more than {MAX_LINKS} times");
        // `site.json` is meant to be edited, which would leave its compressed copies out of date.
        for (_, suffix) in ENCODINGS {
            self.files.remove(&format!("{SITE_FILE}{suffix}"));
        }
        if links.is_empty() { Ok(()) } else { self.override_field("links", links) }
    }

    /// Puts the pack at `path`, or every pack in that folder, into `site.json`.
    pub fn offer_packs(&mut self, path: &Path) -> anyhow::Result<()> {
        let mut packs = clash_pack_files::read_each(path)?;
        // A zip may lie beside the folder that was unzipped from it.
        let mut ids = BTreeSet::new();
        packs.retain(|pack| ids.insert(pack.id()));
        ensure!(!packs.is_empty(), "it holds no fighter's folder, zip or .fighter file");
        ensure!(packs.len() <= Pack::MAX_KEPT, "it holds more than {} fighters", Pack::MAX_KEPT);
        self.override_field("fighters", packs)
    }

    fn override_field(&mut self, name: &str, value: impl Serialize) -> anyhow::Result<()> {
        if let Some(file) = self.files.get_mut(SITE_FILE) {
            let text = file.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&file.bytes);
            let mut site: Map<String, Value> =
                serde_json::from_slice(text).context("site.json is not a JSON object")?;
            site.insert(name.into(), serde_json::to_value(value)?);
            *file = File::new(serde_json::to_vec(&site)?.into());
        }
        Ok(())
    }

    /// The index page with another title for its preview. The preview image gets an absolute URL, because
    /// chat programs need one.
    pub fn titled_page(&self, page_url: &Url, title: &str) -> Option<Response> {
        let image_url = page_url.join(PREVIEW_IMAGE).ok()?;
        let [image_url, title] = [image_url.as_str(), title].map(escape_str_attribute);
        let page = String::from_utf8_lossy(&self.files.get(INDEX)?.bytes)
            .replace(&format!("content=\"{PREVIEW_IMAGE}\""), &format!("content=\"{image_url}\""))
            .replace(TITLE, &format!(r#"property="og:title" content="{title}""#));
        Some(([(header::CACHE_CONTROL, "no-store")], SECURITY_HEADERS, Html(page)).into_response())
    }
}
