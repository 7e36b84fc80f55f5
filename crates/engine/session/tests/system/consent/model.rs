//! One client and one page with a board and tools, beside what the person expects of them.

use std::collections::{BTreeMap, BTreeSet};

use inkgate_access::{CellAccess, PartKind, Permission, Subject, TabId, ToolAccess};
use inkgate_cells::CellRect;
use inkgate_form::{FormView, PermissionForm, Row, Switch};
use inkgate_hub::{Event, PortId};
use inkgate_protocol::Frame;
use inkgate_protocol::automation::FromAutomation;
use inkgate_protocol::board::FromBoard;
use inkgate_protocol::client::{FromHost, LinkId};
use inkgate_protocol::page::{FromPage, PolicyFacts};
use inkgate_protocol::popup::{FromPopup, Overview};
use serde_json::{Value, json};

use super::Action;
use super::expected::{
    ALL_TOOLS, Allowed, BOXES, Board, Fence, NOTES, PAGE_BOXES, Selection, TOOLS, Tools, read,
    ticked,
};
use crate::person::{PAGE, client_hello};
use crate::system::System;

/// What every part says.
const WORDS: &str = "Salary";
const OBJECTS: [&str; 5] = ["a", "b", "c", "d", "e"];

pub(super) struct Model {
    system: System,
    tab: TabId,
    popup: PortId,
    overview: Overview,
    form: PermissionForm,
    /// The tools that the page has now.
    tools: Vec<&'static str>,
    /// By key, every tool that a form has shown.
    names: BTreeMap<String, String>,
    selection: Selection,
    granted: Allowed,
    remembered: Allowed,
    fence: Fence,
    remembered_fence: Fence,
    is_stopped: bool,
}

fn named(bits: u8, all: &[&'static str]) -> Vec<&'static str> {
    (0..).zip(all).filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, name)| *name).collect()
}

fn element() -> Value {
    let area = json!({ "x": 0, "y": 0, "width": 9, "height": 9 });
    let fingerprint =
        json!({ "selector": "p", "tag": "p", "text": WORDS, "named": false, "twins": 0 });
    let context = json!({
        "name": "", "path": [], "place": "", "regions": [], "attributes": [], "address": "",
        "neighbors": [WORDS, ""], "twins": 0, "rows": [], "position": "",
    });
    json!({
        "fingerprint": fingerprint, "context": context, "role": "p", "control": false,
        "box": area, "grip": area,
    })
}

impl Model {
    pub(super) fn new() -> Self {
        let mut system = System::new();
        system.has_client = true;
        let tab = system.open_page(PAGE);
        assert!(OBJECTS.iter().all(|id| system.draw(tab, id)));
        let popup = system.toolbar(tab);
        let (overview, form, names, selection, granted, remembered) = Default::default();
        let (tools, is_stopped) = (TOOLS[..2].to_vec(), false);
        let mut model = Self {
            system,
            tab,
            popup,
            overview,
            form,
            tools,
            names,
            selection,
            granted,
            remembered,
            fence: Fence::default(),
            remembered_fence: Fence::default(),
            is_stopped,
        };
        model.say(FromPopup::Share { on: true });
        model.list_tools();
        model.settle();
        model
    }

    pub(super) fn act(&mut self, action: Action) {
        let rows = self.form.view(&self.overview).unwrap().rows();
        match action {
            Action::Toggle(row) => self.toggle(row.get(&rows)),
            Action::ToggleLabel(label) => {
                self.toggle(rows.iter().find(|it| it.label == label).unwrap());
            }
            Action::Pick(row, entry) => {
                let menus: Vec<_> =
                    rows.iter().filter_map(|it| Some((it, it.menu.as_ref()?))).collect();
                if let Some((row, menu)) = (!menus.is_empty()).then(|| row.get(&menus)) {
                    self.form.pick(&row.control, entry.index(menu.entries.len()), &self.overview);
                }
            }
            Action::Select(bits) => {
                let ids = named(bits, &OBJECTS);
                self.selection.objects = ids.iter().map(ToString::to_string).collect();
                self.on_board(|board| board.select(ids.into_iter().map(Into::into)));
            }
            Action::SelectCells(width) => {
                self.selection.cells = width;
                self.on_board(|board| {
                    board.select_cells(width.map(|it| CellRect::new(0, 0, it, 2)));
                });
            }
            Action::PageHasTools(bits) => {
                self.tools = named(bits, &TOOLS);
                self.list_tools();
            }
            Action::Request(permissions) => {
                self.system.call("request_access", &json!({ "permissions": permissions }));
                self.check_grant();
            }
            Action::PickParts(kind, number) => self.pick_parts(kind, number),
            Action::RemovePart(index) => {
                let Fence { picked, hidden } = self.listed_fence();
                let ids = [picked.unwrap_or_default(), hidden].concat();
                if !ids.is_empty() {
                    self.form.remove_part(index.get::<String>(&ids));
                }
            }
            Action::WholePage => self.form.limit_to_picked_parts(false),
            Action::Allow => self.allow(&self.form.view(&self.overview.clone()).unwrap()),
            Action::AllowAsLastTime => {
                if let Some(view) = self.form.as_last_time(&self.overview.clone()) {
                    self.allow(&view);
                }
            }
            Action::Deny => self.say(FromPopup::Deny { client: self.form.client.clone().unwrap() }),
            Action::Switch(index, back) => {
                let switches = self.overview.grants.first().map(Switch::all).unwrap_or_default();
                if !switches.is_empty() {
                    self.switch(index.get(&switches), back);
                }
            }
            Action::Stop => {
                if let Some(grant) = self.overview.grants.first().map(|grant| grant.id.clone()) {
                    self.say(FromPopup::Stop { grant });
                    (self.granted, self.is_stopped) = (Allowed::default(), true);
                }
            }
            Action::Forget(index) if !self.overview.remembered.is_empty() => {
                let entry = index.get(&self.overview.remembered).clone();
                match entry.subject {
                    Subject::Site(_) => self.remembered.tools.clear(),
                    Subject::Pages(_) => (self.remembered.page, self.remembered.notes) = (0, false),
                    Subject::Project(_) => self.remembered.board = Board::default(),
                }
                self.say(FromPopup::Forget { identity: entry.identity, subject: entry.subject });
            }
            Action::Forget(_) => {}
            Action::ReopenBoard => {
                self.system.send(self.tab, FromBoard::Close);
                self.system.run();
                self.say(FromPopup::DrawOnPage);
                (self.granted.board, self.selection) = Default::default();
            }
            Action::RestartClient => {
                self.system
                    .events
                    .extend([Event::Host(FromHost::Closed(LinkId(1)).into()), client_hello()]);
                self.granted = Allowed::default();
            }
            Action::RestartBackground => self.restart(),
            Action::RestartBrowser => {
                self.system.tabs.clear();
                self.system.kept.session = None;
                self.system.restart(0);
                self.tab = self.system.open_page(PAGE);
                (self.granted, self.selection) = Default::default();
                self.restart();
            }
            Action::Use => self.check_grant(),
        }
        self.settle();
        self.check_memory();
    }

    fn say(&mut self, message: FromPopup) {
        self.system.events.push_back(Event::Popup(self.popup, message));
        self.system.run();
    }

    fn on_board(&mut self, work: impl FnOnce(&mut inkgate_board::Board)) {
        self.system.in_session(self.tab, |session| work(session.board_mut().unwrap()));
    }

    fn toggle(&mut self, row: &Row) {
        self.form.tick(&row.control, !row.is_ticked, &self.overview);
    }

    fn list_tools(&mut self) {
        let tool = |name: &&str| json!({ "name": name, "annotations": { "readOnlyHint": *name == "find" } });
        let body = Value::from_iter(self.tools.iter().map(tool)).to_string();
        let policy =
            FromPage::Policy(PolicyFacts { verdict: Some(true), ..PolicyFacts::default() }.into());
        let port = self.system.tab(self.tab).page_port.unwrap();
        let frames = [policy.into(), Frame { message: FromPage::Tools { pending: false }, body }];
        self.system.events.extend(frames.map(|frame| Event::Page(port, frame)));
    }

    fn restart(&mut self) {
        self.system.restart(0);
        self.list_tools();
        self.popup = self.system.toolbar(self.tab);
    }

    /// Lets all happen, and has the form follow as a popup's does.
    fn settle(&mut self) {
        self.system.wait(1);
        let Some(overview) = self.system.overview.take() else { return };
        if let Some(form) = self.form.replacement(&self.overview, &overview) {
            self.form = form;
        }
        let tools = overview.tab.iter().flat_map(|tab| &tab.tools);
        self.names.extend(tools.map(|tool| (tool.key.clone(), tool.name.clone())));
        self.overview = overview;
    }

    fn listed_fence(&self) -> Fence {
        Fence::listed(self.form.view(&self.overview).unwrap().fence())
    }

    /// The popup closes meanwhile, and the form must come back as it was.
    fn pick_parts(&mut self, kind: PartKind, number: Option<u8>) {
        if self.form.view(&self.overview).unwrap().fence().is_none() {
            return;
        }
        if kind == PartKind::Picked {
            self.form.limit_to_picked_parts(true);
        }
        let (rows, mut fence) =
            (self.form.view(&self.overview).unwrap().rows(), self.listed_fence());
        self.say(self.form.start_picking(kind).unwrap());
        self.settle();
        let (port, access) = self.system.page_access.clone();
        assert_eq!(access.picking.unwrap().hides, kind == PartKind::Hidden);
        let list = match kind {
            PartKind::Picked => fence.picked.as_mut().unwrap(),
            PartKind::Hidden => &mut fence.hidden,
        };
        let mut report: Vec<_> = list.iter().map(|id| json!({ "id": id })).collect();
        for _ in 0..number.unwrap_or(0).min(32 - list.len() as u8) {
            list.push(self.system.number().to_string());
            report.push(json!({ "id": list.last(), "element": element() }));
        }
        let message = number.map_or(FromAutomation::Cancelled, |_| FromAutomation::Picked);
        let body = Value::from(report).to_string();
        self.system.events.push_back(Event::Automation(port, Frame { message, body }));
        self.settle();
        self.form = PermissionForm::opening(&self.overview);
        let back = self.form.view(&self.overview).unwrap().rows();
        assert_eq!((back, self.listed_fence()), (rows, fence));
        self.check_grant();
    }

    fn allow(&mut self, view: &FormView<'_>) {
        let (rows, decision, fence) = (&view.rows(), view.decision(), Fence::listed(view.fence()));
        let mut before = self.granted.clone();
        before.tools = self.remembered.tools.clone().into_iter().chain(before.tools).collect();
        let shown = read(rows, &self.selection, &before);
        let is_nothing = shown == Allowed::default() || fence.picked == Some(Vec::new());
        assert_eq!(decision.is_none(), is_nothing, "{rows:#?}");
        let Some(decision) = decision else { return };
        (self.fence, self.remembered_fence) = (fence.clone(), fence);
        let always = rows.iter().find(|row| row.label == "Always allow").unwrap();
        let keeps = |place: &str| {
            always.is_ticked
                || (always.hint.starts_with("Always allowed only") && always.hint.contains(place))
        };
        let keeps_tools = always.is_ticked || ticked(rows, "Remember these tools").is_some();
        self.remembered = Allowed {
            board: if keeps("this project") {
                shown.board.clone().without_selections()
            } else {
                Board::default()
            },
            page: if keeps("this site's pages") { shown.page } else { 0 },
            notes: keeps("this site's pages") && shown.notes,
            tools: if keeps_tools { shown.tools.clone() } else { Tools::new() },
        };
        (self.granted, self.is_stopped) = (shown, false);
        self.say(FromPopup::Decide(decision));
        self.check_grant();
    }

    fn switch(&mut self, switch: &Switch, back: bool) {
        let (label, before) = (&*switch.label, self.granted.clone());
        for _ in 0..=usize::from(back) {
            let Some(grant) = self.overview.grants.first().filter(|it| !switch.is_locked(it))
            else {
                break;
            };
            let on = !switch.is_on(grant);
            self.say(FromPopup::Decide(switch.turn(on, grant)));
            let is_board = BOXES.iter().any(|(known, _)| *known == label);
            let both =
                [Some(&mut self.granted), (!switch.widens(on)).then_some(&mut self.remembered)];
            for (index, Allowed { board, page, notes, tools }) in
                both.into_iter().flatten().enumerate()
            {
                if label == NOTES {
                    *notes = on;
                    continue;
                }
                if let Some(place) = PAGE_BOXES.iter().position(|known| *known == label) {
                    *page = match (place, on) {
                        (_, false) => place.min(*page),
                        (0, true) if index == 0 => 1,
                        // Actions that are turned on again ask first.
                        (1, true) if index == 0 => 3,
                        (_, true) => *page + usize::from(*page == 2),
                    };
                    continue;
                }
                match (is_board, on) {
                    (true, true) if !board.labels.is_empty() || (index == 0 && *page > 0) => {
                        board.add(label);
                        board.remove("");
                    }
                    (true, true) => {}
                    (true, false) => board.remove(label),
                    (false, true) => drop(tools.insert(label.to_owned(), before.tools[label])),
                    (false, false) if label == ALL_TOOLS => tools.clear(),
                    (false, false) => drop(tools.remove(label)),
                }
            }
            self.is_stopped |= self.granted == Allowed::default();
            self.settle();
        }
    }

    fn ask(&mut self, tool: &str) -> Value {
        let call = self.system.call(tool, &json!({}));
        self.system.wait(3);
        self.system.replies.remove(&call).unwrap()
    }

    /// What the client can really do, once it has used what is remembered.
    fn check_grant(&mut self) {
        if !self.is_stopped && self.granted.board.labels.is_empty() {
            self.granted.board = self.remembered.board.clone();
        }
        if !self.is_stopped && self.granted.tools.is_empty() {
            self.granted.tools = self.remembered.tools.clone();
        }
        if !self.is_stopped && self.granted.page == 0 {
            self.granted.page = self.remembered.page;
            if self.remembered.page > 0 {
                self.fence = self.remembered_fence.clone();
            }
        }
        self.granted.notes |= !self.is_stopped && self.remembered.notes;
        self.system.call("notes_wait", &json!({ "timeout": 0 }));
        // Its refusal of the arguments comes at once, after what is remembered has been granted.
        self.system.call("page_outline", &json!({ "limit": 0 }));
        let (state, listed) = (self.ask("draw_get_state"), self.ask("page_tools_list"));
        let access = self.ask("list_access")["grants"][0].clone();
        let held = access["permissions"].to_string();
        self.settle();
        let asks = self.overview.grants.iter().any(|it| it.choice.permissions.asks_first());
        let (Allowed { board, page, notes, tools }, grant) = (&self.granted, &state["grant"]);
        assert_eq!(held.contains("notes"), *notes);
        let on = [held.contains("pageRead"), held.contains("pageAct"), asks];
        assert_eq!(on, [1, 2, 3].map(|needed| *page >= needed));
        if *page > 0 {
            let (_, script_grant) = &self.system.page_access.1.holders[0];
            assert_eq!(Fence::enforced(&script_grant.fence), self.fence);
            assert_eq!(access["title"].is_null(), self.fence.picked.is_some());
            assert!(grant.is_null() || grant["allowPageRead"] == true, "{state}");
        }
        // Cells that were "selected" with none selected are no cells.
        let has_no_cells = !board.all_cells && board.selection.cells.is_none();
        for (label, field) in BOXES.into_iter().filter(|it| it.1 != "cells" || !has_no_cells) {
            let is_on = !matches!(grant[field], Value::Null | Value::Bool(false));
            assert_eq!(is_on, board.labels.contains(label), "{label} in {state}");
        }
        assert_eq!(
            (grant["cells"] == "all", grant["cells"][2].as_i64()),
            (board.all_cells, board.selection.cells)
        );
        let editable = state["editableIds"].as_array().into_iter().flatten();
        let editable: BTreeSet<_> = editable.map(|id| id.as_str().unwrap().to_owned()).collect();
        match board.labels.contains("Edit all objects") {
            true => assert_eq!(editable.len(), OBJECTS.len()),
            false => assert_eq!(editable, board.selection.objects),
        }
        let listed = listed["tools"].as_array().into_iter().flatten();
        let listed = listed.map(|it| (it["name"].as_str().unwrap(), it["access"] == "allow"));
        let runs = |name: &&'static str| Some((*name, *tools.get(*name).or(tools.get(ALL_TOOLS))?));
        assert_eq!(
            listed.collect::<Vec<_>>(),
            self.tools.iter().filter_map(runs).collect::<Vec<_>>()
        );
    }

    /// What the popup lists as remembered.
    fn check_memory(&self) {
        let mut listed = Allowed::default();
        for entry in &self.overview.remembered {
            let (permissions, tools) = (entry.choice.permissions, &entry.choice.tools);
            let on =
                [permissions.page_read, permissions.page_act.is_some(), permissions.asks_first()];
            listed.notes |= permissions.notes;
            listed.page += on.into_iter().filter(|on| *on).count();
            let labels = Permission::with_checkboxes().filter(|it| permissions.of_board().has(*it));
            let labels = labels.map(Permission::label);
            let labels = labels.chain(permissions.review.then_some("Ask before applying"));
            listed.board.labels.extend(labels.map(str::to_owned));
            listed.board.all_cells |= permissions.cells == Some(CellAccess::All);
            let each = tools.allowed.iter().filter(|it| Some(*it.1) != tools.all);
            let each = each.map(|(key, access)| (self.names[key].clone(), *access));
            let all = tools.all.map(|access| (ALL_TOOLS.to_owned(), access));
            listed.tools.extend(each.chain(all).map(|(name, it)| (name, it == ToolAccess::Allow)));
            assert_eq!(entry.is_stopped, self.is_stopped);
        }
        assert_eq!(listed, self.remembered);
        assert!(!self.system.kept.memory.as_ref().is_some_and(|disk| disk.contains(WORDS)));
    }
}
