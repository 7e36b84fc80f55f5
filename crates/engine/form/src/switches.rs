//! The switches of a live grant, which take effect at once.

use inkgate_access::{CellAccess, Choice, Permission};
use inkgate_protocol::popup::{Decision, GrantView};

use crate::wording;

/// One thing that a grant allowed when the popup opened. It stays when it is turned off, so that it
/// can be turned on again.
#[derive(Clone, Debug, PartialEq)]
pub struct Switch {
    /// Its accessible name.
    pub label: String,
    setting: Setting,
    original: Choice,
}

/// What a switch turns.
#[derive(Clone, Debug, PartialEq)]
enum Setting {
    Board(Permission),
    AskFirst,
    Review,
    AllTools,
    /// By its key.
    Tool(String),
}

impl Setting {
    fn is_on(&self, choice: &Choice) -> bool {
        match self {
            Self::Board(permission) => choice.has(*permission),
            Self::AskFirst => choice.permissions.asks_first(),
            Self::Review => choice.permissions.review,
            Self::AllTools => choice.tools.all.is_some(),
            Self::Tool(key) => choice.tools.allowed.contains_key(key),
        }
    }
}

impl Switch {
    /// The switches of a grant.
    pub fn all(grant: &GrantView) -> Vec<Self> {
        let choice = &grant.choice;
        let board = Permission::with_checkboxes().map(|it| (Setting::Board(it), it.label()));
        // Under "All tools", only another origin's tool can be off by itself.
        let tools = grant.tab.tools.iter().filter(|it| choice.tools.all.is_none() || it.is_foreign);
        let tools = tools.map(|it| (Setting::Tool(it.key.clone()), &*it.name));
        let others = [
            (Setting::AskFirst, wording::ASK_FIRST),
            (Setting::Review, wording::REVIEW),
            (Setting::AllTools, wording::ALL_TOOLS),
        ];
        let all = board.chain(others).chain(tools).filter(|(setting, _)| {
            setting.is_on(choice)
                || (*setting == Setting::AskFirst && choice.has(Permission::PageAct))
                || (*setting == Setting::Review && !choice.permissions.of_board().is_empty())
        });
        all.map(|(setting, label)| Self {
            label: label.to_owned(),
            setting,
            original: choice.clone(),
        })
        .collect()
    }

    /// Whether it is on.
    pub fn is_on(&self, grant: &GrantView) -> bool {
        self.setting.is_on(&grant.choice)
    }

    /// Whether it is off for good: only the form says which selection a grant would get.
    pub fn is_locked(&self, grant: &GrantView) -> bool {
        let had_rectangle = self.original.permissions.cells == Some(CellAccess::Selected);
        let is_for_a_selection = self.setting == Setting::Board(Permission::EditSelected)
            || (self.setting == Setting::Board(Permission::Cells) && had_rectangle);
        is_for_a_selection && !self.is_on(grant)
    }

    /// Whether turning it so gives more away. Those that ask do so when they are off.
    pub fn widens(&self, on: bool) -> bool {
        on != matches!(self.setting, Setting::AskFirst | Setting::Review)
    }

    /// What turning it sends.
    pub fn turn(&self, on: bool, grant: &GrantView) -> Decision {
        let (mut choice, tools) = (grant.choice.clone(), &self.original.tools);
        match &self.setting {
            Setting::Board(permission) => {
                choice.permissions = choice.permissions.with(*permission, on);
            }
            Setting::AskFirst => choice.permissions = choice.permissions.asking_first(on),
            Setting::Review => choice.permissions.review = on,
            Setting::AllTools => {
                choice.tools.all = tools.all.filter(|_| on);
                choice.tools.allowed.retain(|key, _| on || grant.tab.has_foreign_tool(key));
            }
            Setting::Tool(key) => {
                choice.tools.set(key, tools.allowed.get(key).copied().filter(|_| on));
            }
        }
        Decision::Switch { grant: grant.id.clone(), choice }
    }
}
