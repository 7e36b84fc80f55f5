use inkgate_protocol::board::SaveFailure;

use crate::rig::{Rig, code, create, rect, with};

fn full_disk() -> Option<SaveFailure> {
    Some(SaveFailure::Storage("the disk is full".into()))
}

#[test]
fn an_untouched_project_is_not_stored() {
    assert_eq!(Rig::new().journal(), "");
}

#[test]
fn an_edit_that_is_not_stored_never_happened() {
    for (failure, expected) in
        [(full_disk(), "storage_failed"), (Some(SaveFailure::Refused), "access_not_granted")]
    {
        let mut rig = Rig::granting(&["create"]);
        let (before, batch) = (rig.state(), rig.batch(create([rect("a", 0, 0)])));
        rig.failure = failure;
        assert_eq!(code(&rig.call("draw_apply_batch", &batch)), expected);
        assert_eq!(rig.state(), before);
        assert!(!rig.person(|board| board.can_undo()));
        rig.failure = None;
        assert_eq!(code(&rig.call("draw_apply_batch", &batch)), "ok");
        rig.reload();
        assert_eq!(rig.stack(), ["a"]);
    }
}

#[test]
fn the_persons_work_outlasts_a_failing_store() {
    let mut rig = Rig::granting(&["create"]);
    rig.failure = full_disk();
    rig.draw([rect("a", 0, 0)]);
    rig.apply(create([rect("refused", 0, 0)]));
    rig.draw([rect("b", 0, 0)]);
    assert_eq!(rig.session.status().save_error.as_deref(), Some("the disk is full"));
    rig.failure = None;
    rig.session.idle();
    rig.run();
    assert_eq!(rig.session.status().save_error, None);
    rig.reload();
    assert_eq!(rig.stack(), ["a", "b"]);
}

#[test]
fn a_save_whose_answer_is_lost_is_stored_once() {
    let mut rig = Rig::granting(&["create"]);
    let batch = rig.batch(create([rect("a", 0, 0)]));
    rig.mute = true;
    let call = rig.send("ai", "draw_apply_batch", &batch);
    assert_eq!(rig.reply(call), None);
    assert!(rig.session.board_mut().is_none(), "the person's input waits");
    rig.mute = false;
    rig.session.connected();
    let first = rig.reply(call).unwrap();
    rig.reload();
    assert_eq!(rig.call("draw_apply_batch", &batch), first);
    assert_eq!(rig.stack(), ["a"]);
}

#[test]
fn a_long_journal_is_shortened_and_opens_the_same() {
    let mut rig = Rig::granting(&["create"]);
    rig.apply(create([with(rect("a", 0, 0), "label", "x".repeat(1_000))]));
    for step in 1..=300 {
        rig.edit(|draft, _| draft.update(&"a".into(), |it| it.transform.x = step.into()));
        rig.person(|board| board.undo().unwrap());
    }
    let (long, project, state) = (rig.journal().len(), rig.project().clone(), rig.state());
    rig.session.idle();
    rig.run();
    assert!(rig.journal().len() < long / 50);
    rig.reload();
    assert_eq!(*rig.project(), project);
    assert_eq!(with(rig.state(), "sessionId", ""), with(state, "sessionId", ""));
}

#[test]
fn a_newer_journal_is_called_newer_and_left_alone() {
    let mut rig = Rig::new();
    rig.draw([rect("a", 0, 0)]);
    let journal = rig.journal().replacen("journal 3", "journal 4", 1);
    rig.set_journal(&journal);
    rig.reload();
    assert!(rig.session.status().load_error.unwrap().contains("a newer Inkgate"));
    assert_eq!(rig.journal(), journal);
}

#[test]
fn a_board_whose_journal_is_gone_stores_itself_whole() {
    let mut rig = Rig::granting(&["create"]);
    rig.draw([rect("a", 0, 0)]);
    let batch = rig.batch(create([rect("b", 0, 0)]));
    rig.store = Default::default();
    assert_eq!(code(&rig.call("draw_apply_batch", &batch)), "storage_failed");
    assert_eq!(code(&rig.call("draw_apply_batch", &batch)), "ok");
    rig.reload();
    assert_eq!(rig.stack(), ["a", "b"]);
}
