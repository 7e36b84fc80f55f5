//! What the person may expect of a grant, from the form's words alone.

use std::collections::{BTreeMap, BTreeSet};

use inkgate_form::{FenceSection, PartRow, Row};
use inkgate_protocol::fence::{ScriptFence, ScriptPart};

pub(super) const ALL_TOOLS: &str = "All of this site's tools, also new ones";
pub(super) const TOOLS: [&str; 4] = ["find", "pay", "ship", "track"];
pub(super) const NOTES: &str = "Get the notes I send";
const SELECTED: &str = "Edit selected objects";
const CELLS: &str = "Read and write cells";
const REVIEW: &str = "Ask before applying";
/// Each needs the one before it.
pub(super) const PAGE_BOXES: [&str; 3] =
    ["See the page", "Click and type", "Ask before each action"];
/// Each label with its field in `getState`.
pub(super) const BOXES: [(&str, &str); 7] = [
    ("Create objects", "allowCreate"),
    (SELECTED, "allowEditSelected"),
    ("Edit all objects", "allowEditAll"),
    ("Read the whole canvas", "allowCanvasRead"),
    ("Read the reference image", "allowReferenceRead"),
    (CELLS, "cells"),
    (REVIEW, "review"),
];

/// What the person has selected.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Selection {
    pub(super) objects: BTreeSet<String>,
    /// The width of a rectangle of cells.
    pub(super) cells: Option<i64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Board {
    pub(super) labels: BTreeSet<String>,
    pub(super) all_cells: bool,
    pub(super) selection: Selection,
}

/// By label, whether each runs without asking.
pub(super) type Tools = BTreeMap<String, bool>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Allowed {
    pub(super) board: Board,
    /// How many of [`PAGE_BOXES`] are on.
    pub(super) page: usize,
    pub(super) notes: bool,
    pub(super) tools: Tools,
}

/// The ids of the parts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Fence {
    pub(super) picked: Option<Vec<String>>,
    pub(super) hidden: Vec<String>,
}

impl Fence {
    pub(super) fn listed(section: Option<FenceSection>) -> Self {
        let ids = |rows: Vec<PartRow>| rows.into_iter().map(|row| row.id).collect();
        section.map_or_else(Self::default, |it| Self {
            picked: it.only_picked.then(|| ids(it.picked)),
            hidden: ids(it.hidden),
        })
    }

    pub(super) fn enforced(fence: &ScriptFence) -> Self {
        let ids = |parts: &[ScriptPart]| parts.iter().map(|part| part.id.clone()).collect();
        Self { picked: fence.picked.as_deref().map(ids), hidden: ids(&fence.hidden) }
    }
}

impl Board {
    /// Switches one label off. Review alone allows nothing.
    pub(super) fn remove(&mut self, label: &str) {
        self.labels.remove(label);
        match label {
            SELECTED => self.selection.objects.clear(),
            CELLS => (self.all_cells, self.selection.cells) = (false, None),
            _ => {}
        }
        if self.labels.iter().all(|label| label == REVIEW) {
            *self = Self::default();
        }
    }

    pub(super) fn add(&mut self, label: &str) {
        self.all_cells |= label == CELLS;
        self.labels.insert(label.to_owned());
    }

    /// "…except for a selection".
    pub(super) fn without_selections(mut self) -> Self {
        self.remove(SELECTED);
        if !self.all_cells {
            self.remove(CELLS);
        }
        self
    }
}

fn chosen(row: &Row) -> &str {
    row.menu.as_ref().map_or("", |menu| &menu.entries[menu.chosen])
}

pub(super) fn ticked<'a>(rows: &'a [Row], label: &str) -> Option<&'a Row> {
    rows.iter().find(|row| row.label == label && row.is_ticked)
}

/// Reads the rows, knowing what is selected, and what was allowed before.
pub(super) fn read(rows: &[Row], now: &Selection, before: &Allowed) -> Allowed {
    let mut board = Board::default();
    let labels = BOXES.iter().filter_map(|(label, _)| ticked(rows, label));
    board.labels = labels.map(|row| row.label.clone()).collect();
    if let Some(row) = ticked(rows, SELECTED) {
        let source = if row.hint.ends_with("selected now") { now } else { &before.board.selection };
        let number = row.hint.split(' ').find_map(|word| word.parse().ok()).unwrap_or(0);
        assert_eq!(source.objects.len(), number, "{row:?}");
        board.selection.objects = source.objects.clone();
    }
    match ticked(rows, CELLS).map(chosen) {
        Some("All cells") => board.all_cells = true,
        Some(entry) => {
            let source = if entry.starts_with("Selected") { now } else { &before.board.selection };
            let size = source.cells.map_or("(none)".to_owned(), |width| format!("({width} × 2)"));
            assert!(entry.ends_with(&size), "{entry} for {size}");
            board.selection.cells = source.cells;
        }
        None => {}
    }
    board.remove("");
    let shown = TOOLS.iter().chain([&ALL_TOOLS]).filter_map(|label| ticked(rows, label));
    let mut tools: Tools = shown.map(|row| (row.label.clone(), chosen(row) == "Allow")).collect();
    if let Some(row) = ticked(rows, "Tools of other pages") {
        let is_absent = |name: &str| name != ALL_TOOLS && rows.iter().all(|row| row.label != name);
        let absent: Tools =
            before.tools.clone().into_iter().filter(|it| is_absent(&it.0)).collect();
        assert!(row.hint.starts_with(&format!("{} tool", absent.len())), "{row:?}: {absent:?}");
        tools.extend(absent);
    }
    // A tool that only shows what "All tools" says has no setting of its own.
    let all = tools.get(ALL_TOOLS).copied();
    tools.retain(|name, runs| name == ALL_TOOLS || Some(*runs) != all);
    let page = PAGE_BOXES.iter().filter(|label| ticked(rows, label).is_some()).count();
    assert!(PAGE_BOXES[..page].iter().all(|label| ticked(rows, label).is_some()), "{rows:#?}");
    Allowed { board, page, notes: ticked(rows, NOTES).is_some(), tools }
}
