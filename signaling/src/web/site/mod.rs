//! The game's files, held in memory. A request can name only what was listed at start-up, so it
//! can never reach the rest of the disk.

mod listing;
mod page_overrides;

use std::{
    collections::HashMap,
    fs,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, ensure};
use axum::{
    body::Bytes,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use flate2::{Compression, read::GzEncoder};
use headers::{ETag, HeaderMapExt, IfNoneMatch};

use crate::config::Config;

/// Each file's name, and its contents as brotli.
static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

const MAX_SITE_BYTES: u64 = 512 << 20;
const INDEX: &str = "index.html";
/// In order of preference. Browsers ask for brotli only over HTTPS or from localhost, so a LAN game
/// needs gzip.
const ENCODINGS: [(&str, &str); 2] = [("br", ".br"), ("gzip", ".gz")];
/// An invitation's URL contains the room's code, which must not reach a linked site as the
/// referrer.
const SECURITY_HEADERS: [(header::HeaderName, &str); 2] =
    [(header::X_CONTENT_TYPE_OPTIONS, "nosniff"), (header::REFERRER_POLICY, "no-referrer")];
const NO_GAME: &str = "This server was built without the game's files. \
    Start it with --web DIR, or build it with `cargo xtask dist`.\n";

pub struct Site {
    files: HashMap<String, File>,
}

struct File {
    bytes: Bytes,
    etag: String,
}

impl File {
    fn new(bytes: Bytes) -> Self {
        Self { etag: format!("\"{:016x}\"", xxhash_rust::xxh64::xxh64(&bytes, 0)), bytes }
    }
}

impl Site {
    pub fn of(config: &Config) -> anyhow::Result<Self> {
        let mut site = match &config.web {
            Some(folder) => {
                Self::read(folder).with_context(|| format!("--web {}", folder.display()))?
            }
            None => Self::unpack(EMBEDDED).context("the built-in game is damaged")?,
        };
        site.override_links(&config.link)?;
        if let Some(folder) = &config.fighters {
            site.offer_packs(folder).with_context(|| format!("--fighters {}", folder.display()))?;
        }
        Ok(site)
    }

    /// Only the brotli copy of each file is built in. The other two are made from it here.
    fn unpack(brotli_files: &[(&str, &'static [u8])]) -> io::Result<Self> {
        let mut files = HashMap::new();
        for &(name, brotli) in brotli_files {
            let (mut plain, mut gzip) = (Vec::new(), Vec::new());
            brotli_decompressor::BrotliDecompress(&mut &*brotli, &mut plain)?;
            GzEncoder::new(&*plain, Compression::default()).read_to_end(&mut gzip)?;
            files.insert(format!("{name}.br"), File::new(Bytes::from_static(brotli)));
            files.insert(format!("{name}.gz"), File::new(gzip.into_boxed_slice().into()));
            files.insert(name.into(), File::new(plain.into_boxed_slice().into()));
        }
        Ok(Self { files })
    }

    fn read(folder: &Path) -> anyhow::Result<Self> {
        ensure!(folder.is_dir(), "there is no such folder");
        ensure!(folder.join(INDEX).is_file(), "it holds no {INDEX}");
        let (mut files, mut total_bytes) = (HashMap::new(), 0);
        for (name, path) in listing::list_files(folder)? {
            total_bytes += path.metadata()?.len();
            ensure!(total_bytes <= MAX_SITE_BYTES, "it holds more than 512 MiB");
            let bytes = fs::read(&path).with_context(|| format!("cannot read {name}"))?;
            files.insert(name, File::new(bytes.into()));
        }
        Ok(Self { files })
    }

    pub fn respond(&self, path: &str, request: &HeaderMap) -> Response {
        let name =
            Some(path.trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or(INDEX);
        let Some(plain) = self.files.get(name) else {
            let reason = if self.files.is_empty() { NO_GAME } else { "There is no such file.\n" };
            return (StatusCode::NOT_FOUND, reason).into_response();
        };
        let compressed = ENCODINGS.into_iter().find_map(|(encoding, suffix)| {
            let file = self.files.get(&format!("{name}{suffix}"))?;
            accepts(request, encoding).then_some((encoding, file))
        });
        let file = compressed.map_or(plain, |(_, file)| file);

        // The page, its scripts and the wasm must come from the same release, so the browser has to
        // revalidate each of them.
        let caching = [
            (header::ETAG, file.etag.as_str()),
            (header::CACHE_CONTROL, "no-cache"),
            (header::VARY, "Accept-Encoding"),
        ];
        let etag: ETag = file.etag.parse().expect("it is hexadecimal digits in quotes");
        if request.typed_get::<IfNoneMatch>().is_some_and(|held| !held.precondition_passes(&etag)) {
            return (StatusCode::NOT_MODIFIED, caching).into_response();
        }
        let mut content_type = mime_guess::from_path(name).first_or_octet_stream().to_string();
        if content_type.starts_with("text/") {
            content_type += "; charset=utf-8";
        }
        let kind = [(header::CONTENT_TYPE, content_type)];
        let mut response = (caching, SECURITY_HEADERS, kind, file.bytes.clone()).into_response();
        if let Some((encoding, _)) = compressed {
            let encoding = HeaderValue::from_static(encoding);
            response.headers_mut().insert(header::CONTENT_ENCODING, encoding);
        }
        response
    }
}

fn accepts(request: &HeaderMap, encoding: &str) -> bool {
    let offers = request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    offers.unwrap_or_default().split(',').any(|offer| {
        let (name, weight) = offer.split_once(';').unwrap_or((offer, ""));
        let refused = weight.trim().strip_prefix("q=").is_some_and(|q| q.parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case(encoding) && !refused
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_built_in_file_is_served_in_every_encoding() {
        const HELLO_AS_BROTLI: &[u8] = b"\x0b\x02\x80hello\x03";
        let site = Site::unpack(&[("a.txt", HELLO_AS_BROTLI)]).unwrap();
        let unzipped =
            io::read_to_string(flate2::read::GzDecoder::new(&*site.files["a.txt.gz"].bytes));
        assert_eq!((&*site.files["a.txt"].bytes, &*unzipped.unwrap()), (&b"hello"[..], "hello"));
        assert_eq!(site.files["a.txt.br"].bytes, HELLO_AS_BROTLI);
    }
}
