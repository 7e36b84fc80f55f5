//! Charts, from their Mermaid to their objects.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::fs;

use inkgate_diagram::{ChartRequest, DiagramError, ErrorLocation, is_mermaid};
use inkgate_document::{Draft, Form, Geometry, Keep, Object, Project};
use inkgate_interchange::{Export, ExportFormat, ImportError, Imported, import_with_charts};
use inkgate_render::{Fonts, Placeholders};
use proptest::prelude::*;

/// 4 March 2025, while the fixture's gantt is under way.
const NOW: i64 = 1_741_046_400_000;
const PIE: &str = include_str!("fixtures/pie.mmd");

thread_local! {
    static FONTS: Fonts = Fonts::bundled(Placeholders).unwrap();
}

fn open_at<const TIME: i64>(mermaid: &str) -> Result<Imported, ImportError> {
    let render = |request: &ChartRequest| inkgate_charts::render(request, TIME);
    FONTS.with(|fonts| import_with_charts("chart.mmd", mermaid.as_bytes(), fonts, Some(render)))
}

fn open(mermaid: &str) -> Project {
    let imported = open_at::<NOW>(mermaid).unwrap_or_else(|error| panic!("{error}\n{mermaid}"));
    assert_eq!(imported.notes, [""; 0], "{mermaid}");
    imported.project
}

fn refusal(mermaid: &str) -> DiagramError {
    match open_at::<NOW>(mermaid) {
        Err(ImportError::Mermaid(error)) => error,
        other => panic!("{:?}", other.map(|imported| imported.notes)),
    }
}

fn objects(project: &Project) -> Vec<&Object> {
    project.first_page().objects().map(AsRef::as_ref).collect()
}

fn words(project: &Project) -> String {
    Vec::from_iter(
        objects(project).into_iter().filter_map(Object::text).filter(|it| !it.is_empty()),
    )
    .join(" ")
}

fn fixtures() -> Vec<String> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures")).unwrap();
    let mut texts: Vec<_> =
        folder.map(|it| fs::read_to_string(it.unwrap().path()).unwrap()).collect();
    texts.sort();
    texts
}

#[test]
fn every_kind_is_one_group_whose_words_are_text() {
    // In the fixtures, a word that starts with a capital and is none of these is one to show.
    let keywords = ["Person", "System", "Ext", "Rel", "YYYY", "MM", "DD", "LR", "TB"];
    for mermaid in fixtures() {
        assert!(is_mermaid(&mermaid), "{mermaid}");
        let project = open(&mermaid);
        let (shown, objects) = (words(&project), objects(&project));
        let written = mermaid.split_once('\n').unwrap().1.split(|it: char| !it.is_alphabetic());
        for word in written.filter(|it| it.len() > 1 && it.starts_with(char::is_uppercase)) {
            assert!(keywords.contains(&word) || shown.contains(word), "{word} in\n{mermaid}");
        }
        assert!(objects.iter().all(|it| it.groups[0] == objects[0].groups[0]));
        assert!(!objects.iter().any(|it| matches!(it.geometry, Geometry::Image(_))));
    }
}

#[test]
fn text_as_people_save_it_gives_the_same_chart() {
    let clean = format!("---\nconfig:\n  pie:\n    textPosition: 0.5\n---\n{PIE}");
    let file = |mermaid: &str| open(mermaid).to_file(Keep::ALL);
    let expected = file(&clean);
    assert_ne!(expected, file(PIE));
    for saved in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        format!("\n\n```mermaid\n{clean}```\nwords after it"),
        format!("  {}", clean.replace('\n', "\n  ")),
        clean.replace("pie title", "%% why\n\nPIE title"),
        clean.replace("config:", "config:\n  theme: dark"),
    ] {
        assert_eq!(file(&saved), expected, "{saved}");
    }
}

#[test]
fn a_gantt_with_dates_is_the_same_on_any_day() {
    let gantt = include_str!("fixtures/gantt.mmd");
    let long_ago = open_at::<0>(gantt).unwrap().project;
    assert_eq!(open(gantt).to_file(Keep::ALL), long_ago.to_file(Keep::ALL));
    assert!(words(&open("gantt\ndateFormat MM-DD\nDig : 03-10, 9d")).contains("2025-03-"));
}

#[test]
fn markup_in_a_label_stays_words() {
    let shown = words(&open("pie\n\"a </text> & b\" : 1\n\"豆 ωμέγα\" : 2"));
    assert!(shown.contains("& b") && shown.contains("豆 ωμέγα"), "{shown}");
}

#[test]
fn words_that_the_library_would_drop_are_kept() {
    assert_eq!(words(&open("block\na[\"List<Item>\"]")), "List<Item>");
    let journey = words(&open("journey\nPick: 3: Me\nsection Later\nSell: 5: Me"));
    assert!(["Pick", "Later", "Sell"].iter().all(|word| journey.contains(word)), "{journey}");
}

#[test]
fn statements_that_share_a_line_are_all_drawn() {
    let file = |mermaid: &str| open(mermaid).to_file(Keep::ALL);
    for lines in [
        "gantt\ndateFormat YYYY-MM-DD\nsection Beds\nDig : a, 2025-03-01, 3d\nSow;rake : after a, 2d",
        "journey\nsection Early\nPick: 3: Me\nSell: 5: You",
    ] {
        let (header, body) = lines.split_once('\n').unwrap();
        assert_eq!(file(&format!("{header}\n{};", body.replace('\n', "; "))), file(lines));
    }
}

#[test]
fn a_hash_or_a_semicolon_does_not_end_a_name() {
    let journey = words(&open("journey\ntitle C# week\nsection Dig; sow\nFix #12 now: 3: Me"));
    assert!(
        ["C# week", "Dig; sow", "Fix #12 now"].iter().all(|it| journey.contains(it)),
        "{journey}"
    );
    let gantt = words(&open("gantt\ntitle Roadmap; v2: 2025\nDig : 2025-03-01, 3d"));
    assert!(gantt.contains("Roadmap; v2: 2025"), "{gantt}");
    assert!(words(&open("timeline\nC# era : Mono")).contains("C# era"));
    assert!(words(&open("timeline\nA#38;B; C#; D : Mono")).contains("A&B; C#; D"));
}

#[test]
fn words_that_do_not_reach_the_picture_are_named() {
    for (mermaid, missing) in [
        // The parser skips the first two, and the layout leaves out the others.
        ("gantt\n%% why\nDig : 2025-03-01, 3d #urgent", r#""urgent" (line 3)"#),
        ("C4Context\nSystem(a, Barn)\nSystem(a, Mill)", r#""Barn" (line 2)"#),
        ("\ngantt\nsection Idle\nsection Beds\nDig : 2025-03-01, 3d", r#""Idle" (line 3)"#),
        ("treemap\n\"Field\": 90000\n\"Pot\": 1", r#""Pot" (line 3)"#),
        ("treemap\n\"Potato\": 90000\n\"Pot\": 1", r#""Pot" (line 3)"#),
    ] {
        let notes = open_at::<NOW>(mermaid).unwrap().notes;
        assert_eq!(notes, [format!("The chart does not show these words: {missing}.")]);
    }
}

fn notes(mermaid: &str) -> Vec<String> {
    open_at::<NOW>(mermaid).unwrap().notes
}

#[test]
fn a_word_with_an_entity_in_it_is_not_named_as_missing() {
    assert!(words(&open("timeline\nSpring : Cr#232;me")).contains("Crème"));
}

#[test]
fn an_id_that_has_a_label_is_not_named_as_missing() {
    let radar = "radar-beta\naxis m[\"Math\"], a[\"Art\"], g[\"Gym\"]\ncurve b[\"Bob\"]{1, 2, 3}";
    assert_eq!(notes(radar), [""; 0]);
    assert_eq!(notes("zenuml\nA as Alice\nJ as John\nA->J: Hello"), [""; 0]);
}

#[test]
fn the_search_for_skipped_words_says_where_it_ends() {
    let skipped = Vec::from_iter((0..50).map(|number| format!("w{number}"))).join(" ");
    let notes = notes(&format!("\ngantt\nDig : 2025-03-01, 3d #{skipped}"));
    assert!(notes[0].starts_with("Line 3: more words may be missing"), "{notes:?}");
}

#[test]
fn c4_draws_every_relationship_between_two_elements() {
    let project = open(
        "C4Context\nSystem(a, A)\nSystem(b, B)\nRel(a,b,\"Reads\")\nRel( \"a\", b, \"Writes\")\n\
        BiRel(a, b, Talks)\nRelIndex(1, a, b, Pings)\nRel(a, b)\nUpdateRelStyle(a, b, $lineColor=\"red\")",
    );
    let lines = objects(&project).into_iter().filter(|it| it.geometry.as_connector().is_some());
    let lines = Vec::from_iter(lines);
    let texts = Vec::from_iter(lines.iter().map(|it| it.text().unwrap_or_default()));
    assert_eq!(texts, ["Reads", "Writes", "Talks", "Pings", ""]);
    assert!(lines.iter().all(|it| it.style.stroke == lines[0].style.stroke));
}

#[test]
fn a_duration_may_spell_its_unit_out() {
    let file = |end: &str| open(&format!("gantt\nDig : 2025-03-01, {end}")).to_file(Keep::ALL);
    for (long, short) in [
        ("3days", "3d"),
        ("3d %% why", "3d"),
        ("2 Weeks", "2w"),
        ("1.5 H;", "1.5h"),
        ("1 month", "1M"),
    ] {
        assert_eq!(file(long), file(short), "{long}");
    }
}

#[test]
fn a_task_that_cannot_be_placed_has_a_note() {
    for (data, cause) in [
        ("after typo, 3d", r#"no task has the id "typo", so this task starts today"#),
        ("after a typo, 3d", r#"no task has the id "typo", so "after" ignores it"#),
        ("2025-03-01, until typo", r#"no task has the id "typo", so this task ends today"#),
        ("after a, 3 sprints", r#"the task has no bar, since "3 sprints" is neither"#),
        ("after a, 2025-02-01", r#"the task has no bar, since "2025-02-01" is neither"#),
    ] {
        let notes = notes(&format!(
            "\ngantt\ndateFormat YYYY-MM-DD\nDig : a, 2025-03-01, 5d\nSow : {data}"
        ));
        assert!(notes.len() == 1 && notes[0].starts_with(&format!("Line 5: {cause}")), "{notes:?}");
    }
}

#[test]
fn the_axis_of_a_week_has_each_date_once() {
    let dates = Vec::from_iter((1..=8).map(|day| format!("2025-03-0{day}"))).join(" ");
    assert_eq!(words(&open("gantt\nDig : 2025-03-01, 7d")), dates + " Dig");
}

#[test]
fn a_pie_adds_up_a_repeated_label() {
    let file = |lines: &str| open(&format!("pie showData\n{lines}")).to_file(Keep::ALL);
    assert_eq!(file("\"a\":0.1 %% why\n\"b\":1\n'a' : 0.2"), file("\"a\":0.3\n\"b\":1"));
}

#[test]
fn a_slice_under_one_percent_has_its_share_of_the_pie() {
    let project = open("pie\n\"a\":0.5\n\"none\":0\n\"b\":49.5\n\"c\":50");
    let frames = objects(&project).into_iter().filter(|it| it.style.fill.0.is_some());
    let frames = frames.map(|it| FONTS.with(|fonts| it.frame(fonts)));
    let slices =
        Vec::from_iter(frames.filter(|it| it.height() > 100.0).map(|it| it.width().round()));
    // The radius is 185, and 0.5% of the rim is 5.8.
    assert_eq!(slices, [185.0, 185.0, 6.0]);
}

#[test]
fn values_with_no_place_on_an_axis_have_a_note() {
    assert_eq!(
        notes("xychart-beta\nx-axis [a,b]\ny-axis 0 --> 100\nline \"x, y\" [1,2]\nbar [50,150,70]"),
        [
            "Line 5: the x-axis has categories for 2 of these 3 values, and the rest are not drawn.",
            "Line 5: 150 is outside the y-axis, which runs from 0 to 100.",
        ]
    );
    assert!(notes("xychart\nx-axis [a,a]\nbar [1,2]")[0].starts_with("Line 2: the category \"a\""));
}

#[test]
fn c4_has_bound_arrows_that_point_as_they_are_written() {
    let project = open(
        "C4Container\nPerson(a, \"Grower\")\nBoundary(z, \"Farm\") {\nContainerDb(b, \"Barn\", \"C#35;\")\n}\n\
        Person(c, \"C\")\nPerson(d, \"D\")\nPerson(e, \"E\")\n\
        Rel(a, b, \"Fills\")\nRel_Back(c, b, \"Feeds\")\nRel_U(d, b, \"Minds\")\nBiRel(e, b, \"Talks\")",
    );
    assert!(words(&project).contains("[Container: C#]"));
    let name = objects(&project).into_iter().find(|it| it.text() == Some("Barn")).unwrap();
    let card = objects(&project).into_iter().filter(|it| it.groups == name.groups);
    assert_eq!(card.count(), 3, "its shape, its name and its kind");
    let targets = |text: &str| {
        let line = objects(&project).into_iter().find(|it| it.text() == Some(text)).unwrap();
        let ends = line.bindings().zip(line.geometry.as_connector().unwrap().heads());
        let form = |id| project.get(id).unwrap().object.geometry.as_shape().unwrap().form.unwrap();
        Vec::from_iter(ends.filter(|(_, head)| head.is_some()).map(|(id, _)| form(id)))
    };
    let (person, barn) = (Form::Person, Form::Cylinder);
    assert_eq!(["Fills", "Feeds", "Minds"].map(targets), [[barn], [person], [barn]]);
    assert_eq!(targets("Talks"), [person, barn]);
    assert!(refusal("C4Context\nPerson(a, \"A\")\nRel(a, nobody, \"x\")").cause.contains("nobody"));
}

#[test]
fn a_c4_boundary_and_an_element_may_share_an_alias() {
    let file = |boundary: &str| {
        let project = open(&format!(
            "C4Container\nPerson(a, Grower)\nBoundary({boundary}, Farm) {{\n\
            Container(farm, Barn)\n}}\nRel(a, farm, Fills)"
        ));
        let frame = |it: &Object| FONTS.with(|fonts| it.frame(fonts));
        (words(&project), Vec::from_iter(objects(&project).into_iter().map(frame)))
    };
    assert_eq!(file("farm"), file("land"));
}

#[test]
fn greek_capitals_that_are_shown_are_not_named_as_missing() {
    assert!(words(&open("block\na[\"ΟΔΟΣ ΕΡΜΟΥ\"]")).contains("ΟΔΟΣ"));
}

#[test]
fn words_on_a_dark_fill_are_light() {
    let project = open("block\na[\"Night\"] b[\"Day\"]\nstyle a fill:#223");
    let color = |text| {
        objects(&project)
            .into_iter()
            .find(|it| it.text() == Some(text))
            .unwrap()
            .text_color()
            .rgba()
    };
    assert_eq!([color("Night"), color("Day")], [[255; 4], [0x1e, 0x29, 0x3b, 255]]);
}

#[test]
fn a_name_that_is_too_long_for_its_bar_stands_clear_of_it() {
    // The bar ends on Friday, and the task on Monday.
    let project = open(
        "gantt\ndateFormat YYYY-MM-DD\nexcludes weekends\nDig the bed : 2025-03-07, 1d\nWait : 2025-03-03, 15d",
    );
    FONTS.with(|fonts| {
        let name = objects(&project).into_iter().find(|it| it.text() == Some("Dig the bed"));
        let bars = objects(&project).into_iter().map(|it| it.frame(fonts));
        let mut bars = bars.filter(|it| (it.height() - 26.0).abs() < 0.1).peekable();
        assert!(bars.peek().is_some());
        assert!(!bars.any(|bar| bar.overlaps(name.unwrap().frame(fonts))));
    });
}

#[test]
fn no_line_of_an_architecture_crosses_a_name() {
    let project = open(
        "architecture-beta\nservice a(server)[The old mill by the far stream]\nservice b(disk)[Barn]\na:B <-[rye]-> T:b",
    );
    FONTS.with(|fonts| {
        let is_in_name = |it: &&Object| it.text().is_some_and(|it| !["", "rye"].contains(&it));
        let (names, others): (Vec<_>, Vec<_>) = objects(&project).into_iter().partition(is_in_name);
        assert!(names.len() >= 2);
        for name in names.into_iter().map(|it| it.frame(fonts).inset(-3.0)) {
            assert!(!others.iter().any(|it| it.bounds(fonts).overlaps(name)));
        }
    });
}

#[test]
fn a_fault_has_its_line() {
    for (mermaid, line) in [
        ("\n```mermaid\npie\n\"a\" : 1\n\"b\" : many\n```", 5),
        ("---\ntitle: T\n---\n%% c\ngitGraph\ncommit\ncheckout nowhere", 7),
    ] {
        assert_eq!(refusal(mermaid).place, ErrorLocation::Line(line), "{mermaid}");
    }
}

#[test]
fn sizes_are_bounded() {
    let long = format!("pie\n{}", "\"a\" : 1\n".repeat(7_000));
    assert!(refusal(&long).is_too_large && refusal(&long).cause.contains("50000 bytes"));
    assert!(refusal("packet\n0-900000000: \"all\"").cause.len() < 200);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(150))]

    #[test]
    fn a_damaged_chart_is_drawn_or_refused_with_a_cause(
        mermaid in prop::sample::select(fixtures()),
        place in any::<prop::sample::Index>(),
        cut in 0..6_usize,
        insert in prop::sample::select(&["", "\n", "\"", "-1", "1e99", "種", "<b>", "[", "0", ":"][..]),
    ) {
        let start = place.index(mermaid.len());
        let end = (start + cut).min(mermaid.len());
        match open_at::<NOW>(&[&mermaid[..start], insert, &mermaid[end..]].concat()) {
            Ok(imported) => prop_assert!(!objects(&imported.project).is_empty()),
            Err(error) => prop_assert!((1..400).contains(&error.to_string().len()), "{error}"),
        }
    }
}

#[test]
fn c4_is_exported_with_its_title_and_with_each_card_apart() {
    let project = open(
        "C4Context\ntitle Shop\nPerson(u,\"Customer\")\nSystem(s,\"Store\")\nSystem(b,\"Bank\")\nRel(u,s,\"Uses\")",
    );
    let export = Export::of(&project, project.first_page());
    let exported = FONTS.with(|fonts| export.write(ExportFormat::Mermaid, fonts)).unwrap();
    let file = String::from_utf8(exported.file).unwrap();
    assert!(file.starts_with("---\ntitle: \"Shop\"\n---\n"), "{file}");
    assert!(file.contains("\"Customer<br>[Person]\"") && file.contains("(\"Bank<br>"), "{file}");
    assert_eq!(exported.notes, [""; 0]);
}

#[test]
fn a_chart_hides_nothing_until_a_piece_is_moved_over_another() {
    let mut project = open(
        "architecture-beta\ngroup g(cloud)[Shop]\nservice a(server)[API] in g\nservice b(database)[Orders] in g\na:R --> L:b",
    );
    FONTS.with(|fonts| {
        let shows_all = |it: &Project| Export::of(it, it.first_page()).shows_all(fonts);
        assert!(shows_all(&project));
        let mut draft = Draft::new(&project, fonts);
        let pieces = objects(&project).into_iter().filter(|it| it.texts().next().is_none());
        for (piece, step) in pieces.zip(0..) {
            draft.update(&piece.id, |it| it.translate((f64::from(step % 2), 0.0).into()));
        }
        project.apply(draft.finish()).unwrap();
        assert!(!shows_all(&project));
    });
}
