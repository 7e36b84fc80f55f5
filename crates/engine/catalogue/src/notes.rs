//! The tools for the notes that a person sends.
#![expect(missing_docs, reason = "a comment on a field is listed to every model, and costs tokens")]

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Definition, Effect};

/// Waits for notes.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NotesWait {
    /// The last cursor
    pub after: Option<u64>,
    /// Seconds, up to 25
    pub timeout: Option<f64>,
}

impl Definition for NotesWait {
    const NAME: &str = "notes_wait";
    const TITLE: &str = "Wait for notes";
    const DESCRIPTION: &str = "Waits for the notes that the person marks on a web page and sends \
        you, each with its element, picture and source file. Do what note and thread ask, answer \
        with note_reply, and wait again. The other fields are the page's; hidden means that \
        its dialog is closed.";
    const UNTRUSTED: bool = true;
}

/// Answers a note.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NoteReply {
    pub id: String,
    pub text: String,
    pub resolved: Option<bool>,
}

impl Definition for NoteReply {
    const NAME: &str = "note_reply";
    const TITLE: &str = "Answer a note";
    const EFFECT: Effect = Effect::Adds;
    const DESCRIPTION: &str =
        "Shows a short reply on a note's marker. Set resolved once it is done.";
}
