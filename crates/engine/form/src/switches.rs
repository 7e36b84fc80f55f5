//! The switches of a live grant, which take effect at once.

use inkgate_access::{CellAccess, Choice, Permission};
use inkgate_protocol::popup::{Decision, GrantView};

use crate::{Control, wording};

/// One thing that a grant allowed when the popup opened. It stays when it is turned off, so that it
/// can be turned on again.
#[derive(Clone, Debug, PartialEq)]
pub struct Switch {
    /// Its accessible name.
    pub label: String,
    control: Control,
    original: Choice,
}

impl Switch {
    /// The switches of a grant.
    pub fn all(grant: &GrantView) -> Vec<Self> {
        let choice = &grant.choice;
        let board = Permission::of_boards().map(|it| (Control::Board(it), it.label()));
        // Under "All tools", only another origin's tool can be off by itself.
        let tools = grant.tab.tools.iter().filter(|it| choice.tools.all.is_none() || it.is_foreign);
        let tools = tools.map(|it| (Control::Tool(it.key.clone()), &*it.name));
        let others = [(Control::Review, wording::REVIEW), (Control::AllTools, wording::ALL_TOOLS)];
        let all = board.chain(others).chain(tools).filter(|(control, _)| match control {
            Control::Review => !choice.permissions.is_empty(),
            control => is_on(control, choice),
        });
        all.map(|(control, label)| Self {
            label: label.to_owned(),
            control,
            original: choice.clone(),
        })
        .collect()
    }

    /// Whether it is on.
    pub fn is_on(&self, grant: &GrantView) -> bool {
        is_on(&self.control, &grant.choice)
    }

    /// Whether it is off for good: only the form says which selection a grant would get.
    pub fn is_locked(&self, grant: &GrantView) -> bool {
        let is_for_a_selection = match self.control {
            Control::Board(Permission::Cells) => {
                self.original.permissions.cells == Some(CellAccess::Selected)
            }
            _ => self.control == Control::Board(Permission::EditSelected),
        };
        is_for_a_selection && !self.is_on(grant)
    }

    /// Whether turning it so gives more away. Review is the one that does when it is off.
    pub fn widens(&self, on: bool) -> bool {
        on != (self.control == Control::Review)
    }

    /// What turning it sends.
    pub fn turn(&self, on: bool, grant: &GrantView) -> Decision {
        let (mut choice, tools) = (grant.choice.clone(), &self.original.tools);
        match &self.control {
            Control::Board(permission) => {
                choice.permissions = choice.permissions.with(*permission, on);
            }
            Control::Review => choice.permissions.review = on,
            Control::Tool(key) => {
                choice.tools.set(key, tools.allowed.get(key).copied().filter(|_| on));
            }
            _ => {
                choice.tools.all = tools.all.filter(|_| on);
                let is_foreign =
                    |key: &String| grant.tab.tools.iter().any(|it| it.is_foreign && it.key == *key);
                choice.tools.allowed.retain(|key, _| on || is_foreign(key));
            }
        }
        Decision::Switch { grant: grant.id.clone(), choice }
    }
}

fn is_on(control: &Control, choice: &Choice) -> bool {
    match control {
        Control::Board(permission) => choice.has(*permission),
        Control::Review => choice.permissions.review,
        Control::Tool(key) => choice.tools.allowed.contains_key(key),
        _ => choice.tools.all.is_some(),
    }
}
