//! The operations of a batch, sent as a client sends them to a board with every type of object.
#![no_main]

#[path = "../../crates/engine/session/tests/it/rig.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod rig;

use std::sync::LazyLock;

use inkgate_document::Project;
use inkgate_fuzz::{check_usable, mutate_json};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use rig::{Rig, code};
use serde_json::json;

static JOURNAL: LazyLock<String> = LazyLock::new(|| {
    let file = include_str!("../../crates/model/document/tests/fixtures/format-1.inkgate");
    let mut rig = Rig::new();
    rig.edit(|draft, _| draft.include(&Project::from_file(file).unwrap().to_edit()));
    rig.journal()
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, entropy: u32| {
    mutate_json(data, size, max_size, entropy)
});

fuzz_target!(|operations: &str| {
    let mut rig = Rig::new();
    rig.set_journal(&JOURNAL);
    rig.reload();
    rig.allow("ai", &["editAll", "create"]);
    let (before, journal) = (rig.project().clone(), rig.journal());
    let batch = rig.batch(json!("?")).to_string().replace("\"?\"", operations);

    let verdict = rig.call("draw_validate_batch", &batch);
    assert!(*rig.project() == before && rig.journal() == journal, "validating changed something");
    let reply = rig.call("draw_apply_batch", &batch);
    assert_eq!(code(&reply) == "ok", verdict["valid"] == true, "{verdict}\n{reply}");
    if code(&reply) != "ok" {
        return assert!(*rig.project() == before && rig.journal() == journal, "a refusal edited");
    }

    let (after, journal) = (rig.project().clone(), rig.journal());
    assert_eq!(rig.call("draw_apply_batch", &batch), reply, "a retry has the first answer");
    check_usable(&after);

    let state = rig.state();
    let unlocked = state["objects"].as_array().unwrap().iter().filter(|it| it["locked"] == false);
    let echo = rig.apply(unlocked.map(|it| json!({ "op": "replace", "object": it })).collect());
    assert_eq!(echo["changed"], json!([]), "sending back what was read changes nothing: {echo}");

    rig.person(|board| board.undo()).unwrap();
    assert_eq!(*rig.project(), before, "undo restores the project");
    rig.set_journal(&journal);
    rig.reload();
    assert_eq!(rig.project().pages(), after.pages(), "the journal holds the edit");
});
