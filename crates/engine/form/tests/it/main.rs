//! What the form offers to whom. The model test in `inkgate-session` covers what Allow then grants.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

use inkgate_access::{
    Absence, Choice, ClientId, Consent, GrantId, PagePart, Permission, TabId, ToolAccess,
};
use inkgate_form::{Control, PermissionForm};
use inkgate_protocol::popup::{
    AccessPrompt, ClientKind, ClientView, Decision, GrantView, Overview, PageToolView, PartsView,
    Prompt, TabView,
};

const CREATE: Control = Control::Board(Permission::Create);

fn tool(key: &str, is_foreign: bool) -> PageToolView {
    let (name, description, origin) = (key.to_owned(), String::new(), String::new());
    PageToolView { key: key.to_owned(), name, description, origin, is_foreign, read_only: false }
}

fn tab() -> TabView {
    TabView {
        parts: PartsView::default(),
        id: TabId(1),
        epoch: 1,
        title: "Shop".into(),
        origin: Some("https://shop.example".into()),
        board: true,
        is_stored: true,
        is_private: false,
        coverage: Default::default(),
        shared: true,
        tools: vec![tool("find", false), tool("pay", false), tool("track", true)],
        registered: 0,
        taken: Vec::new(),
    }
}

fn overview() -> Overview {
    let client = |name: &str, kind| {
        let (since, folder, existing, drawn, last_choice, last_call) = Default::default();
        let (id, name) = (ClientId(name.into()), name.to_owned());
        ClientView { id, name, kind, since, folder, existing, drawn, last_choice, last_call }
    };
    let clients = vec![client("page", ClientKind::Page), client("editor", ClientKind::Local(None))];
    Overview { tab: Some(tab()), clients, ..Overview::default() }
}

fn ticking(client: usize, controls: &[Control], overview: &Overview) -> PermissionForm {
    let mut form = PermissionForm::about(&overview.clients[client]);
    controls.iter().for_each(|control| form.tick(control, true, overview));
    form
}

fn consent(decision: Option<Decision>) -> Consent {
    let Some(Decision::Allow { consent, .. }) = decision else { panic!("{decision:?}") };
    consent
}

fn sent(form: &PermissionForm, overview: &Overview) -> Consent {
    consent(form.view(overview).unwrap().decision())
}

#[test]
fn the_form_opens_empty_on_an_outside_client_unless_another_holds_a_grant_here() {
    let mut overview = overview();
    let form = PermissionForm::opening(&overview);
    assert_eq!(form.client, Some(ClientId("editor".into())));
    assert!(form.view(&overview).unwrap().rows().iter().all(|row| !row.is_ticked));
    for (id, opens_on) in [(2, "editor"), (1, "page")] {
        overview.grants = vec![GrantView {
            id: GrantId("grant".into()),
            client: ClientId("page".into()),
            client_name: "This page".into(),
            tab: TabView { id: TabId(id), ..tab() },
            choice: Choice::default(),
            expires_at: None,
        }];
        assert_eq!(PermissionForm::opening(&overview).client.unwrap().0, opens_on);
    }
}

#[test]
fn what_the_form_does_not_show_is_not_granted() {
    let mut overview = overview();
    let ticks = [CREATE, Control::Board(Permission::PageRead), Control::Tool("pay".into())];
    let page = sent(&ticking(0, &ticks, &overview), &overview).choice;
    assert!(page.permissions.create && !page.permissions.page_read && page.tools.is_empty());
    let form = ticking(1, &ticks, &overview);
    overview.tab = Some(TabView { tools: Vec::new(), ..tab() });
    assert!(sent(&form, &overview).choice.tools.is_empty());
    overview.tab = Some(TabView { board: false, ..tab() });
    assert!(sent(&form, &overview).choice.permissions.of_board().is_empty());
}

#[test]
fn always_allow_is_not_offered_to_this_page_or_in_a_private_window() {
    for (client, is_private, is_offered) in [(1, false, true), (0, false, false), (1, true, false)]
    {
        let overview = Overview { tab: Some(TabView { is_private, ..tab() }), ..overview() };
        let form = ticking(client, &[CREATE, Control::AlwaysAllow], &overview);
        let rows = form.view(&overview).unwrap().rows();
        assert_eq!(rows.iter().any(|row| row.label == "Always allow"), is_offered);
        assert_eq!(sent(&form, &overview).remember.board, is_offered);
    }
}

#[test]
fn all_tools_leaves_out_other_origins_and_ends_at_a_stricter_exception() {
    let overview = overview();
    let mut form = ticking(1, &[Control::AllTools], &overview);
    let access = |form: &PermissionForm| {
        let tools = sent(form, &overview).choice.tools;
        [tool("find", false), tool("pay", false), tool("track", true), tool("new", false)]
            .map(|tool| tools.access(tool.id()))
    };
    let allow = Some(ToolAccess::Allow);
    assert_eq!(access(&form), [allow, allow, None, allow]);
    form.tick(&Control::Tool("pay".into()), false, &overview);
    assert_eq!(access(&form), [allow, None, None, None]);
}

#[test]
fn last_times_choice_is_offered_as_far_as_it_applies_and_remembers_nothing() {
    let mut overview = overview();
    let mut last = sent(&ticking(1, &[CREATE], &overview), &overview).choice;
    last.tools.set("since-changed", Some(ToolAccess::Allow));
    overview.clients[1].last_choice = Some(last);
    let form = ticking(1, &[Control::AlwaysAllow], &overview);
    let again = consent(form.as_last_time(&overview).unwrap().decision());
    assert!(
        again.choice.permissions.create && again.choice.tools.is_empty() && !again.remember.board
    );
    overview.tab = Some(TabView { board: false, ..tab() });
    assert!(form.as_last_time(&overview).is_none());
}

#[test]
fn last_times_choice_says_how_each_tool_runs_and_is_not_offered_beside_a_remembered_one() {
    let mut overview = overview();
    let ticks = [Control::Board(Permission::Cells), Control::Tool("pay".into())];
    overview.clients[1].last_choice = Some(sent(&ticking(1, &ticks, &overview), &overview).choice);
    let form = ticking(1, &[], &overview);
    assert_eq!(
        form.as_last_time(&overview).unwrap().summary(),
        "Read and write cells: all cells; pay: ask every time. Ends after 30 minutes unused."
    );
    overview.clients[1].existing.remember.board = true;
    assert!(form.as_last_time(&overview).is_none());
}

#[test]
fn what_the_person_unticks_in_a_request_stays_off_when_the_page_gets_a_new_tool() {
    let asking = |tools: &[&str]| {
        let mut consent = Consent::default();
        consent.choice.permissions.create = true;
        tools.iter().for_each(|key| consent.choice.tools.set(key, Some(ToolAccess::Ask)));
        let (client, asked) =
            (ClientId("editor".into()), vec![Permission::Create, Permission::PageTools]);
        let prompt =
            AccessPrompt { client, asked, reason: None, url: None, consent, recent: Vec::new() };
        let tab = TabView { tools: tools.iter().map(|key| tool(key, false)).collect(), ..tab() };
        Overview { tab: Some(tab), prompt: Some(Prompt::Access(prompt)), ..overview() }
    };
    let (before, after) = (asking(&["find", "pay"]), asking(&["find", "pay", "ship"]));
    let mut form = PermissionForm::opening(&before);
    form.tick(&CREATE, false, &before);
    form.tick(&Control::Tool("pay".into()), false, &before);
    let choice = sent(&form.replacement(&before, &after).unwrap(), &after).choice;
    assert!(!choice.permissions.create);
    assert_eq!(Vec::from_iter(choice.tools.allowed.keys()), ["find", "ship"]);
}

#[test]
fn going_on_without_a_hidden_part_is_offered_only_where_nothing_is_like_it() {
    let mut overview = overview();
    let choice = &mut overview.clients[1].existing.choice;
    choice.permissions.page_read = true;
    choice.fence.hidden.push(PagePart { id: "cost".into(), ..PagePart::default() });
    let form = PermissionForm::about(&overview.clients[1]);
    let absence = Absence { address: "digest".into(), parts: ["cost".into()].into() };
    for (missing, label) in [(None, "Allow AI access"), (Some(absence), "Go on without it")] {
        let parts = &mut overview.tab.as_mut().unwrap().parts;
        (parts.lost, parts.missing) = (["cost".into()].into(), missing.clone());
        assert_eq!(form.view(&overview).unwrap().allow_label(), label);
        let Consent { choice, absence, .. } = sent(&form, &overview);
        assert_eq!((absence, choice.fence.hidden.len()), (missing, 1));
    }
}
