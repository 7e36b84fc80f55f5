//! Where things go.

use inkgate_diagram::{Diagram, Pixels, Plan};
use inkgate_render::{Fonts, Placeholders};
use kurbo::{Point, Rect};

use crate::support::{block, faults, pieces, plan};

fn frame(plan: &Plan, id: &str) -> Rect {
    block(plan, id).frame
}

fn middle(plan: &Plan, id: &str) -> Point {
    frame(plan, id).center()
}

#[test]
fn a_chain_is_straight_in_each_direction() {
    for (direction, way) in
        [("TD", (0.0, 1.0)), ("LR", (1.0, 0.0)), ("BT", (0.0, -1.0)), ("RL", (-1.0, 0.0))]
    {
        let plan = plan(&format!("graph {direction}\na --> b[a wider one] -->|text| c{{c}}"));
        assert_eq!((middle(&plan, "c") - middle(&plan, "a")).normalize(), way.into());
        assert!(plan.wires.iter().all(|wire| wire.points.len() == 2));
    }
}

#[test]
fn a_fork_stands_over_the_middle_of_its_branches_in_their_order() {
    let plan = plan("graph TD\ntop --> fork --> left & right --> join");
    let [top, fork, left, right, join] =
        ["top", "fork", "left", "right", "join"].map(|id| middle(&plan, id).x);
    assert!(left < right);
    assert_eq!([top, fork, join], [left.midpoint(right); 3]);
}

#[test]
fn lines_that_need_not_cross_do_not() {
    let plan = plan(
        "graph TD\na & b & c\na --> z\nb --> x\nc --> y\nb --> z\nc --> x\nz --> w\ny --> v\nx --> w",
    );
    for (index, wire) in plan.wires.iter().enumerate() {
        let mut others = plan.wires[..index].iter().flat_map(pieces);
        assert!(!others.any(|other| pieces(wire).any(|piece| piece.overlaps(other))));
    }
}

#[test]
fn zones_whose_links_run_one_way_are_stacked() {
    let plan = plan(include_str!("../fixtures/shop.mmd"));
    let [edge, core, data] = ["edge", "core", "data"].map(|id| frame(&plan, id));
    assert!(edge.y1 < core.y0 && core.y1 < data.y0);
}

#[test]
fn a_zone_that_no_link_enters_has_its_own_direction() {
    let plan = plan(include_str!("../fixtures/nested.mmd"));
    assert_eq!(middle(&plan, "extract").x, middle(&plan, "load").x);
    assert!(middle(&plan, "user").x < middle(&plan, "balancer").x);
}

#[test]
fn many_nodes_with_no_links_make_a_block_and_not_a_row() {
    let nodes: String = (0..100).map(|index| format!("n{index}\n")).collect();
    let size = plan(&format!("graph TD\n{nodes}")).size;
    assert!(size.max_side() < 2.0 * size.min_side(), "{size}");
}

#[test]
fn a_large_layout_comes_in_slices_and_is_as_sound() {
    let edges: String =
        (1..300).map(|to| format!("n{} & n{} --> n{to}\n", to / 2, to * 7 / 9)).collect();
    let diagram = Diagram::from_mermaid(&format!("graph TD\n{edges}")).unwrap();
    let rest = diagram
        .lay_out(&Pixels(&Fonts::bundled(Placeholders).unwrap()))
        .advance()
        .map(drop)
        .unwrap_err();
    assert_eq!(faults(&rest.finish().unwrap()), [""; 0]);
}

#[test]
fn edges_that_would_cross_too_many_rows_are_refused() {
    let edges: String = (1..2_000).map(|to| format!("n{} & n0 --> n{to}\n", to - 1)).collect();
    let diagram = Diagram::from_mermaid(&format!("graph TD\n{edges}")).unwrap();
    let error =
        diagram.lay_out(&Pixels(&Fonts::bundled(Placeholders).unwrap())).finish().unwrap_err();
    assert!(error.is_too_large && error.cause.contains("400000 rows"), "{error}");
}
