//! Translates `assets/shaders/` into GLSL, so that a browser need not download a shader compiler.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, anyhow};
use naga::{
    ShaderStage,
    back::glsl,
    valid::{Capabilities, ValidationFlags, Validator},
};
use serde_json::json;

use crate::shell::{files_in, root};

/// Writes `shaders.js`, with a program for each fragment shader and the one vertex shader of its file.
pub fn build(site: &Path) -> anyhow::Result<()> {
    let mut programs = BTreeMap::new();
    for path in files_in(&root().join("assets/shaders"))? {
        let source = fs::read_to_string(&path)?;
        let module = naga::front::wgsl::parse_str(&source)
            .map_err(|error| anyhow!(error.emit_to_string_with_path(&source, &path)))?;
        let of_stage = |stage| module.entry_points.iter().filter(move |entry| entry.stage == stage);
        let vertex = of_stage(ShaderStage::Vertex).next().context("a file has a vertex shader")?;
        for fragment in of_stage(ShaderStage::Fragment) {
            let (vertex, source) = (to_glsl(&module, vertex)?, to_glsl(&module, fragment)?);
            programs.insert(fragment.name.clone(), json!({ "vertex": vertex, "fragment": source }));
        }
    }
    Ok(fs::write(site.join("shaders.js"), format!("export default {};\n", json!(programs)))?)
}

fn to_glsl(module: &naga::Module, entry: &naga::EntryPoint) -> anyhow::Result<String> {
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(module)?;
    let options = glsl::Options {
        version: glsl::Version::Embedded { version: 300, is_webgl: true },
        // The usual flag turns the picture over, for a copy to the canvas that would turn it back.
        writer_flags: glsl::WriterFlags::empty(),
        ..Default::default()
    };
    let stage = glsl::PipelineOptions {
        shader_stage: entry.stage,
        entry_point: entry.name.clone(),
        multiview: None,
    };
    let mut source = String::new();
    glsl::Writer::new(&mut source, module, &info, &options, &stage, Default::default())?.write()?;
    Ok(source)
}
