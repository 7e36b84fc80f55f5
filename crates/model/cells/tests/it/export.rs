use inkgate_cells::{Link, TextFormat, TooSparse};

use crate::{grid, point, style, styled};

#[test]
fn ascii_keeps_words_and_alignment_behind_a_prefix() {
    let cells = grid("╭──────╮\n│認証▶️├──►\n╘══════╛\n\n  ▼");
    assert_eq!(
        cells.to_text(TextFormat::Ascii, "// ").unwrap(),
        "// +------+\n// |認証▶️+-->\n// +======+\n//\n//   v\n"
    );
}

#[test]
fn ansi_carries_named_colours_attributes_and_links() {
    let look = style(r#"{"color":"red","href":"https://a.test","attrs":{"bold":true}}"#);
    assert_eq!(
        styled(point(5, 5), "a b", &look).to_text(TextFormat::Ansi, "").unwrap(),
        "\x1b]8;;https://a.test\x1b\\\x1b[0;1;38;2;255;0;0ma b\x1b]8;;\x1b\\\x1b[0m\n"
    );
}

#[test]
fn only_web_and_mail_links_are_live() {
    let openable = |target: &str| target.parse::<Link>().unwrap().openable().is_some();
    assert!(["http://a.test", "HTTPS://a.test", "mailto:a@a.test"].into_iter().all(openable));
    assert!(!["javascript:go()", " https://a.test", "file:///a", "a.md"].into_iter().any(openable));
    assert!("https://a.test\x07".parse::<Link>().is_err());
    let cells = styled(point(0, 0), "a", &style(r#"{"href":"javascript:go()"}"#));
    assert_eq!(cells.to_text(TextFormat::Ansi, "").unwrap(), "a\n");
}

#[test]
fn cells_that_lie_very_far_apart_are_refused_quickly() {
    for far in [point(1 << 50, 0), point(0, 1 << 50)] {
        let mut cells = grid("a");
        cells.apply(&styled(far, "b", &style("{}")).into());
        assert_eq!(cells.to_text(TextFormat::Unicode, ""), Err(TooSparse));
    }
}
