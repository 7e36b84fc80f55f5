//! The row of tools.

use inkgate_editor::{Command, Tool};
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::div;

use super::commands::command_button;
use crate::context::Context;
use crate::editor::Each;
use crate::widgets::{self, icons, keeps_focus, pressed};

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

pub(super) fn toolbar(cx: Context) -> View {
    let active_tool = cx.editor.watch(Each::Revision, |editor, _| editor.tool());
    let tools = |tools: &[(Tool, &'static str)]| -> Vec<View> {
        let button = |&(tool, icon): &(Tool, &'static str)| {
            let command = Command::Use(tool);
            let key = command.shortcuts().first().map(|chord| chord.replace("Shift+", "⇧"));
            // With a tool in hand the next key is for the drawing.
            let button = command_button(cx, command, icon)
                .attr("data-key", key)
                .on(events::click, move |_| cx.stage.focus());
            pressed(button, move || active_tool.get() == tool).into()
        };
        tools.iter().map(button).collect()
    };
    let keeps_tool = cx.editor.watch(Each::Revision, |editor, _| editor.keeps_tool());
    let keep = command_button(cx, Command::ToggleKeepTool, icons::LOCK).class("icon keep");
    let rule = || div().class("rule");
    keeps_focus(widgets::toolbar("Tools"))
        .class("panel bar tools")
        .children((
            pressed(keep, move || keeps_tool.get()),
            rule(),
            tools(&MOVING),
            tools(&DRAWING),
            crate::files::INSERT.button(cx),
        ))
        .into()
}
