//! An SVG file, with its style sheets and HTML labels.
#![no_main]

use inkgate_fuzz::check_import;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|file: &[u8]| check_import("picture.svg", file));
