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

    /// The marks of each of the [boards](Session::boards).
    fn site_marks(&self) -> Vec<Vec<Cow<'_, Object>>> {
        self.boards().map(|(board, _)| with_answered_texts_joined(board)).collect()
    }

    fn notes_among<'a>(&'a self, marks: &'a [Vec<Cow<'_, Object>>]) -> Option<Notes<'a>> {
        let mut marks = marks.iter().map(|marks| marks.iter().map(AsRef::as_ref));
        let (subject, here) = (self.subject()?, self.board()?.web_page());
        let mut notes = Notes::of(subject, here, marks.next()?).unwrap_or(Notes::new(subject));
        for (page, marks) in self.other_pages().into_iter().zip(marks) {
            notes.add_board(page.board.project().name(), &page.address, marks);
        }
        Some(notes).filter(|notes| notes.objects().next().is_some())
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

/// A text that has been answered is one note with the marker that has its replies.
fn with_answered_texts_joined(board: &Board) -> Vec<Cow<'_, Object>> {
    let text_of = |mark: &Object| {
        let text = board.text_answered_by(&mark.id);
        text.filter(|text| text.visible && mark.visible && mark.text() == Some(""))
    };
    let joined: BTreeSet<_> = board.page().markers().filter_map(text_of).map(|it| &it.id).collect();
    let marks = marks_of(board).filter(|it| !joined.contains(&it.id)).map(|mark| {
        let mut mark = Cow::Borrowed(mark);
        if let Some(words) = text_of(&mark).and_then(Object::text)
            && let Some(note) = mark.to_mut().text_mut()
        {
            words.clone_into(note);
        }
        mark
    });
    marks.collect()
}
