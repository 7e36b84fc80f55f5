use inkgate_document::{Id, Object, limits};
use inkgate_editor::{Command, ObjectTree, TreeItem, TreeRow};

use crate::person::Person;

const A: (i32, i32) = (150, 130);
const B: (i32, i32) = (350, 130);
const C: (i32, i32) = (550, 130);
const D: (i32, i32) = (750, 130);

impl Person {
    pub(crate) fn selects<const N: usize>(&mut self, ids: [&Id; N]) -> &mut Self {
        self.editor.choose(&mut self.board, ids.into_iter().cloned());
        self
    }

    /// The object list, with `g` for a group, `o` for an object, and each row's depth.
    fn tree(&self) -> String {
        let row = |TreeRow { item, depth }: &TreeRow| match item {
            TreeItem::Group(_) => format!("g{depth}"),
            TreeItem::Object(_) => format!("o{depth}"),
        };
        ObjectTree::new(&self.board, |_| false).rows().iter().map(row).collect::<Vec<_>>().join(" ")
    }
}

/// Four boxes in a row, as ((a b) c) d.
fn nested() -> (Person, [Id; 4]) {
    let mut person = Person::new();
    let [a, b, c, d] = [100, 300, 500, 700].map(|x| person.rect(x, 100));
    person.selects([&a, &b]).keys("Ctrl+G").selects([&a, &b, &c]).keys("Ctrl+G Escape");
    (person, [a, b, c, d])
}

#[test]
fn a_double_click_goes_in_one_level_and_escape_goes_out_one() {
    let (mut person, [a, b, c, d]) = nested();
    assert_eq!(person.click(A).selected(), [&a, &b, &c]);
    assert_eq!(person.double_click(A).selected(), [&a, &b]);
    assert_eq!(person.click(C).selected(), [&c]);
    assert_eq!(person.click(B).selected(), [&a, &b]);
    assert_eq!(person.double_click(B).selected(), [&b]);
    assert_eq!(person.click(A).selected(), [&a]);
    assert_eq!(person.keys("Escape").selected(), [&a, &b]);
    assert_eq!(person.keys("Escape").selected(), [&a, &b, &c]);
    assert_eq!(person.keys("Enter").selected(), [&c]);
    assert_eq!(person.click(D).selected(), [&d]);
    assert_eq!(person.click(C).selected(), [&a, &b, &c]);
    assert!(person.keys("Escape").selected().is_empty());
}

#[test]
fn a_marquee_inside_a_group_takes_its_parts() {
    let (mut person, [a, b, c, _]) = nested();
    assert_eq!(person.drag((80, 50), (220, 200)).selected(), [&a, &b, &c]);
    assert_eq!(person.double_click(C).drag((80, 50), (220, 200)).selected(), [&a, &b]);
}

#[test]
fn ungrouping_takes_off_one_level_and_undoes() {
    let (mut person, _) = nested();
    assert_eq!(person.tree(), "o0 g0 o1 g1 o2 o2");
    assert_eq!(person.click(A).keys("Ctrl+Shift+G").tree(), "o0 o0 g0 o1 o1");
    assert_eq!(person.keys("Ctrl+Shift+G").tree(), "o0 o0 o0 o0");
    person.keys("Ctrl+Z Ctrl+Z Escape").double_click(A);
    assert_eq!(person.keys("Ctrl+Shift+G").tree(), "o0 g0 o1 o1 o1");
}

#[test]
fn ungrouping_one_member_takes_it_out_of_its_own_group() {
    let (mut person, [.., c, _]) = nested();
    assert_eq!(person.selects([&c]).keys("Ctrl+Shift+G").tree(), "o0 o0 g0 o1 o1");
}

#[test]
fn a_group_of_only_one_group_is_no_level_of_its_own() {
    let (mut person, [a, _, c, _]) = nested();
    assert_eq!(person.selects([&c]).keys("Delete").tree(), "o0 g0 o1 o1");
    assert_eq!(person.double_click(A).selected(), [&a]);
    assert_eq!(person.keys("Escape Ctrl+Shift+G").tree(), "o0 o0 o0");
}

#[test]
fn parts_of_a_group_are_grouped_inside_it() {
    let mut person = Person::new();
    let [a, b, _] = [100, 300, 500].map(|x| person.rect(x, 100));
    assert_eq!(
        person.keys("Ctrl+A Ctrl+G").selects([&a, &b]).keys("Ctrl+G").tree(),
        "g0 o1 g1 o2 o2"
    );
    assert!(!person.editor.can_run(&person.board, Command::Group));
}

#[test]
fn hidden_and_locked_members_stay_with_their_group() {
    let (mut person, [a, b, ..]) = nested();
    person.selects([&a]).keys("Ctrl+Shift+H").selects([&b]).keys("Ctrl+Shift+L Ctrl+A Ctrl+G");
    assert_eq!(person.tree(), "g0 o1 g1 o2 g2 o3 o3");
    assert_eq!(person.keys("Ctrl+Shift+G Ctrl+Shift+G").tree(), "o0 o0 g0 o1 o1");
}

#[test]
fn subgroups_of_one_name_stay_apart_when_their_groups_are_taken_apart() {
    let mut person = Person::new();
    let paths = ["a/row", "a/row", "a", "b/row", "b/row", "b"];
    for path in paths {
        let id = person.rect(100, 100);
        person.meanwhile(|it| {
            it.update(&id, |it| it.groups = path.split('/').map(Id::from).collect());
        });
    }
    assert_eq!(person.keys("Ctrl+A Ctrl+Shift+G").tree(), "o0 g0 o1 o1 o0 g0 o1 o1");
}

#[test]
fn a_duplicate_stays_in_the_group_and_a_pasted_copy_does_not() {
    let (mut person, [.., d]) = nested();
    person.double_click(A);
    let copied = person.editor.copy(&person.board).unwrap();
    assert_eq!(person.keys("Ctrl+D").tree(), "o0 g0 g1 o2 o2 o1 g1 o2 o2");
    assert_eq!(person.front().id, d);
    person.keys("Ctrl+Z");
    person.editor.paste(&mut person.board, &copied);
    assert_eq!(person.tree(), "g0 o1 o1 o0 g0 o1 g1 o2 o2");
    assert_eq!(person.click(C).keys("Ctrl+D").tree()[..15], *"g0 o1 g1 o2 o2 ");
}

#[test]
fn one_selected_group_lines_up_its_parts() {
    let (mut person, ids) = nested();
    person.click(A).keys("Ctrl+Shift+ArrowRight");
    assert_eq!(ids.map(|id| person.place(&id)[0]), [300, 500, 500, 700]);
}

#[test]
fn a_group_is_stacked_as_one_and_its_members_stay_inside_it() {
    let mut person = Person::new();
    let [a, b, c, d] = [100, 110, 120, 130].map(|x| person.rect(x, 100));
    assert_eq!(person.selects([&a, &c]).keys("Ctrl+G").ids(), [&b, &a, &c, &d]);
    assert_eq!(person.selects([&b]).keys("Ctrl+]").ids(), [&a, &c, &b, &d]);
    assert_eq!(person.keys("Ctrl+[").ids(), [&b, &a, &c, &d]);
    assert_eq!(person.selects([&a]).keys("Ctrl+Shift+] Ctrl+]").ids(), [&b, &c, &a, &d]);
    assert_eq!(person.keys("Ctrl+Shift+[ Ctrl+[").ids(), [&b, &a, &c, &d]);
}

#[test]
fn grouping_past_the_greatest_depth_is_refused() {
    let mut person = Person::new();
    for _ in 0..=limits::GROUP_DEPTH {
        person.rect(100, 100);
        assert_eq!(person.keys("Ctrl+A Ctrl+G").editor.take_complaint(), None);
    }
    let last = person.rect(100, 100);
    assert!(person.keys("Ctrl+A Ctrl+G").editor.take_complaint().unwrap().contains("32 deep"));
    assert!(person.get(&last).groups.is_empty());
}

#[test]
fn a_row_of_a_group_folds_hides_and_selects_it() {
    let (mut person, [a, b, ..]) = nested();
    let tree = ObjectTree::new(&person.board, |path| path.len() == 2);
    let rows = tree.rows();
    assert_eq!(
        (rows.len(), tree.selection(&person.board, &rows[3].item)),
        (4, vec![a.clone(), b.clone()])
    );
    person.editor.set_visible(&mut person.board, rows[3].item.clone(), false);
    assert!(!person.get(&a).visible && !person.get(&b).visible);
    assert_eq!(tree.selection(&person.board, &rows[1].item).len(), 1);
}

/// So many boxes, each with the path of groups that its number gives.
fn crowd(count: usize, group: impl Fn(usize) -> String) -> (Person, Vec<Id>) {
    let mut person = Person::new();
    let first = person.rect(100, 100);
    let (model, page) = (person.get(&first).clone(), person.board.page().id().clone());
    let ids: Vec<Id> = (0..count).map(|number| format!("box-{number}").into()).collect();
    person.meanwhile(|draft| {
        draft.remove(&first);
        for (number, id) in ids.iter().enumerate() {
            let groups = group(number).split('/').map(Id::from).collect();
            draft.insert(&page, Object { id: id.clone(), groups, ..model.clone() });
        }
    });
    (person, ids)
}

#[test]
fn a_range_of_rows_selects_folded_groups_whole_and_open_ones_by_their_rows() {
    let (person, ids) = crowd(3_000, |number| format!("pair-{}", number % 1_500));
    let folded = ObjectTree::new(&person.board, |_| true);
    assert_eq!(folded.selection_of_rows(&person.board, 0..=1_499).len(), 3_000);
    let second = folded.selection_of_rows(&person.board, 1..=1);
    assert_eq!(second, [ids[1_498].clone(), ids[2_998].clone()]);
    let open = ObjectTree::new(&person.board, |_| false);
    assert_eq!(open.selection_of_rows(&person.board, 0..=1), [ids[2_999].clone()]);
}

#[test]
fn a_large_part_of_a_group_is_restacked_in_its_order() {
    let (mut person, ids) = crowd(3_000, |number| format!("all/half-{}", number / 1_500));
    let (low, high) = ids.split_at(1_500);
    person.editor.choose(&mut person.board, low.iter().cloned());
    assert!(person.keys("Ctrl+Shift+]").ids().into_iter().eq(high.iter().chain(low)));
    assert!(person.keys("Ctrl+[").ids().into_iter().eq(&ids));
}
