//! Marp's directives, which are YAML in the front matter or in comments.

use inkgate_color::Color;

use crate::content::Settings;

/// Those that are followed, and those that only tell of the deck.
const FOLLOWED: &str = "marp title headingDivider paginate header footer class color \
    backgroundColor author description keywords url image lang date math transition";
/// Those that only CSS can follow.
const STYLING: &str =
    "theme style size backgroundImage backgroundPosition backgroundRepeat backgroundSize";

/// A key at the start of a line, with its value.
pub(super) struct Directive<'a> {
    key: &'a str,
    /// Whether it holds for one slide only, as `_class` does.
    pub(super) is_spot: bool,
    value: String,
}

/// The directives of the front matter, and where the slides start.
pub(super) fn front_matter(source: &str) -> Option<(Vec<Directive<'_>>, usize)> {
    let is_fence = |line: &str| line.starts_with("---") && line.trim_matches('-').trim().is_empty();
    let mut lines = source.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((line, *end))
    });
    let (_, start) = lines.find(|(line, _)| !line.trim().is_empty()).filter(|it| is_fence(it.0))?;
    let (fence, end) = lines.find(|(line, _)| is_fence(line) || line.trim_end() == "...")?;
    // A deck may also begin with a ruler.
    Some((read(&source[start..end - fence.len()])?, end))
}

/// `None` unless one of the keys in `yaml` is a directive's.
pub(super) fn read(yaml: &str) -> Option<Vec<Directive<'_>>> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let lines = yaml.lines().filter(|it| !it.trim().is_empty() && !it.starts_with('#'));
    let (mut directives, mut margin) = (Vec::<Directive<'_>>::new(), None);
    for line in lines {
        let is_nested = indent(line) > *margin.get_or_insert(indent(line));
        match (directives.last_mut(), line.trim().split_once(':')) {
            // The first key of a comment may stand right after its opening.
            (Some(last), pair)
                if (is_nested && (last.is_open() || pair.is_none()))
                    || line.trim_start().starts_with("- ") =>
            {
                last.value.extend([" ", line.trim().trim_start_matches("- ")]);
            }
            (_, Some((key, value))) if !key.trim().contains(' ') => {
                let (is_spot, value) = (key.starts_with('_'), value.trim().to_owned());
                directives.push(Directive {
                    key: key.trim().trim_start_matches('_'),
                    is_spot,
                    value,
                });
            }
            _ if is_nested => {}
            _ => return None,
        }
    }
    directives.iter().any(|it| it.is_among(FOLLOWED) || it.is_among(STYLING)).then_some(directives)
}

impl Directive<'_> {
    /// Whether its value is on the lines below it, which start with a space here.
    fn is_open(&self) -> bool {
        self.value.is_empty() || self.value.starts_with([' ', '|', '>'])
    }

    fn is_among(&self, keys: &str) -> bool {
        keys.split(' ').any(|key| self.is(key))
    }

    pub(super) fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }

    /// Without its quotes, or the comment after it. As in Marp, a colour needs no quotes.
    pub(super) fn value(&self) -> &str {
        let value = self.value.trim_start_matches(['|', '>']).trim();
        let quoted = |quote: char| Some(value.strip_prefix(quote)?.rsplit_once(quote)?.0);
        let bare = || value.split(" # ").next().unwrap_or(value).trim_end();
        quoted('"').or_else(|| quoted('\'')).unwrap_or_else(bare)
    }

    pub(super) fn is_true(&self) -> bool {
        self.value().eq_ignore_ascii_case("true")
    }

    /// Whether it asks for a look that slides here do not have.
    pub(super) fn needs_css(&self) -> bool {
        let is_color = self.is("color") || self.is("backgroundColor");
        let is_usual = matches!(self.value(), "" | "default" | "none" | "16:9");
        !is_usual && (self.is_among(STYLING) || (is_color && self.color().is_none()))
    }

    /// Of `headingDivider`: for each level of heading, whether it starts a slide.
    pub(super) fn dividing_levels(&self) -> [bool; 6] {
        let named = |level: usize| self.value().contains(&level.to_string());
        let deepest = if self.is_open() { 0 } else { self.value().parse().unwrap_or(0) };
        std::array::from_fn(|index| index < deepest || named(index + 1))
    }

    pub(super) fn apply(&self, settings: &mut Settings) {
        let has_class = |name: &str| {
            let mut classes = self.value().split(|it: char| !it.is_alphanumeric() && it != '-');
            classes.any(|class| class.eq_ignore_ascii_case(name))
        };
        match &*self.key.to_ascii_lowercase() {
            "paginate" => settings.has_number = self.is_true() || self.value() == "hold",
            "header" => settings.header = super::plain_words(self.value()),
            "footer" => settings.footer = super::plain_words(self.value()),
            "class" => {
                (settings.is_lead, settings.is_inverted) = (has_class("lead"), has_class("invert"));
            }
            "color" => settings.ink = self.color(),
            "backgroundcolor" => settings.paper = self.color(),
            _ => {}
        }
    }

    fn color(&self) -> Option<Color> {
        self.value().parse().ok()
    }
}
