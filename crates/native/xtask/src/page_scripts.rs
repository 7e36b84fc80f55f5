//! The scripts that run in web pages. Every frame of a shared site loads them, so they ship small.

use std::{fs, path::Path};

use anyhow::{Context, Result, bail};
use oxc_allocator::Allocator;
use oxc_codegen::{Codegen, CodegenOptions};
use oxc_mangler::{MangleOptions, MangleOptionsKeepNames, Mangler};
use oxc_parser::Parser;
use oxc_span::SourceType;

use crate::files::Files;

/// Adds each script in a folder of the extension, without comments, spaces or long local names.
pub(crate) fn add(extension: &Path, folder: &str, files: &mut Files) -> Result<()> {
    for entry in fs::read_dir(extension.join(folder))? {
        let entry = entry?;
        let name = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if name.ends_with(".js") {
            let script = shrink(&fs::read_to_string(entry.path())?).context(name.clone())?;
            files.insert(name, script.into_bytes());
        }
    }
    Ok(())
}

fn shrink(source: &str) -> Result<String> {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, source, SourceType::cjs()).parse();
    if let Some(error) = parsed.diagnostics.first() {
        bail!("{error}");
    }
    // A page sees the names of the WebMCP stand-in's classes.
    let keep_names = MangleOptionsKeepNames { class: true, function: false };
    let options = MangleOptions { keep_names, ..MangleOptions::default() };
    let renamed = Mangler::default().with_options(options).build(&parsed.program);
    let printer = Codegen::new().with_options(CodegenOptions::minify());
    Ok(printer.with_scoping(Some(renamed.scoping)).build(&parsed.program).code)
}
