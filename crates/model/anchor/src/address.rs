//! What the parts of a web page's address mean.

/// Parameters that say where a visitor came from, or that get around a cache.
const TRACKING: &str = "_ _ga _gl _hsenc _hsmi cachebust cb dclid epik fbclid gbraid gclid gclsrc \
    igsh igshid irclickid li_fat_id mibextid mkt_tok msclkid nocache rdt_cid ref ref_src referer \
    referrer s_kwcid scid si spm srsltid timestamp trk ts ttclid twclid wbraid yclid";
/// The first words of more of those.
const TRACKING_PREFIXES: &str = "utm mtm pk matomo mc gad hsa oly vero";
const SECRETS: &str = "apikey auth authorization code credential credentials csrf hmac jsessionid \
    jwt key nonce otp pass passcode passwd password phpsessid pin pwd secret session sessionid sid \
    sig signature state token xsrf";
/// What an item is known by.
const IDS: &str = "id uuid guid sku slug";
/// What such a name may begin with. Any other `…_id` may as well belong to a campaign or a filter.
const ITEMS: &str = "article doc document issue item order post product record ticket";
const ORDERING: &str = "sort sortby sorting orderby ordering cursor";
const DIRECTIONS: &str = "asc desc ascending descending";
/// With a number, these choose a part of a list.
const PAGING: &str = "page pagesize perpage paged limit offset skip start";
const FILTERS: &str = "filter filters q query search keyword keywords term status category \
    categories tag tags label labels min max since until from to after before";
/// From this length on, a value with no known meaning is taken for a secret.
const SECRET_LENGTH: usize = 20;

/// What a parameter does to the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Tracking,
    /// It sorts or pages a list.
    Ordering,
    Filter,
    Secret,
    Item,
    Unknown,
}

/// One `name=value` of a query, as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Parameter<'a> {
    pub(crate) name: &'a str,
    pub(crate) value: &'a str,
}

/// An address in its parts, without the signs between them.
pub(crate) struct Address<'a> {
    /// All that comes before the query.
    pub(crate) path: &'a str,
    pub(crate) query: &'a str,
    /// The fragment, up to any parameters of its own.
    pub(crate) route: &'a str,
    pub(crate) route_query: &'a str,
}

impl<'a> Address<'a> {
    pub(crate) fn of(address: &'a str) -> Self {
        let (rest, fragment) = address.split_once('#').unwrap_or((address, ""));
        let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
        let whole = if fragment.contains('=') { ("", fragment) } else { (fragment, "") };
        let (route, route_query) = fragment.split_once('?').unwrap_or(whole);
        Self { path, query, route, route_query }
    }
}

impl Parameter<'_> {
    pub(crate) fn meaning(self) -> Meaning {
        let words = words_of(self.name);
        let has_word = |list| words.iter().any(|word| is_in(list, word));
        let joined = words.concat();
        let is_number = self.value.parse::<u64>().is_ok();
        let is_id =
            |id| joined.strip_suffix(id).is_some_and(|it| it.is_empty() || is_in(ITEMS, it));
        if is_in(TRACKING, &self.name.to_lowercase())
            || (words.len() > 1 && is_in(TRACKING_PREFIXES, &words[0]))
        {
            Meaning::Tracking
        } else if IDS.split(' ').any(is_id) {
            Meaning::Item
        } else if has_word(SECRETS) || joined.ends_with("token") {
            Meaning::Secret
        } else if has_word(ORDERING)
            || is_in(ORDERING, &joined)
            || is_in(DIRECTIONS, &self.value.to_lowercase())
            || (joined == "order" && !self.value.contains(|it: char| it.is_ascii_digit()))
            || (has_word(PAGING) && is_number && !has_word(IDS))
        {
            Meaning::Ordering
        } else if has_word(FILTERS) {
            Meaning::Filter
        } else {
            Meaning::Unknown
        }
    }

    fn may_be_shown(self) -> bool {
        match self.meaning() {
            Meaning::Tracking | Meaning::Secret => false,
            Meaning::Item => true,
            Meaning::Unknown => self.name.len().max(self.value.len()) < SECRET_LENGTH,
            Meaning::Ordering | Meaning::Filter => {
                self.value.split(['+', '%', ',']).all(|word| word.len() < SECRET_LENGTH)
            }
        }
    }
}

pub(crate) fn parameters(query: &str) -> impl Iterator<Item = Parameter<'_>> {
    query.split('&').filter(|it| !it.is_empty()).map(|pair| {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        Parameter { name, value }
    })
}

/// The parameters that have one of these meanings, as a query that is the same in whatever order
/// they came.
pub(crate) fn sorted_query(query: &str, meanings: &[Meaning]) -> String {
    let mut kept: Vec<_> =
        parameters(query).filter(|it| meanings.contains(&it.meaning())).collect();
    kept.sort_unstable();
    query_of(kept.into_iter())
}

/// The part of an address's query that says which item the page shows. It may be empty.
pub fn item_query(address: &str) -> String {
    sorted_query(Address::of(address).query, &[Meaning::Item])
}

/// An address to pass on: without credentials, tracking, and what is or may be a secret.
pub fn without_secrets(address: &str) -> String {
    let Address { path, query, route, route_query } = Address::of(address);
    let shown = |query| query_of(parameters(query).filter(|it| it.may_be_shown()));
    let after =
        |sign: &str, part: String| if part.is_empty() { part } else { [sign, &part].concat() };
    let fragment =
        route.to_owned() + &after(if route.is_empty() { "" } else { "?" }, shown(route_query));
    without_credentials(path) + &after("?", shown(query)) + &after("#", fragment)
}

fn without_credentials(page: &str) -> String {
    let Some((scheme, rest)) = page.split_once("://") else { return page.to_owned() };
    let authority = rest.split('/').next().unwrap_or_default();
    format!("{scheme}://{}", &rest[authority.rfind('@').map_or(0, |at| at + 1)..])
}

fn query_of<'a>(parameters: impl Iterator<Item = Parameter<'a>>) -> String {
    let pair = |Parameter { name, value }| match value {
        "" => name.to_owned(),
        _ => format!("{name}={value}"),
    };
    parameters.map(pair).collect::<Vec<_>>().join("&")
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

/// `pageSize`, `page_size` and `page[size]` all give "page" and "size".
fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.replace("%5B", " ").replace("%5D", " ").chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
