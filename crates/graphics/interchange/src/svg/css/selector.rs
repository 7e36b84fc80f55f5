//! Selectors. Those of usvg lack `:root`, `:not()` and `[id$=…]`, which Mermaid's sheets are full of.

use resvg::usvg::roxmltree::Node;

use super::Budget;
use super::syntax::{bracketed, split};

/// The most compound selectors in one selector, and the most selectors inside one another.
const MAX_STEPS: usize = 16;
const MAX_NESTING: u32 = 4;

/// From its first compound selector to the one that names the element itself.
pub(super) struct Selector<'a>(Vec<Step<'a>>);

struct Step<'a> {
    /// How it stands to the step before: ` `, `>`, `+` or `~`.
    combinator: char,
    tests: Vec<Test<'a>>,
}

enum Test<'a> {
    Name(&'a str),
    Id(&'a str),
    Class(&'a str),
    /// With the sign before `=`, or `=` itself, and the value.
    Attribute(&'a str, Option<(char, &'a str)>),
    Root,
    /// Its place among its siblings, from 1, is `first` plus a multiple of `period`.
    Place {
        period: usize,
        first: usize,
        from_end: bool,
        of_type: bool,
    },
    Any(Vec<Selector<'a>>),
    Not(Vec<Selector<'a>>),
    /// A state that a still picture is never in, or a part that is no element.
    Never,
}

impl<'a> Selector<'a> {
    /// `None` if it is not understood.
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        Self::nested(text, 0)
    }

    fn nested(mut text: &'a str, depth: u32) -> Option<Self> {
        let (mut steps, mut combinator) = (Vec::<Step<'a>>::new(), Some(' '));
        while let Some(first) = text.chars().next() {
            if first.is_whitespace() || matches!(first, '>' | '+' | '~') {
                combinator =
                    if first.is_whitespace() { combinator.or(Some(' ')) } else { Some(first) };
                text = &text[first.len_utf8()..];
                continue;
            }
            steps
                .extend(combinator.take().map(|combinator| Step { combinator, tests: Vec::new() }));
            match text.strip_prefix('*') {
                Some(rest) => text = rest,
                None => steps.last_mut()?.tests.push(Test::parse(&mut text, depth)?),
            }
        }
        (combinator.is_none() && steps.len() <= MAX_STEPS).then_some(Self(steps))
    }

    /// An id, a class or a name that each element has that it matches.
    pub(super) fn key(&self) -> Option<&'a str> {
        self.0.last()?.tests.iter().rev().find_map(|test| match test {
            Test::Name(key) | Test::Id(key) | Test::Class(key) => Some(*key),
            _ => None,
        })
    }

    /// How many ids, classes and names it has.
    pub(super) fn specificity(&self) -> [usize; 3] {
        let each = self.0.iter().flat_map(|step| &step.tests).map(|test| match test {
            Test::Id(_) => [1, 0, 0],
            Test::Name(_) => [0, 0, 1],
            Test::Any(list) | Test::Not(list) => {
                list.iter().map(Self::specificity).max().unwrap_or_default()
            }
            _ => [0, 1, 0],
        });
        each.fold([0; 3], |sum, next| [0, 1, 2].map(|at| sum[at] + next[at]))
    }

    pub(super) fn matches(&self, element: Node<'_, '_>, budget: &Budget) -> bool {
        matches(&self.0, element, budget)
    }
}

fn matches(steps: &[Step<'_>], element: Node<'_, '_>, budget: &Budget) -> bool {
    let [before @ .., Step { combinator, tests }] = steps else { return true };
    if !budget.spend(1) || !tests.iter().all(|test| test.holds(element, budget)) {
        return false;
    }
    let next = if matches!(combinator, ' ' | '>') {
        Node::parent_element
    } else {
        Node::prev_sibling_element
    };
    let reach = if matches!(combinator, '>' | '+') { 1 } else { usize::MAX };
    let others = std::iter::successors(next(&element), next).take(reach);
    before.is_empty()
        || others.take_while(|_| budget.spend(1)).any(|other| matches(before, other, budget))
}

impl<'a> Test<'a> {
    /// Takes one test from the start of `text`.
    fn parse(text: &mut &'a str, depth: u32) -> Option<Self> {
        if text.starts_with('[') {
            let inside;
            (inside, *text) = bracketed(text);
            return Some(Self::attribute(inside));
        }
        let start = text.find(|it| !matches!(it, '#' | '.' | ':'))?;
        let (sign, rest) = text.split_at(start);
        let is_in_name =
            |it: char| it.is_alphanumeric() || matches!(it, '-' | '_') || !it.is_ascii();
        let name;
        (name, *text) = rest.split_at(rest.find(|it| !is_in_name(it)).unwrap_or(rest.len()));
        let mut argument = "";
        if text.starts_with('(') {
            (argument, *text) = bracketed(text);
        }
        match sign {
            _ if name.is_empty() => None,
            "" => Some(Self::Name(name)),
            "#" => Some(Self::Id(name)),
            "." => Some(Self::Class(name)),
            ":" => Self::pseudo_class(name, argument.trim(), depth),
            "::" => Some(Self::Never),
            _ => None,
        }
    }

    fn attribute(inside: &'a str) -> Self {
        let Some((name, value)) = inside.split_once('=') else {
            return Self::Attribute(inside.trim(), None);
        };
        let signs = ['~', '|', '^', '$', '*'];
        let sign = name.chars().next_back().filter(|it| signs.contains(it)).unwrap_or('=');
        let value = value.trim().trim_matches(['"', '\'']);
        Self::Attribute(name.trim_end_matches(signs).trim(), Some((sign, value)))
    }

    fn pseudo_class(name: &str, argument: &'a str, depth: u32) -> Option<Self> {
        let list = || {
            split(argument, ',').map(|it| Selector::nested(it, depth + 1)).collect::<Option<_>>()
        };
        let (from_end, of_type) = (name.contains("last-"), name.ends_with("-of-type"));
        let place = |(period, first)| Self::Place { period, first, from_end, of_type };
        match name {
            "root" => Some(Self::Root),
            "not" if depth < MAX_NESTING => list().map(Self::Not),
            "is" | "where" if depth < MAX_NESTING => list().map(Self::Any),
            "first-child" | "last-child" | "first-of-type" | "last-of-type" => Some(place((0, 1))),
            _ if name.starts_with("nth-") => series(argument).map(place),
            "active" | "after" | "before" | "focus" | "focus-visible" | "focus-within" | "host"
            | "hover" | "target" | "visited" => Some(Self::Never),
            _ => None,
        }
    }

    fn holds(&self, element: Node<'_, '_>, budget: &Budget) -> bool {
        let attribute =
            |name: &str| element.attribute(name).filter(|it| budget.spend(1 + it.len() / 32));
        let has_word = |list: &str, word: &str| list.split_ascii_whitespace().any(|it| it == word);
        match *self {
            Self::Name(name) => element.tag_name().name() == name,
            Self::Id(id) => attribute("id") == Some(id),
            Self::Class(class) => attribute("class").is_some_and(|list| has_word(list, class)),
            Self::Attribute(name, wanted) => attribute(name).is_some_and(|own| match wanted {
                None => true,
                Some(('~', word)) => has_word(own, word),
                Some(('|', start)) => {
                    own.strip_prefix(start).is_some_and(|it| it.is_empty() || it.starts_with('-'))
                }
                Some(('^', start)) => own.starts_with(start),
                Some(('$', end)) => own.ends_with(end),
                Some(('*', part)) => own.contains(part),
                Some((_, value)) => own == value,
            }),
            Self::Root => element.parent_element().is_none(),
            Self::Place { period, first, from_end, of_type } => {
                let siblings =
                    if from_end { element.next_siblings() } else { element.prev_siblings() };
                let counted = (siblings.take_while(|_| budget.spend(1))).filter(|it| {
                    it.is_element() && (!of_type || it.tag_name() == element.tag_name())
                });
                let place = counted
                    .take(if period == 0 { first.saturating_add(1) } else { usize::MAX })
                    .count();
                place.checked_sub(first).is_some_and(|past| past.is_multiple_of(period))
            }
            Self::Any(ref list) => list.iter().any(|it| it.matches(element, budget)),
            Self::Not(ref list) => !list.iter().any(|it| it.matches(element, budget)),
            Self::Never => false,
        }
    }
}

/// The period and the first term of `odd`, `3` or `4n + 1`.
fn series(text: &str) -> Option<(usize, usize)> {
    let text = text.replace(' ', "");
    let number = |digits: &str, otherwise| {
        if digits.is_empty() { Some(otherwise) } else { digits.parse().ok() }
    };
    match (&*text, text.split_once('n')) {
        ("odd", _) => Some((2, 1)),
        ("even", _) => Some((2, 0)),
        (_, Some((period, first))) => number(period, 1).zip(number(first, 0)),
        (first, None) => Some((0, first.parse().ok()?)),
    }
}
