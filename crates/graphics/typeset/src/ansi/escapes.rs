//! What each control and escape sequence means. Those that leave no mark on the screen are ignored.

use inkgate_cells::{Grid, clusters};
use vte::{Params, Perform};

use super::terminal::{Cursor, Modes, ROWS, Terminal};
use crate::sheet::Sheet;
use crate::{Typeset, TypesetError};

/// What `` ` `` to `~` draw in the DEC line-drawing set.
const LINE_DRAWING: [char; 31] = [
    '◆', '▒', '␉', '␌', '␍', '␊', '°', '±', '␤', '␋', '┘', '┐', '┌', '└', '┼', '⎺', '⎻', '─', '⎼',
    '⎽', '├', '┤', '┴', '┬', '│', '≤', '≥', 'π', '≠', '£', '·',
];

#[derive(Debug)]
pub(super) struct Interpreter {
    terminal: Terminal,
    /// Characters since the last control. They wait, because a cluster may have many.
    pending: String,
    character_sets: CharacterSets,
    saved_character_sets: CharacterSets,
}

#[derive(Clone, Copy, Debug, Default)]
struct CharacterSets {
    draws_lines: [bool; 2],
    is_shifted: bool,
}

impl Interpreter {
    pub(super) fn new(terminal: Terminal) -> Self {
        let sets = CharacterSets::default();
        Self { terminal, pending: String::new(), character_sets: sets, saved_character_sets: sets }
    }

    pub(super) fn check(&mut self) -> Result<(), TypesetError> {
        self.terminal.check()
    }

    pub(super) fn finish(mut self) -> Result<Typeset, TypesetError> {
        self.flush();
        self.terminal.finish()
    }

    pub(super) fn take_scrollback(&mut self) -> (Sheet, bool) {
        self.terminal.take_scrollback()
    }

    /// Prints what waits, and gives the screen. More may yet join the last cluster, or repeat it,
    /// so the cursor goes back, and that waits again.
    pub(super) fn screen(&mut self) -> Result<(Grid, bool), TypesetError> {
        let last = clusters(&self.pending).last().map(|last| (last.text.to_owned(), last.width));
        self.flush();
        let screen = self.terminal.screen_cells()?;
        if let Some((text, width)) = last {
            self.terminal.step_back(width.into());
            self.pending = text;
        }
        Ok((screen, self.terminal.is_alternate()))
    }

    fn flush(&mut self) {
        if self.pending.is_empty() {
            return;
        }
        let CharacterSets { draws_lines, is_shifted } = self.character_sets;
        if draws_lines[usize::from(is_shifted)] {
            let drawn = |letter| LINE_DRAWING.get((letter as usize).wrapping_sub('`' as usize));
            self.pending = self.pending.chars().map(|c| drawn(c).copied().unwrap_or(c)).collect();
        }
        self.terminal.print(&self.pending);
        self.pending.clear();
    }

    fn repeat_last(&mut self, count: usize) {
        let Some(last) = clusters(&self.pending).last().map(|last| last.text.to_owned()) else {
            return;
        };
        // Printing costs some twenty times what shifting a cell does.
        if self.terminal.spend(last.len().saturating_mul(20 * count)) {
            self.pending.push_str(&last.repeat(count));
        }
    }

    fn save_cursor(&mut self) {
        self.terminal.screen.saved = self.terminal.cursor;
        self.saved_character_sets = self.character_sets;
    }

    fn restore_cursor(&mut self) {
        let saved = self.terminal.screen.saved;
        self.terminal.cursor = saved;
        self.terminal.go_to(saved.x, saved.y);
        self.character_sets = self.saved_character_sets;
    }

    fn tab(&mut self, count: usize, is_forward: bool) {
        let Terminal { cursor, columns, tab_stops, .. } = &mut self.terminal;
        let (from, last) = (cursor.x, *columns - 1);
        if from <= last {
            let is_stop = |&x: &usize| tab_stops[x];
            cursor.x = match is_forward {
                true => (from + 1..last).filter(is_stop).nth(count - 1).unwrap_or(last),
                false => (0..from).rev().filter(is_stop).nth(count - 1).unwrap_or(0),
            };
        }
        self.terminal.spend(from.abs_diff(self.terminal.cursor.x));
    }

    fn set_private_mode(&mut self, mode: u16, is_on: bool) {
        match mode {
            6 => {
                self.terminal.modes.counts_from_region = is_on;
                self.terminal.go_to(0, 0);
            }
            7 => self.terminal.modes.clips = !is_on,
            47 | 1047 | 1048 | 1049 => {
                if mode >= 1048 && is_on {
                    self.save_cursor();
                }
                if mode != 1048 {
                    self.terminal.show_alternate(is_on);
                }
                if mode >= 1048 && !is_on {
                    self.restore_cursor();
                }
            }
            _ => {}
        }
    }

    fn soft_reset(&mut self) {
        let terminal = &mut self.terminal;
        terminal.modes = Modes::default();
        terminal.screen.region = 0..ROWS;
        terminal.screen.saved = Cursor::default();
        terminal.cursor.pen = Default::default();
        self.character_sets = CharacterSets::default();
    }
}

/// The sequences that move the cursor or change the screen. An absent argument is 0.
fn edit(terminal: &mut Terminal, action: char, first: usize, second: usize) {
    let (Cursor { x, y, .. }, columns) = (terminal.cursor, terminal.columns);
    let (count, region) = (first.max(1), terminal.screen.region.clone());
    let column = x.min(columns - 1);
    let home = if terminal.modes.counts_from_region { region.start } else { 0 };
    let up = y.saturating_sub(count).max(if y >= region.start { region.start } else { 0 });
    let down = (y + count).min(if y < region.end { region.end } else { ROWS } - 1);
    if matches!(action, '@' | 'P' | 'X') {
        terminal.go_to(x, y);
    }
    match (action, first) {
        ('A', _) => terminal.go_to(x, up),
        ('B', _) => terminal.go_to(x, down),
        ('C' | 'a', _) => terminal.go_to(column + count, y),
        ('D', _) => terminal.go_to(column.saturating_sub(count), y),
        ('E', _) => terminal.go_to(0, down),
        ('F', _) => terminal.go_to(0, up),
        ('G' | '`', _) => terminal.go_to(count - 1, y),
        ('H' | 'f', _) => terminal.go_to(second.max(1) - 1, home + count - 1),
        ('d', _) => terminal.go_to(x, home + count - 1),
        ('e', _) => terminal.go_to(x, y + count),
        ('J', 0) => {
            terminal.erase_columns(x..columns);
            terminal.erase_rows(y + 1..ROWS);
        }
        ('J', 1) => {
            terminal.erase_rows(0..y);
            terminal.erase_columns(0..x + 1);
        }
        ('J', 2) => terminal.erase_rows(0..ROWS),
        ('J', 3) if !terminal.is_alternate() => terminal.clear_scrollback(),
        ('K', 0) => terminal.erase_columns(x..columns),
        ('K', 1) => terminal.erase_columns(0..x + 1),
        ('K', 2) => terminal.erase_rows(y..y + 1),
        ('X', _) => terminal.erase_columns(column..column + count),
        ('@', _) => terminal.insert_columns(count),
        ('P', _) => terminal.delete_columns(count),
        ('L', _) if region.contains(&y) => {
            terminal.scroll_down(y, count);
            terminal.cursor.x = 0;
        }
        ('M', _) if region.contains(&y) => {
            terminal.scroll_up(y, count);
            terminal.cursor.x = 0;
        }
        ('S', _) => terminal.scroll_up(region.start, count),
        ('T', _) => terminal.scroll_down(region.start, count),
        ('g', 0) => terminal.tab_stops[column] = false,
        ('g', 3) => terminal.tab_stops.fill(false),
        ('r', _) => {
            let bottom = if second == 0 { ROWS } else { second.min(ROWS) };
            if count < bottom {
                terminal.screen.region = count - 1..bottom;
                terminal.go_to(0, 0);
            }
        }
        _ => {}
    }
}

impl Perform for Interpreter {
    #[inline]
    fn print(&mut self, character: char) {
        if character != '\x7f' {
            self.pending.push(character);
        }
    }

    fn execute(&mut self, control: u8) {
        self.flush();
        let Cursor { x, y, .. } = self.terminal.cursor;
        match control {
            b'\x08' => self.terminal.go_to(x.min(self.terminal.columns - 1).saturating_sub(1), y),
            b'\t' => self.tab(1, true),
            // Captured output has lost the carriage return that a terminal's driver would add.
            b'\n' | b'\x0b' | b'\x0c' => {
                self.terminal.cursor.x = 0;
                self.terminal.index();
            }
            b'\r' => self.terminal.cursor.x = 0,
            b'\x0e' | b'\x0f' => self.character_sets.is_shifted = control == b'\x0e',
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, parameters: &Params, intermediates: &[u8], _: bool, action: char) {
        let mut numbers = parameters.iter().map(|parameter| parameter[0]);
        let mut next = || usize::from(numbers.next().unwrap_or(0));
        if action == 'b' && intermediates.is_empty() {
            self.repeat_last(next().max(1));
        }
        self.flush();
        match (intermediates, action) {
            ([], 'm') => self.terminal.cursor.pen.select(parameters),
            ([], 'I' | 'Z') => self.tab(next().max(1), action == 'I'),
            ([], 's') => self.save_cursor(),
            ([], 'u') => self.restore_cursor(),
            ([], 'h' | 'l') if parameters.iter().any(|mode| mode[0] == 4) => {
                self.terminal.modes.inserts = action == 'h';
            }
            (b"?", 'h' | 'l') => {
                numbers.for_each(|mode| self.set_private_mode(mode, action == 'h'));
            }
            (b"!", 'p') => self.soft_reset(),
            ([], _) | (b"?", 'J' | 'K') => edit(&mut self.terminal, action, next(), next()),
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, intermediates: &[u8], _: bool, action: u8) {
        self.flush();
        let Cursor { x, y, .. } = self.terminal.cursor;
        match (intermediates, action) {
            ([], b'7') => self.save_cursor(),
            ([], b'8') => self.restore_cursor(),
            ([], b'D') => {
                self.terminal.go_to(x, y);
                self.terminal.index();
            }
            ([], b'E') => self.execute(b'\n'),
            ([], b'M') => {
                self.terminal.go_to(x, y);
                self.terminal.reverse_index();
            }
            ([], b'H') if x < self.terminal.columns => self.terminal.tab_stops[x] = true,
            ([], b'c') => {
                self.terminal.reset();
                self.soft_reset();
            }
            (&[set @ (b'(' | b')')], _) => {
                self.character_sets.draws_lines[usize::from(set == b')')] = action == b'0';
            }
            _ => {}
        }
    }

    fn osc_dispatch(&mut self, fields: &[&[u8]], _: bool) {
        self.flush();
        if let [b"8", _, target @ ..] = fields {
            let link = str::from_utf8(&target.join(&b';')).ok().and_then(|text| text.parse().ok());
            self.terminal.cursor.pen.link = link.map(|link| self.terminal.palette.add_link(link));
        }
    }
}
