//! Elements of a web page, as its script describes them.

use inkgate_anchor::Element;
use inkgate_document::{Area, Fingerprint};
use kurbo::Point;

/// A button of 100 by 60.
pub(crate) fn button(text: &str, corner: impl Into<Point>) -> Element {
    let Point { x, y } = corner.into();
    let frame = Area { x, y, width: 100.0, height: 60.0 };
    let (selector, tag) = ("li:nth-child(2) > button".into(), "button".into());
    let fingerprint = Fingerprint { selector, tag, text: text.into(), ..Fingerprint::default() };
    let role = "button".into();
    Element { fingerprint, role, control: true, frame, grip: frame, ..Element::default() }
}
