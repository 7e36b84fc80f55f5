//! The look of charts, in the colours of Inkgate's other diagrams.

use merman::MermaidConfig;
use serde_json::{Value, json};

/// [`Chart::INK`](inkgate_diagram::Chart::INK), which a test holds it to.
const INK: &str = "#1e293b";
const LINE: &str = "#64748b";
const FAINT_LINE: &str = "#cbd5e1";
const PAPER: &str = "#ffffff";
const WASH: &str = "#f8fafc";

/// Each series in turn: the colour of its lines, and a fill that dark text can be read on.
const SERIES: [(&str, &str); 12] = [
    ("#2563eb", "#bfdbfe"),
    ("#d97706", "#fde68a"),
    ("#16a34a", "#bbf7d0"),
    ("#7c3aed", "#ddd6fe"),
    ("#e11d48", "#fecdd3"),
    ("#0d9488", "#99f6e4"),
    ("#ea580c", "#fed7aa"),
    ("#475569", "#e2e8f0"),
    ("#c026d3", "#f5d0fe"),
    ("#65a30d", "#d9f99d"),
    ("#0891b2", "#a5f3fc"),
    ("#78716c", "#d6d3d1"),
];

/// What Mermaid has no setting for. A gantt's line for today would be wrong from the next day on.
pub(crate) const CSS: &str = ".today { display: none; } \
    .grid .tick line { stroke: #cbd5e1; } .grid .tick text { font-size: 11px; } \
    .arrow { stroke-width: 3px; } .eventWrapper { filter: none; } \
    .edgeLabel rect { opacity: 1; } .treemapLeaf { stroke: #ffffff; } .frame-title { font-size: 14px; } \
    .sections .cluster rect, .node rect.composite { fill: #f1f5f9; stroke: #cbd5e1; } \
    .block .flowchart-link { stroke-width: 1.5px; } \
    .block .node .label-container { stroke-width: 1.5px; } \
    .participant-box { fill: #dbeafe; stroke: #1e40af; stroke-width: 1.5px; } \
    .occurrence { fill: #dbeafe; stroke: #1e40af; stroke-width: 1px; } \
    .message-line { stroke: #475569; stroke-width: 1.5px; }";

/// A chart's own front matter and directives win over this, save for the names in `secure`.
pub(crate) fn config(header: &str) -> MermaidConfig {
    MermaidConfig::from_value(json!({
        // Another theme may be made for dark paper, and a board has its own fonts.
        "secure": ["secure", "securityLevel", "maxTextSize", "maxEdges", "theme", "look", "fontFamily"],
        "theme": "base",
        "look": "classic",
        "fontFamily": "sans-serif",
        // Use cases put plain labels off their centres.
        "htmlLabels": header == "usecase-beta",
        "themeVariables": variables(header),
        "gantt": { "barHeight": 26, "barGap": 6, "fontSize": 13, "sectionFontSize": 13, "leftPadding": 130, "rightPadding": 200 },
        "block": { "padding": 16 },
        "kanban": { "sectionWidth": 240 },
        "packet": { "blockFillColor": "#dbeafe", "blockStrokeColor": "#1e40af", "labelColor": INK },
        "sankey": { "linkColor": "source", "width": 900, "height": 540 },
    }))
}

fn variables(header: &str) -> Value {
    let [blue, amber, green, violet, rose, _, _, slate, ..] = SERIES;
    let mut variables = json!({
        "fontFamily": "sans-serif",
        "background": PAPER,
        "textColor": INK,
        "lineColor": LINE,
        "edgeLabelBackground": PAPER,
        "primaryColor": "#dbeafe",
        "primaryBorderColor": "#1e40af",
        "primaryTextColor": INK,
        "secondaryColor": "#fef3c7",
        "tertiaryColor": WASH,
        "clusterBorder": FAINT_LINE,
        "archGroupBorderColor": "#94a3b8",
        "archGroupBorderWidth": "1px",
        "archEdgeColor": LINE,
        "archEdgeArrowColor": LINE,
        "archEdgeWidth": "2",
        "arrowheadColor": LINE,
        "relationLabelBackground": PAPER,
        "requirementEdgeLabelBackground": PAPER,
        "commitLabelBackground": WASH,
        "commitLabelFontSize": "12px",
        "tagLabelFontSize": "12px",
        "pieOpacity": "1",
        "pieStrokeColor": PAPER,
        "pieOuterStrokeWidth": "0px",
        "radar": { "graticuleOpacity": 0.15, "curveOpacity": 0.15 },
    });
    let gantt = [
        ("sectionBkgColor", blue.1),
        ("sectionBkgColor2", blue.1),
        ("altSectionBkgColor", PAPER),
        ("excludeBkgColor", "#f1f5f9"),
        ("gridColor", FAINT_LINE),
        ("taskTextColor", INK),
        ("taskBkgColor", blue.1),
        ("taskBorderColor", blue.0),
        ("activeTaskBkgColor", green.1),
        ("activeTaskBorderColor", green.0),
        ("doneTaskBkgColor", slate.1),
        ("doneTaskBorderColor", LINE),
        ("critBkgColor", rose.1),
        ("critBorderColor", rose.0),
        ("vertLineColor", amber.0),
    ];
    for (name, color) in gantt {
        variables[name] = color.into();
    }
    let event_models = [
        ("Ui", (LINE, PAPER)),
        ("Processor", violet),
        ("ReadModel", green),
        ("Command", blue),
        ("Event", amber),
    ];
    for (part, (line, fill)) in event_models {
        variables[format!("em{part}Stroke")] = line.into();
        variables[format!("em{part}Fill")] = fill.into();
    }
    for (index, (line, fill)) in SERIES.into_iter().enumerate() {
        let from_zero = [
            // A radar has one colour for a curve and for its faint inside.
            ("cScale", if header == "radar-beta" { line } else { fill }),
            ("cScaleInv", line),
            ("cScalePeer", line),
            ("cScaleLabel", INK),
            ("fillType", fill),
            ("actor", line),
            ("git", line),
            ("gitInv", fill),
            ("gitBranchLabel", PAPER),
        ];
        for (name, color) in from_zero {
            variables[format!("{name}{index}")] = color.into();
        }
        variables[format!("pie{}", index + 1)] = fill.into();
        variables[format!("venn{}", index + 1)] = line.into();
    }
    // The first is most often a bar, under the line of the second.
    let plots = std::iter::once("#7fb0f8").chain(SERIES[1..].iter().map(|(line, _)| *line));
    variables["xyChart"] =
        json!({ "backgroundColor": "none", "plotColorPalette": Vec::from_iter(plots).join(",") });
    variables
}
