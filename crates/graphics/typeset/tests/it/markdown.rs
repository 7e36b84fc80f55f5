use inkgate_typeset::{Format, Typeset, TypesetError};

use crate::{color_at, set, style_at, text};

fn markdown(source: &str, width: usize) -> Typeset {
    set(source, Format::Markdown, width).unwrap()
}

#[track_caller]
fn looks(source: &str, width: usize, expected: &str) {
    assert_eq!(format!("\n{}", text(&markdown(source, width).cells)), expected);
}

#[test]
fn prose_wraps_between_words_and_between_ideographs_but_not_before_a_full_stop() {
    let expected = "
Title
═════

one two
three
日本語の文
章ですよ
ね。
abcdefghij
kl";
    looks("# Title\none two\nthree  \n日本語の文章ですよね。\\\nabcdefghijkl", 10, expected);
}

#[test]
fn lists_and_quotes_hang_and_nest() {
    let expected = "
• one two three
  four
  ◦ inner
[x] done

9. nine
10. ten

│ said
│
│ │ again

│ Tip
│ Try";
    let source = "- one two three four\n  - inner\n- [x] done\n\n9. nine\n1. ten\n\n> said\n>> again\n\n> [!TIP]\n> Try";
    looks(source, 16, expected);
}

#[test]
fn tables_align_by_display_width() {
    let expected = "
┌──────────────┬──────┬─────┐
│ Service      │ Up?  │  ms │
├──────────────┼──────┼─────┤
│ 認証サービス │  👍🏽  │   7 │
│ e\u{301}            │ soon │ 120 │
└──────────────┴──────┴─────┘";
    looks("Service|Up?|ms\n-|:-:|-:\n認証サービス|👍🏽|7\ne\u{301}|soon|120", 80, expected);
}

#[test]
fn a_wide_table_wraps_its_widest_column() {
    let expected = "
┌────┬─────────┐
│ id │ note    │
├────┼─────────┤
│ 1  │ one two │
│    │ three   │
└────┴─────────┘";
    looks("id|note\n-|-\n1|one two three", 16, expected);
}

#[test]
fn inline_marks_become_styles() {
    let cells = markdown("**b***i*~~s~~`c`[l](https://a.test)<a@a.test>", 80).cells;
    let at = |x| style_at(&cells, x, 0);
    assert!(at(0).attributes.bold && at(1).attributes.italic && at(2).attributes.strike);
    assert!(at(3).background.is_some());
    assert_eq!(
        [4, 5].map(|x| at(x).link.unwrap().as_str().to_owned()),
        ["https://a.test", "mailto:a@a.test"]
    );
}

#[test]
fn code_is_highlighted_and_never_wrapped() {
    for (language, keyword) in
        [("rust", "return"), ("Go", "return"), ("c", "return"), ("sql", "SELECT")]
    {
        let cells = markdown(&format!("```{language}\n{keyword}\tx + 'a' + 12\n```"), 10).cells;
        assert_eq!(text(&cells), format!(" {keyword}  x + 'a' + 12"));
        let [keyword, name, string, number] = [1, 9, 14, 19].map(|x| color_at(&cells, x, 0));
        assert!(
            keyword.is_some() && name.is_none() && string.is_some() && string != number,
            "{language}"
        );
    }
}

#[test]
fn the_star_that_opens_a_comment_does_not_close_it() {
    let cells = markdown("```c\n/*/ int */ int\n```", 80).cells;
    let [opening, inside, after] = [1, 5, 12].map(|x| color_at(&cells, x, 0));
    assert!(inside == opening && after != opening);
}

#[test]
fn what_cannot_be_drawn_stays_with_a_diagnostic() {
    let typeset = markdown("<!-- hidden -->\n\n<form>a</form>\n\n![logo](a.png)", 80);
    assert_eq!(text(&typeset.cells), " <form>a</form>\n\n[image: logo]");
    let reported: Vec<_> = typeset.diagnostics.iter().map(|it| (it.code, it.line)).collect();
    assert_eq!(reported, [("html_not_drawn", 3), ("image_not_drawn", 5)]);
}

#[test]
fn endless_nesting_is_refused() {
    let source = format!("ok\n\n{}a", "> ".repeat(10_000));
    assert_eq!(set(&source, Format::Markdown, 80).map(drop), Err(TypesetError::TooDeep(3)));
}
