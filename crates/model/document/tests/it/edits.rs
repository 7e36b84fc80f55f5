use inkgate_document::{Arrangement, Draft, EditError, Order, Page, Project};
use proptest::prelude::*;

use crate::support::{HalfEm, actions, edit, perform, project_after, rect};

fn three_boxes() -> Project {
    let mut project = Project::freeform("Test");
    edit(&mut project, |draft, page| {
        for (id, x) in [("a", 0.0), ("b", 120.0), ("c", 400.0)] {
            draft.insert(page, rect(id, x, x));
        }
    });
    project
}

proptest! {
    #[test]
    fn inverses_restore_every_earlier_state(actions in actions()) {
        let mut project = Project::freeform("Test");
        let steps: Vec<_> =
            actions.iter().map(|action| (project.clone(), perform(&mut project, action))).collect();
        for (before, applied) in steps.into_iter().rev() {
            project.apply((*applied.inverse).clone()).unwrap();
            prop_assert_eq!(&project, &before);
        }
    }

    #[test]
    fn connectors_are_always_settled_on_objects_that_exist(actions in actions()) {
        let project = project_after(&actions);
        for object in project.pages().iter().flat_map(Page::objects) {
            let mut again = (**object).clone();
            again.route(&HalfEm, |id| project.get(id).map(|placed| &*placed.object));
            prop_assert_eq!(&again, &**object);
        }
    }
}

#[test]
fn an_edit_with_one_bad_change_changes_nothing() {
    let mut project = three_boxes();
    let mut draft = Draft::new(&project, &HalfEm);
    draft.remove(&"a".into());
    draft.update(&"b".into(), |b| b.opacity = f64::NAN);
    let error = project.apply(draft.finish()).unwrap_err();
    assert!(matches!(error, EditError::Invalid { fault, .. } if fault.path == "/opacity"));
    assert_eq!(project, three_boxes());
}

#[test]
fn the_last_page_cannot_be_removed() {
    let mut project = three_boxes();
    let mut draft = Draft::new(&project, &HalfEm);
    draft.remove_page(project.first_page());
    assert_eq!(project.apply(draft.finish()).unwrap_err(), EditError::LastPage);
    assert_eq!(project, three_boxes());
}

#[test]
fn steps_in_one_draft_add_up() {
    for (moves, expected) in [
        (&[("a", Order::Forward)][..], "bac"),
        (&[("a", Order::Forward), ("a", Order::Forward), ("a", Order::Forward)], "bca"),
        (&[("c", Order::Backward), ("b", Order::Backward)], "abc"),
        (&[("a", Order::Front), ("c", Order::Back), ("a", Order::Backward)], "cab"),
    ] {
        let mut project = three_boxes();
        edit(&mut project, |draft, _| {
            moves.iter().for_each(|(id, order)| draft.reorder(&id.into(), *order, |_| true));
        });
        let stack: String = project.first_page().objects().map(|it| it.id.as_str()).collect();
        assert_eq!(stack, expected, "{moves:?}");
    }
}

#[test]
fn arranging_aligns_edges_and_evens_gaps() {
    for (how, lefts) in [
        (Arrangement::Left, [0.0; 3]),
        (Arrangement::Center, [200.0; 3]),
        (Arrangement::Right, [400.0; 3]),
        (Arrangement::DistributeX, [0.0, 200.0, 400.0]),
        (Arrangement::Top, [0.0, 120.0, 400.0]),
    ] {
        let mut project = three_boxes();
        edit(&mut project, |draft, _| {
            draft.arrange(&["c", "a", "b"].map(|id| vec![id.into()]), how);
        });
        assert!(
            project.first_page().objects().map(|it| it.bounds(&HalfEm).x0).eq(lefts),
            "{how:?}"
        );
    }
}
