//! Reading the stack that React 19 keeps for an element, as Chromium and Firefox write it.

use super::is_library;

/// Below the frame of this name is React's own work.
const BOTTOM: [&str; 2] = ["react_stack_bottom_frame", "react-stack-bottom-frame"];

/// The call that made an element.
pub(super) struct Call<'a> {
    pub(super) url: &'a str,
    /// The line and the column in that script, from 0.
    pub(super) position: (u32, u32),
    /// Whether the component's function made it itself, and not by way of another.
    pub(super) is_direct: bool,
}

impl<'a> Call<'a> {
    /// `None` if only libraries had a part in it.
    pub(super) fn in_stack(stack: &'a str) -> Option<Self> {
        let lines = stack.lines().take_while(|line| !BOTTOM.iter().any(|it| line.contains(it)));
        // The first frame is React's function that makes elements.
        let mut own = lines.filter_map(frame).skip(1).filter(|(url, _)| !is_library(url));
        let (url, position) = own.next()?;
        Some(Self { url, position, is_direct: own.next().is_none() })
    }
}

/// Reads `at App (url:1:2)`, `at url:1:2` and `App@url:1:2`.
fn frame(text: &str) -> Option<(&str, (u32, u32))> {
    let (rest, column) = text.trim_end_matches(')').rsplit_once(':')?;
    let (rest, line) = rest.rsplit_once(':')?;
    let start = rest[..rest.find("://")?].rfind([' ', '(', '@']).map_or(0, |at| at + 1);
    let from_zero = |number: &str| number.parse::<u32>().ok()?.checked_sub(1);
    Some((&rest[start..], (from_zero(line)?, from_zero(column)?)))
}
