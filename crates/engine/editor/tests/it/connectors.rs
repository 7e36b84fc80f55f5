use inkgate_document::{Arrowheads, Geometry, Id, Route};
use inkgate_editor::{Ink, Property, Tool};
use kurbo::{ParamCurve, Shape};

use crate::person::Person;

/// Two boxes, and an arrow from the first to the second.
fn linked() -> (Person, [Id; 3]) {
    let mut person = Person::new();
    let [from, to] = [100, 500].map(|x| person.rect(x, 100));
    let arrow = person.draw("A", (150, 130), (550, 130));
    (person, [from, to, arrow])
}

fn ends<'a>(person: &'a Person, id: &Id) -> [Option<&'a Id>; 2] {
    let connector = person.connector(id);
    [connector.from.bound(), connector.to.bound()]
}

#[test]
fn an_arrow_binds_to_the_shapes_at_its_ends_and_stops_at_their_outlines() {
    let (person, [from, to, arrow]) = linked();
    assert_eq!(ends(&person, &arrow), [Some(&from), Some(&to)]);
    assert_eq!(person.place(&arrow), [204, 130, 496, 130]);
}

#[test]
fn an_arrow_between_boxes_that_are_nearly_in_line_runs_level() {
    let (mut person, [.., arrow]) = linked();
    let [_, top, _, bottom] = person.click((550, 110)).keys("ArrowDown ArrowDown").place(&arrow);
    assert_eq!(top, bottom);
}

#[test]
fn the_shape_that_an_end_will_take_lights_up() {
    let (mut person, _) = linked();
    assert!(!person.keys("A").to((300, 400)).shows(Ink::Target));
    assert!(person.to((150, 130)).shows(Ink::Target));
}

#[test]
fn a_bound_arrow_follows_while_its_shape_is_dragged() {
    let (mut person, [_, to, arrow]) = linked();
    person.click((550, 110)).press((550, 110)).to((550, 510));
    let preview = person.preview();
    assert!(preview.lifted.contains(&to) && preview.lifted.contains(&arrow));
    let live = &preview.live.iter().find(|placed| placed.object.id == arrow).unwrap().object;
    assert!(live.geometry.as_connector().unwrap().course.0.bounding_box().y1 > 480.0);
    assert_eq!(person.release().get(&arrow), &**live);
}

#[test]
fn a_line_is_not_bound_and_neither_is_an_arrow_with_control() {
    let (mut person, _) = linked();
    let line = person.draw("L", (150, 110), (550, 110));
    let arrow = person.hold("Ctrl").draw("A", (150, 150), (550, 150));
    assert_eq!([ends(&person, &line), ends(&person, &arrow)], [[None; 2]; 2]);
    assert_eq!(person.connector(&line).arrowheads, Arrowheads::None);
}

#[test]
fn an_arrow_inside_a_zone_is_not_bound_to_the_zone() {
    let mut person = Person::new();
    let inner = person.rect(400, 300);
    person.draw("R", (100, 100), (700, 600));
    let arrow = person.draw("A", (200, 200), (450, 330));
    assert_eq!(ends(&person, &arrow), [None, Some(&inner)]);
}

#[test]
fn a_second_arrow_between_two_shapes_runs_beside_the_first() {
    let (mut person, [_, _, there]) = linked();
    let back = person.draw("A", (550, 130), (150, 130));
    assert!((person.place(&back)[1] - person.place(&there)[1]).abs() > 10);
}

#[test]
fn an_end_is_dragged_to_another_shape_or_off_it() {
    let (mut person, [from, _, arrow]) = linked();
    let third = person.rect(500, 400);
    person.click((300, 130)).drag((496, 130), (550, 430));
    assert_eq!(ends(&person, &arrow), [Some(&from), Some(&third)]);
    let [.., x, y] = person.place(&arrow);
    assert_eq!(ends(person.drag((x, y), (900, 700)), &arrow), [Some(&from), None]);
}

#[test]
fn the_middle_is_dragged_into_a_bend_that_goes_when_it_is_straightened() {
    let (mut person, [.., arrow]) = linked();
    assert_eq!(person.drag((350, 130), (340, 300)).connector(&arrow).via, [(340.0, 300.0)]);
    assert!(person.drag((340, 300), (340, 133)).connector(&arrow).via.is_empty());
    assert!(
        person
            .drag((350, 130), (340, 300))
            .double_click((340, 300))
            .connector(&arrow)
            .via
            .is_empty()
    );
}

#[test]
fn an_arrow_dragged_alone_comes_off_and_with_a_shape_stays_on() {
    let (mut person, [from, to, arrow]) = linked();
    person.keys("Ctrl+A").hold("Shift").click((550, 110));
    person.hold("").keys("Shift+ArrowDown");
    assert_eq!(ends(&person, &arrow), [Some(&from), Some(&to)]);
    person.keys("Escape").drag((280, 137), (280, 400));
    assert_eq!(ends(&person, &arrow), [None; 2]);
}

#[test]
fn clicks_draw_bends_until_enter_a_second_click_or_a_shape() {
    let (mut person, [_, to, _]) = linked();
    let bends = |person: &Person| person.connector(&person.front().id).via.clone();
    person.keys("L").click((100, 400)).click((200, 500)).click((300, 400)).to((900, 700));
    assert_eq!(bends(person.keys("Enter")), [(200.0, 500.0)]);
    assert_eq!(person.place(&person.front().id), [100, 400, 300, 500]);
    person.keys("L").click((100, 600)).click((200, 700)).double_click((300, 600));
    assert_eq!(bends(&person), [(200.0, 700.0)]);
    person.keys("A").click((800, 400)).click((800, 130)).click((550, 130));
    assert_eq!(ends(&person, &person.front().id), [None, Some(&to)]);
    assert_eq!(person.editor.tool(), Tool::Select);
}

#[test]
fn a_stretch_of_an_elbow_slides_sideways() {
    let (mut person, [_, to, arrow]) = linked();
    person.editor.set_property(&mut person.board, &Property::Route(Route::Elbow));
    person.drag((350, 130), (360, 300));
    assert_eq!(person.place(&arrow), [204, 130, 496, 300]);
    person.keys("Ctrl+Z");
    person.editor.choose(&mut person.board, [to]);
    person.drag((550, 130), (550, 430)).click((250, 130)).drag((350, 280), (420, 200));
    assert_eq!(person.connector(&arrow).via, [(420.0, 130.0), (420.0, 430.0)]);
    person.drag((312, 130), (312, 112));
    assert_eq!(person.place(&arrow), [204, 112, 496, 430]);
}

#[test]
fn a_single_click_leaves_no_line() {
    let mut person = Person::new();
    person.keys("A").click((100, 100)).to((300, 300)).keys("Escape").double_click((100, 100));
    assert!(person.ids().is_empty());
}

#[test]
fn a_double_click_that_wobbles_leaves_no_line() {
    assert!(Person::new().keys("A").click((100, 100)).click((102, 101)).ids().is_empty());
}

#[test]
fn shift_keeps_a_line_level() {
    let mut person = Person::new();
    let line = person.hold("Shift").draw("L", (100, 100), (400, 112));
    assert_eq!(person.place(&line), [100, 100, 400, 100]);
}

#[test]
fn a_laid_out_elbow_goes_around_a_box_that_a_drag_puts_in_its_way() {
    let (mut person, [from, to, arrow]) = linked();
    person.meanwhile(|draft| {
        draft.update(&arrow, |object| {
            let Geometry::Connector(connector) = &mut object.geometry else { panic!() };
            (connector.route, connector.via) = (Route::Elbow, vec![(350.0, 130.0)]);
        });
    });
    let between = person.rect(300, 300);
    person.click((550, 110)).drag((550, 110), (550, 510));
    assert_eq!(person.place(&to)[1], 500);
    assert_eq!(ends(&person, &arrow), [Some(&from), Some(&to)]);
    assert!(!person.connector(&arrow).crosses(&[person.bounds(&between)]));
}

#[test]
fn a_press_just_inside_a_box_takes_the_box_and_not_the_arrow_that_points_at_it() {
    for zoom in ["Ctrl+0", "Ctrl+- Ctrl+-", "Ctrl+- Ctrl+- Ctrl+-"] {
        let (mut person, [from, to, arrow]) = linked();
        let (x, y) = person.keys("Escape").keys(zoom).sees((500.0, 130.0));
        person.drag((x + 1, y), (x + 1, y + 50));
        assert_eq!(ends(&person, &arrow), [Some(&from), Some(&to)], "{zoom}");
        assert!(person.place(&to)[1] > 140);
    }
}

#[test]
fn a_key_or_a_slip_of_the_hand_takes_no_arrow_off_its_shapes() {
    let (mut person, [from, to, arrow]) = linked();
    person.keys("ArrowDown Shift+ArrowDown").drag((280, 130), (280, 137));
    assert_eq!(ends(&person, &arrow), [Some(&from), Some(&to)]);
}

#[test]
fn an_elbow_goes_around_a_box_however_its_end_is_moved() {
    let moves: [fn(&mut Person, &Id); 3] = [
        |person, _| _ = person.drag((550, 110), (550, 510)),
        |person, _| (0..40).for_each(|_| _ = person.keys("Shift+ArrowDown")),
        |person, to| {
            let low = person.rect(900, 500);
            person.editor.choose(&mut person.board, [low, to.clone()]);
            person.keys("Ctrl+Shift+ArrowDown");
        },
    ];
    for (way, move_end) in moves.into_iter().enumerate() {
        let (mut person, [_, to, arrow]) = linked();
        let between = person.set(&Property::Route(Route::Elbow)).rect(300, 300);
        move_end(person.click((550, 110)), &to);
        assert_eq!(person.place(&to)[1], 500);
        assert!(!person.connector(&arrow).crosses(&[person.bounds(&between)]), "{way}");
    }
}

#[test]
fn a_new_elbow_goes_around_a_box_and_keeps_its_way_when_it_is_carried_over_one() {
    let (mut person, [from, to, arrow]) = linked();
    let between = person.rect(300, 100);
    person.click((250, 130)).set(&Property::Route(Route::Elbow));
    assert!(!person.connector(&arrow).crosses(&[person.bounds(&between)]));
    person.rect(300, 400);
    let before = person.bounds(&arrow).size();
    person.editor.choose(&mut person.board, [from, to]);
    for _ in 0..40 {
        assert_eq!(person.keys("Shift+ArrowDown").bounds(&arrow).size(), before);
    }
}

/// Whether a connector passes through a shape.
fn cuts(person: &Person, connector: &Id, shape: &Id) -> bool {
    let (shape, fonts) = (person.get(shape), person.board.fonts());
    let outline = shape.placement(fonts) * shape.outline(fonts);
    let mut pieces = person.connector(connector).course.0.segments();
    pieces.any(|piece| (0..=40).any(|step| outline.contains(piece.eval(f64::from(step) / 40.0))))
}

#[test]
fn no_connector_cuts_its_boxes_at_any_angle() {
    let places = [(440, 300), (300, 400), (440, 390)];
    for (route, (x, y)) in
        [Route::Curved, Route::Elbow].into_iter().flat_map(|it| places.map(|at| (it, at)))
    {
        for turns_both in [true, false] {
            let mut person = Person::new();
            let boxes = [person.rect(300, 300), person.rect(x, y)];
            let arrow = person.draw("A", (350, 330), (x + 50, y + 30));
            person.set(&Property::Route(route));
            person.editor.choose(&mut person.board, boxes[..=usize::from(turns_both)].to_vec());
            for step in 1..=24 {
                person.keys(">");
                let is_cut = boxes.iter().any(|shape| cuts(&person, &arrow, shape));
                assert!(!is_cut, "{route:?} to {x},{y} at {}°, both: {turns_both}", 15 * step);
            }
        }
    }
}

#[test]
fn a_curve_turns_with_its_boxes_whether_it_is_selected_or_not() {
    for (is_bent, is_selected) in [(false, true), (true, true), (true, false)] {
        let (mut person, [from, to, arrow]) = linked();
        person.set(&Property::Route(Route::Curved));
        if is_bent {
            person.drag((350, 130), (350, 300));
        }
        let length = |person: &Person| person.connector(&arrow).course.0.perimeter(0.01);
        let before = length(&person);
        let chosen = [from, to].into_iter().chain(is_selected.then(|| arrow.clone()));
        person.editor.choose(&mut person.board, chosen);
        assert!((length(person.keys("> > >")) - before).abs() < 0.1, "{is_bent} {is_selected}");
    }
}

#[test]
fn two_arrows_between_two_boxes_stay_apart_when_those_turn() {
    let (mut person, [.., there]) = linked();
    let back = person.draw("A", (550, 130), (150, 130));
    person.keys("Ctrl+A > > > > > >");
    assert_eq!((person.place(&back)[0] - person.place(&there)[0]).abs(), 18);
}
