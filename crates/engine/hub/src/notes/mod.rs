//! The notes that the person sends to a client, and that client's replies.
//!
//! A client reads only the copies in the [`Mailbox`]. It never reaches a board or a page for them.

mod boards;
mod calls;
mod mailbox;
mod sending;

pub(crate) use self::mailbox::Mailbox;
pub(crate) use self::sending::NotesOffer;
