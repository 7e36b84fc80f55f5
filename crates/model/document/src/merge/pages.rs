//! Pages are numbered, so two sides that each add one give them the same id.

use rustc_hash::FxHashMap;

use super::Versions;
use crate::{Change, Edit, Page, PageId, Project};

/// Their project with fresh ids for its new pages whose ids we gave to others. `None` if it has none.
pub(super) fn renumber(Versions { base, ours, theirs }: Versions<&Project>) -> Option<Project> {
    let clashes = |page: &&Page| {
        base.page(page.id()).is_none() && ours.page(page.id()).is_some_and(|it| !is_same(it, page))
    };
    let first = base.next_page().max(ours.next_page()).max(theirs.next_page());
    let fresh = (first..)
        .map(|number| PageId::from(format!("page-{number}")))
        .filter(|id| [base, ours, theirs].iter().all(|project| project.page(id).is_none()));
    let ids: FxHashMap<_, _> =
        theirs.pages().iter().filter(clashes).map(Page::id).zip(fresh).collect();
    if ids.is_empty() {
        return None;
    }
    let Edit(mut changes) = theirs.to_edit();
    for change in &mut changes {
        let page = match change {
            Change::PutPage(page, ..) | Change::Cells(page, _) => page,
            Change::Put(placed) => &mut placed.page,
            _ => continue,
        };
        if let Some(id) = ids.get(&*page) {
            page.clone_from(id);
        }
    }
    Some(Project::from_stored(Edit(changes), |_| ()))
}

/// Whether one has come from the other, which an object that both have shows.
fn is_same(ours: &Page, theirs: &Page) -> bool {
    let by_id: FxHashMap<_, _> = ours.objects().map(|object| (&object.id, object)).collect();
    ours == theirs || theirs.objects().any(|object| by_id.get(&object.id) == Some(&object))
}
