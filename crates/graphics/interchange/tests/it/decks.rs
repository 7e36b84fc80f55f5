use std::cell::Cell;

use base64::prelude::{BASE64_STANDARD, Engine};
use inkgate_document::{Geometry, Keep};
use inkgate_interchange::{Export, ImportError, Source, import, import_deck};

use crate::support::{flag_file, fonts, open, refusal};

const DECK: &str = "---\nmarp: true\n---\n\n# Harvest\n\n---\n\n## Beans\n\n- Early\n- Late\n";

#[test]
fn markdown_for_marp_opens_as_slides_and_other_markdown_as_cells() {
    let imported = open("talk.md", DECK);
    let names = imported.project.pages().iter().map(|page| &*page.settings().name);
    assert_eq!(Vec::from_iter(names), ["Harvest", "Beans"]);
    assert_eq!((imported.project.name(), &*imported.notes), ("Harvest", &[][..]));
    for page in imported.project.pages() {
        assert!(!Export::of(&imported.project, page).is_cut_off(&fonts()));
    }
    for (name, text) in [("talk.md", &*DECK.replace("true", "false")), ("talk.txt", DECK)] {
        assert_eq!(open(name, text).source, Source::Text);
    }
}

#[test]
fn a_deck_is_the_same_with_a_bom_crlf_other_case_and_blank_lines() {
    let untidy =
        format!("\u{feff}\n{}", DECK.replace("marp: true", "Marp:  True").replace('\n', "\r\n"));
    let [tidy, untidy] = [open("talk.md", DECK), open("talk.MD", untidy)];
    assert_eq!(tidy.project.to_file(Keep::ALL), untidy.project.to_file(Keep::ALL));
}

#[test]
fn a_picture_inside_the_markdown_is_shown_and_any_other_is_named() {
    let flag = BASE64_STANDARD.encode(flag_file(image::ImageFormat::Png));
    let imported =
        open("talk.md", format!("{DECK}\n![](data:image/png;base64,{flag})\n![](far.png)"));
    let mut objects = imported.project.pages()[1].objects();
    assert!(objects.clone().any(|object| matches!(object.geometry, Geometry::Image(_))));
    assert!(objects.any(|object| object.text() == Some("Picture: far.png")));
    assert_eq!(
        imported.notes,
        ["Line 15: Pictures were not loaded; paste them onto their slides."]
    );
}

#[test]
fn a_deck_asks_for_the_renderer_of_its_charts_and_an_empty_one_is_refused() {
    let with_chart = format!("{DECK}\n```mermaid\npie\n\"a\": 1\n```");
    let outcome = import("talk.md", with_chart.as_bytes(), &fonts());
    assert!(matches!(outcome, Err(ImportError::NoChartRenderer)));
    assert_eq!(
        refusal("talk.md", "---\nmarp: true\n---\n"),
        "the Markdown has nothing to put on a slide"
    );
}

#[test]
fn no_more_files_are_read_once_a_decks_pictures_are_past_the_limit() {
    for (spellings, is_refused) in [(35, false), (100, true)] {
        let pictures = (0..spellings).map(|it| format!("![]({}a.png)\n***\n", "./".repeat(it)));
        let reads = Cell::new(0);
        let read = |_: &str| {
            reads.set(reads.get() + 1);
            let mut file = vec![0; 10_000_000];
            // Neither a picture nor text, so that no time goes into decoding it.
            file[0] = 0xff;
            Some(file)
        };
        let outcome = import_deck("talk", &String::from_iter(pictures), &fonts(), None, &read);
        let refusal = outcome.err().map(|error| error.to_string());
        assert_eq!(refusal.map(|it| it.contains("MB of pictures")), is_refused.then_some(true));
        assert_eq!(reads.get(), spellings.min(36));
    }
}
