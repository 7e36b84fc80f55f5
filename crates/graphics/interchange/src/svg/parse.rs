//! From the text of a file to usvg's tree, after rewriting what usvg would drop.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use inkgate_render::{Face, FontBytes};
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};
use resvg::usvg::{self, Font, FontData, FontFamily, FontKey, FontResolver, Tree};

use super::css;
use super::growth::{Spare, check_entities};
use super::html::Labels;
use crate::ImportError;
use crate::sketch::Sketch;

/// Elements nested deeper are refused, well before they could overflow the browser's small stack.
pub(crate) const MAX_DEPTH: u32 = 200;

pub(super) fn parse(source: &str, sketch: &mut Sketch<'_>) -> Result<Tree, ImportError> {
    let mut source = Cow::from(source.trim_start());
    if css::is_needed(&source) {
        source = css::inline(&parse_xml(&source)?, sketch)?.into();
    }
    let source = with_labels_as_text(&source, sketch)?;
    let (document, spare) = (parse_xml(&source)?, Spare::new());
    spare.take(&document)?;
    let fonts = BundledFonts(Face::ALL.map(|face| sketch.fonts.file(face).clone()));
    let [linked, overgrown] = [0; 2].map(AtomicUsize::new);
    let read_data = usvg::ImageHrefResolver::default_data_resolver();
    let mut resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
    // The default would read any file that the picture names.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| {
        linked.fetch_add(1, Ordering::Relaxed);
        None
    });
    resolvers.image_href.resolve_data = Box::new(|kind, data, options, resolvers| {
        let checked = str::from_utf8(&data).map(|text| spare.take(&parse_xml(text)?));
        if let Ok(Err(ImportError::SvgTooRepetitive)) = checked {
            overgrown.fetch_add(1, Ordering::Relaxed);
            return None;
        }
        read_data(kind, data, options, resolvers)
    });
    let options = usvg::Options { font_size: 16.0, max_depth: MAX_DEPTH, ..Default::default() };
    let tree = Tree::from_xmltree(&document, &options, &resolvers).map_err(refusal)?;
    if overgrown.load(Ordering::Relaxed) > 0 {
        return Err(ImportError::SvgTooRepetitive);
    }
    for _ in 0..linked.load(Ordering::Relaxed) {
        sketch.note("Pictures that the file links to, and does not hold, were left out");
    }
    Ok(tree)
}

fn parse_xml(source: &str) -> Result<Document<'_>, ImportError> {
    check_entities(source)?;
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    Document::parse_with_options(source, options).map_err(|error| refusal(error.into()))
}

fn refusal(error: usvg::Error) -> ImportError {
    use usvg::Error::{ElementsLimitReached, ParsingFailed};
    match error {
        ElementsLimitReached | ParsingFailed(usvg::roxmltree::Error::NodesLimitReached) => {
            ImportError::SvgTooComplex
        }
        ParsingFailed(error) => ImportError::Svg(error.to_string()),
        error => ImportError::Svg(error.to_string()),
    }
}

/// The bundled face nearest to a font that a file names.
pub(super) fn nearest_face(font: &Font) -> Face {
    let is_mono = font.families().iter().any(|family| match family {
        FontFamily::Named(name) => is_mono(name),
        generic => *generic == FontFamily::Monospace,
    });
    Face::new(is_mono, font.weight() >= 600)
}

pub(crate) fn is_mono(family: &str) -> bool {
    let family = family.to_ascii_lowercase();
    ["mono", "courier", "consol", "menlo", "code"].iter().any(|sign| family.contains(sign))
}

struct BundledFonts([FontBytes; 4]);

impl FontResolver for BundledFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey(nearest_face(font) as u64))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData { data: self.0.get(key.0 as usize)?.clone(), index: 0 })
    }
}

/// Turns the HTML labels of draw.io and Mermaid into SVG text.
fn with_labels_as_text(source: &str, sketch: &mut Sketch<'_>) -> Result<String, ImportError> {
    let document = parse_xml(source)?;
    let (mut rewritten, mut done, mut labels) = (String::new(), 0, Labels::default());
    for node in document.descendants() {
        if node.range().start >= done
            && let Some((range, replacement)) = rewrite(node, &mut labels, sketch)
        {
            rewritten.extend([&source[done..range.start], &replacement]);
            done = range.end;
        }
    }
    Ok(rewritten + &source[done..])
}

fn rewrite(
    node: Node<'_, '_>,
    labels: &mut Labels,
    sketch: &mut Sketch<'_>,
) -> Option<(Range<usize>, String)> {
    // In a switch, what follows the first choice is for viewers that cannot show HTML: a label cut
    // short, a picture of it, or an apology.
    let with_alternatives = || {
        let switch = node.parent_element().filter(|parent| parent.has_tag_name("switch"));
        let last = switch.and_then(|switch| switch.last_element_child()).unwrap_or(node);
        node.range().start..last.range().end.max(node.range().end)
    };
    match node.tag_name().name() {
        "foreignObject" => Some((with_alternatives(), labels.rewrite(node, sketch))),
        "g" if !node.has_children() && node.has_attribute("requiredFeatures") => {
            Some((with_alternatives(), String::new()))
        }
        "animate" | "animateMotion" | "animateTransform" | "set" | "script" => {
            sketch.note("Animations and scripts were left out");
            None
        }
        _ => None,
    }
}
