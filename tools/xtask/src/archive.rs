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
