//! Fonts with one width, and arbitrary edits.

use inkgate_cells::{CellPoint, GridBuilder};
use inkgate_document::{
    Applied, Arrangement, Connector, Draft, End, Geometry, Id, LINE_HEIGHT, Measure, Object, Order,
    PageId, PageSettings, Project, Route, Shape, TextBlock,
};
use kurbo::{Rect, Size, Vec2};
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// Every character is half an em wide, and lines break anywhere.
pub(crate) struct HalfEm;

impl Measure for HalfEm {
    fn widest_word(&self, block: &TextBlock<'_>) -> f64 {
        let letters = block.text.split_whitespace().map(|word| word.chars().count()).max();
        letters.unwrap_or(0) as f64 * block.size / 2.0
    }

    fn measure(&self, block: &TextBlock<'_>) -> Size {
        let limit = block.max_width.unwrap_or(f64::MAX);
        let widths =
            block.text.split('\n').map(|line| line.chars().count() as f64 * block.size / 2.0);
        widths.fold(Size::ZERO, |size, width| {
            let height = (width / limit).ceil().max(1.0) * LINE_HEIGHT * block.size;
            Size::new(size.width.max(width.min(limit)), size.height + height)
        })
    }
}

pub(crate) fn edit(project: &mut Project, change: impl FnOnce(&mut Draft<'_>, &PageId)) -> Applied {
    let mut draft = Draft::new(&*project, &HalfEm);
    change(&mut draft, project.first_page().id());
    project.apply(draft.finish()).unwrap()
}

pub(crate) fn rect(id: &str, x: f64, y: f64) -> Object {
    Object::new(id, Geometry::Rect(Shape::new(Rect::new(x, y, x + 100.0, y + 60.0))))
}

pub(crate) fn arrow(id: &str, from: &str, to: &str, route: Route) -> Object {
    let [from, to] = [from, to].map(|id| End::Bound { id: id.into() });
    Object::new(id, Geometry::Connector(Connector { route, ..Connector::new(from, to) }.into()))
}

/// One thing that a person might do. Its numbers pick among what exists by then.
#[derive(Clone, Debug)]
pub(crate) enum Action {
    Shape(f64, f64, String),
    Connect(Index, Index, Route),
    Move(Index, f64, f64),
    Hide(Index),
    Wrap(Index, u8),
    Remove(Index),
    Reorder(Index, Order),
    Arrange(Index, Index),
    Write(i64, i64, String),
    CopyPage(Index),
    RemovePage(Index),
}

pub(crate) fn actions() -> impl Strategy<Value = Vec<Action>> {
    let (place, pick) = (|| -1e3..1e3, any::<Index>);
    let routes = select(&[Route::Straight, Route::Elbow, Route::Curved][..]);
    let orders = select(&[Order::Front, Order::Forward, Order::Backward, Order::Back][..]);
    let action = prop_oneof![
        3 => (place(), place(), "[a-z認🎉\"\\\\\n ]{0,30}").prop_map(|(x, y, text)| Action::Shape(x, y, text)),
        2 => (pick(), pick(), routes).prop_map(|(from, to, route)| Action::Connect(from, to, route)),
        1 => (pick(), place(), place()).prop_map(|(which, x, y)| Action::Move(which, x, y)),
        1 => pick().prop_map(Action::Hide),
        2 => (pick(), 0..2_u8).prop_map(|(which, group)| Action::Wrap(which, group)),
        1 => pick().prop_map(Action::Remove),
        1 => (pick(), orders).prop_map(|(which, order)| Action::Reorder(which, order)),
        1 => (pick(), pick()).prop_map(|(one, other)| Action::Arrange(one, other)),
        1 => (0..9_i64, 0..3_i64, "[ab認 ]{1,5}").prop_map(|(x, y, text)| Action::Write(x, y, text)),
        1 => pick().prop_map(Action::CopyPage),
        1 => pick().prop_map(Action::RemovePage),
    ];
    prop::collection::vec(action, 0..25)
}

pub(crate) fn perform(project: &mut Project, action: &Action) -> Applied {
    let (pages, page) = (project.pages(), project.first_page());
    let ids: Vec<&Id> = page.objects().map(|object| &object.id).collect();
    let pick = |index: &Index| {
        ids.get(index.index(ids.len().max(1))).map_or(Id::default(), |&id| id.clone())
    };
    let mut fresh = (project.next_serial()..).map(|serial| Id::from(format!("o{serial}")));
    let mut new_id = || fresh.next().unwrap();
    let mut draft = Draft::new(&*project, &HalfEm);
    match action {
        Action::Shape(x, y, text) => {
            let mut shape = rect(new_id().as_str(), *x, *y);
            shape.text_mut().unwrap().clone_from(text);
            draft.insert(page.id(), shape);
        }
        Action::Connect(from, to, route) => {
            draft.insert(
                page.id(),
                arrow(new_id().as_str(), pick(from).as_str(), pick(to).as_str(), *route),
            );
        }
        Action::Move(which, x, y) => {
            draft.update(&pick(which), |it| it.translate(Vec2::new(*x, *y)));
        }
        Action::Hide(which) => draft.update(&pick(which), |it| it.visible = false),
        Action::Wrap(which, group) => draft.update(&pick(which), |it| {
            it.groups = it.groups.spliced(0..0, &[format!("g{group}").into()]);
        }),
        Action::Remove(which) => draft.remove(&pick(which)),
        Action::Reorder(which, order) => draft.reorder(&pick(which), *order, |_| true),
        Action::Arrange(one, other) => {
            draft.arrange(&[vec![pick(one)], vec![pick(other)]], Arrangement::Left);
        }
        Action::Write(x, y, text) => {
            let mut cells = GridBuilder::default();
            cells.text(CellPoint::new(*x, *y), text, &Default::default());
            draft.cells(page.id(), cells.finish().to_patch());
        }
        Action::CopyPage(which) => {
            draft.duplicate_page(
                which.get(pages),
                PageSettings::freeform("Copy"),
                |_| true,
                new_id,
            );
        }
        Action::RemovePage(which) if pages.len() > 1 => draft.remove_page(which.get(pages)),
        Action::RemovePage(_) => {}
    }
    project.apply(draft.finish()).unwrap()
}

pub(crate) fn project_after(actions: &[Action]) -> Project {
    let mut project = Project::freeform("Test");
    for action in actions {
        perform(&mut project, action);
    }
    project
}
