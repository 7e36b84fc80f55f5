//! Drawing a deck under a grant.

use inkgate_deck::{Action, Deck, Drawing, Placement, Site};
use inkgate_document::{Draft, Object, Order, Page, PageId, PageSettings};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use serde::Serialize;

use super::{GrantedBoard, GrantedEdit, GrantedPage};
use crate::Refusal;

/// A board that the client may put a deck on.
#[derive(Clone, Copy)]
pub struct DeckTarget<'a> {
    view: GrantedBoard<'a>,
}

/// What drawing a deck does to the slides of a board.
#[derive(Debug, Serialize)]
pub struct DeckChanges {
    /// Whether it takes the place of an earlier version.
    pub updated: bool,
    slides: Vec<SlideChange>,
    /// Slides that only the earlier version had.
    removed: Vec<PageId>,
    /// Such slides that stay, since they hold someone's work.
    pub kept: Vec<PageId>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct SlideChange {
    page_id: PageId,
    name: String,
    status: Action,
}

impl<'a> GrantedBoard<'a> {
    /// Refuses a client that may not both create objects and change the pages, and a board that
    /// cannot have slides.
    pub fn deck_target(self) -> ToolResult<DeckTarget<'a>> {
        self.outline()?;
        self.page(None)?.check_create()?;
        let target = DeckTarget { view: self };
        // Slides would cover a web page.
        let may_turn = target.blank_page().is_some() && self.board.web_page().is_none();
        let message = "This board is not for slides. Call request_access with open: slides, or \
            file_open with the name of a new .inkgate file.";
        let target = (self.is_slides() || may_turn).then_some(target);
        target.ok_or_else(|| ToolError::new(ErrorCode::InvalidInput, message))
    }
}

impl<'a> DeckTarget<'a> {
    /// The edit that adds the deck, or that puts it in the place of an earlier version.
    pub fn draw(self, deck: &Deck) -> ToolResult<(GrantedEdit, DeckChanges)> {
        let Self { view } = self;
        let (project, pages) = (&view.board.project, view.board.project.pages());
        let sites = Vec::from_iter(pages.iter().map(|page| site(GrantedPage { view, page })));
        let Drawing { slides, is_update, dropped, mut kept } = deck.draw(&sites, view.salt());
        let mut created = slides.iter().flat_map(|slide| &slide.created);
        if let Some(Object { id, .. }) = created.find(|object| project.get(&object.id).is_some()) {
            let message = format!("The id \"{id}\" is taken. Make any other edit, and call again.");
            return Err(ToolError::new(ErrorCode::DuplicateId, message));
        }

        let (mut draft, mut blank) = (view.draft(), self.blank_page());
        let settings = slides.iter().map(|Placement { site, name, .. }| {
            let new = PageSettings::slide(name, PageSettings::DEFAULT_SLIDE);
            match (site.map(|site| &pages[site]), blank.take()) {
                (Some(page), _) => {
                    (Some(page), PageSettings { name: new.name, ..page.settings().clone() })
                }
                (_, page) => {
                    let reference = page.and_then(|page| page.settings().reference.clone());
                    (page, PageSettings { reference, ..new })
                }
            }
        });
        let ids = draft.set_slides(settings.collect());
        let changes = ids.into_iter().zip(slides).map(|(page_id, slide)| {
            let (name, status) = (slide.name.clone(), slide.action);
            put(&mut draft, &page_id, project.page(&page_id), slide);
            SlideChange { page_id, name, status }
        });
        let slides = changes.collect();

        let mut removed = Vec::new();
        for site in dropped {
            let page = &pages[site];
            // What the grant does not show keeps a slide too, as it does from `delete_page`.
            if page.objects().len() > sites[site].editable.len()
                || page.settings().reference.is_some()
            {
                kept.push(site);
            } else {
                draft.remove_page(page);
                removed.push(page.id().clone());
            }
        }
        kept.sort_unstable();
        let kept = kept.into_iter().map(|site| pages[site].id().clone()).collect();
        let edit = view.finish(draft);
        project.check_room(&edit).map_err(Refusal::Edit)?;
        Ok((
            GrantedEdit::new(view, edit)?,
            DeckChanges { updated: is_update, slides, removed, kept },
        ))
    }

    /// The board's only page, if the client knows of nothing on it and has reason to think so.
    fn blank_page(self) -> Option<&'a Page> {
        let GrantedBoard { board, scope, .. } = self.view;
        let [page] = board.project.pages() else { return None };
        let is_bare = GrantedPage { view: self.view, page }.shown().next().is_none();
        let would_know = scope.shows_all_objects() || scope.is_sole_author;
        (is_bare && would_know && page.cells().is_empty()).then_some(page)
    }
}

fn site(page: GrantedPage<'_>) -> Site<'_> {
    let editable = Vec::from_iter(page.covered());
    let has_more = page.shown().count() > editable.len() || !page.page.cells().is_empty();
    Site { name: &page.page.settings().name, editable, has_more }
}

/// What others have drawn on a slide stays in front of it.
fn put(draft: &mut Draft<'_>, id: &PageId, page: Option<&Page>, slide: Placement) {
    let is_shared = page.is_some_and(|page| page.objects().len() > slide.removed.len());
    let sunk =
        slide.created.iter().rev().filter(|_| is_shared && slide.action != Action::Unchanged);
    let sunk = Vec::from_iter(sunk.map(|object| object.id.clone()));
    slide.removed.iter().for_each(|id| draft.remove(id));
    slide.created.into_iter().for_each(|object| draft.insert(id, object));
    sunk.iter().for_each(|id| draft.reorder(id, Order::Back, |_| true));
}
