use inkgate_typeset::{Format, Typeset};
use proptest::prelude::*;

use crate::{set, text};

fn markdown(source: &str) -> Typeset {
    set(source, Format::Markdown, 60).unwrap()
}

#[test]
fn html_looks_like_the_markdown_that_means_the_same() {
    let pairs = [
        (
            "<div align=\"center\">\n  <h1>Seed Planner</h1>\n  <p>Plans a <strong>small</strong> garden.</p>\n</div>",
            "# Seed Planner\n\nPlans a **small** garden.",
        ),
        (
            "<P><A title='a > b' HREF=https://a.example/?x&amp;y>\n one</A> &lt;\n <img alt=\"Logo\" src=l.png /></P>",
            "[one](https://a.example/?x&y) < ![Logo](l.png)",
        ),
        (
            "Press <kbd>Ctrl C</kbd>, <i>x<sup>2</sup> *and*<br>so</i>",
            "Press `Ctrl C`, *x^2 and\\\nso*",
        ),
        ("<ol start=3><li>a<ul><li>b<li>c</ul><li>d</ol>", "3. a\n   - b\n   - c\n4. d"),
        (
            "<details>\n<summary>More</summary>\n\nText\n\n</details>\n\nEnd",
            "#### More\n\nText\n\nEnd",
        ),
        ("<pre><code>a  &amp;\n  b\n</code></pre>", "```\na  &\n  b\n```"),
        (
            "<table>\n<tr><td colspan=2><b>a</b></td><td><b>b\n<tr><td><p>c</p><p>d</p></td></tr>\n</table>",
            "| a | | b |\n|-|-|-|\n| c<br>d |",
        ),
    ];
    for (html, plain) in pairs {
        let [html, plain] = [html, plain].map(|source| markdown(source).cells);
        assert_eq!(text(&html), text(&plain));
        assert_eq!(html, plain, "the styles of:\n{}", text(&html));
    }
}

#[test]
fn what_only_looks_like_a_tag_stays_with_a_diagnostic() {
    let Typeset { cells, diagnostics, .. } = markdown("A Vec<String> of <b>names</b>");
    assert_eq!(text(&cells), "A Vec<String> of names");
    assert_eq!(Vec::from_iter(diagnostics.iter().map(|it| it.code)), ["html_not_drawn"]);
}

#[test]
fn a_placeholder_with_the_name_of_a_tag_stays() {
    for line in ["Usage: cp <source> <dest>", "A Vec<U> in a Router<S> here", "<source>"] {
        assert_eq!(text(&markdown(line).cells).trim(), line);
    }
}

#[test]
fn a_table_with_spanned_rows_or_too_many_cells_stays_source() {
    for rows in ["<tr><td rowspan=2>Linux<td>x64<tr><td>arm".to_owned(), "<td>\n".repeat(10_001)] {
        let Typeset { cells, diagnostics, .. } = markdown(&format!("<table>{rows}</table>"));
        assert!(text(&cells).contains("<table>"));
        assert_eq!(diagnostics[0].code, "html_not_drawn");
    }
}

proptest! {
    #[test]
    fn tags_in_any_order_lose_no_word_and_leave_no_style_behind(
        parts in prop::collection::vec(
            "</?(div|p|h1|b|code|ul|ol|li|table|tr|td|pre|blockquote|br|hr|details|a href=x)>|W|W|\n|\n\n|\\*",
            0..30,
        ),
    ) {
        let source = parts.concat();
        let cells = markdown(&format!("{source}</pre>\n\nZ")).cells;
        prop_assert_eq!(text(&cells).matches('W').count(), source.matches('W').count());
        let last = cells.runs().last().unwrap();
        prop_assert_eq!((last.text, last.x, &**last.style), ("Z", 0, &Default::default()));
    }
}
