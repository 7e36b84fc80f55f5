//! From what a framework's development build knows of an element to the app's own source.

mod script;
mod stack;

use std::collections::BTreeMap;

use inkgate_document::SourceLocation;
use serde::Deserialize;

use self::script::Script;
use self::stack::Call;

const MOST_SITES: usize = 60;
const MOST_SCRIPTS: usize = 12;
const MOST_COMPONENTS: usize = 12;
const LONGEST_NAME: usize = 80;
const LONGEST_PATH: usize = 500;

/// Where an element, or a component around it, was written. The page can make all of it up.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "RenderSite"))]
pub struct Site {
    /// The component whose code has it.
    component: Option<String>,
    place: Place,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "RenderPlace"))]
#[serde(untagged)]
enum Place {
    /// React 18, Vue and Svelte name the source.
    File { file: String, line: Option<u32> },
    /// React 19 has the stack of the call that made the element.
    Stack { stack: String, reloaded: Option<Reloaded> },
}

/// A component that a hot reload has replaced. React keeps the stacks of its earlier code.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ReloadedComponent"))]
struct Reloaded {
    /// Its function's text now.
    code: String,
    /// The element's type, as that text would write it.
    tag: String,
}

/// The innermost of `sites` that is the app's own, with the app's components. `fetch` gets the text
/// at an address.
pub async fn locate(
    sites: &[Site],
    fetch: impl AsyncFn(&str) -> Option<String>,
) -> Option<SourceLocation> {
    let mut scripts = BTreeMap::new();
    let (mut innermost, mut components) = (None, Vec::new());
    for Site { component, place } in sites.iter().take(MOST_SITES) {
        let position = match place {
            Place::File { file, line } => Some((file.clone(), line.filter(|line| *line > 0))),
            Place::Stack { stack, reloaded } => {
                let Some(call) = Call::in_stack(stack) else { continue };
                if !scripts.contains_key(call.url) && scripts.len() < MOST_SCRIPTS {
                    scripts.insert(call.url, Script::load(call.url, &fetch).await);
                }
                let script = scripts.get(call.url).and_then(Option::as_ref);
                script.and_then(|script| script.source_of(&call, reloaded.as_ref()))
            }
        };
        match position.filter(|(file, _)| is_plain(file, LONGEST_PATH)) {
            Some((file, _)) if is_library(&file) => {}
            Some(position) => {
                innermost.get_or_insert(position);
                components.extend(component.clone().filter(|it| is_plain(it, LONGEST_NAME)));
            }
            // It may be the app's own, so one further out would be a guess.
            None if innermost.is_none() => return None,
            None => {}
        }
    }
    let (file, line) = innermost?;
    components.dedup();
    components.truncate(MOST_COMPONENTS);
    components.reverse();
    Some(SourceLocation { components, file, line })
}

fn is_library(path: &str) -> bool {
    path.contains("node_modules")
}

fn is_plain(text: &str, longest: usize) -> bool {
    (1..=longest).contains(&text.len()) && !text.contains(char::is_control)
}
