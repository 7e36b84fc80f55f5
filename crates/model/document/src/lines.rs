//! JSON with one page, object, line of cells or picture to a line.

use std::io::{Result, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

/// The deepest list whose items get lines: the file, `pages`, a page, `cells`, `lines`.
const LIST_DEPTH: usize = 5;
/// The depth of the map whose entries get lines: the file, `assets`.
const MAP_DEPTH: usize = 2;

#[derive(Default)]
struct Lines {
    /// The lists and maps that are open, outermost first.
    open: Vec<Open>,
}

struct Open {
    is_list: bool,
    has_lines: bool,
}

pub(crate) fn to_lines(file: &impl Serialize) -> String {
    let mut json = serde_json::Serializer::with_formatter(Vec::new(), Lines::default());
    let text =
        file.serialize(&mut json).ok().and_then(|()| String::from_utf8(json.into_inner()).ok());
    #[expect(clippy::expect_used, reason = "only a map with keys that are not text can fail")]
    let text = text.expect("a project is plain data");
    text + "\n"
}

impl Lines {
    fn start_line<W: Write + ?Sized>(&mut self, to: &mut W) -> Result<()> {
        self.open.last_mut().into_iter().for_each(|open| open.has_lines = true);
        to.write_all(b"\n")
    }

    fn close<W: Write + ?Sized>(&mut self, to: &mut W, bracket: u8) -> Result<()> {
        match self.open.pop() {
            Some(Open { has_lines: true, .. }) => to.write_all(&[b'\n', bracket]),
            _ => to.write_all(&[bracket]),
        }
    }
}

impl Formatter for Lines {
    fn begin_array<W: Write + ?Sized>(&mut self, to: &mut W) -> Result<()> {
        self.open.push(Open { is_list: true, has_lines: false });
        to.write_all(b"[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, to: &mut W) -> Result<()> {
        self.close(to, b']')
    }

    fn begin_object<W: Write + ?Sized>(&mut self, to: &mut W) -> Result<()> {
        if self.open.len() <= LIST_DEPTH && self.open.last().is_some_and(|open| open.is_list) {
            self.start_line(to)?;
        }
        self.open.push(Open { is_list: false, has_lines: false });
        to.write_all(b"{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, to: &mut W, is_first: bool) -> Result<()> {
        if !is_first {
            to.write_all(b",")?;
        }
        if self.open.len() == MAP_DEPTH { self.start_line(to) } else { Ok(()) }
    }

    fn end_object<W: Write + ?Sized>(&mut self, to: &mut W) -> Result<()> {
        self.close(to, b'}')
    }
}
