//! Buttons for what is done to a selection, for people who use no keys.

use inkgate_document::{Arrangement, Order};
use inkgate_editor::Command::{self, Arrange, Reorder};
use sycamore::prelude::*;
use sycamore::web::tags::div;

use super::rows::row;
use crate::context::Context;
use crate::editor::Each;
use crate::ui::commands::command_button;
use crate::widgets::{icons, when};

type Buttons = &'static [(Command, &'static str)];

const ORDER: Buttons = &[
    (Reorder(Order::Back), icons::TO_BACK),
    (Reorder(Order::Backward), icons::BACKWARD),
    (Reorder(Order::Forward), icons::FORWARD),
    (Reorder(Order::Front), icons::TO_FRONT),
];
const ALIGN: Buttons = &[
    (Arrange(Arrangement::Left), icons::ALIGN_LEFT),
    (Arrange(Arrangement::Center), icons::ALIGN_CENTER),
    (Arrange(Arrangement::Right), icons::ALIGN_RIGHT),
    (Arrange(Arrangement::DistributeX), icons::SPREAD_ACROSS),
    (Arrange(Arrangement::Top), icons::ALIGN_TOP),
    (Arrange(Arrangement::Middle), icons::ALIGN_MIDDLE),
    (Arrange(Arrangement::Bottom), icons::ALIGN_BOTTOM),
    (Arrange(Arrangement::DistributeY), icons::SPREAD_DOWN),
];
const OTHERS: Buttons = &[
    (Command::Duplicate, icons::DUPLICATE),
    (Command::Group, icons::GROUP),
    (Command::Ungroup, icons::UNGROUP),
    (Command::Delete, icons::TRASH),
];

pub(super) fn rows(cx: Context) -> View {
    // A row is there while its first command can run.
    let row = move |name, commands: Buttons| {
        let applies =
            cx.editor.watch(Each::Revision, |editor, board| editor.can_run(board, commands[0].0));
        let button = move |&(command, icon): &(Command, &'static str)| {
            command_button(cx, command, icon).into()
        };
        when(
            move || applies.get(),
            move || row(name, commands.iter().map(button).collect::<Vec<View>>()),
        )
    };
    div()
        .class("style-actions")
        .children((row("Order", ORDER), row("Align", ALIGN), row("Edit", OTHERS)))
        .into()
}
