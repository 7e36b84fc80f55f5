use inkgate_document::{Draft, Geometry, Id, Invalidation, Object, Project, Shape};
use inkgate_render::{Index, Stale, ink_bounds};
use kurbo::Rect;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::fonts;

/// An object's number, and its new corner and visibility or else its removal.
type Step = (u16, Option<(f64, f64, bool)>);

fn edits() -> impl Strategy<Value = Vec<Vec<Step>>> {
    let step = (
        0..400_u16,
        prop::option::weighted(0.8, (0.0..900.0, 0.0..900.0, prop::bool::weighted(0.9))),
    );
    let edit = prop_oneof![4 => prop::collection::vec(step.clone(), 0..8), 1 => prop::collection::vec(step, 500)];
    prop::collection::vec(edit, 1..8)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 24, ..Default::default() })]

    #[test]
    fn the_index_finds_what_a_scan_does_and_every_change_is_stale(edits in edits()) {
        let (fonts, mut project, mut index) = (fonts(), Project::freeform("Test"), Index::default());
        let area = Rect::new(200.0, 200.0, 600.0, 500.0);
        for steps in edits {
            let (page, mut draft) = (project.first_page().id().clone(), Draft::new(&project, &fonts));
            for (number, change) in steps {
                let id = Id::from(number.to_string());
                draft.remove(&id);
                if let Some((x, y, visible)) = change {
                    let shape = Geometry::Rect(Shape::new(Rect::from_origin_size((x, y), (80.0, 40.0))));
                    draft.insert(&page, Object { visible, ..Object::new(id, shape) });
                }
            }
            let applied = project.apply(draft.finish()).unwrap();
            let invalidations: Vec<_> = applied.edit.changes().iter().filter_map(|it| it.object().cloned()).map(Invalidation::Object).collect();
            index.sync(&project, project.first_page(), &invalidations, &fonts);

            let visible = project.first_page().objects().filter(|object| object.visible);
            let mut expected: Vec<_> = visible.filter(|it| ink_bounds(it, &fonts).overlaps(area)).map(|it| &it.id).collect();
            let mut found: Vec<_> = index.touching(area).map(|it| &it.placed.object.id).collect();
            expected.sort();
            found.sort();
            prop_assert_eq!(found, expected);
            if let Stale::Parts(parts) = index.take_stale() {
                let states = applied.steps().flat_map(|(before, after)| [before, after]);
                for placed in states.filter_map(|it| it.placed()).filter(|it| it.object.visible) {
                    prop_assert!(parts.contains(&ink_bounds(&placed.object, &fonts).into()));
                }
            }
        }
    }
}
