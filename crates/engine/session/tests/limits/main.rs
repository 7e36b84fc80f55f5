//! Each limit at its value, just past it and far past it, and small input that asks for much.
//!
//! This is a program of its own because it counts allocations. The ignored cases need an optimised
//! build: `cargo test --release -p inkgate-session --test limits -- --include-ignored`.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod cells;
mod files;
mod hostile;
mod objects;
#[path = "../it/rig.rs"]
#[expect(dead_code, reason = "the other tests use the rest")]
mod rig;

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::rig::{Rig, code};

/// Far longer than any case takes on a busy machine.
const DEADLINE: Duration = Duration::from_secs(90);
/// A wasm module has a megabyte. Unoptimised code needs several times as much.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 8 << 20 } else { 1 << 20 };

/// Runs `case`, which must end in time and never hold more than this much memory at once.
fn within(megabytes: u64, case: impl FnOnce() + Send + 'static) {
    let (name, start) = (thread::current().name().unwrap().to_owned(), Instant::now());
    let (sender, receiver) = channel();
    let worker = thread::Builder::new().name(name.clone()).stack_size(STACK_BYTES);
    worker.spawn(move || sender.send(allocation_counter::measure(case).bytes_max)).unwrap();
    let peak = match receiver.recv_timeout(DEADLINE) {
        Ok(bytes) => bytes / 1_000_000,
        Err(RecvTimeoutError::Timeout) => panic!("it took over {DEADLINE:?}"),
        Err(RecvTimeoutError::Disconnected) => panic!("it failed"),
    };
    println!("{name}: {peak} MB, {:.1?}", start.elapsed());
    assert!(peak <= megabytes, "it took {peak} MB");
}

/// A board on which the client may do anything.
fn board() -> Rig {
    Rig::granting(&["create", "editAll", "canvasRead", "cells:all"])
}

#[track_caller]
fn accepted(reply: Value) -> Value {
    assert_eq!(code(&reply), "ok", "{:.400}", reply.to_string());
    reply
}

#[track_caller]
fn refused(reply: &Value, expected: &str, cause: &str) {
    let message = reply["error"]["message"].as_str().unwrap_or_default();
    assert!(code(reply) == expected && message.contains(cause), "{:.400}", reply.to_string());
}

/// `call` works at `limit`. One past it and at `far` it gets `code`, with the limit in the message.
#[track_caller]
fn ends_at(limit: usize, far: usize, code: &str, mut call: impl FnMut(usize) -> Value) {
    for size in [limit + 1, far] {
        refused(&call(size), code, &limit.to_string());
    }
    accepted(call(limit));
}
