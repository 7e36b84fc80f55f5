use inkgate_cells::{CellPoint, CellRect, Figure, Style, StyleChange, TextFormat};
use inkgate_document::Project;
use inkgate_editor::{CellCommand, Key, Setting};

use crate::person::{Person, board, key};

/// The middle of a cell.
pub(crate) fn cell(column: i32, row: i32) -> (i32, i32) {
    (column * 9 + 4, row * 18 + 9)
}

/// Someone in the cell mode, with the cursor on column 10 of row 10.
fn typist() -> Person {
    let mut person = Person::new();
    person.keys("C").click(cell(10, 10));
    person
}

impl Person {
    pub(crate) fn order(&mut self, command: CellCommand) -> &mut Self {
        self.editor.run_on_cells(&mut self.board, command);
        self
    }

    pub(crate) fn cell_keys(&mut self, chords: &str) -> &mut Self {
        for chord in chords.split(' ') {
            self.order(CellCommand::of(&key(chord)).expect(chord));
        }
        self
    }

    /// Types each code point as a key of its own.
    pub(crate) fn types(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            self.editor.type_cells(&mut self.board, &letter.to_string());
        }
        self
    }

    pub(crate) fn text(&self) -> String {
        self.board.page().cells().to_text(TextFormat::Unicode, "").unwrap().trim_end().to_owned()
    }

    pub(crate) fn pastes(&mut self, text: &str) -> &mut Self {
        self.editor.paste_cells(&mut self.board, text);
        self
    }

    fn style_at(&self, x: i64, y: i64) -> Style {
        Style::clone(self.board.page().cells().cell(CellPoint::new(x, y)).unwrap().style)
    }
}

#[test]
fn typing_overwrites_and_enter_returns_to_where_it_began() {
    let mut person = typist();
    person.types("世界!").cell_keys("Enter").types("abc").click(cell(10, 11)).types("x ");
    assert_eq!(person.text(), "世界!\nx c");
}

#[test]
fn the_cursor_and_backspace_take_a_wide_cell_as_one() {
    let mut person = typist();
    person
        .types("a世界b")
        .cell_keys("ArrowLeft ArrowLeft Backspace ArrowRight ArrowRight ArrowRight Delete");
    assert_eq!(person.text(), "a  界");
}

#[test]
fn a_mark_that_is_typed_after_its_letter_joins_it() {
    let mut person = typist();
    person.types("กี่a");
    assert_eq!((person.text().as_str(), person.board.page().cells().occupied()), ("กี่a", 2));
}

#[test]
fn a_word_is_one_undo_step() {
    assert_eq!(typist().types("one two").keys("Ctrl+Z").text(), "one");
}

#[test]
fn a_composition_shows_without_an_edit_and_its_enter_is_not_ours() {
    let mut person = typist();
    person.editor.compose_cells("にん");
    assert_eq!(person.preview().live_cells.written().occupied(), 4);
    assert!(!person.board.can_undo());
    assert_eq!(CellCommand::of(&Key { composing: true, ..key("Enter") }), None);
    assert!(person.types("認").preview().live_cells.is_empty());
}

#[test]
fn a_box_is_previewed_then_drawn_and_takes_its_label_at_once() {
    let mut person = typist();
    person.order(CellCommand::Use(Some(Figure::Box))).press(cell(17, 12)).to(cell(10, 10));
    assert_eq!((person.preview().live_cells.written().occupied(), person.text()), (18, "".into()));
    assert_eq!(person.release().types("認証").text(), "┌──────┐\n│ 認証 │\n└──────┘");
}

#[test]
fn a_figure_can_be_drawn_with_the_keys_alone() {
    let mut person = typist();
    person.order(CellCommand::Use(Some(Figure::Arrow)));
    assert_eq!(person.cell_keys("Shift+ArrowRight Shift+ArrowRight Enter").text(), "──►");
}

#[test]
fn a_selection_moves_or_is_copied_by_a_drag() {
    let mut person = typist();
    person.types("a世 z").drag(cell(10, 10), cell(11, 10)).drag(cell(10, 10), cell(10, 11));
    assert_eq!(person.text(), "    z\na世");
    assert_eq!(person.board.focus().cells(), Some(CellRect::new(10, 11, 3, 1)));
    assert_eq!(person.hold("Alt").drag(cell(10, 11), cell(13, 11)).text(), "    z\na世a世");
}

#[test]
fn what_a_selection_passes_over_comes_back() {
    let mut person = typist();
    person.types("ab 世c").double_click(cell(10, 10));
    for _ in 0..6 {
        person.cell_keys("Alt+ArrowRight");
    }
    assert_eq!(person.text(), "世cab");
    assert_eq!(person.keys("Ctrl+Z").text(), "ab 世c");
}

#[test]
fn what_a_drag_covers_comes_back_with_the_next_drag() {
    let mut person = typist();
    person.types("ab cd").double_click(cell(10, 10));
    assert_eq!(person.drag(cell(10, 10), cell(13, 10)).text(), "ab");
    assert_eq!(person.drag(cell(13, 10), cell(13, 11)).text(), "cd\nab");
}

#[test]
fn what_a_client_erases_under_moved_cells_stays_erased() {
    let mut person = typist();
    person.types("ab cd").double_click(cell(10, 10)).drag(cell(10, 10), cell(13, 10));
    let page = person.board.page();
    let (id, erasure) = (page.id().clone(), page.cells().erasing(CellRect::EVERYTHING));
    person.meanwhile(|draft| draft.cells(&id, erasure));
    assert_eq!(person.drag(cell(13, 10), cell(13, 11)).text(), "");
}

#[test]
fn a_style_goes_to_the_selection_or_else_to_what_is_typed_next() {
    let mut person = typist();
    person.types("a").cell_keys("Ctrl+B").types(" b").cell_keys("Ctrl+A Ctrl+U");
    let bold =
        [10, 12].map(|x| person.style_at(x, 10).attributes).map(|it| (it.bold, it.underline));
    assert_eq!(bold, [(false, true), (true, true)]);
    let panel = StyleChange { background: Some("gold".parse().ok()), ..StyleChange::default() };
    person.editor.restyle_cells(&mut person.board, &panel);
    person.click(cell(11, 10)).types("+");
    assert_eq!(person.style_at(11, 10).background, "gold".parse().ok());
}

#[test]
fn a_copy_pastes_with_its_styles_and_terminal_output_with_its_own() {
    let mut person = typist();
    person.cell_keys("Ctrl+I").types("a").cell_keys("Ctrl+I Enter").types("b").cell_keys("Ctrl+A");
    let copied = person.editor.copy_cells(&person.board, TextFormat::Unicode, "").unwrap();
    person.click(cell(12, 10));
    person.editor.paste_cells(&mut person.board, &copied.replace('\n', "\r\n"));
    person.click(cell(14, 10));
    person.editor.paste_cells(&mut person.board, "\x1b[1mc");
    assert_eq!(person.text(), "a a c\nb b");
    assert!(person.style_at(12, 10).attributes.italic && person.style_at(14, 10).attributes.bold);
}

#[test]
fn escape_steps_out_and_another_tool_drops_the_selection() {
    let mut person = typist();
    person.order(CellCommand::Use(Some(Figure::Box))).cell_keys("Shift+ArrowDown Escape Escape");
    assert!(person.editor.cell_mode().is_some_and(|mode| mode.figure().is_none()));
    assert!(person.cell_keys("Escape").editor.cell_mode().is_none());
    person.keys("C").cell_keys("Shift+ArrowDown").keys("R");
    assert_eq!(person.board.focus().cells(), None);
}

#[test]
fn the_view_is_lost_in_the_gap_between_cells() {
    let mut person = typist();
    person
        .types("top")
        .keys("PageDown PageDown PageDown PageDown")
        .click(cell(10, 10))
        .types("end");
    assert!(!person.editor.is_lost(&person.board));
    person.keys("PageUp PageUp");
    assert!(person.editor.is_lost(&person.board));
}

#[test]
fn nothing_leaves_a_slide() {
    let mut person = Person::at(board(Project::slides("Talk")), Setting::OwnTab);
    person.keys("C").click((1279, 799)).types("ab");
    assert!(person.editor.take_complaint().is_some());
    person.cell_keys("Ctrl+A Alt+ArrowRight Alt+ArrowDown");
    assert_eq!(person.board.page().cells().bounds(), Some(CellRect::new(99, 26, 1, 1)));
}

#[test]
fn a_files_view_can_be_selected_and_copied_but_not_typed_in() {
    let mut cells = typist();
    cells.types("kept");
    let mut person = Person::at(cells.board.into_read_only(), Setting::OwnTab);
    person.keys("C").types("x").cell_keys("Ctrl+A Delete");
    assert_eq!(
        person.editor.copy_cells(&person.board, TextFormat::Ascii, "# ").unwrap(),
        "# kept\n"
    );
}

#[test]
fn a_paste_replaces_the_selection_in_one_step() {
    let mut person = typist();
    person.types("Authentication server |").drag(cell(10, 10), cell(30, 10)).pastes("Web app");
    assert_eq!(person.text(), "Web app               |");
    assert_eq!(person.keys("Ctrl+Z").text(), "Authentication server |");
}

#[test]
fn pasted_spaces_hide_what_is_under_them_up_to_the_end_of_each_line() {
    let mut person = typist();
    person.pastes("#######\n#######\n#######").click(cell(11, 10)).pastes("a b\r\n\r\n  世\r\n");
    assert_eq!(person.text(), "#a b###\n#######\n#  世##");
    assert_eq!(
        person.click(cell(11, 11)).pastes(" c ").types("d").text().lines().nth(1),
        Some("# c d##")
    );
}

#[test]
fn what_replaces_a_selection_keeps_its_background() {
    let gold = "gold".parse().ok();
    for replace in [Person::pastes, Person::types] {
        let mut person = typist();
        person.types("abcde").cell_keys("Ctrl+A");
        let panel = StyleChange { background: Some(gold.clone()), ..StyleChange::default() };
        person.editor.restyle_cells(&mut person.board, &panel);
        assert_eq!(replace(&mut person, "x y").text(), "x y");
        assert!((10..15).all(|x| person.style_at(x, 10).background == gold));
    }
}

#[test]
fn what_does_not_fit_a_slide_leaves_the_selection_as_it_was() {
    let mut person = Person::at(board(Project::slides("Talk")), Setting::OwnTab);
    person.keys("C").click((1279, 799)).types("a").cell_keys("Ctrl+A");
    assert_eq!(person.pastes("too long").types("世").text(), "a");
}

#[test]
fn enter_on_a_slides_last_row_says_so_and_overwrites_nothing() {
    let mut person = Person::at(board(Project::slides("Talk")), Setting::OwnTab);
    person.keys("C").click((600, 799)).types("first ").cell_keys("Enter");
    assert!(person.editor.take_complaint().unwrap().contains("last row"));
    assert_eq!(person.types("second").text(), "first second");
}

#[test]
fn enter_keeps_its_column_past_a_wide_cell() {
    let mut person = typist();
    person.click(cell(9, 11)).types("世").click(cell(10, 10)).cell_keys("Enter Enter");
    assert_eq!(person.types("a").text(), "世\n a");
}

#[test]
fn typing_goes_on_from_where_undo_and_redo_leave_the_text() {
    let mut person = typist();
    assert_eq!(person.types("one tow ").keys("Ctrl+Z").types("two").text(), "one two");
    assert_eq!(person.keys("Ctrl+Z Ctrl+Y").types("!").text(), "one two!");
}

#[test]
fn select_all_takes_the_cells_of_a_page_that_has_nothing_else() {
    let mut person = typist();
    assert_eq!(person.types("words").keys("V Ctrl+A Delete").text(), "");
}

#[test]
fn tools_that_pass_over_cells_say_how_to_reach_them() {
    let mut person = typist();
    person.types("words").rect(400, 400);
    let mut says = |act: fn(&mut Person) -> &mut Person| {
        act(&mut person).editor.take_notice().is_some_and(|it| it.contains("Press C"))
    };
    assert!(says(|it| it.keys("Ctrl+A")));
    assert!(says(|it| it.drag(cell(5, 5), cell(20, 15))));
    assert!(says(|it| it.keys("E").drag(cell(12, 5), cell(12, 15))));
    assert!(!says(|it| it.drag(cell(30, 5), cell(30, 15))));
    assert!(!says(|it| it.drag(cell(10, 10), (450, 430))), "it was aimed at the rectangle");
    assert_eq!(person.text(), "words");
}
