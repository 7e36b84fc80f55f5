//! The handle through which the controls read and change the editor.

use std::cell::RefCell;

use inkgate_board::{Board, Identity};
use inkgate_editor::{Command, Editor, Setting};
use sycamore::prelude::*;

use crate::app::App;
use crate::widgets::viewport;

/// The editor of the open board.
#[derive(Clone, Copy)]
pub(crate) struct EditorHandle {
    app: &'static App,
    /// The editor, and the board that it was made for.
    editor: &'static RefCell<Option<(Identity, Editor)>>,
    frames: Signal<()>,
    revisions: Signal<()>,
}

/// How often a watched value is computed again.
#[derive(Clone, Copy)]
pub(crate) enum Each {
    /// In a frame in which the artwork, the selection or the tool has changed.
    Revision,
    /// In every painted frame, for a cheap value that follows the view or the gesture too.
    Frame,
    /// After every input, for a value that cannot wait for a frame.
    Change,
}

impl EditorHandle {
    pub(crate) fn new(app: &'static App) -> Self {
        Self {
            app,
            // It lives as long as the document, and a handle that is `Copy` suits closures.
            editor: Box::leak(Box::default()),
            frames: create_signal(()),
            revisions: create_signal(()),
        }
    }

    /// Lets the editor work on the board, as [`App::update`] does. `work` must not touch signals.
    pub(crate) fn update(self, work: impl FnOnce(&mut Editor, &mut Board) + 'static) {
        self.app.update(move |board| {
            let mut slot = self.editor.borrow_mut();
            let editor = self.editor_for(&mut slot, board);
            editor.sync(board);
            work(editor, board);
        });
    }

    /// An [`update`](Self::update) that runs one command.
    pub(crate) fn run(self, command: Command) {
        self.update(move |editor, board| editor.run(board, command));
    }

    /// Looks at the editor and the board, if a project is open. Not from inside an update.
    pub(crate) fn read<T>(self, look: impl FnOnce(&Editor, &Board) -> T) -> Option<T> {
        self.read_mut(|editor, board| look(editor, board))
    }

    /// As [`read`](Self::read), for work that changes the editor's camera or caches.
    pub(crate) fn read_mut<T>(self, work: impl FnOnce(&mut Editor, &Board) -> T) -> Option<T> {
        let invalidations = self.app.take_invalidations();
        self.app.read(|board| {
            let mut slot = self.editor.borrow_mut();
            let editor = self.editor_for(&mut slot, board);
            editor.apply_invalidations(board, &invalidations);
            work(editor, board)
        })
    }

    /// A [`read`](Self::read) that is kept up to date.
    pub(crate) fn watch<T: Default + PartialEq + 'static>(
        self,
        each: Each,
        look: impl Fn(&Editor, &Board) -> T + 'static,
    ) -> ReadSignal<T> {
        let trigger = self.trigger(each);
        create_selector(move || {
            trigger.track();
            self.read(&look).unwrap_or_default()
        })
    }

    /// The signal that is notified so often.
    pub(crate) fn trigger(self, each: Each) -> Signal<()> {
        match each {
            Each::Revision => self.revisions,
            Each::Frame => self.frames,
            Each::Change => self.app.changed,
        }
    }

    fn editor_for<'a>(
        self,
        slot: &'a mut Option<(Identity, Editor)>,
        board: &Board,
    ) -> &'a mut Editor {
        let identity = board.identity();
        let earlier = slot.take_if(|(made_for, _)| made_for.session != identity.session);
        let (_, editor) = slot.get_or_insert_with(|| {
            let setting = if self.app.is_on_page() { Setting::OverPage } else { Setting::OwnTab };
            let mut editor = Editor::new(board, self.app.fonts().clone(), viewport(), setting);
            if let Some((_, earlier)) = earlier.filter(|(it, _)| it.project == identity.project) {
                editor.keep_view_of(earlier);
            }
            (identity.clone(), editor)
        });
        editor
    }
}
