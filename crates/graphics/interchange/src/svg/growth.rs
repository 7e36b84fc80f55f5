//! How much larger an SVG gets as its entities and references are filled in. A few lines that each
//! name the one before ten times would otherwise take all the memory there is.

use std::sync::atomic::{AtomicU64, Ordering};

use resvg::usvg::roxmltree::{Document, Node, NodeId};
use rustc_hash::FxHashMap;

use super::MAX_DEPTH;
use crate::ImportError;

/// Any file may grow this many times, and by [`SPARE`] more.
pub(super) const FACTOR: f64 = 16.0;
pub(super) const SPARE: u64 = 16 << 20;
const SPARE_FOR_ENTITIES: f64 = 1e6;
/// What an element and a letter take once they are read, beside a byte of path data.
const ELEMENT: f64 = 128.0;
const LETTER: f64 = 32.0;
/// How many entities the parser lets one entity name, at any depth.
const NESTED_ENTITIES: f64 = 255.0;
/// Few corners of a path are written in fewer bytes.
const CORNER_BYTES: usize = 8;

/// Refuses text that its entities would multiply. It takes each `&` to name the longest one.
pub(super) fn check_entities(source: &str) -> Result<(), ImportError> {
    let (mut rest, mut longest, mut copies) = (source, 0, 1.0);
    while let Some((_, declaration)) = rest.split_once("<!ENTITY")
        && let Some(start) = declaration.find(['"', '\''])
        && let Some((value, later)) =
            declaration[start + 1..].split_once(&declaration[start..=start])
    {
        copies = if value.contains('&') { NESTED_ENTITIES } else { copies };
        (rest, longest) = (later, value.len().max(longest));
    }
    let grown = longest as f64 * copies * source.matches('&').count() as f64;
    let fits = grown <= FACTOR * source.len() as f64 + SPARE_FOR_ENTITIES;
    fits.then_some(()).ok_or(ImportError::SvgTooRepetitive)
}

/// What a file, and the SVG pictures inside it, may still grow by.
pub(super) struct Spare(AtomicU64);

impl Spare {
    pub(super) fn new() -> Self {
        Self(SPARE.into())
    }

    /// Takes what the references of `document` need.
    pub(super) fn take(&self, document: &Document<'_>) -> Result<(), ImportError> {
        let mut sizes = Sizes::default();
        for node in document.descendants().rev() {
            sizes.by_id.extend(node.attribute("id").map(|id| (id, node)));
        }
        let written: f64 = document.descendants().map(|node| Size::of(node).total()).sum();
        let excess = sizes.grown(document.root(), 0)?.total() - FACTOR * written;
        let take = |left: u64| left.checked_sub(excess as u64);
        let taken = self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take);
        taken.map(drop).map_err(|_| ImportError::SvgTooRepetitive)
    }
}

#[derive(Clone, Copy, Default)]
struct Size {
    elements: f64,
    bytes: f64,
}

impl Size {
    /// Of a node alone.
    fn of(node: Node<'_, '_>) -> Self {
        let is_words = node.is_text() && node.parent().is_some_and(|it| !it.has_tag_name("style"));
        let letters = node.text().filter(|_| is_words).map_or(0, |text| text.trim().len());
        let values: usize = node.attributes().map(|attribute| attribute.value().len()).sum();
        Self { elements: node.is_element().into(), bytes: values as f64 + LETTER * letters as f64 }
    }

    fn total(self) -> f64 {
        ELEMENT * self.elements + self.bytes
    }
}

#[derive(Default)]
struct Sizes<'a> {
    by_id: FxHashMap<&'a str, Node<'a, 'a>>,
    of_targets: FxHashMap<NodeId, Size>,
}

impl<'a> Sizes<'a> {
    /// Of a node with its children, and all that they name.
    fn grown(&mut self, node: Node<'a, 'a>, depth: u32) -> Result<Size, ImportError> {
        // The document is one level above its root element, and words one below their own.
        if depth > MAX_DEPTH + 2 {
            return Err(ImportError::SvgTooComplex);
        }
        let mut size = Size::of(node);
        for child in node.children() {
            let Size { elements, bytes } = self.grown(child, depth + 1)?;
            (size.elements, size.bytes) = (size.elements + elements, size.bytes + bytes);
        }
        for (property, id) in references(node) {
            let Some(&target) = self.by_id.get(id) else { continue };
            let Size { elements, bytes } = self.target(target, depth + 1)?;
            let is_at_each_corner = matches!(property, "marker" | "marker-mid");
            let copies = if is_at_each_corner { node.range().len() / CORNER_BYTES } else { 1 };
            size.elements += copies as f64 * elements;
            size.bytes += if is_shared(target) { 0.0 } else { copies as f64 * bytes };
        }
        Ok(size)
    }

    fn target(&mut self, node: Node<'a, 'a>, depth: u32) -> Result<Size, ImportError> {
        if let Some(size) = self.of_targets.get(&node.id()) {
            return Ok(*size);
        }
        // A reference that leads back here is dropped when the file is read.
        self.of_targets.insert(node.id(), Size::default());
        let size = self.grown(node, depth)?;
        self.of_targets.insert(node.id(), size);
        Ok(size)
    }
}

/// The ids that a node names, each after the attribute or the property that does.
fn references<'a>(node: Node<'a, 'a>) -> impl Iterator<Item = (&'a str, &'a str)> {
    let declarations = node.attribute("style").unwrap_or_default().split(';');
    let properties = declarations.filter_map(|declaration| declaration.split_once(':'));
    let attributes = node.attributes().filter(|it| it.name() != "style");
    attributes.map(|it| (it.name(), it.value())).chain(properties).filter_map(
        move |(name, value)| {
            let address = match name {
                "href" if node.has_tag_name("a") => return None,
                "href" => value,
                _ => value.split_once("url(")?.1.split(')').next()?,
            };
            Some((name.trim(), address.trim().trim_matches(['"', '\'']).strip_prefix('#')?))
        },
    )
}

/// Whether all that name it use one copy. One that is fitted to each user's box is made anew.
fn is_shared(target: Node<'_, '_>) -> bool {
    let has = |units| target.attributes().any(|attribute| attribute.value() == units);
    match target.tag_name().name() {
        "clipPath" => !has("objectBoundingBox"),
        "filter" | "mask" | "pattern" => has("userSpaceOnUse") && !has("objectBoundingBox"),
        _ => false,
    }
}
