use inkgate_document::{Geometry, Holders, Object, Shape};
use kurbo::{Rect, Vec2};
use proptest::prelude::*;

use crate::groups::groups;
use crate::support::{HalfEm, rect};

fn zone(id: &str, x: f64, y: f64, side: f64) -> Object {
    let shape = Shape { zone: true, ..Shape::new(Rect::new(x, y, x + side, y + side)) };
    Object::new(id, Geometry::Rect(shape))
}

/// For each object, the ids of the zones around it.
fn around(objects: &[Object]) -> Vec<String> {
    let holders = Holders::among(&Vec::from_iter(objects), &HalfEm);
    let ids = |index| holders.around(index).map(|zone| objects[zone].id.as_str()).collect();
    (0..objects.len()).map(ids).collect()
}

#[test]
fn a_zone_holds_what_is_mostly_inside_it_and_zones_that_are_wholly() {
    let objects = [
        zone("A", 0.0, 0.0, 600.0),
        rect("deep", 50.0, 50.0),
        zone("B", 20.0, 20.0, 200.0),
        zone("C", 450.0, 0.0, 200.0),
        rect("mostly", 540.0, 400.0),
        rect("hardly", 560.0, 500.0),
    ];
    assert_eq!(around(&objects), ["", "BA", "A", "", "A", ""]);
}

#[test]
fn a_turned_zone_holds_nothing_in_the_corners_of_its_bounds() {
    let mut turned = zone("A", 0.0, 0.0, 600.0);
    turned.transform.rotation = 45.0;
    assert_eq!(around(&[turned, rect("a", -20.0, 0.0), rect("b", 250.0, -40.0)]), ["", "", "A"]);
}

#[test]
fn a_group_is_held_whole_or_not_at_all_unless_the_zone_is_in_it() {
    let member = |object: Object, path| Object { groups: groups(path), ..object };
    let with_far_member_at = |x, zone_path| {
        let zone = member(zone("A", 0.0, 0.0, 600.0), zone_path);
        around(&[zone, member(rect("a", 0.0, 0.0), "g"), member(rect("b", x, 0.0), "g")])
    };
    assert_eq!(with_far_member_at(620.0, ""), ["", "A", "A"]);
    assert_eq!(with_far_member_at(2000.0, ""), ["", "", ""]);
    assert_eq!(with_far_member_at(2000.0, "g"), ["", "A", ""]);
}

#[test]
fn a_zone_and_a_copy_on_top_of_it_each_hold_their_own() {
    let original = [zone("A", 0.1, 0.1, 600.3), rect("a", 100.0, 100.0)];
    let mut copy = [zone("B", 0.1, 0.1, 600.3), rect("b", 100.0, 100.0)];
    copy.iter_mut().for_each(|object| object.translate(Vec2::new(16.7, 16.7)));
    assert_eq!(around(&[original, copy].concat()), ["", "A", "", "B"]);
}

proptest! {
    #[test]
    fn no_zone_is_around_itself(zones in prop::collection::vec((0..3_u8, 0..3_u8, 0..4_u8, 0..3_usize), 0..8)) {
        let objects = zones.iter().map(|&(x, y, side, group)| Object {
            groups: groups(["", "g", "g/h"][group]),
            ..zone("A", x.into(), y.into(), side.into())
        });
        let objects: Vec<_> = objects.collect();
        let holders = Holders::among(&Vec::from_iter(&objects), &HalfEm);
        for index in 0..objects.len() {
            prop_assert!(holders.around(index).nth(objects.len()).is_none());
        }
    }
}
