//! The form's rows, as the person reads them.

use inkgate_access::{CellAccess, Permission, ToolAccess};
use inkgate_protocol::popup::PageToolView;

use crate::FormView;
use crate::wording::{self, count};

/// One of the form's checkboxes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    /// A permission for the board or the page.
    Board(Permission),
    /// "Ask before each action".
    AskFirst,
    /// "Ask before applying".
    Review,
    /// Every tool of the site.
    AllTools,
    /// The page tool with this key.
    Tool(String),
    /// The tools that were allowed on other pages of the site.
    AbsentTools,
    /// Remembers the tools alone.
    RememberTools,
    /// Remembers all that can be.
    AlwaysAllow,
}

/// The part of the form that a row is in. Ticking does not move it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// What a request asks for.
    Asked,
    /// What it does not ask for, and was allowed before.
    Existing,
    /// The other board permissions.
    Other,
    /// The other permissions for the page.
    Page,
    /// The site's own tools.
    Tools,
    /// Beside the buttons.
    Footer,
}

/// A checkbox with its words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Which one.
    pub control: Control,
    /// Where.
    pub group: Group,
    /// Its accessible name.
    pub label: String,
    /// The line under that.
    pub hint: String,
    /// Whether it is ticked.
    pub is_ticked: bool,
    /// The drop-down list beside it.
    pub menu: Option<Menu>,
}

/// A drop-down list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Menu {
    /// Its accessible name.
    pub name: String,
    /// Its entries.
    pub entries: Vec<String>,
    /// The index of the chosen one.
    pub chosen: usize,
}

impl Menu {
    fn new<T: PartialEq>(name: &str, entries: Vec<(T, String)>, chosen: &T) -> Self {
        let chosen = entries.iter().position(|(value, _)| value == chosen).unwrap_or_default();
        Self {
            name: name.to_owned(),
            entries: entries.into_iter().map(|it| it.1).collect(),
            chosen,
        }
    }

    fn chosen_entry(&self) -> &str {
        self.entries.get(self.chosen).map_or("", String::as_str)
    }

    fn of_tool(name: &str, access: ToolAccess) -> Self {
        Self::new(
            name,
            TOOL_ACCESS.map(|(access, words)| (access, words.to_owned())).into(),
            &access,
        )
    }
}

pub(crate) const TOOL_ACCESS: [(ToolAccess, &str); 2] =
    [(ToolAccess::Ask, "Ask every time"), (ToolAccess::Allow, "Allow")];

impl Row {
    fn new(control: Control, group: Group, label: &str, hint: &str, is_ticked: bool) -> Self {
        Self {
            control,
            group,
            label: label.to_owned(),
            hint: hint.to_owned(),
            is_ticked,
            menu: None,
        }
    }
}

impl FormView<'_> {
    /// Every checkbox that the form shows, in its order within its group.
    pub fn rows(&self) -> Vec<Row> {
        let board = Permission::with_checkboxes().filter(|permission| self.offers(*permission));
        let mut rows: Vec<_> = board.map(|permission| self.board_row(permission)).collect();
        rows.extend(self.consent.choice.has(Permission::PageAct).then(|| self.ask_first_row()));
        rows.extend(self.tab.board.then(|| self.review_row()));
        if self.offers(Permission::PageTools) {
            rows.push(self.all_tools_row());
            rows.extend(self.tab.tools.iter().map(|tool| self.tool_row(tool)));
            rows.extend(self.absent_tools_row());
            rows.extend(self.can_remember().then(|| self.remember_tools_row()));
        }
        rows.extend(self.always_allow_row());
        rows
    }

    fn group(&self, is_asked: bool, is_existing: bool) -> Group {
        match (is_asked, is_existing && !self.asked.is_empty()) {
            (true, _) => Group::Asked,
            (false, true) => Group::Existing,
            (false, false) => Group::Other,
        }
    }

    /// Seeing and using the page stay together, since one builds on the other.
    pub(crate) fn group_of(&self, permission: Permission) -> Group {
        let existing = &self.client.existing.choice;
        let together = match permission {
            Permission::PageRead | Permission::PageAct => {
                &[Permission::PageRead, Permission::PageAct][..]
            }
            _ => &[permission],
        };
        let is_asked = together.iter().any(|it| self.asked.contains(it));
        match self.group(is_asked, together.iter().any(|it| existing.has(*it))) {
            Group::Other if permission.is_of_page() => Group::Page,
            group => group,
        }
    }

    fn ask_first_row(&self) -> Row {
        let hint = "You see each click and what it would type, and allow or deny it";
        let is_ticked = self.consent.choice.permissions.asks_first();
        let group = self.group_of(Permission::PageAct);
        Row::new(Control::AskFirst, group, wording::ASK_FIRST, hint, is_ticked)
    }

    fn board_row(&self, permission: Permission) -> Row {
        let group = self.group_of(permission);
        let is_ticked = self.consent.choice.has(permission);
        let (control, label) = (Control::Board(permission), permission.label());
        let row = Row::new(control, group, label, permission.hint(), is_ticked);
        match permission {
            Permission::Create if self.client.drawn > 0 && !self.held().create => {
                let drawn = count(self.client.drawn, "object");
                Row {
                    hint: format!("{}, also the {drawn} that it drew here before", row.hint),
                    ..row
                }
            }
            Permission::EditSelected => self.with_objects(row),
            Permission::Cells => {
                let chosen = |cells| {
                    (cells, cells == CellAccess::Selected && self.consent.new_selection.cells)
                };
                let chosen = self.consent.choice.permissions.cells.map(chosen);
                Row {
                    menu: chosen.map(|it| Menu::new("Which cells", self.cell_entries(), &it)),
                    ..row
                }
            }
            _ => row,
        }
    }

    fn with_objects(&self, row: Row) -> Row {
        let selected = self.tab.coverage.selected.objects;
        let earlier = self.held_selection().map(|held| count(held.size.objects, "object"));
        let earlier = format!("{} selected earlier", earlier.as_deref().unwrap_or("objects"));
        let now = format!("{} selected now", count(selected, "object"));
        let is_new = self.consent.new_selection.objects || (!row.is_ticked && selected > 0);
        let hint = match (is_new, selected) {
            (true, 0) => "Select objects first: nothing is selected now".to_owned(),
            (true, _) => format!("See and change the {now}"),
            (false, _) => format!("See and change the {earlier}"),
        };
        let entries =
            vec![(false, "As before".to_owned()), (true, format!("Selected ({selected})"))];
        let has_choice = row.is_ticked && self.held().edit_selected && selected > 0;
        Row { hint, menu: has_choice.then(|| Menu::new("Which objects", entries, &is_new)), ..row }
    }

    /// Each with its cells, and whether those are the present selection.
    pub(crate) fn cell_entries(&self) -> Vec<((CellAccess, bool), String)> {
        let size =
            |it: Option<[i64; 2]>| it.map_or("none".to_owned(), |[x, y]| format!("{x} × {y}"));
        let selected = self.tab.coverage.selected.cells;
        let mut entries = vec![((CellAccess::All, false), "All cells".to_owned())];
        if selected.is_some() || !self.holds_rectangle() {
            entries.push(((CellAccess::Selected, true), format!("Selected ({})", size(selected))));
        }
        if self.holds_rectangle() {
            let held = self.held_selection().map(|held| format!(" ({})", size(held.size.cells)));
            let words = format!("As before{}", held.unwrap_or_default());
            entries.push(((CellAccess::Selected, false), words));
        }
        entries
    }

    fn review_row(&self) -> Row {
        let group = self.group(false, self.client.existing.choice.permissions.review);
        let hint = "You see each edit first, and accept or reject it";
        Row::new(
            Control::Review,
            group,
            wording::REVIEW,
            hint,
            self.consent.choice.permissions.review,
        )
    }

    fn all_tools_row(&self) -> Row {
        let all = self.consent.choice.tools.all;
        let hint = match all {
            Some(ToolAccess::Ask) => "On every page of this site. A new one asks you first",
            _ => "On every page of this site. They run without asking",
        };
        let row =
            Row::new(Control::AllTools, Group::Tools, wording::ALL_TOOLS, hint, all.is_some());
        Row { menu: all.map(|access| Menu::of_tool("How they run", access)), ..row }
    }

    fn tool_row(&self, tool: &PageToolView) -> Row {
        let access = self.consent.choice.tools.access(tool.id());
        let PageToolView { key, name, description, origin, is_foreign, .. } = tool;
        let hint = if *is_foreign { &format!("From {origin}: {description}") } else { description };
        let existing = &self.client.existing.choice.tools;
        let is_new = !existing.is_empty() && existing.is_undecided(tool.id());
        let hint = if is_new { &format!("New. {hint}") } else { hint };
        let row = Row::new(Control::Tool(key.clone()), Group::Tools, name, hint, access.is_some());
        Row { menu: access.map(|access| Menu::of_tool(&format!("How {name} runs"), access)), ..row }
    }

    fn absent_tools_row(&self) -> Option<Row> {
        let allowed = &self.consent.choice.tools.allowed;
        let (all, kept) = (
            self.absent_tools().count(),
            self.absent_tools().filter(|key| allowed.contains_key(*key)).count(),
        );
        let hint = format!(
            "{} that you allowed before, and that this page does not have",
            count(if kept > 0 { kept } else { all }, "tool")
        );
        // Under "All tools" they are covered whether they are ticked or not.
        let is_shown = kept > 0 || (all > 0 && self.consent.choice.tools.all.is_none());
        is_shown.then(|| {
            Row::new(Control::AbsentTools, Group::Tools, "Tools of other pages", &hint, kept > 0)
        })
    }

    fn remember_tools_row(&self) -> Row {
        let hint = "Only the tools, on this site, each as it is set above";
        let is_ticked = self.ticked_to_remember.tools;
        Row::new(Control::RememberTools, Group::Tools, "Remember these tools", hint, is_ticked)
    }

    /// Ticked if all that the form allows, and can remember, will be.
    fn always_allow_row(&self) -> Option<Row> {
        let choice = &self.consent.choice;
        let lasting = choice.permissions.without_selections();
        let (ticked, has_project) = (self.ticked_to_remember, self.tab.board && self.tab.is_stored);
        let parts = [
            (has_project, !lasting.of_board().is_empty(), ticked.board, "this project"),
            (
                self.offers(Permission::PageRead),
                lasting.has_page(),
                ticked.page,
                "this site's pages",
            ),
            (
                self.offers(Permission::PageTools),
                !choice.tools.is_empty(),
                ticked.tools,
                "this site's tools",
            ),
        ];
        let offered = || parts.iter().filter(|(is_offered, ..)| *is_offered && self.can_remember());
        offered().next()?;
        // With nothing to remember yet, it stands for all that the tab has.
        let has_any = offered().any(|(_, allows, ..)| *allows);
        let meant = || offered().filter(|(_, allows, ..)| *allows || !has_any);
        let places = |are_ticked: bool| {
            let places = meant().filter(|(_, _, is_ticked, _)| *is_ticked || !are_ticked);
            places.map(|(.., place)| *place).collect::<Vec<_>>().join(" and ")
        };
        let is_ticked = meant().all(|(_, _, is_ticked, _)| *is_ticked);
        let remember = self.consent.remember;
        let hint = if !is_ticked && (remember.board || remember.page) {
            format!("Always allowed only for {}. Tick this for the rest too", places(true))
        } else if lasting != choice.permissions {
            format!("Renewed with no question for {}, except for a selection", places(false))
        } else {
            format!(
                "Renewed with no question for {}, in any chat and after restarts",
                places(false)
            )
        };
        Some(Row::new(Control::AlwaysAllow, Group::Footer, "Always allow", &hint, is_ticked))
    }

    /// All that it allows, on one line.
    pub fn summary(&self) -> String {
        // A tool that only follows "All tools" is not named again.
        let is_listed = |row: &Row| match &row.control {
            Control::Tool(key) => self.consent.choice.tools.allowed.contains_key(key),
            _ => row.is_ticked,
        };
        let words = |Row { label, menu, .. }| match menu.as_ref().map(Menu::chosen_entry) {
            Some(entry) => format!("{label}: {}", entry.to_lowercase()),
            None => label,
        };
        let mut labels: Vec<_> = self.rows().into_iter().filter(is_listed).map(words).collect();
        labels.extend(wording::fence(&self.consent.choice.fence));
        let end = wording::lifetime(self.consent.choice.lifetime, &self.client.kind);
        format!("{}. Ends {end}.", labels.join("; "))
    }

    /// How many of the site's tools it allows, if any, since their rows may be scrolled out of view.
    pub fn tool_count(&self) -> Option<String> {
        let tools = &self.consent.choice.tools;
        let unasked = tools.allowed.values().filter(|access| **access == ToolAccess::Allow).count();
        let number = match tools.all {
            Some(_) => "all of this site's tools".to_owned(),
            None => count(tools.allowed.len(), "site tool"),
        };
        let how = match (tools.all, unasked) {
            (Some(ToolAccess::Allow), _) => "They run without asking.".to_owned(),
            (_, 0) => "Each call asks you first.".to_owned(),
            _ => format!("{unasked} can run without asking."),
        };
        (!tools.is_empty()).then(|| format!("Includes {number}. {how}"))
    }
}
