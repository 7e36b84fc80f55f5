//! Rows, and what stands at the ends of a connector.

use inkgate_document::{
    Connector, Drawn, Faults, Geometry, Head, Keep, Object, Project, Route, TextPart, Versions,
};
use kurbo::Vec2;
use serde_json::{Value, json};

use crate::support::{HalfEm, arrow, edit, rect};

const FILE: &str = include_str!("../fixtures/format-2-tables.inkgate");

fn with(mut object: Object, part: TextPart, text: &str) -> Object {
    text.clone_into(object.text_part_mut(part).unwrap());
    object
}

fn linked(link: Object) -> Project {
    let mut project = Project::freeform("Test");
    edit(&mut project, |draft, page| {
        for object in [rect("a", 0.0, 0.0), rect("b", 300.0, 0.0), link] {
            draft.insert(page, object);
        }
    });
    project
}

fn with_heads(heads: [Option<Head>; 2]) -> Object {
    let mut link = arrow("c", "a", "b", Route::Elbow);
    if let Geometry::Connector(connector) = &mut link.geometry {
        connector.set_heads(heads);
    }
    link
}

#[test]
fn a_shape_grows_to_hold_its_rows_in_columns() {
    let rows = "int\tid\tPK\n---\n{static} varchar(255)\tname\t\tas it is printed";
    let mut table = with(with(rect("a", 0.1, 0.2), TextPart::Rows, rows), TextPart::Main, "BED");
    table.fit_text(&HalfEm);
    let (layout, frame) = (table.table(&HalfEm).unwrap(), table.frame(&HalfEm));
    let cells: Vec<_> = layout.cells.iter().map(|(cell, _)| cell).collect();
    let words: Vec<_> = cells.iter().map(|cell| cell.block.text).collect();
    assert_eq!(words, ["int", "id", "PK", "varchar(255)", "name", "as it is printed"]);
    assert!(cells.iter().all(|it| frame.contains_rect(it.frame) && it.frame.y0 > layout.header.y1));
    assert_eq!(cells[1].frame.x0, cells[4].frame.x0);
    assert!(cells[3].frame.x1 < cells[4].frame.x0 && cells[2].frame.x1 < cells[5].frame.x0);
    assert!(layout.header.contains_rect(table.caption(&HalfEm).unwrap().frame));
    assert_eq!((layout.dividers.len(), layout.cells[0].1, layout.cells[3].1), (2, false, true));
    table.translate(Vec2::new(1234.567, 0.3));
    let moved = table.clone();
    table.fit_text(&HalfEm);
    assert_eq!(table, moved);
}

#[test]
fn only_a_plain_rect_has_rows() {
    for (kind, form) in [("ellipse", Value::Null), ("rect", json!("note"))] {
        let geometry =
            json!({ "x": 0, "y": 0, "width": 9, "height": 9, "rows": ["a"], "form": form });
        let mut faults = Faults::default();
        Object::read(
            &json!({ "id": "a", "type": kind, "geometry": geometry }).to_string(),
            &mut faults,
        );
        assert!(faults.into_vec()[0].to_string().contains("/geometry/rows"));
    }
}

#[test]
fn each_end_has_the_head_that_it_was_given() {
    let choices = [None, Some(Head::Open), Some(Head::ZeroOrMany), Some(Head::Diamond)];
    for heads in choices.into_iter().flat_map(|from| choices.map(|to| [from, to])) {
        assert_eq!(with_heads(heads).geometry.as_connector().unwrap().heads(), heads);
    }
}

#[test]
fn end_labels_stand_beside_their_own_ends() {
    let link =
        with(with(with_heads([Some(Head::Many); 2]), TextPart::From, "0..*"), TextPart::To, "1");
    let project = linked(link);
    let link = &project.get(&"c".into()).unwrap().object;
    let [from, to] = TextPart::ENDS.map(|end| link.part_slot(end, &HalfEm).unwrap().frame);
    assert!((100.0..110.0).contains(&from.x0) && (290.0..300.0).contains(&to.x1));
    assert!([from, to].iter().all(|label| (15.0..24.0).contains(&label.y1)), "above the heads");
}

#[test]
fn changes_to_different_texts_of_one_object_merge() {
    let base = linked(arrow("c", "a", "b", Route::Elbow));
    let changed = |changes: &[(&str, TextPart)]| {
        let mut project = base.clone();
        for (id, part) in changes {
            edit(&mut project, |draft, _| {
                draft.update(&(*id).into(), |it| {
                    *it = with(it.clone(), *part, &format!("{part:?}"));
                });
            });
        }
        project
    };
    let ours = &changed(&[("a", TextPart::Main), ("c", TextPart::From)]);
    let theirs = &changed(&[("a", TextPart::Rows), ("c", TextPart::To)]);
    let (merged, _) = Versions { base: &base, ours, theirs }.merge(&HalfEm, &|| "second".into());
    let texts: Vec<_> = merged.first_page().objects().flat_map(|it| it.texts()).collect();
    assert_eq!(texts, ["Main", "Rows", "From", "To"]);
}

#[test]
fn a_file_keeps_no_replaced_row_or_end_label() {
    let link = || arrow("c", "a", "b", Route::Elbow);
    for (object, part) in
        [(rect("c", 0.0, 0.0), TextPart::Rows), (link(), TextPart::From), (link(), TextPart::To)]
    {
        let record = Drawn::new(7, "key".into(), (0.0, 0.0), with(object.clone(), part, "hush"));
        let project = linked(Object { drawn: Some(record.into()), ..with(object, part, "shown") });
        let file = project.to_file(Keep::ALL);
        assert!(file.contains("shown") && !file.contains("hush"), "{file}");
        let opened = Project::from_file(&file).unwrap();
        let record = opened.get(&"c".into()).unwrap().object.drawn.clone().unwrap();
        assert!(record.had_text(part, Some("hush")) && !record.had_text(part, Some("shown")));
    }
}

#[test]
fn what_the_first_release_cannot_read_is_saved_as_format_2() {
    let json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    let format = |object| json(&linked(object).to_file(Keep::ALL))["formatVersion"].clone();
    assert_eq!(format(with_heads([None, Some(Head::Dot)])), 1);
    assert_eq!(format(with_heads([None, Some(Head::Many)])), 2);
    assert_eq!(format(with_heads([Some(Head::Open), Some(Head::Dot)])), 2);
    assert_eq!(format(with(with_heads([None; 2]), TextPart::To, "1")), 2);
    assert_eq!(format(with(rect("c", 0.0, 0.0), TextPart::Rows, "id")), 2);
    assert_eq!(json(&Project::from_file(FILE).unwrap().to_file(Keep::ALL)), json(FILE));
}

#[test]
fn changes_to_different_heads_of_one_connector_merge() {
    let mut diamond = arrow("c", "a", "b", Route::Elbow);
    let base = &linked(diamond.clone());
    if let Geometry::Connector(connector) = &mut diamond.geometry {
        connector.from_head = Some(Head::Diamond);
    }
    let changed = |link: Object| {
        let mut project = base.clone();
        edit(&mut project, |draft, _| draft.replace(link));
        project
    };
    let both = changed(with_heads([Some(Head::Diamond), Some(Head::Triangle)]));
    // From the diamond, one side takes it back while the other chooses a head for the end.
    let versions = Versions { base: &changed(diamond), ours: &both, theirs: base };
    let (merged, _) = versions.merge(&HalfEm, &|| "second".into());
    let links = merged.first_page().objects().filter_map(|it| it.geometry.as_connector());
    assert_eq!(links.map(Connector::heads).collect::<Vec<_>>(), [[None, Some(Head::Triangle)]]);
}
