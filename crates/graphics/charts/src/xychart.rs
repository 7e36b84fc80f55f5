//! The values of an xychart for which its axes have no place.

use std::collections::HashSet;

use inkgate_diagram::ChartSource;
use serde_json::Value;

use crate::model::text;
use crate::note::Note;

struct Statement {
    line: usize,
    /// Without what is in quotes.
    text: String,
}

pub(crate) fn notes(source: &ChartSource, model: &Value) -> Vec<Note> {
    let statements = statements(source);
    let series = statements.iter().filter(|it| it.starts_with("bar") || it.starts_with("line"));
    let mut notes = Vec::new();
    for (statement, plot) in series.zip(list(&model["plots"])) {
        let values = list(&plot["values"]);
        let causes = [surplus(statement, values.len()), out_of_range(values, &model["yAxis"])];
        notes
            .extend(causes.into_iter().flatten().map(|cause| Note { line: statement.line, cause }));
    }
    let axis = statements.iter().rfind(|it| it.starts_with("x-axis"));
    let repeat = axis.zip(repeated_category(&model["xAxis"]));
    notes.extend(repeat.map(|(axis, cause)| Note { line: axis.line, cause }));
    notes
}

fn surplus(series: &Statement, kept: usize) -> Option<String> {
    let written = series.text.split(',').count();
    (written > kept).then(|| {
        format!("the x-axis has categories for {kept} of these {written} values, and the rest are not drawn")
    })
}

fn out_of_range(values: &[Value], axis: &Value) -> Option<String> {
    let (from, to) = (axis["min"].as_f64()?, axis["max"].as_f64()?);
    let range = from.min(to)..=from.max(to);
    let value = values.iter().filter_map(Value::as_f64).find(|it| !range.contains(it))?;
    Some(format!("{value} is outside the y-axis, which runs from {from} to {to}"))
}

fn repeated_category(axis: &Value) -> Option<String> {
    let mut seen = HashSet::new();
    let name = text(list(&axis["categories"]).iter().find(|it| !seen.insert(it.as_str()))?);
    Some(format!("the category \"{name:.40}\" is repeated, so its values are drawn in one place"))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A semicolon ends one, and so does the end of a line outside a list.
fn statements(source: &ChartSource) -> Vec<Statement> {
    let mut statements: Vec<Statement> = Vec::new();
    for (line, text) in source.text.lines().enumerate().skip(source.preamble_lines) {
        let bare = String::from_iter(text.split('"').step_by(2));
        for part in bare.split("%%").take(1).flat_map(|it| it.split(';')) {
            match statements.last_mut() {
                Some(open) if open.text.contains('[') && !open.text.contains(']') => {
                    open.text += part;
                }
                _ => statements.push(Statement { line, text: part.trim().to_lowercase() }),
            }
        }
    }
    statements
}

impl Statement {
    fn starts_with(&self, keyword: &str) -> bool {
        self.text.split([' ', '\t', '[']).next() == Some(keyword)
    }
}
