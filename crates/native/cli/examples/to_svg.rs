//! What `inkgate convert` does between reading Mermaid and writing SVG, in a process that stays.
//!
//! For `scripts/bench`: each line of input is a diagram as a JSON string, and each line of output
//! the milliseconds that it took.

#[expect(dead_code, reason = "only the fonts are needed, and not the note on what they lack")]
#[path = "../src/system_fonts/mod.rs"]
mod system_fonts;

use std::hint::black_box;
use std::io::stdin;
use std::time::Instant;

use inkgate_interchange::{Export, ExportFormat, import};
use inkgate_render::Fonts;

fn main() -> anyhow::Result<()> {
    let system = system_fonts::SystemFonts::default();
    let faces = Fonts::bundled(system.clone())?;
    for line in stdin().lines() {
        let mermaid: String = serde_json::from_str(&line?)?;
        let start = Instant::now();
        // The faces stay, as in `inkgate mcp`, but no word is found shaped by an earlier round.
        let fonts = faces.with_fallback(system.clone());
        let project = import("diagram.mmd", mermaid.as_bytes(), &fonts)?.project;
        black_box(Export::of(&project, project.first_page()).write(ExportFormat::Svg, &fonts)?);
        println!("{}", start.elapsed().as_secs_f64() * 1e3);
    }
    Ok(())
}
