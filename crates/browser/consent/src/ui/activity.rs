//! The activity list, and from it, finding and undoing a client's edits.

use std::rc::Rc;

use inkgate_access::ClientId;
use inkgate_protocol::activity::{Activity, Operation};
use inkgate_protocol::popup::FromPopup;
use kurbo::Rect;
use sycamore::prelude::*;
use sycamore::web::tags::{code, del, div, li, span, strong, ul};

use super::controls::{button, footer, foreign, hint, keyed, time_of_day, when};
use super::popup::Popup;
use crate::activity::outcome;

/// What a board lets its popup do with clients' edits. The board provides one as context.
pub trait Oversight {
    /// The edits that can still be found and undone, last first. Reading it is tracked.
    fn operations(&self) -> Vec<(ClientId, Operation)>;
    /// Selects what an edit touched, and brings it into view.
    fn show(&self, operation: Operation);
    /// Takes edits back, given last first.
    fn undo(&self, operations: Vec<Operation>);
    /// Brings the waiting proposal into view, beside the popup, whose box in the window is given.
    fn show_proposal(&self, popup: Rect);
    /// The parts of the window in which that proposal is shown. Reading it is tracked.
    fn proposal_areas(&self) -> Vec<Rect>;
}

pub(super) fn oversight() -> Option<Rc<dyn Oversight>> {
    try_use_context()
}

type Undoable = ReadSignal<Vec<(ClientId, Operation)>>;

pub(super) fn view(popup: Popup) -> View {
    let board = oversight();
    let undoable =
        create_selector(move || board.as_ref().map(|it| it.operations()).unwrap_or_default());
    let entries = create_selector(move || popup.overview.with(|it| it.activity.clone()));
    let rows = view! { Keyed(list=entries, key=Activity::clone, view=move |entry| row(popup, entry, undoable)) };
    let is_empty = move || entries.with(Vec::is_empty);
    let body = div().class("consent-body").attr("tabindex", "0").children((
        when(is_empty, || hint("What AI tools read, change and are refused will be listed here.")),
        ul().class("consent-list consent-activity").attr("aria-label", "Activity").children(rows),
    ));
    let clear = button("Clear activity", move |_| popup.send(FromPopup::ClearActivity));
    let buttons = (undo_all(entries, undoable), clear.disabled(is_empty));
    (body, footer(buttons)).into()
}

fn row(popup: Popup, entry: Activity, undoable: Undoable) -> View {
    let words: View = match (entry.is_undone, entry.error) {
        (true, _) => (del().children(outcome(&entry)), " · Undone").into(),
        (_, Some(_)) => span().class("consent-refused").children(outcome(&entry)).into(),
        _ => outcome(&entry).into(),
    };
    let place = (!popup.is_on_board() && !entry.title.is_empty())
        .then(|| View::from((" · ", foreign(entry.title))));
    let details = (
        time_of_day(entry.at),
        " · ",
        code().children(foreign(entry.tool.into())),
        View::from(place),
    );
    let what = div().children((
        div().children((strong().children(foreign(entry.client_name)), " · ", words)),
        div().class("muted consent-line").children(details),
    ));
    let actions = entry.edited.zip(oversight()).map(|(edited, board)| {
        let is_drawn = edited.tally.is_drawn();
        let operation = create_signal(edited.operation);
        let stands =
            move || undoable.with(|all| operation.with(|this| all.iter().any(|it| it.1 == *this)));
        when(stands, move || {
            let (finder, undoer) = (board.clone(), board.clone());
            let show = button("Show", move |_| finder.show(operation.get_clone()));
            let undo = button("Undo", move |_| undoer.undo(vec![operation.get_clone()]));
            div().class("consent-actions").children((
                is_drawn.then(|| View::from(show.attr("aria-label", "Show this edit"))),
                undo.attr("aria-label", "Undo this edit"),
            ))
        })
    });
    li().class(if entry.is_undone { "consent-undone" } else { "" })
        .children((what, View::from(actions)))
        .into()
}

/// A button for each listed client that has edits on the board.
fn undo_all(entries: ReadSignal<Vec<Activity>>, undoable: Undoable) -> View {
    let authors = move || {
        let mut authors: Vec<_> = entries.with(|entries| {
            let has_edits =
                |entry: &&Activity| undoable.with(|all| all.iter().any(|it| it.0 == entry.client));
            entries
                .iter()
                .filter(has_edits)
                .map(|it| (it.client.clone(), it.client_name.clone()))
                .collect()
        });
        authors.sort();
        authors.dedup_by(|one, other| one.0 == other.0);
        authors
    };
    let buttons = move |authors: Vec<(ClientId, String)>| {
        let button = |(client, name)| {
            let board = oversight()?;
            let undo = button("Undo all by ", move |_| {
                let own = undoable.get_clone().into_iter().filter(|(author, _)| *author == client);
                board.undo(own.map(|(_, operation)| operation).collect());
            });
            Some(undo.children(foreign(name)).into())
        };
        authors.into_iter().filter_map(button).collect::<Vec<View>>()
    };
    keyed(authors, buttons)
}
