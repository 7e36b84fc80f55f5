//! Work that takes a while, and has to be done again when something changes.

use futures::StreamExt;
use futures::channel::mpsc;
use sycamore::prelude::*;
use wasm_bindgen_futures::spawn_local;

/// Runs `work` now and after each change, one run at a time. Changes during a run lead to one more.
pub(super) fn on_each_change(signals: impl Trackable + 'static, work: impl AsyncFn() + 'static) {
    let (mut sender, mut changes) = mpsc::channel(0);
    create_effect(on(signals, move || {
        sender.try_send(()).ok();
    }));
    spawn_local(async move {
        while changes.next().await.is_some() {
            work().await;
        }
    });
}
