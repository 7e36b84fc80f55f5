//! The notes as Markdown and as an HTML file.

use inkgate_anchor::{NotePicture, Notes, PageSummary, WebPage};
use inkgate_document::{Anchor, Evidence, Geometry, Marker, Object, Reply, SourceLocation};

fn marker(number: u32, note: &str, evidence: Option<Evidence>) -> Object {
    let marker = Marker {
        number,
        note: note.into(),
        evidence: evidence.map(Into::into),
        ..Marker::default()
    };
    Object::new(format!("m{number}"), Geometry::Marker(marker))
}

/// One that was made on another page and is full of markup, and one with nothing stored.
fn markers() -> [Object; 2] {
    let components = vec!["App".into(), "Row".into()];
    let evidence = Evidence {
        url: "https://a.test/cart?id=\"7\"&token=hush".into(),
        title: "<i>Cart".into(),
        context: "Lamp <i> $20".into(),
        source: Some(SourceLocation { components, file: "src/Row.jsx".into(), line: Some(4) }),
        ..Evidence::default()
    };
    let mut first = marker(1, "Too <i>small\n# and pale", Some(evidence));
    let (selector, role, text) = ("li > button".into(), "button".into(), "`<i>`".into());
    first.anchor = Some(Anchor { selector, role, text, ..Anchor::default() }.into());
    if let Geometry::Marker(marker) = &mut first.geometry {
        marker.thread.push(Reply { client: Some("<i>AI".into()), text: "[<i>Done](x)".into() });
        marker.resolved = true;
    }
    [marker(2, "Here", None), first]
}

fn here() -> WebPage {
    let (origin, route, title) = ("https://a.test".into(), "/?key=hush".into(), "Home".into());
    PageSummary { origin, route, title, ..PageSummary::default() }.into()
}

#[test]
fn markdown_has_each_note_under_its_own_page_and_all_words_as_text() {
    let expected = r#"# Notes on `<i>Cart`

`https://a.test/cart?id="7"`

1. Too \<i>small
   \# and pale
   - Element: `button` `` `<i>` ``
   - In: `Lamp <i> $20`
   - Selector: `li > button`
   - Source: `src/Row.jsx:4`
   - Components: `App > Row`
   - Reply from `<i>AI`: \[\<i>Done\](x)
   - Resolved

# Notes on `Home`

`https://a.test/`

2. Here
"#;
    assert_eq!(Notes::of("Shop", Some(&here()), markers().iter()).unwrap().to_markdown(), expected);
}

#[test]
fn the_html_file_has_the_pictures_and_no_markup_but_its_own() {
    let picture = NotePicture { url: "data:image/png;base64,AA".into(), width: 90.0 };
    let pictures = [("m1".into(), picture)].into_iter().collect();
    let html = Notes::of("<i>Shop", Some(&here()), markers().iter()).unwrap().to_html(&pictures);
    for part in
        ["base64,AA", "has no picture", "Too &lt;i&gt;small", "id=&quot;7&quot;", "Row.jsx:4"]
    {
        assert!(html.contains(part), "{part}");
    }
    assert!(!html.contains("<i>") && !html.contains("hush"), "{html}");
}
