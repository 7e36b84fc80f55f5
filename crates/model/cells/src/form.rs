//! The JSON form of a patch, which is also how a project file holds a layer.
//!
//! ```json
//! {
//!   "styles": [{ "color": "red" }],
//!   "lines": [{ "at": [0, 0], "text": "ok 世界", "widths": "11122", "spans": [[3, 4, 0]] }]
//! }
//! ```

use std::borrow::Cow;
use std::iter;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::patch::stretches_of;
use crate::{
    CellPoint, CellRect, Cluster, GridBuilder, InvalidRect, MAX_CLUSTER_BYTES, Patch, Run, Style,
};

/// Cells further apart than this start a new line, so that the form stays sparse.
const MAX_GAP: i64 = 100;

/// Columns to erase, then cells to write.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct StoredPatch {
    /// Each is `[x, y, width]`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    erase: Vec<[i64; 3]>,
    /// The styles that spans refer to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    styles: Vec<Arc<Style>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<Line>,
}

/// Cells of one row.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "CellLine")]
struct Line {
    at: CellPoint,
    /// A space is a gap, unless its style shows.
    text: String,
    /// A digit for each code point: the width of the cell that it starts, or 0 if it continues
    /// one. Code points past the last digit are cells of width 1.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    widths: String,
    /// Each is `[columns from the start, width, index into styles]`, from left to right.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    spans: Vec<[u32; 3]>,
}

#[derive(Debug, thiserror::Error)]
enum InvalidForm {
    #[error(transparent)]
    Rect(#[from] InvalidRect),
    #[error("the cells of row {0} hold a control character")]
    Control(i64),
    #[error("the widths of row {0} do not fit its text")]
    Widths(i64),
    #[error("a span of row {0} is out of order or names no style")]
    Span(i64),
}

impl Line {
    fn push(&mut self, gap: usize, run: Run<'_>) {
        self.text.extend(iter::repeat_n(' ', gap));
        self.text.push_str(run.text);
        if run.is_ascii() {
            return self.widths.extend(iter::repeat_n('1', gap + run.text.len()));
        }
        self.widths.extend(iter::repeat_n('1', gap));
        for cell in run.cells() {
            self.widths.push(char::from(b'0' + cell.width));
            self.widths.extend(cell.text.chars().skip(1).map(|_| '0'));
        }
    }

    fn push_span(&mut self, run: Run<'_>, style: u32, follows_its_like: bool) {
        let (start, width) = ((run.x - self.at.x) as u32, run.width as u32);
        match self.spans.last_mut() {
            // A style that does not show on blanks can span the gaps between words.
            Some([first, length, _])
                if follows_its_like
                    && (*first + *length == start || !run.style.shows_on_blank()) =>
            {
                *length = start + width - *first;
            }
            _ => self.spans.push([start, width, style]),
        }
    }

    fn build(&self, styles: &[Arc<Style>], cells: &mut GridBuilder) -> Result<(), InvalidForm> {
        let y = self.at.y;
        let end = |span: &[u32; 3]| i64::from(span[0]) + i64::from(span[1]);
        if self.text.contains(char::is_control) {
            return Err(InvalidForm::Control(y));
        }
        if !self.spans.is_sorted_by(|a, b| end(a) <= b[0].into())
            || self.spans.iter().any(|span| span[2] as usize >= styles.len())
        {
            return Err(InvalidForm::Span(y));
        }
        let plain = Arc::default();
        let mut spans = self.spans.iter().peekable();
        let (mut rest, mut widths, mut column) = (self.text.as_str(), self.widths.as_bytes(), 0);
        while !rest.is_empty() {
            while spans.next_if(|span| end(span) <= column).is_some() {}
            let (style, until) = match spans.peek() {
                Some(span) if column < span[0].into() => (&plain, span[0].into()),
                Some(span) => (&styles[span[2] as usize], end(span)),
                None => (&plain, column + rest.len() as i64),
            };
            let at = CellPoint::new(self.at.x + column, y);
            let same_style = &rest.as_bytes()[..(until - column).min(rest.len() as i64) as usize];
            let ascii = same_style.iter().take_while(|byte| byte.is_ascii()).count();
            let (bytes, width) = if widths.is_empty() && ascii > 0 {
                (ascii, cells.text(at, &rest[..ascii], style) - at.x)
            } else {
                let cluster = next_cluster(rest, &mut widths).ok_or(InvalidForm::Widths(y))?;
                cells.cluster(at, cluster, style);
                (cluster.text.len(), cluster.width.into())
            };
            (rest, column) = (&rest[bytes..], column + width);
        }
        if widths.is_empty() { Ok(()) } else { Err(InvalidForm::Widths(y)) }
    }
}

/// The cell at the start of `text`, by the digits that it takes off `widths`.
fn next_cluster<'a>(text: &'a str, widths: &mut &[u8]) -> Option<Cluster<'a>> {
    let width = match widths.split_off_first() {
        None | Some(b'1') => 1,
        Some(b'2') => 2,
        Some(_) => return None,
    };
    let mut characters = text.chars();
    characters.next()?;
    while let [b'0', later @ ..] = *widths {
        characters.next()?;
        *widths = later;
    }
    let text = &text[..text.len() - characters.as_str().len()];
    (text.len() <= MAX_CLUSTER_BYTES).then_some(Cluster { text, width })
}

impl From<&Patch> for StoredPatch {
    fn from(patch: &Patch) -> Self {
        let erase = patch.erase.iter().map(|part| [part.left, part.y, part.right - part.left]);
        let mut form = Self { erase: erase.collect(), ..Self::default() };
        let mut indices = FxHashMap::<&Style, u32>::default();
        let mut previous: Option<Run<'_>> = None;
        for run in patch.write.runs() {
            let near = previous.filter(|last| last.y == run.y && run.x - last.right() <= MAX_GAP);
            if near.is_none() {
                let at = CellPoint::new(run.x, run.y);
                form.lines.push(Line { at, text: "".into(), widths: "".into(), spans: Vec::new() });
            }
            let Some(line) = form.lines.last_mut() else { continue };
            line.push(near.map_or(0, |last| run.x - last.right()) as usize, run);
            if !run.style.is_plain() {
                let index = *indices.entry(run.style).or_insert_with(|| {
                    form.styles.push(run.style.clone());
                    form.styles.len() as u32 - 1
                });
                line.push_span(run, index, near.is_some_and(|last| last.style == run.style));
            }
            previous = Some(run);
        }
        for line in &mut form.lines {
            line.widths.truncate(line.widths.trim_end_matches('1').len());
        }
        form
    }
}

impl TryFrom<StoredPatch> for Patch {
    type Error = InvalidForm;

    fn try_from(mut form: StoredPatch) -> Result<Self, InvalidForm> {
        for &[x, y, width] in &form.erase {
            CellRect::new(x, y, width, 1).checked()?;
        }
        form.erase.sort_by_key(|&[x, y, _]| (y, x));
        let erase = stretches_of(form.erase.iter().map(|&[x, y, width]| (y, x, x + width)));
        let mut cells = GridBuilder::default();
        for line in &form.lines {
            line.build(&form.styles, &mut cells)?;
        }
        let write = cells.finish();
        write.bounds().map(CellRect::checked).transpose()?;
        Ok(Self { erase, write })
    }
}

impl Serialize for Patch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredPatch::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Patch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredPatch::deserialize(deserializer)?.try_into().map_err(D::Error::custom)
    }
}

impl JsonSchema for Patch {
    fn schema_name() -> Cow<'static, str> {
        "Cells".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        StoredPatch::json_schema(generator)
    }
}
