//! The real form, hub and board, through random choices, selections, fences, requests, switches, Forget and
//! restarts. The grant and the memory must always be what the form last showed.
//!
//! `PROPTEST_CASES` sets how many sequences are tried.

mod expected;
mod model;

use inkgate_access::{PartKind, Permission};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use self::model::Model;

#[derive(Clone, Debug)]
enum Action {
    Toggle(Index),
    ToggleLabel(&'static str),
    Pick(Index, Index),
    /// Objects and tools are named by the bits of a number.
    Select(u8),
    SelectCells(Option<i64>),
    PageHasTools(u8),
    /// Picks so many more parts on the page, or cancels the picker.
    PickParts(PartKind, Option<u8>),
    RemovePart(Index),
    WholePage,
    Request(Vec<Permission>),
    Allow,
    AllowAsLastTime,
    Deny,
    /// Turns a switch, and perhaps back again.
    Switch(Index, bool),
    Stop,
    Forget(Index),
    ReopenBoard,
    RestartClient,
    RestartBackground,
    RestartBrowser,
    /// The client tries what it can do.
    Use,
}

fn action() -> impl Strategy<Value = Action> {
    let often = [
        "See the page",
        "Always allow",
        "Remember these tools",
        "Edit selected objects",
        "Read and write cells",
    ];
    let rare = [Action::Deny, Action::ReopenBoard, Action::RestartBackground, Action::Stop];
    prop_oneof![
        8 => any::<Index>().prop_map(Action::Toggle),
        6 => select(often.to_vec()).prop_map(Action::ToggleLabel),
        4 => any::<(Index, Index)>().prop_map(|(row, entry)| Action::Pick(row, entry)),
        3 => (0..32u8).prop_map(Action::Select),
        2 => prop::option::of(1..5i64).prop_map(Action::SelectCells),
        2 => (0..16u8).prop_map(Action::PageHasTools),
        4 => subsequence(Permission::ALL, 1..5).prop_map(Action::Request),
        6 => (select(vec![PartKind::Picked, PartKind::Hidden]), prop::option::of(0..3u8))
            .prop_map(|(kind, number)| Action::PickParts(kind, number)),
        1 => any::<Index>().prop_map(Action::RemovePart),
        1 => Just(Action::WholePage),
        10 => Just(Action::Allow),
        2 => Just(Action::AllowAsLastTime),
        3 => any::<(Index, bool)>().prop_map(|(switch, back)| Action::Switch(switch, back)),
        1 => any::<Index>().prop_map(Action::Forget),
        4 => select(rare.to_vec()),
        3 => select(vec![Action::RestartClient, Action::RestartBrowser]),
        2 => Just(Action::Use),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn the_grant_and_the_memory_are_what_the_form_last_showed(
        actions in prop::collection::vec(action(), 1..60),
    ) {
        let mut model = Model::new();
        for action in actions.into_iter().chain([Action::Use, Action::RestartBrowser, Action::Use]) {
            model.act(action);
        }
    }
}
