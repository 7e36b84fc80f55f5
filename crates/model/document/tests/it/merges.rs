use std::cell::Cell;

use inkgate_cells::{CellPoint, GridBuilder, TextFormat};
use inkgate_document::{
    Change, Conflicts, Draft, Edit, Id, Keep, Order, PageId, Project, Rank, Route, Versions,
};
use kurbo::Vec2;
use proptest::prelude::*;

use crate::support::{HalfEm, actions, arrow, edit, perform, project_after, rect};

pub(crate) fn merge(base: &Project, ours: &Project, theirs: &Project) -> (Project, Conflicts) {
    let count = Cell::new(0);
    let new_id = || Id::from(format!("second-{}", count.replace(count.get() + 1)));
    // A file has neither ranks nor serials.
    let theirs = &Project::from_file(&theirs.to_file(Keep::ALL)).unwrap();
    let (merged, conflicts) = Versions { base, ours, theirs }.merge(&HalfEm, &new_id);
    let mut applied = ours.clone();
    applied.apply(ours.changes_to(&merged)).unwrap();
    assert_eq!(applied, merged);
    (applied, conflicts)
}

fn write(draft: &mut Draft<'_>, page: &PageId, x: i64, text: &str) {
    let mut cells = GridBuilder::default();
    cells.text(CellPoint::new(x, 0), text, &Default::default());
    draft.cells(page, cells.finish().to_patch());
}

/// Two boxes, an arrow between them and a row of cells, as each side changes them.
fn after(
    ours: impl Fn(&mut Draft<'_>, &PageId),
    theirs: impl Fn(&mut Draft<'_>, &PageId),
) -> (Project, Conflicts, Project) {
    let mut base = Project::freeform("Test");
    edit(&mut base, |draft, page| {
        draft.insert(page, rect("a", 0.0, 0.0));
        draft.insert(page, rect("b", 300.0, 0.0));
        draft.insert(page, arrow("link", "a", "b", Route::Elbow));
        write(draft, page, 0, "one two");
    });
    let [mut our_side, mut their_side] = [base.clone(), base.clone()];
    edit(&mut our_side, &ours);
    edit(&mut their_side, &theirs);
    let (merged, conflicts) = merge(&base, &our_side, &their_side);
    edit(&mut their_side, ours);
    (merged, conflicts, their_side)
}

fn move_down(id: &'static str, by: f64) -> impl Fn(&mut Draft<'_>, &PageId) {
    move |draft, _| draft.update(&id.into(), |it| it.translate(Vec2::new(0.0, by)))
}

fn say(id: &'static str, text: &'static str) -> impl Fn(&mut Draft<'_>, &PageId) {
    move |draft, _| draft.update(&id.into(), |it| text.clone_into(it.text_mut().unwrap()))
}

fn remove(id: &'static str) -> impl Fn(&mut Draft<'_>, &PageId) {
    move |draft, _| draft.remove(&id.into())
}

fn texts(project: &Project) -> Vec<&str> {
    project.first_page().objects().filter_map(|it| it.text()).filter(|it| !it.is_empty()).collect()
}

#[test]
fn changes_that_do_not_conflict_give_what_one_after_the_other_would() {
    let connect = |draft: &mut Draft<'_>, page: &PageId| {
        draft.insert(page, arrow("back", "b", "a", Route::Straight));
    };
    let to_back =
        |draft: &mut Draft<'_>, _: &PageId| draft.reorder(&"b".into(), Order::Back, |_| true);
    for (merged, conflicts, in_turn) in [
        after(move_down("a", 90.0), say("a", "API")),
        after(move_down("a", 90.0), move_down("b", -200.0)),
        after(say("link", "calls"), move_down("b", 200.0)),
        after(say("a", "the same"), say("a", "the same")),
        after(connect, move_down("a", 200.0)),
        after(to_back, connect),
        after(connect, to_back),
        after(remove("link"), move_down("a", 90.0)),
        after(
            |draft, page| write(draft, page, 0, "ONE"),
            |draft, page| write(draft, page, 4, "認証"),
        ),
    ] {
        assert_eq!((merged, conflicts), (in_turn, Conflicts::default()));
    }
}

#[test]
fn a_field_that_both_changed_gives_two_objects_that_do_not_cover_each_other() {
    let (merged, conflicts, _) = after(say("a", "ours"), say("a", "theirs"));
    assert_eq!((texts(&merged), conflicts.doubled), (vec!["ours", "theirs"], 1));
    let [first, second] =
        ["a", "second-0"].map(|id| merged.get(&id.into()).unwrap().object.bounds(&HalfEm));
    assert!(!first.overlaps(second));
}

#[test]
fn a_change_wins_over_a_deletion() {
    for (merged, conflicts, _) in
        [after(say("a", "kept"), remove("a")), after(remove("a"), say("a", "kept"))]
    {
        assert_eq!((texts(&merged), conflicts.undeleted), (vec!["kept"], 1));
    }
}

#[test]
fn a_row_that_both_wrote_in_stays_ours_and_theirs_becomes_a_text() {
    let (merged, conflicts, _) = after(
        |draft, page| write(draft, page, 0, "ONE"),
        |draft, page| write(draft, page, 2, "-&-"),
    );
    let row = merged.first_page().cells().to_text(TextFormat::Unicode, "").unwrap();
    assert_eq!(
        (row.trim_end(), texts(&merged), conflicts.doubled),
        ("ONE two", vec!["on-&-wo"], 1)
    );
}

/// `base` with one more slide, on which an arrow leads from a box with these words.
fn with_slide(base: &Project, id: &'static str, words: &'static str, y: f64) -> Project {
    let mut project = base.clone();
    let slide = base.first_page();
    let settings = slide.settings().clone().into();
    let rank = Rank::between(Some(slide.rank()), None);
    let page = PageId::from("page-2");
    project.apply(Edit::from_iter([Change::PutPage(page.clone(), rank, settings)])).unwrap();
    edit(&mut project, |draft, _| {
        draft.insert(&page, rect(id, 0.0, y));
        draft.insert(&page, rect(words, 300.0, y));
        draft.insert(&page, arrow(&format!("to-{words}"), id, words, Route::Straight));
        write(draft, &page, 0, words);
    });
    edit(&mut project, say(id, words));
    project
}

#[test]
fn slides_that_both_added_stay_apart() {
    let base = Project::slides("Test");
    let ours = with_slide(&base, "a", "ours", 0.0);
    for (id, doubled) in [("b", 0), ("a", 1)] {
        let (merged, conflicts) = merge(&base, &ours, &with_slide(&base, id, "theirs", 20.0));
        assert_eq!(conflicts, Conflicts { doubled, ..Conflicts::default() });
        let [_, theirs, kept] = merged.pages() else { panic!("{merged:?}") };
        assert_eq!(kept, &ours.pages()[1]);
        let row = theirs.cells().to_text(TextFormat::Unicode, "").unwrap();
        assert_eq!((row.trim_end(), theirs.objects().count()), ("theirs", 3));
    }

    let mut further = ours.clone();
    edit(&mut further, |draft, _| draft.insert(&"page-2".into(), rect("more", 0.0, 200.0)));
    assert_eq!(merge(&base, &ours, &further), (further, Conflicts::default()));
}

proptest! {
    #[test]
    fn what_only_one_side_changed_is_taken_exactly(start in actions(), more in actions()) {
        let base = project_after(&start);
        let changed = project_after(&[start, more].concat());
        for (ours, theirs) in [(&base, &changed), (&changed, &base), (&changed, &changed)] {
            prop_assert_eq!(merge(&base, ours, theirs), (changed.clone(), Conflicts::default()));
        }
        prop_assert!(changed.changes_to(&merge(&base, &changed, &base).0).is_empty());
    }

    #[test]
    fn no_words_that_either_side_added_are_lost(start in actions(), sides in [actions(), actions()]) {
        let base = project_after(&start);
        let [ours, theirs] = sides.map(|actions| {
            let mut side = base.clone();
            actions.iter().for_each(|action| drop(perform(&mut side, action)));
            side
        });
        let (merged, _) = merge(&base, &ours, &theirs);
        for added in ours.objects().chain(theirs.objects()).filter(|it| base.get(&it.object.id).is_none()) {
            prop_assert!(merged.objects().any(|it| it.object.text() == added.object.text()));
        }
        for id in merged.objects().flat_map(|it| it.object.bindings()) {
            prop_assert!(merged.get(id).is_some());
        }
    }
}
