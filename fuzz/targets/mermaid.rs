//! Mermaid, drawn as objects and as cells.
#![no_main]

use inkgate_fuzz::check_import;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|source: &str| {
    check_import("diagram.mmd", source.as_bytes());
    check_import("diagram.md", format!("```mermaid\n{source}\n```").as_bytes());
});
