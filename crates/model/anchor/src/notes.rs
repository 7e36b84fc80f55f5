//! The markers as Markdown, to paste to someone who cannot see the board.

use inkgate_document::{Anchor, Geometry, Object, Presence};

/// A numbered list of the visible markers' notes and elements, unless there is none.
pub fn notes<'a>(title: &str, objects: impl Iterator<Item = &'a Object>) -> Option<String> {
    let markers = objects.filter_map(|object| match &object.geometry {
        Geometry::Marker(marker) if object.visible => Some((marker, object)),
        _ => None,
    });
    let mut markers: Vec<_> = markers.collect();
    markers.sort_by_key(|(marker, _)| marker.number);
    let items = markers.iter().map(|(marker, object)| {
        let bullet = format!("{}. ", marker.number);
        let note = Some(marker.note.trim()).filter(|it| !it.is_empty()).unwrap_or("(no note)");
        let element = object.anchor.iter().flat_map(|anchor| element(anchor, object));
        let lines: Vec<_> = note.lines().map(str::to_owned).chain(element).collect();
        format!("{bullet}{}\n", lines.join(&format!("\n{}", " ".repeat(bullet.len()))))
    });
    let list: String = items.collect();
    (!list.is_empty()).then(|| format!("# Notes on {}\n\n{list}", code(title)))
}

fn element(anchor: &Anchor, object: &Object) -> [String; 2] {
    let text =
        if anchor.text.is_empty() { String::new() } else { format!(" {}", code(&anchor.text)) };
    let state = match object.presence() {
        Presence::Lost => " (not on the page now)",
        _ if object.has_changed_element() => " (changed since it was marked)",
        _ => "",
    };
    [
        format!("- Element: {}{text}{state}", code(&anchor.role)),
        format!("- Selector: {}", code(&anchor.selector)),
    ]
}

/// The page's words as a code span, in which they are never markup.
fn code(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{gap}{}{gap}{fence}", text.replace(['\r', '\n'], " "))
}
