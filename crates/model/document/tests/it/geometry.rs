use inkgate_color::Color;
use inkgate_document::{Geometry, Keep, Object, Paint, Project, Route, Shape, Transform};
use kurbo::{Rect, Shape as _, Vec2};

use crate::support::{HalfEm, arrow, edit, rect};

fn course(route: Route, to: Object) -> String {
    let mut project = Project::freeform("Test");
    edit(&mut project, |draft, page| {
        for object in [rect("a", 0.0, 0.0), to, arrow("c", "a", "b", route)] {
            draft.insert(page, object);
        }
    });
    let mut outline = project.get(&"c".into()).unwrap().object.outline(&HalfEm);
    for element in outline.elements_mut() {
        if let kurbo::PathEl::MoveTo(to) | kurbo::PathEl::LineTo(to) = element {
            *to = to.round();
        }
    }
    outline.to_svg()
}

#[test]
fn a_transform_scales_then_turns_about_the_centre_then_moves() {
    let transform = Transform { x: 10.0, y: 0.0, scale: 2.0, rotation: 90.0 };
    let object = Object { transform, ..rect("a", 0.0, 0.0) };
    assert_eq!(object.bounds(&HalfEm).round(), Rect::new(0.0, -70.0, 120.0, 130.0));
    let corner = object.placement(&HalfEm) * kurbo::Point::ZERO;
    assert_eq!(corner.round(), (120.0, -70.0).into(), "clockwise");
}

#[test]
fn a_connector_stops_just_short_of_each_outline() {
    assert_eq!(course(Route::Straight, rect("b", 300.0, 0.0)), "M104,30 L296,30");
    assert_eq!(
        course(Route::Elbow, rect("b", 300.0, 100.0)),
        "M104,30 L192,30 Q200,30 200,38 L200,122 Q200,130 208,130 L296,130"
    );
    assert_eq!(
        course(Route::Elbow, rect("b", 40.0, 200.0)),
        "M50,64 L50,122 Q50,130 58,130 L82,130 Q90,130 90,138 L90,196"
    );
}

#[test]
fn text_stays_inside_each_kind_of_shape() {
    let text = "a label that is far too long for so small a shape".to_owned();
    let shape = Shape { text, ..Shape::new(Rect::new(0.0, 0.0, 20.0, 20.0)) };
    for kind in [Geometry::Rect, Geometry::Ellipse, Geometry::Diamond] {
        let mut object = Object::new("a", kind(shape.clone()));
        object.fit_text(&HalfEm);
        let (frame, outline) = (object.caption(&HalfEm).unwrap().frame, object.outline(&HalfEm));
        assert!(outline.contains(frame.origin()) && outline.contains((frame.x1, frame.y1).into()));
        let fitted = object.clone();
        object.fit_text(&HalfEm);
        assert_eq!(object, fitted);
    }
}

#[test]
fn a_number_in_a_small_circle_leaves_it_round() {
    for (text, font_size, side) in [("1", 14.0, 24.0), ("12", 14.0, 24.0), ("12", 20.0, 34.0)] {
        let circle = Shape::new(Rect::new(0.0, 0.0, 24.0, 24.0));
        let circle = Shape { text: text.into(), font_size: Some(font_size), ..circle };
        let mut object = Object::new("a", Geometry::Ellipse(circle));
        object.fit_text(&HalfEm);
        let Shape { width, height, .. } = *object.geometry.as_shape().unwrap();
        assert_eq!((width, height), (side, side));
    }
}

#[test]
fn text_on_a_dark_fill_turns_light() {
    let mut object = rect("a", 0.0, 0.0);
    assert_eq!(object.text_color(), Color::INK);
    object.style.fill = Paint("navy".parse().ok());
    assert_eq!(object.text_color(), Color::PAPER);
}

/// The points on the way of an elbow from "a" down to "b", after these moves.
fn via_after(via: &[(f64, f64)], moves: &[(&str, (f64, f64))]) -> Vec<(f64, f64)> {
    let mut project = Project::freeform("Test");
    let mut elbow = arrow("c", "a", "b", Route::Elbow);
    if let Geometry::Connector(connector) = &mut elbow.geometry {
        connector.via = via.to_vec();
    }
    edit(&mut project, |draft, page| {
        for object in [rect("a", 0.0, 0.0), rect("b", 0.0, 200.0), elbow] {
            draft.insert(page, object);
        }
    });
    edit(&mut project, |draft, _| {
        for (id, by) in moves {
            draft.update(&(*id).into(), |object| object.translate((*by).into()));
        }
    });
    project.get(&"c".into()).unwrap().object.geometry.as_connector().unwrap().via.clone()
}

#[test]
fn an_elbow_keeps_its_ports_when_a_box_moves() {
    let straight = [(75.0, 130.0)];
    assert_eq!(via_after(&straight, &[("b", (10.0, 20.0))]), [(75.0, 140.0)]);
    assert_eq!(via_after(&straight, &[("b", (200.0, 0.0))]), [(75.0, 130.0), (275.0, 130.0)]);
    assert_eq!(via_after(&straight, &[("a", (5.0, 7.0)), ("b", (5.0, 7.0))]), [(80.0, 137.0)]);
}

#[test]
fn an_elbow_drops_a_way_that_no_longer_leads_to_its_box() {
    assert_eq!(via_after(&[(75.0, 130.0)], &[("b", (300.0, -200.0))]), [(175.0, 45.0)]);
}

#[test]
fn text_stays_inside_each_form() {
    let text = "a label that is far too long for so small a shape".to_owned();
    for form in
        "cylinder hexagon leanRight leanLeft trapezoid funnel subroutine flag document note person"
            .split(' ')
    {
        let form = Some(serde_json::from_value(form.into()).unwrap());
        let shape =
            Shape { text: text.clone(), form, ..Shape::new(Rect::new(0.0, 0.0, 120.0, 20.0)) };
        let mut object = Object::new("a", Geometry::Rect(shape));
        object.fit_text(&HalfEm);
        let (Rect { x0, y0, x1, y1 }, outline) =
            (object.caption(&HalfEm).unwrap().frame, object.outline(&HalfEm));
        assert!(
            [(x0, y0), (x1, y0), (x0, y1), (x1, y1)]
                .iter()
                .all(|it| outline.contains((*it).into())),
            "{form:?}"
        );
    }
}

#[test]
fn a_stored_shape_that_cuts_a_word_widens_only_when_its_text_or_size_changes() {
    let mut project = Project::freeform("Test");
    let shape = Shape { text: "Short".into(), ..Shape::new(Rect::new(0.0, 0.0, 80.0, 90.0)) };
    edit(&mut project, |draft, page| draft.insert(page, Object::new("a", Geometry::Rect(shape))));
    let file = project.to_file(Keep::ALL).replace("Short", "Authentication");
    let widens = |change: fn(&mut Object)| {
        let mut project = Project::from_file(&file).unwrap();
        edit(&mut project, |draft, _| draft.update(&"a".into(), change));
        project.get(&"a".into()).unwrap().object.frame(&HalfEm).width() > 90.0
    };
    assert!(!widens(|it| it.locked = true));
    assert!(!widens(|it| it.style.fill = Paint(Some(Color::INK))));
    assert!(!widens(|it| it.translate(Vec2::new(1234.567, 0.3))));
    assert!(widens(|it| it.text_mut().unwrap().push('s')));
    assert!(widens(|it| it.style.bold = true));
    assert!(widens(|it| it.geometry.as_shape_mut().unwrap().width = 70.0));
}
