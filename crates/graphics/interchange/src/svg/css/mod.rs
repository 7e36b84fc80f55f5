//! The cascade. Each element gets all that style sheets and variables say of it as its own `style`,
//! which is then all that usvg and the HTML labels have to read.

mod colors;
mod math;
mod selector;
mod syntax;
mod value;

use std::cell::Cell;
use std::fmt::Write;

use inkgate_render::escape_xml;
use resvg::usvg::roxmltree::{Document, Node};
use rustc_hash::{FxHashMap, FxHashSet};
use simplecss::DeclarationTokenizer;
use svgtypes::{FontShorthand, Paint};

use self::selector::Selector;
pub(super) use self::syntax::declarations;
use self::syntax::{Declaration, is_for_light_screen, rules, split, without_comments};
use self::value::Variables;
use super::MAX_DEPTH;
use super::growth::{FACTOR, SPARE};
use crate::ImportError;
use crate::sketch::Sketch;

/// The steps of matching that any file may take, and those for each of its bytes.
const SPARE_STEPS: usize = 20_000_000;
const STEPS_PER_BYTE: usize = 50;
/// What a file must hold for the cascade to change anything.
const SIGNS: [&str; 8] =
    ["<style", ":style", "var(", "light-dark(", "color-mix(", "(from ", "oklch(", "font:"];
/// The properties that usvg reads only as attributes.
const GEOMETRY: [&str; 3] = ["r", "rx", "ry"];

/// What is left of the time for matching, and of the bytes that values may take.
struct Budget {
    steps: Cell<usize>,
    bytes: Cell<usize>,
}

impl Budget {
    fn spend(&self, steps: usize) -> bool {
        self.steps.update(|left| left.saturating_sub(steps));
        self.steps.get() > 0
    }

    fn write(&self, bytes: usize) -> bool {
        self.bytes.update(|left| left.saturating_sub(bytes));
        self.bytes.get() > 0
    }
}

#[derive(Default)]
struct Sheet<'a> {
    /// Each selector with its rule's body, from the weakest to the strongest.
    rules: Vec<(Selector<'a>, &'a str)>,
    /// The places in `rules` of the selectors with each [key](Selector::key).
    by_key: FxHashMap<Option<&'a str>, Vec<usize>>,
}

struct Cascade<'a, 'fonts> {
    source: &'a str,
    sheet: Sheet<'a>,
    budget: Budget,
    variables: FxHashMap<String, Option<String>>,
    rewritten: String,
    /// How much of `source` that stands for.
    done: usize,
    sketch: &'a mut Sketch<'fonts>,
}

/// Whether [`inline`] could change the file.
pub(super) fn is_needed(source: &str) -> bool {
    SIGNS.iter().any(|sign| source.contains(sign))
}

/// The text of `document` with no style sheets and no variables, and the same look.
pub(super) fn inline(
    document: &Document<'_>,
    sketch: &mut Sketch<'_>,
) -> Result<String, ImportError> {
    let source = document.input_text();
    let sheets = (document.descendants())
        .filter(|node| {
            node.has_tag_name("style") && node.attribute("media").is_none_or(is_for_light_screen)
        })
        .map(|node| {
            without_comments(&String::from_iter(node.children().filter_map(|it| it.text())))
        });
    let sheets: Vec<_> = sheets.collect();
    let budget = Budget {
        steps: source.len().saturating_mul(STEPS_PER_BYTE).saturating_add(SPARE_STEPS).into(),
        bytes: ((FACTOR * source.len() as f64 + SPARE as f64) as usize).into(),
    };
    let (sheet, (variables, rewritten, done)) = (Sheet::new(&sheets, sketch), Default::default());
    let mut cascade = Cascade { source, sheet, budget, variables, rewritten, done, sketch };
    cascade.element(document.root_element(), 0)?;
    Ok(cascade.rewritten + &source[cascade.done..])
}

impl<'a> Sheet<'a> {
    fn new(texts: &'a [String], sketch: &mut Sketch<'_>) -> Self {
        let mut sheet = Self::default();
        for text in texts {
            rules(text, 0, &mut |selectors, body| {
                for selector in split(selectors, ',').map(Selector::parse) {
                    match selector {
                        Some(selector) => sheet.rules.push((selector, body)),
                        None => sketch.note(
                            "Style rules with selectors that are not understood were left out",
                        ),
                    }
                }
            });
        }
        sheet.rules.sort_by_cached_key(|(selector, _)| selector.specificity());
        for (place, (selector, _)) in sheet.rules.iter().enumerate() {
            sheet.by_key.entry(selector.key()).or_default().push(place);
        }
        sheet
    }

    /// The bodies of the rules for an element, from the weakest to the strongest.
    fn bodies(&self, element: Node<'_, '_>, budget: &Budget) -> Vec<&'a str> {
        let classes = element.attribute("class").unwrap_or_default().split_ascii_whitespace();
        let keys = classes.chain(element.attribute("id")).chain([element.tag_name().name()]);
        let keys: FxHashSet<_> = keys.map(Some).chain([None]).collect();
        let candidates = keys.iter().filter_map(|key| self.by_key.get(key)).flatten();
        let mut places: Vec<_> = candidates
            .copied()
            .filter(|place| self.rules[*place].0.matches(element, budget))
            .collect();
        places.sort_unstable();
        places
            .into_iter()
            .map(|place| self.rules[place].1)
            .filter(|body| budget.spend(body.len() / 8))
            .collect()
    }
}

impl Cascade<'_, '_> {
    fn element(&mut self, element: Node<'_, '_>, depth: u32) -> Result<(), ImportError> {
        let range = element.range();
        // An element that comes from an entity has no place of its own in the text.
        if range.start < self.done {
            return Ok(());
        }
        if element.has_tag_name("style") {
            self.replace(range, "");
            return Ok(());
        }
        let written = without_comments(element.attribute("style").unwrap_or_default());
        let bodies = self.sheet.bodies(element, &self.budget).into_iter().chain([&*written]);
        let mut declared: Vec<_> = bodies.flat_map(declarations).collect();
        declared.sort_by_key(|it| it.is_important);
        let (own, declared): (Vec<_>, Vec<_>) =
            declared.into_iter().partition(|it| it.name.starts_with("--"));
        let outer = self.define(&own);
        self.restyle(element, &declared);
        if self.budget.bytes.get() == 0 {
            return Err(ImportError::SvgTooRepetitive);
        } else if self.budget.steps.get() == 0 || depth > MAX_DEPTH {
            return Err(ImportError::SvgTooComplex);
        }
        element
            .children()
            .filter(Node::is_element)
            .try_for_each(|child| self.element(child, depth + 1))?;
        self.variables.extend(outer);
        Ok(())
    }

    /// Sets an element's variables, and returns the values that they had outside it.
    fn define(&mut self, declared: &[Declaration<'_>]) -> Vec<(String, Option<String>)> {
        let own = &declared.iter().map(|it| (it.name, it.value)).collect();
        let variables = Variables { own, inherited: &self.variables, budget: &self.budget };
        let values: Vec<_> =
            own.iter().map(|(name, value)| (name.to_string(), variables.evaluate(value))).collect();
        let set = |(name, value): (String, _)| {
            (name.clone(), self.variables.insert(name, value).flatten())
        };
        values.into_iter().map(set).collect()
    }

    fn restyle(&mut self, element: Node<'_, '_>, declared: &[Declaration<'_>]) {
        let variables = Variables {
            own: &FxHashMap::default(),
            inherited: &self.variables,
            budget: &self.budget,
        };
        let mut evaluate = |value: &str| {
            variables.evaluate(value).unwrap_or_else(|| {
                self.sketch.note(
                    "Styles with an undefined CSS variable or an unknown colour were left out",
                );
                "inherit".to_owned()
            })
        };
        let mut attributes: FxHashMap<&str, String> = (element.attributes())
            .filter(|it| it.namespace().is_none() && is_computed(it.name(), it.value()))
            .map(|it| (it.name(), evaluate(it.value())))
            .collect();
        let ignored = element.attributes().filter(|it| is_no_paint(it.name(), it.value()));
        attributes.extend(ignored.map(|it| (it.name(), "inherit".to_owned())));
        let mut style = String::new();
        for Declaration { name, value, .. } in strongest(declared) {
            if !self.budget.write(name.len()) {
                break;
            }
            let (name, value) = (name.to_ascii_lowercase(), evaluate(value));
            match GEOMETRY.into_iter().find(|it| *it == name) {
                Some(name) => drop(attributes.insert(name, value)),
                None => write_declaration(&mut style, &name, &value),
            }
        }
        attributes.extend(
            (!style.is_empty() || element.has_attribute("style")).then_some(("style", style)),
        );
        let start = element.range().start;
        let name_length =
            self.source[start..].find(|it: char| it.is_whitespace() || matches!(it, '/' | '>'));
        let after_name = start + name_length.unwrap_or_default();
        for (name, value) in &attributes {
            self.replace(after_name..after_name, &format!(r#" {name}="{}""#, escape_xml(value)));
        }
        self.replace(after_name..after_name, "");
        for old in element
            .attributes()
            .filter(|it| it.namespace().is_none() && attributes.contains_key(it.name()))
        {
            self.replace(old.range(), "");
        }
    }

    fn replace(&mut self, range: std::ops::Range<usize>, text: &str) {
        self.rewritten.extend([&self.source[self.done..range.start], text]);
        self.done = range.end;
    }
}

/// Whether an attribute is a presentation attribute with a function that usvg may not know.
fn is_computed(name: &str, value: &str) -> bool {
    let is_paint = matches!(name, "fill" | "stroke") || name.ends_with("color");
    (is_paint && value.contains('(')) || (name != "style" && value.starts_with("var("))
}

/// Whether it is such as `fill: undefined`, which a browser passes over and usvg paints black.
fn is_no_paint(name: &str, value: &str) -> bool {
    matches!(name, "fill" | "stroke") && !value.contains('(') && Paint::from_str(value).is_err()
}

/// The last declaration of each property, in their order.
fn strongest<'a>(declared: &[Declaration<'a>]) -> impl Iterator<Item = Declaration<'a>> {
    let mut seen = FxHashSet::default();
    let last_first = declared.iter().rev().filter(|it| {
        !it.value.is_empty() && !is_no_paint(it.name, it.value) && seen.insert(it.name)
    });
    Vec::from_iter(last_first.copied()).into_iter().rev()
}

fn write_declaration(style: &mut String, name: &str, value: &str) {
    if name == "font"
        && let Ok(font) = FontShorthand::from_str(value)
    {
        let [slant, weight] = [font.font_style, font.font_weight].map(|it| it.unwrap_or("normal"));
        let longhands = [
            ("font-style", slant),
            ("font-weight", weight),
            ("font-size", font.font_size),
            ("font-family", font.font_family),
        ];
        return longhands
            .into_iter()
            .for_each(|(name, value)| write_declaration(style, name, value));
    }
    let start = style.len();
    let _ = write!(style, "{name}:{value};");
    // At a declaration that it cannot read, usvg drops all that follow.
    if DeclarationTokenizer::from(&style[start..]).next().is_none_or(|read| read.value != value) {
        style.truncate(start);
    }
}
