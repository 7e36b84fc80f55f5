//! All the notes of a site, for a person who does not have the board.

use std::borrow::Cow;
use std::collections::BTreeSet;

use inkgate_anchor::{NotePicture, Notes};
use inkgate_board::Board;
use inkgate_document::Object;
use inkgate_render::note_picture;

use crate::Session;

/// The notes with their pictures, as one HTML file.
pub struct NotesFile {
    /// What to call it.
    pub title: String,
    /// Its text.
    pub html: String,
    /// How many notes it has.
    pub notes: usize,
    /// How many of its markers have no picture.
    pub without_picture: usize,
}

impl Session {
    /// The notes of this board and of the site's other pages as Markdown, unless there is none.
    pub fn notes_markdown(&self) -> Option<String> {
        Some(self.notes_among(&self.site_marks())?.to_markdown())
    }

    /// The same as a file.
    pub fn notes_file(&self) -> Option<NotesFile> {
        let marks = self.site_marks();
        let notes = self.notes_among(&marks)?;
        let markers = self.boards().flat_map(|(board, _)| {
            let markers = board.followed().markers(board.page()).filter(|it| it.visible);
            markers.map(move |it| Some((it.id.clone(), self.picture_of(it, board)?)))
        });
        let pictures: Vec<_> = markers.collect();
        Some(NotesFile {
            title: format!("Notes on {}", self.subject()?),
            notes: notes.objects().count(),
            without_picture: pictures.iter().filter(|it| it.is_none()).count(),
            html: notes.to_html(&pictures.into_iter().flatten().collect()),
        })
    }

    /// A text that has been answered is one note with the marker that has its replies.
    fn site_marks(&self) -> Vec<Cow<'_, Object>> {
        let mut marks = Vec::new();
        for (board, _) in self.boards() {
            let markers = board.page().markers().filter(|it| it.visible && it.text() == Some(""));
            let answered: BTreeSet<_> =
                markers.filter_map(|it| Some(&board.text_answered_by(&it.id)?.id)).collect();
            for mark in marks_of(board).filter(|it| !answered.contains(&it.id)) {
                let mut mark = Cow::Borrowed(mark);
                let text = board.text_answered_by(&mark.id).filter(|it| answered.contains(&it.id));
                if let Some(words) = text.filter(|it| it.visible).and_then(Object::text)
                    && let Some(note) = mark.to_mut().text_mut()
                {
                    words.clone_into(note);
                }
                marks.push(mark);
            }
        }
        marks
    }

    fn notes_among<'a>(&'a self, marks: &'a [Cow<'_, Object>]) -> Option<Notes<'a>> {
        Notes::of(self.subject()?, self.board()?.web_page(), marks.iter().map(AsRef::as_ref))
    }

    /// The board's name, or the site's host if the notes are of several boards.
    fn subject(&self) -> Option<&str> {
        match self.other_pages().is_empty() {
            true => Some(self.board()?.project().name()),
            false => self.others.origin.rsplit('/').next(),
        }
    }

    fn picture_of(&self, marker: &Object, board: &Board) -> Option<NotePicture> {
        let width = marker.geometry.as_marker()?.evidence.as_ref()?.picture.as_ref()?.bounds.width;
        let picture = note_picture(&self.fonts, board.project(), marker, marks_of(board), &[]);
        Some(NotePicture { url: picture.ok()??.data_url(), width })
    }
}

fn marks_of(board: &Board) -> impl Iterator<Item = &Object> {
    board.followed().objects(board.page())
}
