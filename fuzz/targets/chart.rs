//! Mermaid's charts, through merman and the SVG reader.
#![no_main]

use inkgate_fuzz::{FONTS, check_usable};
use inkgate_interchange::import_with_charts;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|source: &[u8]| {
    let render = |request: &_| inkgate_charts::render(request, 0);
    let imported = FONTS.with(|fonts| import_with_charts("chart.mmd", source, fonts, Some(render)));
    imported.into_iter().for_each(|imported| check_usable(&imported.project));
});
