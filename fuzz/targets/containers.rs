//! A file with no name: telling what it is, and finding the diagram in a picture, a note or a library.
#![no_main]

use inkgate_fuzz::check_import;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|file: &[u8]| check_import("", file));
