//! Makes a built site smaller, with esbuild and Binaryen.

use std::{fs, path::Path};

use crate::{
    shell::{Run, command, files_in, name_of, root},
    tools,
    web::{LOADER, WORKER, WORKSHOP},
};

/// Inlining and merging make a wasm shorter, but longer once compressed. In the order of their names, the copies of a
/// generic function lie together, and compress to almost nothing.
const WASM_OPT: &str = "npx wasm-opt -Oz --skip-pass=inlining-optimizing --skip-pass=merge-similar-functions \
    --skip-pass=reorder-functions --zero-filled-memory --reorder-functions-by-name --strip-debug";
/// wasm-bindgen names a script once for each block that imports from it, which does no harm.
const ESBUILD: &str = "npx esbuild --minify --format=esm --target=es2022 --allow-overwrite --log-level=warning \
    --log-override:duplicate-object-key=silent";

/// The page's script. All that it imports is put into it, which spares a visitor some thirty requests.
const PAGE: &str = "page.js";
/// It starts the wasm's download, and must not wait for the rest.
const DOWNLOAD: &str = "download.js";

/// Rewrites the scripts, style sheets and wasm in `site`. The service worker still has blanks in it, and is left alone.
pub fn site(site: &Path) -> anyhow::Result<()> {
    tools::node_packages()?;
    let client = root().join("client");
    let esbuild = || {
        let mut esbuild = command(ESBUILD);
        esbuild.current_dir(&client).arg(format!("--outdir={}", site.display()));
        esbuild
    };
    esbuild().arg(site.join(PAGE)).args(["--bundle", &format!("--external:*/{DOWNLOAD}")]).run()?;

    let mut minify = esbuild();
    for file in files_in(site)? {
        let name = name_of(&file);
        let stands_alone = [DOWNLOAD, LOADER].contains(&&*name) || name.starts_with(WORKSHOP);
        match file.extension().and_then(|extension| extension.to_str()) {
            _ if [PAGE, WORKER].contains(&&*name) => {}
            Some("js") if !stands_alone => fs::remove_file(file)?,
            Some("js" | "css") => _ = minify.arg(file),
            Some("wasm") => {
                command(WASM_OPT).current_dir(&client).arg(&file).arg("-o").arg(&file).run()?
            }
            _ => {}
        }
    }
    minify.run()
}
