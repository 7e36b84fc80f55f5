//! The permission form: what it starts with, and what a click on Allow sends.

use inkgate_access::{CellAccess, Choice, ClientId, Permissions};
use inkgate_protocol::popup::{
    ClientKind, ClientView, Decision, GrantView, Overview, Prompt, TabView,
};

/// One of the board's checkboxes. These are not what a client can ask for by name: it cannot ask
/// for review, and page tools each have a checkbox of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the field of that name in `Permissions`")]
pub enum Checkbox {
    EditSelected,
    EditAll,
    Create,
    CanvasRead,
    ReferenceRead,
    Cells,
    PageRead,
    Review,
}

impl Checkbox {
    /// All of them, in the form's order.
    pub const ALL: [Self; 8] = [
        Self::Create,
        Self::EditSelected,
        Self::EditAll,
        Self::CanvasRead,
        Self::ReferenceRead,
        Self::Cells,
        Self::PageRead,
        Self::Review,
    ];

    /// Its label, which outside programs rely on.
    pub fn name(self) -> &'static str {
        match self {
            Self::EditSelected => "Edit selected objects",
            Self::EditAll => "Edit all objects",
            Self::Create => "Create objects",
            Self::CanvasRead => "Read the whole canvas",
            Self::ReferenceRead => "Read the reference image",
            Self::Cells => "Read and write cells",
            Self::PageRead => "See the page",
            Self::Review => "Ask before applying",
        }
    }

    /// Whether the form has it for this client. A board in a tab of its own has no page to see.
    pub fn is_offered(self, client: &ClientKind, tab: &TabView) -> bool {
        self != Self::PageRead || (*client != ClientKind::Page && tab.origin.is_some())
    }

    /// Whether it is ticked.
    pub fn is_in(self, permissions: Permissions) -> bool {
        match self {
            Self::EditSelected => permissions.edit_selected,
            Self::EditAll => permissions.edit_all,
            Self::Create => permissions.create,
            Self::CanvasRead => permissions.canvas_read,
            Self::ReferenceRead => permissions.reference_read,
            Self::Cells => permissions.cells.is_some(),
            Self::PageRead => permissions.page_read,
            Self::Review => permissions.review,
        }
    }

    /// Ticks or clears it. Cells start with the narrower reach, if the tab has cells selected.
    pub fn set(self, permissions: &mut Permissions, on: bool, tab: &TabView) {
        match self {
            Self::EditSelected => permissions.edit_selected = on,
            Self::EditAll => permissions.edit_all = on,
            Self::Create => permissions.create = on,
            Self::CanvasRead => permissions.canvas_read = on,
            Self::ReferenceRead => permissions.reference_read = on,
            Self::PageRead => permissions.page_read = on,
            Self::Review => permissions.review = on,
            Self::Cells => {
                let reach = tab.selected_cells.map_or(CellAccess::All, |_| CellAccess::Selected);
                permissions.cells = on.then_some(reach);
            }
        }
    }
}

/// The form as the person has it now.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PermissionForm {
    /// The chosen client.
    pub client: Option<ClientId>,
    /// What is ticked.
    pub choice: Choice,
}

impl PermissionForm {
    /// The form as the popup opens: on the request, or else on the likeliest client.
    pub fn opening(overview: &Overview) -> Self {
        if let Some(Prompt::Access { client, choice, .. }) = &overview.prompt {
            return Self { client: Some(client.clone()), choice: choice.clone() };
        }
        // "This page" comes last, since granting it by oversight would open the board to the site.
        let likeliest = overview.clients.iter().min_by_key(|client| {
            (grant_of(overview, &client.id).is_none(), client.kind == ClientKind::Page)
        });
        likeliest.map(|client| Self::about(&client.id, overview)).unwrap_or_default()
    }

    /// The form for one client: what it holds in this tab, or else nothing.
    pub fn about(client: &ClientId, overview: &Overview) -> Self {
        let choice = grant_of(overview, client).map(|grant| grant.choice.clone());
        Self { client: Some(client.clone()), choice: choice.unwrap_or_default() }
    }

    /// The chosen client, while it is connected.
    pub fn client<'a>(&self, overview: &'a Overview) -> Option<&'a ClientView> {
        overview.clients.iter().find(|client| Some(&client.id) == self.client.as_ref())
    }

    /// The chosen client's live grant in this tab.
    pub fn grant<'a>(&self, overview: &'a Overview) -> Option<&'a GrantView> {
        grant_of(overview, self.client.as_ref()?)
    }

    /// The form as the person last allowed it, for a client that has come back.
    pub fn as_last_time(&self, overview: &Overview) -> Option<Self> {
        let choice = self.client(overview)?.last_choice.clone()?;
        let choice = Self { client: self.client.clone(), choice }.shown(overview)?;
        self.grant(overview).is_none().then(|| Self { client: self.client.clone(), choice })
    }

    /// What Allow would send, if there is anything to allow.
    pub fn decision(&self, overview: &Overview) -> Option<Decision> {
        let (tab, choice) = (overview.tab.as_ref()?, self.shown(overview)?);
        Some(Decision::Allow {
            tab: tab.id,
            epoch: tab.epoch,
            client: self.client.clone()?,
            choice,
        })
    }

    /// The choice without the boxes that the form does not show, which are never granted.
    fn shown(&self, overview: &Overview) -> Option<Choice> {
        let (tab, client) = (overview.tab.as_ref()?, self.client(overview)?);
        let mut choice = self.choice.clone();
        if !tab.board {
            choice.permissions = Permissions::default();
        }
        choice.permissions.page_read &= Checkbox::PageRead.is_offered(&client.kind, tab);
        let outside = client.kind != ClientKind::Page;
        choice.tools.retain(|key, _| outside && tab.tools.iter().any(|tool| tool.key == *key));
        choice.remember &= !choice.tools.is_empty();
        (!choice.is_empty()).then_some(choice)
    }
}

fn grant_of<'a>(overview: &'a Overview, client: &ClientId) -> Option<&'a GrantView> {
    let tab = overview.tab.as_ref()?.id;
    overview.grants.iter().find(|grant| grant.client == *client && grant.tab.id == tab)
}

#[cfg(test)]
mod tests {
    use inkgate_access::{GrantId, TabId, ToolAccess};
    use inkgate_protocol::popup::PageToolView;

    use super::*;

    fn id(name: &str) -> ClientId {
        ClientId(name.into())
    }

    fn tab() -> TabView {
        let search = PageToolView {
            key: "search-1".into(),
            name: "search".into(),
            description: String::new(),
            origin: "https://shop.example".into(),
            read_only: true,
        };
        TabView {
            id: TabId(1),
            epoch: 1,
            title: "Shop".into(),
            origin: Some("https://shop.example".into()),
            board: true,
            selected_objects: 0,
            selected_cells: None,
            shared: true,
            tools: vec![search],
            registered: 0,
            taken: Vec::new(),
        }
    }

    fn overview() -> Overview {
        let client = |name: &str, kind| ClientView {
            id: id(name),
            name: name.into(),
            kind,
            last_choice: None,
            last_call: None,
        };
        let clients =
            vec![client("page", ClientKind::Page), client("editor", ClientKind::Local(None))];
        Overview { tab: Some(tab()), clients, ..Overview::default() }
    }

    fn choice(tool: &str) -> Choice {
        Choice {
            permissions: Permissions { create: true, ..Permissions::default() },
            tools: [(tool.to_owned(), ToolAccess::Allow)].into(),
            ..Choice::default()
        }
    }

    fn sent(client: &str, choice: Choice, overview: &Overview) -> Option<Choice> {
        match (PermissionForm { client: Some(id(client)), choice }).decision(overview)? {
            Decision::Allow { choice, .. } => Some(choice),
            Decision::Approve { .. } => panic!("the form approves no call"),
        }
    }

    #[test]
    fn the_form_opens_empty_on_an_outside_client() {
        let form = PermissionForm::opening(&overview());
        assert_eq!(form, PermissionForm { client: Some(id("editor")), choice: Choice::default() });
        assert_eq!(form.decision(&overview()), None);
    }

    #[test]
    fn the_form_opens_on_a_grant_in_this_tab_and_not_on_one_elsewhere() {
        let mut overview = overview();
        overview.grants.push(GrantView {
            id: GrantId("grant".into()),
            client: id("page"),
            client_name: "This page".into(),
            tab: tab(),
            choice: choice("search-1"),
            expires_at: None,
        });
        assert_eq!(PermissionForm::opening(&overview).choice, choice("search-1"));
        overview.grants[0].tab.id = TabId(2);
        assert_eq!(PermissionForm::opening(&overview).choice, Choice::default());
    }

    #[test]
    fn what_the_form_does_not_show_is_not_granted() {
        let mut overview = overview();
        assert_eq!(sent("editor", choice("search-1"), &overview), Some(choice("search-1")));
        assert!(sent("editor", choice("since-changed"), &overview).unwrap().tools.is_empty());
        assert!(sent("page", choice("search-1"), &overview).unwrap().tools.is_empty());
        assert_eq!(sent("gone", choice("search-1"), &overview), None);
        overview.tab = Some(TabView { board: false, ..tab() });
        assert!(sent("editor", choice("search-1"), &overview).unwrap().permissions.is_empty());
    }

    #[test]
    fn last_times_choice_is_offered_as_far_as_it_applies_here() {
        let mut overview = overview();
        overview.clients[1].last_choice = Some(choice("of-another-site"));
        let again = PermissionForm::opening(&overview).as_last_time(&overview).unwrap().choice;
        assert!(again.permissions.create && again.tools.is_empty());
        overview.tab = Some(TabView { board: false, ..tab() });
        assert_eq!(PermissionForm::opening(&overview).as_last_time(&overview), None);
    }

    #[test]
    fn each_box_sets_its_own_permission_alone() {
        for checkbox in Checkbox::ALL {
            let mut permissions = Permissions::default();
            checkbox.set(&mut permissions, true, &tab());
            let ticked = Checkbox::ALL.into_iter().filter(|other| other.is_in(permissions));
            assert_eq!(ticked.collect::<Vec<_>>(), [checkbox]);
        }
    }

    #[test]
    fn cells_start_with_the_selection_if_there_is_one() {
        let mut permissions = Permissions::default();
        let tab = TabView { selected_cells: Some([4, 2]), ..tab() };
        Checkbox::Cells.set(&mut permissions, true, &tab);
        assert_eq!(permissions.cells, Some(CellAccess::Selected));
    }
}
