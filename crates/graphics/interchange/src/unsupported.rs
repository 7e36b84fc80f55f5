//! Formats that are known and not read. Their source, set in cells, would pass for an import.

use serde::de::IgnoredAny;

use crate::import::extension;

/// What a format is called, its extensions, and how its files start.
const FORMATS: [(&str, &[&str], &[&str]); 24] = [
    ("a PDF document", &["pdf"], &["%PDF-"]),
    ("PostScript", &["ps", "eps", "ai"], &["%!PS"]),
    ("an RTF document", &["rtf"], &["{\\rtf"]),
    ("a GIF picture", &["gif"], &["GIF87a", "GIF89a"]),
    ("a picture in a format that is not read", &["avif", "bmp", "heic", "ico", "tif", "tiff"], &[]),
    ("a Visio drawing", &["vdx", "vsd", "vsdx", "vssx"], &[]),
    ("an office document", &["docx", "odg", "odp", "odt", "pptx", "xlsx"], &[]),
    ("a Figma file", &["fig", "jam"], &["fig-kiwi"]),
    ("an OmniGraffle drawing", &["graffle"], &[]),
    ("a compressed file", &["gz", "svgz", "zip"], &["PK\x03\x04"]),
    (
        "a PlantUML diagram",
        &["iuml", "plantuml", "pu", "puml", "wsd"],
        &["@startuml", "@startmindmap", "@startgantt", "@startwbs"],
    ),
    ("a Graphviz graph", &["dot", "gv"], &[]),
    ("a D2 diagram", &["d2"], &[]),
    ("a DBML schema", &["dbml"], &[]),
    ("a Structurizr workspace", &[], &["workspace {", "workspace \""]),
    ("a TikZ picture", &["tikz"], &["\\begin{tikzpicture}"]),
    ("a tldraw file", &["tldr"], &[]),
    ("a JSON Canvas file", &["canvas"], &[]),
    ("a Gliffy diagram", &["gliffy"], &[]),
    ("a Jupyter notebook", &["ipynb"], &[]),
    ("a BPMN model", &["bpmn"], &[]),
    ("a GraphML graph", &["graphml"], &["<graphml"]),
    ("a draw.io shape library", &[], &["<mxlibrary"]),
    ("a web page", &["htm", "html", "xhtml"], &["<!DOCTYPE html", "<html"]),
];

/// What a file is, as it would follow "it is", if it has a structure that no importer reads.
pub(crate) fn format_of(name: &str, text: &str) -> Option<String> {
    let (extension, text) = (extension(name), text.trim());
    let starts_with =
        |start: &&str| text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start));
    let known = (FORMATS.iter().find(|(_, extensions, _)| extensions.contains(&&*extension)))
        .or_else(|| FORMATS.iter().find(|(.., starts)| starts.iter().any(starts_with)));
    let is_json =
        || text.starts_with(['{', '[']) && serde_json::from_str::<IgnoredAny>(text).is_ok();
    // A line of a log can start with a word in angle brackets too.
    let is_xml = |root: &&str| {
        extension == "xml" || text.starts_with("<?xml") || text.ends_with(&format!("</{root}>"))
    };
    Some(match (known, root_element(text).filter(is_xml)) {
        (Some((format, ..)), _) => (*format).to_owned(),
        (_, Some(root)) => format!("XML with the root element <{root}>"),
        _ if is_graphviz(text) => "a Graphviz graph".to_owned(),
        _ if extension == "json" || is_json() => {
            "JSON that is neither a project nor an Excalidraw scene".to_owned()
        }
        _ => return None,
    })
}

/// The name of the first element, if the text starts as XML does.
pub(crate) fn root_element(text: &str) -> Option<&str> {
    const LONGEST: usize = 64;
    let mut rest = text;
    loop {
        rest = rest.trim_start().strip_prefix('<')?;
        let end = match rest.as_bytes() {
            [b'!', b'-', b'-', ..] => "-->",
            [b'!', ..] if rest.split_once('>')?.0.contains('[') => "]>",
            [b'!' | b'?', ..] => ">",
            _ => break,
        };
        rest = rest.split_once(end)?.1;
    }
    let name = rest.split(|it: char| !it.is_alphanumeric() && !"-_.:".contains(it)).next()?;
    (1..=LONGEST).contains(&name.len()).then_some(name)
}

/// Mermaid starts with "graph" too, but has no brace on that line.
fn is_graphviz(text: &str) -> bool {
    let is_comment = |line: &&str| line.is_empty() || line.starts_with(['/', '*', '#']);
    let first = text.lines().map(str::trim).find(|line| !is_comment(line)).unwrap_or_default();
    let words: Vec<_> =
        first.split('{').next().unwrap_or_default().split_whitespace().take(4).collect();
    text.ends_with('}')
        && match words.strip_prefix(&["strict"]).unwrap_or(&words) {
            ["digraph", ..] => true,
            ["graph"] => first.contains('{'),
            ["graph", name] => first.contains('{') && !name.contains(';'),
            _ => false,
        }
}
