use inkgate_document::{Dash, Object};
use inkgate_interchange::Imported;
use proptest::prelude::*;

use crate::support::{fonts, objects, open, refusal, words};

fn document(sheet: &str, body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"><style>{sheet}</style>{body}</svg>"#
    )
}

fn fill(object: &Object) -> &str {
    object.style.fill.0.as_ref().map_or("none", |it| it.as_str())
}

/// Three squares, of which the last two are in a group.
fn squares(sheet: &str) -> Imported {
    let body = r#"<rect id="one" class="a b" width="9" height="9"/>
        <g id="x-group"><rect class="a" width="9" height="9"/><rect width="9" height="9" style="fill:var(--c, lime)"/></g>"#;
    open("a.svg", document(sheet, body))
}

#[test]
fn variables_give_shapes_lines_and_words_their_colours() {
    let imported = open("a.svg", include_str!("../fixtures/css-variables.svg"));
    let fills = Vec::from_iter(objects(&imported).into_iter().map(fill));
    assert_eq!([fills[0], fills[2], fills[3]], ["#dcfce7", "#dcfce7", "#14532d"]);
    assert_eq!(objects(&imported)[1].style.stroke.0.as_ref().unwrap().as_str(), "#14532d");
    assert_eq!((words(&imported), imported.notes.len()), (vec!["Orchard", "Market"], 0));
}

#[test]
fn the_cascade_picks_what_a_browser_does() {
    let [black, red, lime, blue] = ["#000000", "#ff0000", "#00ff00", "#0000ff"];
    for (sheet, expected) in [
        ("#one{fill:red} .a.b,.a{fill:blue}", [red, blue, lime]),
        ("rect{fill:red !IMPORTANT} #one{fill:blue}", [red, red, red]),
        (":root{--c:var(--d);--d:red;fill:var(--c)} g{--c:blue}", [red, red, blue]),
        (r#"[id$="-group"] > :first-child, rect:not(.a){fill:red}"#, [black, red, lime]),
        (".b + g rect:nth-child(2n+1){fill:blue} rect:hover{fill:red}", [black, blue, lime]),
        ("@import url(a.css); /* } */ .b{grid-area:1/2;FILL:red}", [red, black, lime]),
        (
            "@media screen{.a{fill:red}} @media (prefers-color-scheme:dark){.a{fill:blue}}",
            [red, red, lime],
        ),
        ("svg{--c:color-mix(in srgb, rgb(255 0 0) 25%, blue)}", [black, black, "#4000bf"]),
        (
            "g{--c:hsl(from red calc(h - 2 * (70 - 10)) s clamp(0, l, 100) / alpha)}",
            [black, black, blue],
        ),
        (
            "g{--c:color(from rgb(from cyan r g min(b, 0)) srgb g calc(1 - g) b)}",
            [black, black, red],
        ),
        (".a{fill:red} .b{fill:undefined}", [red, red, lime]),
        ("g{--c:var(--d);--d:var(--c)}", [black, black, lime]),
    ] {
        let imported = squares(sheet);
        assert_eq!(Vec::from_iter(objects(&imported).into_iter().map(fill)), expected, "{sheet}");
        assert_eq!(imported.notes, [""; 0], "{sheet}");
    }
}

#[test]
fn styles_that_cannot_be_worked_out_are_named() {
    assert_eq!(
        squares("g:has(rect){fill:red} .a{fill:var(--from-the-page)}").notes,
        [
            "Style rules with selectors that are not understood were left out (1).",
            "Styles with an undefined CSS variable or an unknown colour were left out (2)."
        ]
    );
}

#[test]
fn variables_that_multiply_are_refused() {
    let doubling: String = (0..12)
        .map(|it| format!("--v{it}:{};", format!("var(--v{}) ", it + 1).repeat(9)))
        .collect();
    let file = document(&format!("svg{{{doubling}--v12:{}}}", "x".repeat(9_000)), "");
    assert!(refusal("a.svg", file).contains("too many times"));
}

#[test]
fn a_mermaid_export_has_its_backings_its_colours_and_its_solid_lines() {
    let imported = open("a.svg", include_str!("../fixtures/mermaid-export.svg"));
    let [_, backing, delivers, _, market, line] = objects(&imported)[..] else { panic!() };
    assert!(backing.bounds(&fonts()).inset(0.1).contains_rect(delivers.bounds(&fonts())));
    assert_eq!([fill(backing), fill(market)], ["#e8e8e8", "#ffffff"]);
    assert_eq!((line.style.dash, line.bounds(&fonts()).x1), (Dash::Solid, 406.0));
}

#[test]
fn a_label_has_the_size_that_it_inherits_and_stays_in_its_box() {
    let file = include_str!("../fixtures/html-label-size.svg");
    for file in [file.to_owned(), file.replace("144", "125")] {
        let imported = open("a.svg", file);
        let [frame, label] = objects(&imported)[..] else { panic!() };
        assert_eq!(words(&imported), ["Water the tomato beds"]);
        assert!(frame.bounds(&fonts()).contains_rect(label.bounds(&fonts())));
    }
}

proptest! {
    #[test]
    fn no_style_sheet_breaks_the_file_or_adds_to_it(
        parts in prop::collection::vec(
            r#"rect|\.a|#one|:not\(|:nth-child\(|var\(--c|--c:|fill:|font:|rx:|@media |color-mix\(|rgb\(from red |calc\(|/\*|&lt;g/>|é|[-{}()\[\];,>+~*="'\\ 2n]"#,
            0..24,
        ),
    ) {
        prop_assert!(objects(&squares(&parts.concat())).len() <= 3);
    }
}
