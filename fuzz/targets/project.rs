//! A project file.
#![no_main]

use inkgate_fuzz::{check_import, mutate_json};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, entropy: u32| {
    mutate_json(data, size, max_size, entropy)
});

fuzz_target!(|file: &[u8]| check_import("project.inkgate", file));
