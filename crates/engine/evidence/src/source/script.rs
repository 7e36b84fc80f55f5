//! A script that a development server has compiled, and its source map.

use base64::prelude::{BASE64_STANDARD, Engine};
use oxc_sourcemap::SourceMap;
use oxiri::IriRef;
use percent_encoding::percent_decode_str;

use super::Reloaded;
use super::stack::Call;

const MAP_COMMENT: &str = "\n//# sourceMappingURL=";
const JSX_CALL: &str = "jsxDEV(";

pub(super) struct Script {
    text: String,
    map: SourceMap<'static>,
    /// The address that the map's sources are relative to.
    base: String,
}

impl Script {
    pub(super) async fn load(
        url: &str,
        fetch: &impl AsyncFn(&str) -> Option<String>,
    ) -> Option<Self> {
        let text = fetch(url).await?;
        let reference = text.rsplit_once(MAP_COMMENT)?.1.lines().next()?.trim();
        let (json, base) = if let Some(data) = reference.strip_prefix("data:") {
            let bytes = BASE64_STANDARD.decode(data.split_once(";base64,")?.1).ok()?;
            (String::from_utf8(bytes).ok()?, url.to_owned())
        } else {
            let url = resolve(url, reference).into_inner();
            (fetch(&url).await?, url)
        };
        let map = SourceMap::from_json_string(&json).ok()?.into_owned();
        Some(Self { text, map, base })
    }

    /// The file that has a call, and its line if that is certain.
    pub(super) fn source_of(
        &self,
        call: &Call<'_>,
        reloaded: Option<&Reloaded>,
    ) -> Option<(String, Option<u32>)> {
        let position = match reloaded {
            None => Some(call.position),
            Some(reloaded) => self.only_call_in(reloaded).filter(|_| call.is_direct),
        };
        let token = position.and_then(|(line, column)| {
            let before = self.map.get_tokens().filter(|it| it.get_dst_line() == line);
            before.filter(|it| it.get_dst_col() <= column).max_by_key(|it| it.get_dst_col())
        });
        match token.and_then(|it| Some((it.get_source_id()?, it.get_src_line()))) {
            Some((source, line)) => Some((self.file(source)?, line.checked_add(1))),
            None if self.map.get_sources().len() == 1 => Some((self.file(0)?, None)),
            None => None,
        }
    }

    /// Where a component makes an element of some type, if only one place can have.
    fn only_call_in(&self, Reloaded { code, tag }: &Reloaded) -> Option<(u32, u32)> {
        let start = only(self.text.match_indices(code.as_str()))?.0;
        let calls = code.match_indices(JSX_CALL).map(|(at, _)| at).filter(|at| {
            let arguments = code[at + JSX_CALL.len()..].trim_start();
            arguments.strip_prefix(tag.as_str()).is_some_and(|rest| rest.starts_with(','))
        });
        // An element that is in no other's props is the one that the function returns.
        let is_returned = |at: &usize| {
            let before = code[..*at].trim_end_matches('_').trim_end();
            before.trim_end_matches("/* @__PURE__ */").trim_end().ends_with("return")
                && code.matches("return").count() == 1
        };
        let at = only(calls.clone()).or_else(|| only(calls.filter(is_returned)))?;
        let before = &self.text[..start + at];
        let column = before.rsplit('\n').next()?.encode_utf16().count();
        Some((before.matches('\n').count().try_into().ok()?, column.try_into().ok()?))
    }

    /// A path on the disk if the map has one, and otherwise one from the server's root.
    fn file(&self, source: u32) -> Option<String> {
        let name = self.map.get_source(source)?;
        let name = match self.map.get_source_root().filter(|root| !root.is_empty()) {
            Some(root) => format!("{}/{name}", root.trim_end_matches('/')),
            None => name.to_owned(),
        };
        if let Some(path) = name.strip_prefix("file://") {
            return Some(percent_decode_str(path).decode_utf8().ok()?.into_owned());
        }
        if name.starts_with('/') || name.contains(':') {
            return Some(name);
        }
        let url = resolve(&self.base, &name);
        let path = percent_decode_str(url.path()).decode_utf8().ok()?;
        // Vite serves what is outside its root under this prefix.
        Some(path.strip_prefix("/@fs").or(path.strip_prefix('/'))?.to_owned())
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Browsers and source maps leave spaces and brackets as they are, which a check would refuse.
fn resolve(base: &str, reference: &str) -> IriRef<String> {
    IriRef::parse_unchecked(base).resolve_unchecked(&IriRef::parse_unchecked(reference))
}
