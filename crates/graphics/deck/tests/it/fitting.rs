use inkgate_deck::WarningKind::{CodeWrapped, MermaidTurned, SlideContinued, TooSmall};
use inkgate_document::{Faults, PageSettings};
use proptest::prelude::*;

use crate::{Drawn, FONTS, draw};

fn items(count: usize, words: &str) -> String {
    (1..=count).map(|number| format!("- {words} {number}\n")).collect()
}

/// Everything is valid and on its slide, and no text lies on another.
fn assert_fits(deck: &Drawn) {
    let slide = PageSettings::slide("", PageSettings::DEFAULT_SLIDE).canvas.frame();
    FONTS.with(|fonts| {
        for objects in &deck.slides {
            let mut texts = Vec::new();
            for object in objects {
                let mut faults = Faults::default();
                object.check(&mut faults);
                assert!(faults.into_vec().is_empty(), "{object:?}");
                assert!(slide.contains_rect(object.bounds(fonts)), "{object:?}");
                let frames = object
                    .caption(fonts)
                    .map(|it| object.placement(fonts).transform_rect_bbox(it.frame));
                texts.extend(frames.map(|frame| (frame, object.text())));
            }
            for (index, one) in texts.iter().enumerate() {
                let other =
                    texts[..index].iter().find(|other| other.0.intersect(one.0).area() > 1.0);
                assert_eq!(other, None, "{one:?}");
            }
        }
    });
}

#[test]
fn a_fuller_slide_has_smaller_letters_or_two_columns() {
    let long = "A point that takes most of the width of a slide to make, number";
    let sizes = [3, 9]
        .map(|count| draw(&format!("## Title\n{}", items(count, long))).text("A point").font_size);
    assert_eq!(sizes, [24.0, 20.0]);
    let short = draw(&format!("## Title\n{}", items(14, "Point")));
    assert_eq!((short.slides.len(), short.text("Point 8").y), (1, short.text("Point 1").y));
}

#[test]
fn what_does_not_fit_goes_on_under_the_same_title_and_the_same_head() {
    let rows: String = (1..=14).map(|row| format!("| row {row} | {row} |\n")).collect();
    let deck = draw(&format!("## Yield\n| Field | Tons |\n|---|--:|\n{rows}"));
    assert_eq!(
        (&*deck.names, &*deck.warnings),
        (&["Yield".into(), "Yield (2)".into()][..], &[(SlideContinued, 1)][..])
    );
    assert!(deck.words()[1].starts_with("Yield (2/2)|Field|Tons|row 8|"), "{:?}", deck.words());
}

#[test]
fn a_diagram_stands_beside_text_turns_or_is_reported_to_stay_readable() {
    let chain = |count: usize| {
        let nodes = Vec::from_iter((0..count).map(|it| format!("n{it}"))).join(" --> ");
        format!("```mermaid\ngraph TD\n{nodes}\n```")
    };
    let beside = draw(&format!("## Flow\n{}{}", items(4, "Step"), chain(3)));
    let node = beside.slides[0].iter().find(|object| object.text() == Some("n0")).unwrap();
    assert!(FONTS.with(|fonts| node.bounds(fonts).y0) < beside.text("Step 2").y);
    for (count, warnings) in
        [(3, &[][..]), (7, &[(MermaidTurned, 2)]), (30, &[(MermaidTurned, 2), (TooSmall, 2)])]
    {
        let deck = draw(&format!("## Flow\n{}", chain(count)));
        assert_eq!(deck.warnings, warnings, "{count}");
        assert_fits(&deck);
    }
}

#[test]
fn wide_code_wraps_and_a_wide_table_shrinks_and_both_say_so() {
    let code = draw(&format!("```\n{}\n```", "word ".repeat(60)));
    let table = draw(&format!("{}|\n{}|", "|Heading".repeat(24), "|-".repeat(24)));
    assert_eq!([&*code.warnings, &*table.warnings], [[(CodeWrapped, 1)], [(TooSmall, 1)]]);
    [code, table].iter().for_each(assert_fits);
}

#[test]
fn a_row_that_is_taller_than_a_slide_goes_on_in_readable_letters() {
    let deck = draw(&format!("|a|b|\n|-|-|\n|key|{}|", "word ".repeat(900)));
    assert_eq!(deck.warnings, [(SlideContinued, 1)]);
    assert_eq!(deck.words().concat().matches("word").count(), 900);
    assert_fits(&deck);
}

#[test]
fn the_divs_inside_one_for_columns_stand_side_by_side() {
    for columns in [
        "<div class=\"columns\">\n<div>\n\nLeft\n\n</div>\n<div>\n\nRight\n\n</div>\n</div>",
        "<div style='display: flex'><div><p>Left</p></div><DIV>Right</DIV></div>",
    ] {
        let deck = draw(&format!("## Title\nAbove\n\n{columns}\n\nBelow"));
        let [above, left, right, below] =
            ["Above", "Left", "Right", "Below"].map(|it| deck.text(it));
        assert_eq!((left.y, [left.x, below.x], &*deck.warnings), (right.y, [above.x; 2], &[][..]));
        assert!(right.x > 450.0 && above.y < left.y && left.y < below.y);
    }
}

/// Markdown in which each word is `§`.
fn block() -> impl Strategy<Value = String> {
    let words = || {
        prop_oneof![6 => 1..8_usize, 2 => 8..40_usize, 1 => 200..500_usize]
            .prop_map(|count| "§ ".repeat(count))
    };
    let start = prop::sample::select(
        &["", "# ", "## ", "- ", "1. ", "- - 7. ", "> ", "> - ", "- [ ] ", "    "][..],
    );
    prop_oneof![
        6 => (start, words(), 1..4_usize).prop_map(|(start, words, lines)| format!("{start}{words}\n").repeat(lines)),
        1 => (words(), 1..4_usize).prop_map(|(words, rows)| format!("|a|b|\n|-|:-:|\n{}", format!("|**§**|{words}|\n").repeat(rows))),
        1 => (1..40_usize).prop_map(|lines| format!("```js\n{}```\n", "§(1)\n".repeat(lines))),
        1 => Just("```mermaid\ngraph LR\na[§] --> b[§]\n```\n".to_owned()),
        1 => Just("---\n§\n".to_owned()),
        1 => prop::sample::select(&["<div class=cols><div>\n\n§\n", "</div><div>\n\n§\n"][..]).prop_map(str::to_owned),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn every_word_is_on_a_slide_once_and_covers_no_other(blocks in prop::collection::vec(block(), 1..6)) {
        let markdown = blocks.join("\n");
        let deck = draw(&markdown);
        assert_fits(&deck);
        let texts = deck.slides.iter().flatten().flat_map(|object| object.texts());
        // A title is repeated on the slides that continue its own.
        let is_repeated = |text: &&str| text.ends_with(')') && text.contains('/') && !text.contains("(1/");
        let shown: usize = texts.filter(|text| !is_repeated(text)).map(|it| it.matches('§').count()).sum();
        prop_assert_eq!(shown, markdown.matches('§').count());
    }
}
