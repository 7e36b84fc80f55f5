//! The source inside an SVG: text in a `metadata` element at its end, which no viewer shows.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3;

use super::WhyImported;

/// On the root element, where it outlasts an optimiser that removes `metadata`.
const MARK: &str = r#"data-inkgate="board""#;
const START: &str = r#"<metadata id="inkgate-source">"#;
const END: &str = "</metadata>";
const CHECKSUM: &str = r#"<metadata id="inkgate-checksum">"#;
const LAST_LINE: &str = "</svg>";

pub(crate) fn embed(picture: &str, source: &str) -> String {
    let mut numbers: FxHashMap<_, _> = images(picture).zip(0_usize..).collect();
    let source = replace_images(lines(source), |data| Some(format!("#{}", numbers.remove(data)?)));
    // JSON's own escapes leave nothing for XML to escape, and these stand only in its strings.
    let source = ['<', '>', '&', '\u{fffe}', '\u{ffff}']
        .into_iter()
        .fold(source, |text, sign| text.replace(sign, &format!("\\u{:04x}", u32::from(sign))));
    let body = picture.trim_end().trim_start_matches("<svg").trim_end_matches(LAST_LINE);
    let file = format!("<svg {MARK}{body}{START}\n{source}{END}\n");
    let checksum = checksum_line(lines(&file));
    file + &checksum + "\n" + LAST_LINE + "\n"
}

pub(crate) fn extract(file: &str) -> Result<String, WhyImported> {
    if !file.contains(START) {
        return Err(if file.contains(MARK) {
            WhyImported::Stripped
        } else {
            WhyImported::NoSource
        });
    }
    let mut checked = lines(file);
    let (last, checksum) = (checked.next_back(), checked.next_back());
    if last != Some(LAST_LINE) || checksum != Some(&checksum_line(checked.clone())) {
        return Err(WhyImported::Changed);
    }
    let mut images: Vec<_> = images(file).map(Some).collect();
    let source = checked.skip_while(|line| *line != START).skip(1).take_while(|line| *line != END);
    Ok(replace_images(source, |reference| {
        let number: usize = reference.strip_prefix('#')?.parse().ok()?;
        images.get_mut(number)?.take().map(str::to_owned)
    }))
}

/// What git, editors and commit hooks leave alone: the lines, without their ends and margins.
fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split('\n')
        .flat_map(|line| line.split('\r'))
        .map(str::trim_ascii)
        .filter(|line| !line.is_empty())
}

fn checksum_line<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let mut hash = Xxh3::new();
    for line in lines {
        hash.update(line.as_bytes());
        hash.update(b"\n");
    }
    format!("{CHECKSUM}{:016x}{END}", hash.digest())
}

/// The base64 of each image that the picture shows. The source refers to these by their numbers, so
/// that the file holds each once.
fn images(picture: &str) -> impl Iterator<Item = &str> {
    let elements = lines(picture).filter(|line| line.starts_with("<image "));
    elements.filter_map(|line| Some(line.split_once(";base64,")?.1.split_once('"')?.0))
}

/// Joins the lines of a source, with the `data` of its assets replaced.
fn replace_images<'a>(
    source: impl Iterator<Item = &'a str>,
    mut replace: impl FnMut(&'a str) -> Option<String>,
) -> String {
    const DATA: &str = r#""data":""#;
    let mut replaced = |line: &'a str| {
        let (before, rest) = line.split_once(DATA)?;
        let (data, after) = rest.split_once('"')?;
        Some(format!("{before}{DATA}{}\"{after}\n", replace(data)?))
    };
    source.map(|line| replaced(line).unwrap_or_else(|| format!("{line}\n"))).collect()
}
