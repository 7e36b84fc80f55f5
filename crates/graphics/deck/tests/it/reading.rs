use inkgate_deck::WarningKind::{
    HtmlSimplified, LinkAddressLeftOut, MermaidNotDrawn, NotesLeftOut, PictureMissing,
    RulerIsUnderline, StyleIgnored,
};
use inkgate_deck::{DeckError, Layout, is_marp};

use crate::{draw, try_draw};

#[test]
fn every_ruler_outside_a_block_starts_a_slide() {
    for (markdown, expected) in [
        ("a\n\n---\nb\n***\nc\n___\nd\n\n- - -\ne", &["a", "b", "c", "d", "e"][..]),
        ("---\n# a\n\n---\n\n---\nb\n\n---\n", &["a", "b"]),
        ("```yaml\n---\na: 1\n```\n---\nb", &["---\na: 1", "b"]),
        ("> a\n>\n> ---\n> b\n\n- c\n\n  ---", &["a|b|c"]),
        ("- a\n---\n| b |\n|---|\n| c |\n---\nd", &["a", "b|c", "d"]),
        ("<!--\n---\n-->\na", &["a"]),
    ] {
        assert_eq!(draw(markdown).words(), expected, "{markdown}");
    }
}

#[test]
fn dashes_under_text_end_a_slide_unless_they_make_its_title_or_the_deck_is_for_marp() {
    assert_eq!(draw("Title\n---\ntext\n---\nNext\n===").words(), ["Title|text", "Next"]);
    let marp = draw("---\nmarp: true\n---\n# Title\ntext\n---\n- more");
    assert_eq!(
        (marp.words(), marp.warnings),
        (vec!["Title|text|more".into()], vec![(RulerIsUnderline, 6)])
    );
}

#[test]
fn heading_divider_holds_for_the_whole_deck() {
    let headings = "# a\n## b\n### c\n# d\n";
    for (markdown, expected) in [
        (format!("---\nheadingDivider: 2\n---\n{headings}"), &["a", "b|c", "d"][..]),
        (format!("---\nheadingDivider: 2 # deep\n---\n{headings}"), &["a", "b|c", "d"]),
        (format!("{headings}<!-- headingDivider: [1, 3] -->"), &["a|b", "c", "d"]),
        (format!("<!--\nheadingDivider:\n  - 3\n-->\n{headings}"), &["a|b", "c|d"]),
        (format!("<!-- headingDivider: false -->\n{headings}"), &["a|b|c|d"]),
    ] {
        assert_eq!(draw(&markdown).words(), expected, "{markdown}");
    }
}

#[test]
fn a_directive_holds_from_its_slide_on_or_with_an_underscore_for_that_alone() {
    let deck = draw(
        "---\nfooter: '**Farm** news'\n---\na\n\n---\n<!-- paginate: true\n  _footer: '' -->\nb\n\n---\n\
         c <!-- _backgroundColor: #123 -->\n\n---\nd",
    );
    assert_eq!(deck.words(), ["a|Farm news", "b|2", "c|Farm news|3", "d|Farm news|4"]);
    assert_eq!((deck.has_background(), deck.warnings), (vec![false, false, true, false], vec![]));
}

#[test]
fn a_directive_is_followed_on_the_line_above_a_ruler() {
    let deck = draw("# a\nb <!-- _footer: c -->\n---\nd");
    assert_eq!((deck.words(), deck.warnings), (vec!["a|b|c".into(), "d".into()], vec![]));
}

#[test]
fn a_picture_is_loaded_once_however_often_it_is_shown() {
    let mut asked = Vec::new();
    Layout::new(&"![](a.png) ![](b.png)\n***\n".repeat(3)).unwrap().load_pictures(|address, _| {
        asked.push(address.to_owned());
        None
    });
    assert_eq!(asked, ["a.png", "b.png"]);
}

#[test]
fn only_front_matter_makes_a_file_marps() {
    assert!(is_marp("---\nstyle: |\n  h1 {\n    color: red;\n  }\nmarp: true # yes\n---"));
    for other in ["marp: true", "# a\n---\nmarp: true\n---", "---\nstyle: |\n  marp: true\n---"] {
        assert!(!is_marp(other), "{other}");
    }
}

#[test]
fn what_is_not_shown_is_reported_with_its_line() {
    for (markdown, words, warning) in [
        ("a\n\n<!-- Remember: smile -->", "a", (NotesLeftOut, 3)),
        ("a\n\n<style scoped>\nh1 { color: red }\n</style>", "a", (StyleIgnored, 3)),
        ("---\ntheme: gaia\n---\na", "a", (StyleIgnored, 1)),
        ("a\n\n![w:200 A barn](barn.png)", "a|Picture: A barn", (PictureMissing, 3)),
        ("![bg left:40%](img/barn.png)\n\na", "a", (PictureMissing, 1)),
        ("![bg](img/barn.png?x)", "Picture: barn.png", (PictureMissing, 1)),
        ("<https://a.test>\n\n[b](https://b.test)", "https://a.test|b", (LinkAddressLeftOut, 3)),
        ("<aside>\n1 < 2 &amp; 3 > 2\n</aside>", "1 < 2 & 3 > 2", (HtmlSimplified, 1)),
        ("<styled-box>\na\n</styled-box>", "a", (HtmlSimplified, 1)),
        ("<marquee>\na <b>b</b>\n</marquee>", "a b", (HtmlSimplified, 1)),
        ("a\n```mermaid\ngraph TD\nb -->\n```", "a|graph TD\nb -->", (MermaidNotDrawn, 4)),
    ] {
        let deck = draw(markdown);
        assert_eq!(
            (deck.words(), deck.warnings),
            (vec![words.into()], vec![warning]),
            "{markdown}"
        );
    }
}

#[test]
fn lists_keep_their_numbers_and_their_nesting() {
    let deck = draw(
        "9. one\n   - inner\n     1. deep\n10. two\n11.\n\n- [x] done\n\nNote[^1]\n\n[^1]: below",
    );
    assert_eq!(deck.words(), ["9.|one|inner|1.|deep|10.|two|11.|done|Note[1]|[1] below"]);
    let [one, inner, deep, two] = ["one", "inner", "deep", "two"].map(|it| deck.text(it).x);
    assert!(one < inner && inner < deep && one == two);
}

#[test]
fn emphasis_and_colours_are_spans_of_one_text() {
    let deck = draw("é **b** *i* ~~s~~ `c`<br><b>h</b> Vec<T>\n```rust\nlet a = 1;\n```");
    let text = deck.text("é");
    assert_eq!(text.text, "é b i s c\nh Vec<T>");
    let spans = text
        .spans
        .iter()
        .map(|it| (it.start, [it.bold, it.italic, it.struck, it.mono].iter().position(|it| *it)));
    assert_eq!(
        Vec::from_iter(spans),
        [(2, Some(0)), (4, Some(1)), (6, Some(2)), (8, Some(3)), (10, Some(0))]
    );
    assert_eq!(Vec::from_iter(deck.text("let").spans.iter().map(|it| it.start)), [0, 8]);
}

#[test]
fn a_title_with_no_more_than_its_subtitles_is_a_title_slide() {
    let deck = draw(
        "# Talk\nBy me\n\n---\n## Point\nText\n\n---\n## Part two\n\n---\n## List\n- a\n\n---\n# Thanks\nAsk",
    );
    assert_eq!(deck.has_background(), [true, false, true, false, true]);
    assert!(deck.text("Talk").font_size > 1.4 * deck.text("Point").font_size);
}

#[test]
fn an_empty_or_endless_deck_is_refused() {
    assert_eq!(try_draw("---\n<!-- a -->\n---").err(), Some(DeckError::Empty));
    for markdown in ["a\n***\n".repeat(301), "a".repeat(500_001), "- a\n".repeat(20_001)] {
        assert!(matches!(try_draw(&markdown), Err(DeckError::TooLarge { .. })));
    }
}
