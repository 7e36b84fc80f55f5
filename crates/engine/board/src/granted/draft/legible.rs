//! What a batch leaves open, settled by what lies around: the way of an elbow, and the colour of a
//! text. The client reads both back, so they depend on nothing that its grant does not show.

use std::cell::LazyCell;

use inkgate_color::Color;
use inkgate_document::{Geometry, Object, Obstacles, Paint, Placed, Style};
use inkgate_render::{Fonts, ink_bounds};
use kurbo::{Rect, Shape as _};
use rustc_hash::FxHashSet;

use super::{GrantedDraft, is_new};
use crate::granted::nearby::Nearby;

/// The most elbows, and the most texts, that are looked around for one batch.
const MAX_LOOKS: usize = 500;
/// A shape no thicker than this is a rule or a bar, and is there to be crossed.
const THIN: f64 = 12.0;

/// The objects around those that a draft changes.
struct Surroundings<'a, 'board> {
    draft: &'a GrantedDraft<'board>,
    fonts: &'a Fonts,
    nearby: Nearby<'a>,
    /// The draft's own objects, each with its ink's bounds.
    drafted: Vec<(&'a Placed, Rect)>,
}

impl GrantedDraft<'_> {
    /// Takes elbows around the shapes in their way, and gives a new text with no colour one that
    /// reads on the shape under it.
    pub fn make_legible(&mut self, fonts: &Fonts) {
        let elbows = self.draft.rerouted_elbows();
        let elbows = elbows.iter().filter_map(|id| self.target(id).ok());
        let texts = (self.draft.changed())
            .filter(|it| is_new(self.view(), it) && is_text_without_color(&it.object));
        let around = LazyCell::new(|| Surroundings::new(self, fonts));
        let steered = elbows.take(MAX_LOOKS).filter_map(|elbow| around.steered(elbow));
        let recolored = texts.take(MAX_LOOKS).filter_map(|text| around.recolored(text));
        let mended: Vec<_> = steered.chain(recolored).collect();
        drop(around);
        mended.into_iter().for_each(|object| self.draft.replace(object));
    }
}

impl<'a, 'board> Surroundings<'a, 'board> {
    fn new(draft: &'a GrantedDraft<'board>, fonts: &'a Fonts) -> Self {
        let drafted = (draft.draft.changed().filter(|it| Obstacles::heeds(&it.object)))
            .filter_map(|it| draft.known(&it.object.id))
            .map(|it| (it, ink_bounds(&it.object, fonts)));
        Self { draft, fonts, nearby: Nearby::new(draft.view(), fonts), drafted: drafted.collect() }
    }

    /// The other objects that matter and touch `area` on the page of `placed`, from the back to the
    /// front, unless there are too many.
    fn near(&self, placed: &Placed, area: Rect) -> Option<Vec<&'a Placed>> {
        let (board, areas) = (self.draft.view().board, [area]);
        let mut index = board.warning_index.borrow_mut();
        let stored = (self.nearby.touching(&mut index, board.project.page(&placed.page)?, &areas))
            .filter(|(it, _)| Obstacles::heeds(&it.object))
            .filter_map(|(it, _)| self.draft.known(&it.object.id));
        let drafted = self.drafted.iter().filter(|(_, bounds)| bounds.overlaps(area));
        let mut found = FxHashSet::from_iter([placed.serial]);
        let mut near: Vec<_> = (drafted.map(|(it, _)| *it).chain(stored))
            .filter(|it| it.page == placed.page && it.object.visible && found.insert(it.serial))
            .take(Obstacles::MAX_NEAR + 1)
            .collect();
        (near.len() <= Obstacles::MAX_NEAR).then(|| {
            near.sort_by_key(|it| (&it.rank, &it.object.id));
            near
        })
    }

    fn steered(&self, elbow: &Placed) -> Option<Object> {
        let connector = elbow.object.geometry.as_connector()?;
        let [from, to] = [&connector.from, &connector.to]
            .map(|end| self.draft.known(end.bound()?).map(|it| &*it.object));
        let ends = [from?, to?];
        // Most elbows cross nothing, which a narrow look shows.
        self.obstacles(elbow, ends, THIN).filter(|it| connector.crosses(&it.boxes))?;
        let obstacles = self.obstacles(elbow, ends, Obstacles::REACH)?;
        connector.crosses(&obstacles.boxes).then(|| {
            let mut steered = Object::clone(&elbow.object);
            steered.steer(ends, &obstacles, self.fonts);
            steered
        })
    }

    /// Those within `reach` of an elbow's box, unless there are too many.
    fn obstacles(&self, elbow: &Placed, ends: [&Object; 2], reach: f64) -> Option<Obstacles> {
        let near = self.near(elbow, elbow.object.bounds(self.fonts).inset(reach))?;
        // A text on the line is most often its label.
        let others = near.iter().map(|it| &*it.object).filter(|it| match it.geometry {
            Geometry::Text(_) => false,
            Geometry::Connector(_) => true,
            _ => Obstacles::heeds(it) && it.bounds(self.fonts).size().min_side() > THIN,
        });
        Some(Obstacles::among(others, ends, self.fonts))
    }

    fn recolored(&self, text: &Placed) -> Option<Object> {
        let words = text.object.bounds(self.fonts);
        let behind = self.near(text, words)?.into_iter().filter(|it| it.rank < text.rank);
        let mut backdrop = Color::PAPER;
        for Placed { object, .. } in behind {
            match (&object.geometry, &object.style.fill.0) {
                (Geometry::Image(_), _) => return None,
                (geometry, Some(fill))
                    if geometry.as_shape().is_some() && self.lies_on(words, object) =>
                {
                    backdrop = fill.over(&backdrop, object.opacity);
                }
                _ => {}
            }
        }
        let ink = Color::INK.legible_on(&backdrop);
        // As its stroke, which gives way to any colour that the text is given later.
        (ink != Color::INK).then(|| Object {
            style: Style { stroke: Paint(Some(ink)), ..text.object.style.clone() },
            ..Object::clone(&text.object)
        })
    }

    /// Whether the middle row of some words is inside a shape.
    fn lies_on(&self, words: Rect, shape: &Object) -> bool {
        let outline = shape.placement(self.fonts) * shape.outline(self.fonts);
        [words.x0, words.x1].into_iter().all(|x| outline.contains((x, words.center().y).into()))
    }
}

fn is_text_without_color(object: &Object) -> bool {
    let (Style { stroke, fill, text_color, .. }, default) = (&object.style, Style::default());
    matches!(object.geometry, Geometry::Text(_))
        && (stroke, fill, text_color) == (&default.stroke, &default.fill, &default.text_color)
}
