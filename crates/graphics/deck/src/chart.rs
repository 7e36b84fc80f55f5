//! Sizes at which charts suit a slide. Mermaid's own are for a web page, and scaling those down
//! leaves letters too small to read.

use inkgate_diagram::ChartSource;

/// The chart with such sizes, unless its author has settings of their own.
pub(crate) fn sized_for_a_slide(mut chart: ChartSource) -> ChartSource {
    let settings = match chart.header.trim_end_matches("-beta") {
        _ if chart.text.contains("%%{") || chart.text.contains("config:") => return chart,
        "gantt" => &format!(
            r#""gantt": {{"useWidth": 760, "rightPadding": 30, "fontSize": 15, "sectionFontSize": 15, "barHeight": 30, "axisFormat": "{}"}}"#,
            short_dates(&chart.text)
        ),
        "xychart" => r#""xyChart": {"width": 620, "height": 300}"#,
        "quadrantChart" => r#""quadrantChart": {"chartWidth": 500, "chartHeight": 300}"#,
        "sankey" => r#""sankey": {"width": 660, "height": 300}"#,
        "radar" => r#""radar": {"width": 260, "height": 260}"#,
        _ => return chart,
    };
    // At the end, so that a fault keeps its line.
    chart.text = format!("{}%%{{init: {{{settings}}}}}%%\n", chart.text);
    chart
}

/// A format in which a gantt's dates do not run into each other. Its own `axisFormat` wins.
fn short_dates(gantt: &str) -> &'static str {
    let numbers = gantt.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok());
    let years = numbers.filter(|number: &u32| (1900..2200).contains(number));
    let span = years.clone().max().zip(years.min()).map_or(0, |(last, first)| last - first);
    if span > 1 { "%b %Y" } else { "%b %-d" }
}
