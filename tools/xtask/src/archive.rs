//! Packs what `dist` has built, in the format that each system opens with a double click.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use flate2::{Compression, write::GzEncoder};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::shell::{files_in, name_of, root};

const DOCUMENTS: [&str; 6] = [
    "CHANGELOG.md",
    "CONTRIBUTING.md",
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "assets/fonts/OFL.txt",
    "README.md",
];
/// A double click cannot pass a flag, so Windows gets a second thing to click.
const SHARE_SCRIPT: (&str, &str) =
    ("Invite a distant friend.cmd", "@\"%~dp0clash-signaling.exe\" --share || pause\r\n");

/// A zip for a site that runs a game in an iframe, such as itch.io. It has the page at its top, no compressed copies, and
/// no server.
pub fn pack_web(site: &Path, dist: &Path) -> anyhow::Result<PathBuf> {
    let archive = dist.join(format!("clash-circuit-{}-web.zip", env!("CARGO_PKG_VERSION")));
    let mut zip = ZipWriter::new(File::create(&archive)?);
    for file in files_in(site)? {
        let bytes = match &*name_of(&file) {
            name if name.ends_with(".br") || name.ends_with(".gz") => continue,
            "site.json" => {
                fs::read_to_string(&file)?.replace(r#""server": null"#, r#""server": false"#).into()
            }
            _ => fs::read(&file)?,
        };
        zip.start_file(name_of(&file), SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    zip.finish()?;
    Ok(archive)
}

/// Leaves the archive in `dist`, and gives its path.
pub fn pack(
    architecture: &str,
    system: &str,
    programs: &[PathBuf],
    dist: &Path,
) -> anyhow::Result<PathBuf> {
    let folder = format!("clash-circuit-{}-{architecture}-{system}", env!("CARGO_PKG_VERSION"));
    let mut manual = files_in(&root().join("docs"))?;
    manual.retain(|file| file.extension().is_some_and(|extension| extension == "md"));
    let groups = [
        ("", programs.to_vec()),
        ("", DOCUMENTS.map(|name| root().join(name)).to_vec()),
        ("docs/", manual),
        ("web/", files_in(&dist.join("web"))?),
        ("deploy/", files_in(&root().join("signaling/deploy"))?),
    ];
    let mut entries = Vec::new();
    for (subfolder, files) in groups {
        entries.extend(
            files.into_iter().map(|file| (format!("{folder}/{subfolder}{}", name_of(&file)), file)),
        );
    }

    let archive =
        dist.join(format!("{folder}.{}", if system == "windows" { "zip" } else { "tar.gz" }));
    let file = File::create(&archive)?;
    if system == "windows" {
        let mut zip = ZipWriter::new(file);
        for (name, path) in entries {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(&fs::read(path)?)?;
        }
        zip.start_file(format!("{folder}/{}", SHARE_SCRIPT.0), SimpleFileOptions::default())?;
        zip.write_all(SHARE_SCRIPT.1.as_bytes())?;
        zip.finish()?;
    } else {
        let mut tar = tar::Builder::new(GzEncoder::new(file, Compression::default()));
        for (name, path) in entries {
            tar.append_path_with_name(path, name)?;
        }
        tar.into_inner()?.finish()?;
    }
    Ok(archive)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_zip_for_an_iframe_has_the_page_at_its_top_and_says_that_there_is_no_server() {
        let dist = tempfile::tempdir().unwrap();
        let file = File::open(pack_web(&root().join("client/web"), dist.path()).unwrap()).unwrap();
        let mut zip = zip::ZipArchive::new(file).unwrap();
        assert!(zip.by_name("index.html").is_ok());
        let site = std::io::read_to_string(zip.by_name("site.json").unwrap()).unwrap();
        assert!(site.contains(r#""server": false"#), "{site}");
    }
}
