use inkgate_deck::{Action, Drawing, Site};

use crate::{draw, lay_out};

/// Draws `new` over `old`, whose slides have these names by now.
fn update(old: &str, names: &[&str], new: &str) -> Drawing {
    let old = draw(old);
    let sites = names.iter().zip(&old.slides).map(|(name, objects)| Site {
        name,
        editable: objects.iter().collect(),
        has_more: false,
    });
    lay_out(new).unwrap().draw(&Vec::from_iter(sites), 1)
}

#[test]
fn a_slide_is_redrawn_when_its_words_change_and_not_when_its_notes_do() {
    for (body, expected) in [
        ("A <script> tag is WORD", Action::Redrawn),
        ("Write \\<!-- to be WORD", Action::Redrawn),
        ("WORD\n\n<!-- note -->\n\nb", Action::Redrawn),
        ("`<!-- WORD -->`", Action::Redrawn),
        ("`code`\n\n<!-- WORD -->", Action::Unchanged),
    ] {
        let [old, new] = ["safe", "unsafe"].map(|it| format!("# a\n{}", body.replace("WORD", it)));
        assert_eq!(update(&old, &["a"], &new).slides[0].action, expected, "{body}");
    }
}

#[test]
fn a_renamed_slide_is_neither_deleted_nor_given_to_another() {
    for new in ["# a", "# a\n***\n# c"] {
        assert_eq!(update("# a\n***\n# b", &["a", "Mine"], new).kept, [1], "{new}");
    }
}

#[test]
fn a_slide_is_redrawn_when_a_definition_that_it_uses_changes_on_another() {
    for (body, old, new, expected) in [
        ("![][it]", "[it]: old.png", "[it]: new.png", Action::Redrawn),
        ("[words][it]", "", "[it]: https://example.com", Action::Redrawn),
        ("words[^it]", "[^it]: A note", "", Action::Redrawn),
        ("![](own.png)", "[it]: old.png", "[it]: new.png", Action::Unchanged),
    ] {
        let [old, new] = [old, new].map(|it| format!("# a\n{body}\n***\n# b\n\n{it}\n***\n# c"));
        let slides = update(&old, &["a", "b", "c"], &new).slides;
        assert_eq!([slides[0].action, slides[2].action], [expected, Action::Unchanged], "{body}");
    }
}
