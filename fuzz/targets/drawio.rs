//! A draw.io file.
#![no_main]

use inkgate_fuzz::check_import;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|file: &[u8]| check_import("diagram.drawio", file));
