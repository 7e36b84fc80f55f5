//! The `diagrams` of a state.

use inkgate_board::GrantedPage;
use inkgate_protocol::to_json;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct ListedDiagram {
    id: String,
    /// `None` if there is no room for it.
    mermaid: Option<String>,
}

/// As many of a page's diagrams as fit in a reply.
#[derive(Default)]
pub(super) struct Diagrams {
    pub(super) items: Vec<ListedDiagram>,
    pub(super) bytes: usize,
    is_cut: bool,
}

impl Diagrams {
    pub(super) fn within(page: GrantedPage<'_>, room: usize) -> Self {
        let mut list = Self::default();
        for (id, mermaid) in page.diagrams() {
            let mut item = ListedDiagram { id, mermaid: Some(mermaid) };
            let size = |item: &ListedDiagram| to_json(item).len() + 1;
            if list.bytes + size(&item) > room {
                (item.mermaid, list.is_cut) = (None, true);
            }
            if list.bytes + size(&item) > room {
                break;
            }
            list.bytes += size(&item);
            list.items.push(item);
        }
        list
    }

    pub(super) fn hint(&self) -> Option<String> {
        let hint =
            "The diagrams are too long for this reply; draw_get_state with limit: 1 has them.";
        self.is_cut.then(|| hint.to_owned())
    }
}
