//! What ticking a box or picking from a list does to the form.

use inkgate_access::{CellAccess, Consent, Lifetime, Parts, Permission, ToolAccess, ToolChoice};
use inkgate_protocol::popup::{Overview, TabView};

use crate::rows::TOOL_ACCESS;
use crate::{Control, PermissionForm};

impl PermissionForm {
    /// Ticks a checkbox, or clears it.
    pub fn tick(&mut self, control: &Control, on: bool, overview: &Overview) {
        let Some(view) = self.view(overview) else { return };
        let (tab, existing) = (view.tab, &view.client.existing.choice.tools);
        let Consent { choice, new_selection, remember, .. } = &mut self.consent;
        match control {
            Control::Board(permission) => {
                choice.permissions = choice.permissions.with(*permission, on);
                new_selection.objects |= *permission == Permission::EditSelected;
                // Cells start with the narrower choice, if there is one.
                let has_rectangle = tab.coverage.selected.cells.is_some() || view.holds_rectangle();
                if *permission == Permission::Cells && on && has_rectangle {
                    (choice.permissions.cells, new_selection.cells) =
                        (Some(CellAccess::Selected), true);
                }
            }
            Control::AskFirst => choice.permissions = choice.permissions.asking_first(on),
            Control::Review => choice.permissions.review = on,
            Control::AllTools if on => allow_all(&mut choice.tools, ToolAccess::Allow, tab),
            Control::AllTools => {
                choice.tools.all = None;
                for tool in tab.tools.iter().filter(|tool| !tool.is_foreign) {
                    let earlier = existing.allowed.get(&tool.key).copied();
                    let access = earlier.unwrap_or(ToolAccess::usual(tool.read_only));
                    choice.tools.set(
                        &tool.key,
                        Some(access).filter(|_| !existing.declined.contains(&tool.key)),
                    );
                }
            }
            Control::Tool(key) => {
                let reads_only = tab.tools.iter().any(|tool| tool.key == *key && tool.read_only);
                set_tool(&mut choice.tools, key, on.then(|| ToolAccess::usual(reads_only)), tab);
            }
            Control::AbsentTools => {
                for key in view.absent_tools() {
                    match existing.allowed.get(key).filter(|_| on) {
                        Some(access) => choice.tools.set(key, Some(*access)),
                        None => drop(choice.tools.allowed.remove(key)),
                    }
                }
            }
            Control::RememberTools => remember.tools = on,
            Control::AlwaysAllow => *remember = if on { Parts::ALL } else { Parts::default() },
        }
    }

    /// Picks an entry of the list beside a checkbox.
    pub fn pick(&mut self, control: &Control, index: usize, overview: &Overview) {
        let Some(view) = self.view(overview) else { return };
        let Consent { choice, new_selection, .. } = &mut self.consent;
        match (control, TOOL_ACCESS.get(index)) {
            (Control::Board(Permission::EditSelected), _) => new_selection.objects = index == 1,
            (Control::Board(Permission::Cells), _) => {
                if let Some(((cells, is_new), _)) = view.cell_entries().get(index) {
                    (choice.permissions.cells, new_selection.cells) = (Some(*cells), *is_new);
                }
            }
            (Control::AllTools, Some((access, _))) => {
                allow_all(&mut choice.tools, *access, view.tab);
            }
            (Control::Tool(key), Some((access, _))) => {
                set_tool(&mut choice.tools, key, Some(*access), view.tab);
            }
            _ => {}
        }
    }

    /// When the grant would end.
    pub fn lifetime(&self) -> Lifetime {
        self.consent.choice.lifetime
    }

    /// Picks when it ends.
    pub fn set_lifetime(&mut self, lifetime: Lifetime) {
        self.consent.choice.lifetime = lifetime;
    }
}

/// Only the tools of other origins' frames keep a setting of their own.
fn allow_all(tools: &mut ToolChoice, access: ToolAccess, tab: &TabView) {
    tools.allowed.retain(|key, _| tab.has_foreign_tool(key));
    tools.declined.retain(|key| tab.has_foreign_tool(key));
    tools.all = Some(access);
}

/// "All tools" can have no stricter exception, which a site could shed by changing a word of the
/// tool. So such a change turns it into the tools that it stood for here.
fn set_tool(tools: &mut ToolChoice, key: &str, access: Option<ToolAccess>, tab: &TabView) {
    let own = tab.tools.iter().filter(|tool| !tool.is_foreign);
    let is_stricter = access != Some(ToolAccess::Allow) && access != tools.all;
    if let Some(all) = tools.all.take_if(|_| is_stricter && own.clone().any(|tool| tool.key == key))
    {
        for tool in own {
            tools.allowed.entry(tool.key.clone()).or_insert(all);
        }
    }
    tools.set(key, access);
}
