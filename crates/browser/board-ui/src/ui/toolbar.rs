//! The row of tools.

use inkgate_editor::{Command, Tool};
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::div;

use super::Studio;
use super::parts::{self, command_button, icons, keeps_focus, pressed};

const MOVING: [(Tool, &str); 2] = [(Tool::Hand, icons::HAND), (Tool::Select, icons::SELECT)];
const DRAWING: [(Tool, &str); 11] = [
    (Tool::Rectangle, icons::RECTANGLE),
    (Tool::Diamond, icons::DIAMOND),
    (Tool::Ellipse, icons::ELLIPSE),
    (Tool::Arrow, icons::ARROW),
    (Tool::Line, icons::LINE),
    (Tool::Pen, icons::PEN),
    (Tool::Highlighter, icons::HIGHLIGHTER),
    (Tool::Text, icons::TEXT),
    (Tool::Marker, icons::MARKER),
    (Tool::Cells, icons::CELLS),
    (Tool::Eraser, icons::ERASER),
];

pub(super) fn toolbar(studio: Studio) -> View {
    let in_hand = studio.watch(|editor, _| editor.tool());
    let tools = |tools: &[(Tool, &'static str)]| -> Vec<View> {
        let button = |&(tool, icon): &(Tool, &'static str)| {
            let command = Command::Use(tool);
            let key = command.shortcuts().first().map(|chord| chord.replace("Shift+", "⇧"));
            // With a tool in hand the next key is for the drawing.
            let button = command_button(studio, command, icon)
                .attr("data-key", key)
                .on(events::click, move |_| studio.focus_stage());
            pressed(button, move || in_hand.get() == tool).into()
        };
        tools.iter().map(button).collect()
    };
    let keeps_tool = studio.watch(|editor, _| editor.keeps_tool());
    let keep = command_button(studio, Command::ToggleKeepTool, icons::LOCK).class("icon keep");
    let rule = || div().class("rule");
    keeps_focus(parts::toolbar("Tools"))
        .class("panel bar tools")
        .children((
            pressed(keep, move || keeps_tool.get()),
            rule(),
            tools(&MOVING),
            tools(&DRAWING),
            crate::files::INSERT.button(studio),
        ))
        .into()
}
