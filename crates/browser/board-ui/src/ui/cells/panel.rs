//! The panel of the cell mode: what a drag draws, the style, and copying.

use inkgate_cells::{Attributes, Figure, LineKind, Link, Style, StyleChange};
use inkgate_color::Color;
use inkgate_editor::CellCommand;
use inkgate_render::Usage;
use sycamore::prelude::*;
use sycamore::web::tags::{HtmlInput, div, input, label, section, span};
use sycamore::web::{bind, events};
use wasm_bindgen::prelude::*;
use web_sys::{Event, KeyboardEvent};

use crate::context::Context;
use crate::editor::Each;
use crate::ui::copy_cells::{FORMATS, copy_as};
use crate::ui::style::{FILLS, STROKES, Swatch, row, swatch_colors};
use crate::widgets::{button, icon_button, icons, keeps_focus, opaque, pressed, value_of, when};

const FIGURES: [(Option<Figure>, &str, &str); 4] = [
    (None, "Type and select", "M9 4h6M9 20h6M12 4v16"),
    (Some(Figure::Box), "Draw boxes", "M4 6h16v12H4z"),
    (Some(Figure::Line), "Draw lines", "M4 18h8V6h8"),
    (Some(Figure::Arrow), "Draw arrows", "M4 18h7V8h9M16.5 4.5L20 8l-3.5 3.5"),
];
const LINE_KINDS: [(LineKind, &str, &str); 4] = [
    (LineKind::Light, "Light lines", icons::SHARP),
    (LineKind::Rounded, "Rounded lines", icons::ROUND),
    (LineKind::Heavy, "Heavy lines", "M5 19V5h14v1.5H6.5V19zM6.5 8H8v11H6.5zM8 6.5h11V8H8z"),
    (LineKind::Double, "Double lines", "M5 19V5h14M9.5 19V9.5H19"),
];
type IsOn = fn(Attributes) -> bool;
const ATTRIBUTES: [(CellCommand, &str, &str, IsOn); 4] = [
    (CellCommand::Bold, "Bold", icons::BOLD, |it| it.bold),
    (CellCommand::Italic, "Italic", icons::ITALIC, |it| it.italic),
    (CellCommand::Underline, "Underline", "M7 4v7a5 5 0 0010 0V4M5 20h14", |it| it.underline),
    (
        CellCommand::Strike,
        "Strikethrough",
        "M4 12h16M16.5 7C16 4 7.5 4 7.5 8.5M7.5 17c1 3.5 9.5 3 9-1.5",
        |it| it.strike,
    ),
];

#[derive(Clone, Copy)]
struct CellPanel {
    cx: Context,
    style: ReadSignal<Style>,
}

pub(in crate::ui) fn panel(cx: Context) -> View {
    let is_on = cx.editor.watch(Each::Revision, |editor, _| editor.cell_mode().is_some());
    // The mode's tools are in the panel, so it opens with the mode, and goes back as it was.
    let was_shown = create_signal(None);
    create_effect(on(is_on, move || {
        if is_on.get() {
            was_shown.set(Some(cx.view_options.shows_style.replace(true)));
        } else if let Some(was_shown) = was_shown.take() {
            cx.view_options.shows_style.set(was_shown);
        }
    }));
    when(
        move || is_on.get() && cx.view_options.shows_style.get(),
        move || {
            let panel = CellPanel {
                cx,
                style: cx
                    .editor
                    .watch(Each::Frame, |editor, board| editor.cell_style(board).clone()),
            };
            let is_editable = cx.editor.watch(Each::Revision, |_, board| !board.is_read_only());
            let editing =
                when(move || is_editable.get(), move || (panel.drawing(), panel.styling()));
            let rows = keeps_focus(div()).children((editing, panel.copying()));
            section()
                .class("panel style cell-panel")
                .attr("aria-label", "Text cells")
                .children(rows)
        },
    )
}

impl CellPanel {
    fn drawing(self) -> View {
        let chosen = self.cx.editor.watch(Each::Frame, |editor, _| {
            editor.cell_mode().map(|it| (it.figure(), it.line_kind()))
        });
        let figures = FIGURES.map(|(figure, name, icon)| {
            self.toggle(name, icon, CellCommand::Use(figure), move || {
                chosen.get().is_some_and(|it| it.0 == figure)
            })
        });
        let kinds = LINE_KINDS.map(|(kind, name, icon)| {
            self.toggle(name, icon, CellCommand::UseLine(kind), move || {
                chosen.get().is_some_and(|it| it.1 == kind)
            })
        });
        (row("Drag", Vec::from(figures)), row("Lines", Vec::from(kinds))).into()
    }

    fn styling(self) -> View {
        let attributes = ATTRIBUTES.map(|(command, name, icon, is_on)| {
            self.toggle(name, icon, command, move || {
                self.style.with(|style| is_on(style.attributes))
            })
        });
        // The first swatch of each row is the default, which is no colour at all.
        let foreground = self.colors(
            STROKES,
            Usage::Text,
            "Other text colour",
            |it| &it.color,
            |color| StyleChange { color: Some(color), ..StyleChange::default() },
        );
        let background = self.colors(
            FILLS,
            Usage::Fill,
            "Other background colour",
            |it| &it.background,
            |color| StyleChange { background: Some(color), ..StyleChange::default() },
        );
        (
            row("Text", Vec::from(attributes)),
            row("Colour", foreground),
            row("Background", background),
            self.link(),
        )
            .into()
    }

    fn colors(
        self,
        swatches: [Swatch; 6],
        usage: Usage,
        other: &'static str,
        field: fn(&Style) -> &Option<Color>,
        change: fn(Option<Color>) -> StyleChange,
    ) -> View {
        let value = move |css: &str| css.parse().ok().filter(|_| css != swatches[0].1);
        let is_chosen = move |css| self.style.with(|style| *field(style) == value(css));
        let buttons = swatches.map(|(name, css)| {
            let swatch = span()
                .class("swatch")
                .attr("style", css.parse().ok().map(|color| swatch_colors(&color, usage)));
            let button = button(swatch, move || self.restyle(change(value(css))));
            pressed(button.class("icon").attr("aria-label", name).attr("title", name), move || {
                is_chosen(css)
            })
            .into()
        });
        let shown = move || {
            JsValue::from(self.style.with(|it| opaque(field(it).as_ref().unwrap_or(&Color::PAPER))))
        };
        let picker = input()
            .r#type("color")
            .class(
                move || if swatches.iter().any(|(_, css)| is_chosen(css)) { "" } else { "chosen" },
            )
            .attr("aria-label", other)
            .attr("title", other)
            .prop("value", shown)
            .on(events::change, move |event| {
                self.restyle(change(value_of(&event).parse().ok()));
                self.cx.stage.focus();
            });
        (Vec::<View>::from(buttons), picker).into()
    }

    fn link(self) -> View {
        let target = create_selector(move || {
            self.style.with(|it| it.link.as_ref().map_or(String::new(), |it| it.as_str().into()))
        });
        let set = move |event: Event| match value_of(&event).trim() {
            "" => self.restyle(StyleChange { link: Some(None), ..StyleChange::default() }),
            text => match text.parse::<Link>().ok().filter(|link| link.openable().is_some()) {
                Some(link) => {
                    self.restyle(StyleChange { link: Some(Some(link)), ..StyleChange::default() });
                }
                None => self.cx.toasts.warn("A link starts with https://, http:// or mailto:."),
            },
        };
        let field = input()
            .attr("placeholder", "https://")
            .prop("value", move || JsValue::from(target.get_clone()));
        self.text_row("Link", field.on(events::change, set))
    }

    fn copying(self) -> View {
        let cx = self.cx;
        let has_cells =
            cx.editor.watch(Each::Revision, |_, board| !board.page().cells().is_empty());
        let buttons = FORMATS.map(|(format, word, name)| {
            let button = button(word, move || copy_as(cx, format)).attr("aria-label", name);
            button.disabled(move || !has_cells.get()).into()
        });
        let has_selection =
            cx.editor.watch(Each::Frame, |_, board| board.focus().cells().is_some());
        let title =
            move || if has_selection.get() { "Copy the selection as" } else { "Copy all cells as" };
        let prefix = input()
            .attr("placeholder", "such as // or #")
            .attr("maxlength", "20")
            .bind(bind::value, cx.view_options.comment_prefix);
        let formats = div().class("formats").children(Vec::<View>::from(buttons));
        div()
            .class("cell-copying")
            .children((
                span().class("muted").children(title),
                formats,
                self.text_row("Prefix", prefix),
            ))
            .into()
    }

    /// Enter and Escape hand the keys back to the cursor.
    fn text_row(self, name: &'static str, field: HtmlInput) -> View {
        let field = field.r#type("text").attr("spellcheck", "false").on(
            events::keydown,
            move |event: KeyboardEvent| {
                if matches!(&*event.key(), "Enter" | "Escape") && !event.is_composing() {
                    event.prevent_default();
                    self.cx.stage.focus();
                }
            },
        );
        label().class("style-row").children((span().class("muted").children(name), field)).into()
    }

    fn toggle(
        self,
        name: &'static str,
        icon: &'static str,
        command: CellCommand,
        is_on: impl Fn() -> bool + 'static,
    ) -> View {
        let run =
            move || self.cx.editor.update(move |editor, board| editor.run_on_cells(board, command));
        pressed(icon_button(name, icon, run), is_on).into()
    }

    fn restyle(self, change: StyleChange) {
        self.cx.editor.update(move |editor, board| editor.restyle_cells(board, &change));
    }
}
