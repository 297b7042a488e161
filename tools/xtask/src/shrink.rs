//! Makes a built site smaller, with esbuild and Binaryen.

use std::path::Path;

use crate::{
    shell::{Run, command, files_in, name_of, root},
    tools,
};

/// Inlining and merging make a wasm shorter, but longer once compressed. In the order of their names, the copies of a
/// generic function lie together, and compress to almost nothing.
const WASM_OPT: &str = "npx wasm-opt -Oz --skip-pass=inlining-optimizing --skip-pass=merge-similar-functions \
    --skip-pass=reorder-functions --zero-filled-memory --reorder-functions-by-name --strip-debug";
const ESBUILD: &str =
    "npx esbuild --minify --format=esm --target=es2022 --allow-overwrite --log-level=warning";

/// Rewrites every script, style sheet and wasm in `site` but `left_alone`.
pub fn site(site: &Path, left_alone: &str) -> anyhow::Result<()> {
    tools::node_packages()?;
    let client = root().join("client");
    let mut esbuild = command(ESBUILD);
    esbuild.current_dir(&client).arg(format!("--outdir={}", site.display()));
    for file in files_in(site)?.iter().filter(|file| name_of(file) != left_alone) {
        match file.extension().and_then(|extension| extension.to_str()) {
            Some("js" | "css") => _ = esbuild.arg(file),
            Some("wasm") => {
                command(WASM_OPT).current_dir(&client).arg(file).arg("-o").arg(file).run()?
            }
            _ => {}
        }
    }
    esbuild.run()
}
