//! `classDef`, `class` and `style`, and the CSS in them that objects can show.

use inkgate_color::Color;
use inkgate_document::{Dash, Paint};
use rustc_hash::FxHashMap;

use super::first_word;
use crate::graph::Graph;
use crate::{Look, Symbol};

/// Styles may come before or after the nodes that they name, so they apply at the end.
#[derive(Default)]
pub(super) struct Styles<'a> {
    classes: FxHashMap<&'a str, Rule>,
    /// The ids of a statement, and a class of theirs.
    members: Vec<(&'a str, &'a str)>,
    own: Vec<(&'a str, Rule)>,
}

#[derive(Clone, Default)]
struct Rule {
    look: Look,
    /// A node of no size is how Mermaid's users draw a point at which lines meet.
    has_no_size: bool,
}

impl<'a> Styles<'a> {
    /// Takes in a statement, if `keyword` is about styles.
    pub(super) fn read(&mut self, keyword: &str, rest: &'a str) -> bool {
        let (names, css) = first_word(rest);
        match keyword {
            "classDef" => {
                let rule = Rule::read(css);
                for name in names.split(',') {
                    let class = self.classes.entry(name).or_default();
                    *class = rule.over(class);
                }
            }
            "class" => self.members.extend(rest.rsplit_once(char::is_whitespace)),
            "style" => self.own.push((names, Rule::read(css))),
            _ => return false,
        }
        true
    }

    pub(super) fn assign(&mut self, id: &'a str, class: &'a str) {
        self.members.push((id, class));
    }

    pub(super) fn apply(&self, graph: &mut Graph) {
        let default = self.classes.get("default").cloned().unwrap_or_default();
        let start = |symbol| if symbol == Symbol::Zone { Rule::default() } else { default.clone() };
        let mut rules: Vec<_> = graph.nodes.iter().map(|node| start(node.symbol)).collect();
        let classes = self.members.iter().map(|(ids, classes)| {
            let known = classes.split(',').filter_map(|class| self.classes.get(class));
            (*ids, known.fold(Rule::default(), |all, next| next.over(&all)))
        });
        for (ids, rule) in classes.chain(self.own.iter().cloned()) {
            for node in ids.split(',').filter_map(|id| graph.find(id.trim())) {
                rules[node] = rule.over(&rules[node]);
            }
        }
        for (node, rule) in graph.nodes.iter_mut().zip(rules) {
            node.label.look = rule.look.over(&node.label.look);
            if rule.has_no_size && node.label.text.is_empty() && node.symbol != Symbol::Zone {
                node.symbol = Symbol::Junction;
            }
        }
    }
}

impl Rule {
    fn read(css: &str) -> Self {
        let has_no_size =
            declarations(css).any(|(name, value)| name == "width" && pixels(value) == Some(0.0));
        Self { look: look(css), has_no_size }
    }

    fn over(&self, under: &Self) -> Self {
        Self {
            look: self.look.over(&under.look),
            has_no_size: self.has_no_size || under.has_no_size,
        }
    }
}

/// As in a browser, a declaration that means nothing is passed over.
pub(crate) fn look(css: &str) -> Look {
    let mut look = Look::default();
    for (name, value) in declarations(css) {
        let paint = || match value {
            "none" => Some(Paint::NONE),
            _ => value.parse().ok().map(|color| Paint(Some(color))),
        };
        match name {
            "fill" | "background" | "background-color" => look.fill = paint(),
            "stroke" => look.stroke = paint(),
            "color" => look.text = value.parse::<Color>().ok(),
            "stroke-width" => look.width = pixels(value).map(|width| width.clamp(0.0, 8.0)),
            "font-size" => look.font_size = pixels(value).map(|size| size.clamp(6.0, 96.0)),
            "font-style" => look.italic = Some(value != "normal"),
            "font-weight" => {
                look.bold =
                    Some(value.starts_with("bold") || pixels(value).is_some_and(|it| it >= 600.0));
            }
            "stroke-dasharray" => {
                look.dash =
                    pixels(first_word(value).0.trim_end_matches('\\')).map(|length| match length {
                        ..=0.0 => Dash::Solid,
                        ..=2.0 => Dash::Dotted,
                        _ => Dash::Dashed,
                    });
            }
            _ => {}
        }
    }
    look
}

/// The CSS that gives this [`look`].
pub(crate) fn css(look: &Look) -> String {
    let Look { fill, stroke, text, width, dash, font_size, bold, italic } = look;
    let paint = |Paint(color): &Paint| color.as_ref().map_or("none", Color::as_str).to_owned();
    let pixels = |length: f64| format!("{length}px");
    let either = |word: &str, is_on: bool| (if is_on { word } else { "normal" }).to_owned();
    let pattern = |dash| match dash {
        Dash::Solid => "0",
        Dash::Dotted => "2 4",
        Dash::Dashed => "5 5",
    };
    let values = [
        ("fill", fill.as_ref().map(paint)),
        ("stroke", stroke.as_ref().map(paint)),
        ("color", text.as_ref().map(Color::to_string)),
        ("stroke-width", width.map(pixels)),
        ("stroke-dasharray", dash.map(pattern).map(str::to_owned)),
        ("font-size", font_size.map(pixels)),
        ("font-weight", bold.map(|is_on| either("bold", is_on))),
        ("font-style", italic.map(|is_on| either("italic", is_on))),
    ];
    let set = values.into_iter().filter_map(|(name, value)| Some(format!("{name}:{}", value?)));
    set.collect::<Vec<_>>().join(",")
}

fn declarations(css: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut is_in_function = false;
    let parts = css.split(move |character| {
        is_in_function = character == '(' || (is_in_function && character != ')');
        matches!(character, ',' | ';') && !is_in_function
    });
    let pairs = parts.filter_map(|part| part.split_once(':'));
    pairs.map(|(name, value)| (name.trim(), value.trim().trim_end_matches("!important").trim()))
}

fn pixels(value: &str) -> Option<f64> {
    let number = value.strip_suffix("px").or(value.strip_suffix("pt")).unwrap_or(value);
    number.parse().ok().filter(|number: &f64| number.is_finite())
}
