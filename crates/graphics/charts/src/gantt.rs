//! The times of a gantt's tasks, for which the library makes one up if it cannot read them.

use std::collections::HashMap;

use inkgate_diagram::ChartSource;
use serde_json::Value;

use crate::model::text;
use crate::note::Note;

/// Each unit that the library knows, and its other names in the singular.
const UNITS: [(&str, &[&str]); 8] = [
    ("ms", &["millisecond"]),
    ("s", &["s", "sec", "second"]),
    ("m", &["min", "minute"]),
    ("h", &["h", "hr", "hour"]),
    ("d", &["d", "day"]),
    ("w", &["w", "wk", "week"]),
    ("M", &["mo", "month"]),
    ("y", &["y", "yr", "year"]),
];

/// Writes a task's duration such as `3 days` as `3d`.
pub(crate) fn with_a_short_unit(task: &str) -> Option<String> {
    let data = task.find(':')?;
    let end = task[data..].find(['#', ';']).map_or(task.len(), |at| data + at);
    let start = task[..end].rfind([':', ','])? + 1;
    let (number, name) = split_number(task[start..end].trim())?;
    let lower = name.to_lowercase();
    let spellings = [&*lower, lower.strip_suffix('s').unwrap_or(&lower)];
    let (unit, _) = UNITS
        .iter()
        .find(|(unit, names)| *unit == name || spellings.iter().any(|it| names.contains(it)))?;
    Some(format!("{} {number}{unit}{}", &task[..start], &task[end..]))
}

fn split_number(duration: &str) -> Option<(f64, &str)> {
    let unit = duration.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
    Some((duration.strip_suffix(unit)?.parse().ok()?, unit.trim_start()))
}

pub(crate) fn notes(source: &ChartSource, model: &Value) -> Vec<Note> {
    let tasks = || model["tasks"].as_array().into_iter().flatten();
    let mut uses = HashMap::new();
    for id in tasks().filter_map(|task| task["id"].as_str()) {
        *uses.entry(id).or_insert(0) += 1;
    }
    let mut notes = Vec::new();
    for task in tasks() {
        let start = text(&task["raw"]["startTime"]["startData"]);
        let end = text(&task["raw"]["endTime"]["data"]);
        let faults = [
            (&start, bad_reference(&start, "after", "starts", &uses)),
            (&end, bad_reference(&end, "until", "ends", &uses).or_else(|| no_length(task, &end))),
        ];
        notes.extend(faults.into_iter().filter_map(|(field, cause)| {
            cause.map(|cause| Note { line: line_of(source, &text(&task["task"]), field), cause })
        }));
    }
    notes
}

/// `uses` is how many tasks have each id.
fn bad_reference(
    field: &str,
    keyword: &str,
    verb: &str,
    uses: &HashMap<&str, usize>,
) -> Option<String> {
    let mut words = field.split_whitespace();
    words.next().filter(|first| *first == keyword)?;
    let outcome = match words.clone().any(|id| uses.contains_key(id)) {
        true => format!("\"{keyword}\" ignores it"),
        false => format!("this task {verb} today"),
    };
    let is_plain = |it: char| it.is_ascii_alphanumeric() || ['_', '-'].contains(&it);
    words.find_map(|id| match uses.get(id) {
        _ if !id.chars().all(is_plain) => Some(format!(
            "\"{keyword}\" misreads the id \"{id:.40}\"; use only ASCII letters, digits, _ and -"
        )),
        None => Some(format!("no task has the id \"{id:.40}\", so {outcome}")),
        Some(1) => None,
        Some(count) => Some(format!(
            "{count} tasks have the id \"{id:.40}\", and \"{keyword}\" takes the last"
        )),
    })
}

fn no_length(task: &Value, end: &str) -> Option<String> {
    let is_meant = task["milestone"] == true
        || task["vert"] == true
        || split_number(end).is_some_and(|(number, unit)| number == 0.0 && unit.len() <= 2);
    (!is_meant && task["endTime"].as_i64()? <= task["startTime"].as_i64()?).then(|| {
        format!(
            "the task has no bar, since \"{end:.40}\" is neither a duration such as 3d nor a time \
            after its start"
        )
    })
}

/// The library keeps no places, so this is the first line that best matches the task.
fn line_of(source: &ChartSource, name: &str, field: &str) -> usize {
    let lines = source.text.lines().enumerate().skip(source.preamble_lines);
    let tasks = lines.filter(|(_, line)| line.contains(':') && !line.trim().starts_with("%%"));
    let best = tasks.min_by_key(|(_, line)| {
        let lacks =
            |part: &str| !line.split([':', ',', ';', '#']).any(|it| it.trim() == part.trim());
        (lacks(field), lacks(name))
    });
    best.map_or(source.preamble_lines, |(index, _)| index)
}
