//! Knowing an element again after its page has changed.

use inkgate_anchor::{Candidate, Certainty, Context, Element, RowContext, best_match};
use inkgate_document::Fingerprint;
use proptest::prelude::*;
use proptest::sample::{Index, subsequence};

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(ToString::to_string).collect()
}

fn element(node: usize, tag: &str, text: &str, context: Context) -> Candidate {
    let fingerprint = Fingerprint { tag: tag.into(), text: text.into(), ..Fingerprint::default() };
    let context = Some(Context { path: strings(&["div.list", "main", "body"]), ..context }.into());
    let element = Element { fingerprint, context, control: tag == "button", ..Element::default() };
    Candidate { node: node as u32, element, ..Candidate::default() }
}

/// An element in each row of a list. A row is `cell|cell`, after `#id ` if it has one. The nodes
/// go by position. The element is the cell at `column`, or else a button.
fn list(rows: &[impl AsRef<str>], column: Option<usize>) -> Vec<Candidate> {
    list_within(rows.len(), rows, column)
}

/// The same, where only the `near` rows on each side of a row are read in full.
fn list_within(near: usize, rows: &[impl AsRef<str>], column: Option<usize>) -> Vec<Candidate> {
    let rows = rows.iter().map(|row| match row.as_ref().strip_prefix('#') {
        Some(keyed) => keyed.split_once(' ').unwrap_or_default(),
        None => ("", row.as_ref()),
    });
    let (keys, rows): (Vec<_>, Vec<Vec<_>>) =
        rows.map(|(key, row)| (key, row.split('|').map(String::from).collect())).unzip();
    let in_row = |(at, phrases): (usize, &Vec<String>)| {
        let row = RowContext {
            kind: "tr".into(),
            depth: 1,
            key: keys[at].into(),
            declared: true,
            repeated: true,
            index: at as u32,
            count: rows.len() as u32,
            phrases: phrases.clone(),
            before: at.checked_sub(1).map(|before| rows[before].clone()),
            after: rows.get(at + 1).cloned(),
            others: [
                &rows[at.saturating_sub(near)..at],
                &rows[at + 1..rows.len().min(at + 1 + near)],
            ]
            .concat(),
            labels: rows.iter().filter(|_| rows.len() <= 50).map(|row| row[0].clone()).collect(),
        };
        let context = Context { rows: vec![row], ..Context::default() };
        match column {
            Some(column) => element(at, "td", &phrases[column], context),
            None => element(at, "button", "Delete", context),
        }
    };
    rows.iter().enumerate().map(in_row).collect()
}

fn find(marked: &Candidate, is_reloaded: bool, now: &[Candidate]) -> Option<(usize, Certainty)> {
    let node = (!is_reloaded).then_some(marked.node);
    let found = best_match(&marked.element.full_fingerprint(), node, now)?;
    Some((found.candidate.node as usize, found.certainty))
}

/// Where a mark in the second row goes, which must be the same whether nodes are kept or not.
#[track_caller]
fn second_row(before: &str, after: &str, column: Option<usize>) -> Option<(usize, Certainty)> {
    let [before, after] =
        [before, after].map(|it| list(&it.split(", ").collect::<Vec<_>>(), column));
    let found = find(&before[1], true, &after);
    assert_eq!(find(&before[1], false, &after), found);
    found
}

#[test]
fn a_time_that_passes_leaves_a_row_certain() {
    let before = "Order 6|2 min ago, Order 7|3 min ago, Order 8|4 min ago";
    let after = "Order 8|5 min ago, Order 6|3 min ago, Order 7|1 hour ago";
    assert_eq!(second_row(before, after, None), Some((2, Certainty::Certain)));
}

#[test]
fn a_number_counts_where_words_tell_rows_apart_and_names_where_they_do_not() {
    let found = second_row("Help, Items in cart: 0, Pay", "Help, Items in cart: 1, Pay", Some(0));
    assert_eq!(found, Some((1, Certainty::Guess)));
    let found = second_row("Order 6, Order 7, Order 8", "Order 6, Order 9, Order 8", Some(0));
    assert_eq!(found, None);
    let found = second_row("Order 6, Odrer 7, Order 8", "Order 16, Order 17, Order 18", Some(0));
    assert_eq!(found, None);
}

#[test]
fn edited_words_are_a_guess() {
    for edited in ["Receive mail", "Your inbox"] {
        let after = format!("Home, {edited}, Settings");
        let found = second_row("Home, Recieve mail, Settings", &after, Some(0));
        assert_eq!(found, Some((1, Certainty::Guess)), "{edited}");
    }
}

#[test]
fn a_row_can_be_both_mended_and_sorted() {
    let found = second_row("Ann, Crala Reyes, Dmitri, Eve", "Eve, Dmitri, Carla Reyes, Ann", None);
    assert_eq!(found, Some((2, Certainty::Guess)));
}

/// Where a mark on the button of the second of seven rows goes, in a new tab.
fn after_restart(after: &str) -> Option<usize> {
    let before = "Ann, Jon Breg|Open|$5|2 likes, Cy, Di, Ed, Flo, Gus";
    let filled =
        |row: &str| row.to_owned() + if row.contains('|') { "" } else { "|Open|$1|0 likes" };
    let [before, after] =
        [before, after].map(|it| list_within(1, &Vec::from_iter(it.split(", ").map(filled)), None));
    find(&before[1], true, &after).map(|(row, _)| row)
}

#[test]
fn a_row_with_one_changed_cell_is_known_in_a_sorted_list_far_from_its_neighbors() {
    for row in ["Jon Berg|Open|$5|3 likes", "Jon Breg|Paid|$5|3 likes"] {
        assert_eq!(after_restart(&format!("Cy, Ann, Gus, Ed, {row}, Flo, Di")), Some(4), "{row}");
    }
}

#[test]
fn a_like_row_is_another_unless_its_cells_and_its_list_agree() {
    for (case, after) in [
        ("another amount", "Cy, Ann, Gus, Ed, Jon Berg|Open|$9|2 likes, Flo, Di"),
        ("another name", "Cy, Ann, Gus, Ed, Mia Holt|Open|$5|2 likes, Flo, Di"),
        ("it came in at the end", "Ann, Cy, Di, Ed, Flo, Gus, Jon Berg|Open|$5|2 likes"),
        ("other rows", "Cy, Ann, Hal, Ivy, Jon Berg|Open|$5|2 likes, Kim, Lu"),
        ("a filter", "Cy, Ann, Gus, Ed, Jon Berg|Open|$5|2 likes, Flo"),
    ] {
        assert_eq!(after_restart(after), None, "{case}");
    }
}

#[test]
fn a_like_name_that_sorting_brings_in_from_another_page_is_another_row() {
    let found = |near, name: &str, after: &str| {
        let before = format!("Ann, {name}, Cy, Di, Ed, Flo, Gus, Hal, Ivy, Kim");
        let rows = |it: &str| Vec::from_iter(it.split(", ").map(|row| format!("{row}|Open|$5")));
        let [before, after] = [&before, after].map(|it| list_within(near, &rows(it), None));
        [true, false].map(|it| find(&before[1], it, &after).map(|(row, _)| row))
    };
    for near in [1, 9] {
        for after in [
            "Lu, Kim, Ivy, Hal, Jan Berg, Gus, Flo, Ed, Di, Cy",
            "Ann, Kim, Ivy, Hal, Jan Berg, Gus, Flo, Ed, Di, Cy",
            "Lu, Kim, Ivy, Ann, Jan Berg, Gus, Flo, Ed, Di, Cy",
            "Lu, Kim, Ivy, Hal, Jon Berg Jr, Gus, Flo, Ed, Di, Cy",
        ] {
            assert_eq!(found(near, "Jon Berg", after), [None; 2], "{after}");
        }
        // Another row has been edited too.
        let mended = "Ann, Kimi, Ivy, Hal, Jon Berg, Gus, Flo, Ed, Di, Cy";
        assert_eq!(found(near, "Jno Berg", mended), [Some(4); 2]);
        let with_id = "Lu, Kim, Ivy, Hal, #u507 Jan Berg, Gus, Flo, Ed, Di, Cy";
        assert_eq!(found(near, "#u507 Jon Berg", with_id), [Some(4); 2]);
    }
}

#[test]
fn a_like_name_elsewhere_in_a_list_too_long_to_compare_is_another_row() {
    let rows = |name: &str| {
        let words = (0..60_u8).map(|at| String::from_utf8(vec![b'A' + at / 8, b'a' + at % 8]));
        let mut rows = Vec::from_iter(words.flatten().map(|it| format!("{it}|Open|$5")));
        rows[20] = format!("{name}|Open|$5");
        rows
    };
    let before = list_within(3, &rows("Jon Berg"), None);
    let found = |name, by| {
        let mut after = rows(name);
        after.rotate_right(by);
        find(&before[20], true, &list_within(3, &after, None)).map(|(row, _)| row)
    };
    assert_eq!(found("Jan Berg", 9), None);
    assert_eq!(found("Jon Berg", 9), Some(29));
    assert_eq!(found("Jon Breg", 9), Some(29));
    assert_eq!(found("Jan Berg", 0), Some(20));
}

#[test]
fn a_like_row_that_comes_in_from_the_next_page_does_not_replace_a_deleted_one() {
    assert_eq!(second_row("Ann, Jon Berg, Cy, Di", "Ann, Cy, Di, Jan Berg", None), None);
}

#[test]
fn a_button_does_not_go_to_a_row_that_took_its_rows_place() {
    assert_eq!(second_row("Ann, Bob, Cy", "Ann, Dmitri, Cy", None), None);
    assert_eq!(second_row("Plan A, Plan B, Plan C, Plan D", "Plan A, Plan D, Plan C", None), None);
    let before = "1001|Ann|$4, 1002|Bob|$5, 1003|Cy|$6";
    assert_eq!(second_row(before, "1011|Di|$1, 1012|Bob|$5, 1013|Ed|$2", None), None);
}

#[test]
fn an_id_tells_rows_apart_unless_it_is_their_position() {
    let found = second_row("#j40 Job, #j52 Job, #j67 Job", "#j52 Job, #j67 Job", None);
    assert_eq!(found, Some((0, Certainty::Guess)));
    assert_eq!(second_row("#r0 Ann, #r1 Bob, #r2 Cy", "#r0 Ann, #r1 Cy", None), None);
    assert_eq!(second_row("Ann, #current Bob, Cy, Di", "Ann, Cy, #current Di", None), None);
    let first = "#r7 Jon Berg|Open, #r4 Grace Liu|Paid, #r9 Keiko Mori|Paid";
    let next = "#r7 Ivo Duarte|Open, #r4 Grace Lin|Paid, #r9 Luz Ortega|Paid";
    assert_eq!(second_row(first, next, None), None);
}

#[test]
fn a_twin_is_a_guess_and_is_lost_when_one_has_gone() {
    let [three, two] = [&["Job"; 3][..], &["Job"; 2]].map(|rows| list(rows, None));
    assert_eq!(find(&three[1], true, &three), Some((1, Certainty::Guess)));
    assert_eq!(find(&three[1], true, &two), None);
}

#[test]
fn a_twin_does_not_go_to_a_like_row_that_has_come_to_have_its_neighbors() {
    let [own, like] = ["Featured title|Read on", "Faetured title|Read on"];
    let [before, after] = [&[own, like, own, like][..], &[like, like]].map(|it| list(it, None));
    assert_eq!(find(&before[0], true, &after), None);
}

#[test]
fn an_element_in_no_row_is_known_by_its_words_and_surroundings() {
    let between = |node, tag, text| {
        let neighbors = ["Above".to_owned(), "Below".to_owned()];
        element(
            node,
            tag,
            text,
            Context { neighbors, regions: strings(&["#a"]), ..Context::default() },
        )
    };
    let with = |mut it: Candidate, change: fn(&mut Context)| {
        it.element.context.iter_mut().for_each(|context| change(context));
        it
    };
    let (save, title) = (between(1, "button", "Save"), between(1, "h1", "Recnet mail"));
    let again = || between(2, "button", "Save");
    let twin = with(save.clone(), |it| it.twins = 1);
    let cases = [
        ("rendered again", &save, again(), Some(Certainty::Certain)),
        (
            "wrapped",
            &save,
            with(again(), |it| it.path.insert(0, "div".into())),
            Some(Certainty::Certain),
        ),
        ("mended", &title, between(2, "h1", "Recent mail"), Some(Certainty::Guess)),
        ("written anew", &title, between(2, "h1", "Inbox"), Some(Certainty::Guess)),
        ("another button in its place", &save, between(2, "button", "Delete"), None),
        ("in another dialog", &save, with(again(), |it| it.regions = strings(&["#b"])), None),
        ("its twin", &twin, with(again(), |it| it.neighbors[0].clear()), None),
        (
            "its node now has what was next",
            &title,
            with(between(1, "h1", "Below"), |it| it.neighbors[1].clear()),
            None,
        ),
    ];
    for (case, marked, now, expected) in cases {
        assert_eq!(find(marked, false, &[now]).map(|(_, it)| it), expected, "{case}");
    }
    assert_eq!(find(&save, true, &[again(), between(3, "button", "Save")]), None);
}

#[test]
fn words_are_hashed_as_stored_projects_have_them() {
    let neighbors = [String::new(), "Items in cart: 12".to_owned()];
    let marked = element(1, "h1", "Mail", Context { neighbors, ..Context::default() });
    let signals = marked.element.full_fingerprint().signals;
    assert_eq!(signals.map(|it| it.neighbors), Some([0, 3_904_085_413]));
}

const NAMES: [&str; 12] = [
    "Anna Smith",
    "Anne Smith",
    "Jon Berg",
    "Jan Berg",
    "Plan A",
    "Plan B",
    "Order 7",
    "Order 8",
    "Order 77",
    "1041",
    "1042",
    "Keiko Mori",
];

/// The row of a record after some minutes, in which its counter has risen if `counts`.
fn record(id: usize, minutes: usize, counts: bool) -> String {
    let (status, likes) = (["Open", "Paid"][id % 2], id % 3 + usize::from(counts) * minutes);
    format!("{}|{status}|{likes} likes|{} min ago", NAMES[id], id + minutes)
}

fn records() -> impl Strategy<Value = Vec<usize>> {
    subsequence((0..NAMES.len()).collect::<Vec<_>>(), 2..=NAMES.len()).prop_shuffle()
}

proptest! {
    #[test]
    fn a_mark_keeps_to_its_row_through_sorting_filtering_and_time(
        (before, after) in records().prop_flat_map(|all| {
            (Just(all.clone()), subsequence(all.clone(), 0..=all.len()).prop_shuffle())
        }),
        marked: Index,
        minutes in 0..3_usize,
        counts: bool,
        is_reloaded: bool,
        column in proptest::option::of(0..4_usize),
    ) {
        let page = |ids: &[usize], minutes| {
            list(&ids.iter().map(|id| record(*id, minutes, counts)).collect::<Vec<_>>(), column)
        };
        let at = marked.index(before.len());
        let found = find(&page(&before, 0)[at], is_reloaded, &page(&after, minutes));
        let own = after.iter().position(|id| *id == before[at]);
        let row = found.map(|(row, _)| row);
        prop_assert!(row == own || (row.is_none() && counts), "{found:?} for {own:?}");
    }

    #[test]
    fn a_row_that_was_never_seen_is_never_certain(
        before in records(),
        after in records(),
        marked: Index,
        is_reloaded: bool,
    ) {
        let page = |ids: &[usize]| {
            list(&ids.iter().map(|id| record(*id, 0, false)).collect::<Vec<_>>(), None)
        };
        let at = marked.index(before.len());
        if let Some((row, Certainty::Certain)) = find(&page(&before)[at], is_reloaded, &page(&after)) {
            prop_assert_eq!(after[row], before[at]);
        }
    }
}
