//! Framing: a JSON header, a newline and a body that relays pass on unparsed.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// One message and its body.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame<Message> {
    /// The header.
    pub message: Message,
    /// Arguments, a result or journal lines. Often empty.
    pub body: String,
}

/// Why text is no frame.
#[derive(Debug, thiserror::Error)]
pub enum FrameError {
    /// The header is not a message of this link.
    #[error("unreadable message: {0}")]
    Header(#[from] serde_json::Error),
    /// The pieces add up to more than the link allows.
    #[error("a message is larger than {0} bytes")]
    TooLarge(usize),
}

impl<Message> From<Message> for Frame<Message> {
    fn from(message: Message) -> Self {
        Self { message, body: String::new() }
    }
}

impl<Message: Serialize> Frame<Message> {
    /// The frame as text.
    pub fn encode(&self) -> String {
        self.header() + &self.body
    }

    /// What comes before the body. Compact JSON holds no newline, so the first one ends it.
    pub fn header(&self) -> String {
        crate::envelope::to_json(&self.message) + "\n"
    }
}

impl<Message: DeserializeOwned> Frame<Message> {
    /// Reads what [`Frame::encode`] wrote.
    pub fn decode(mut text: String) -> Result<Self, FrameError> {
        let end = text.find('\n').map_or(text.len(), |newline| newline + 1);
        let message = serde_json::from_str(&text[..end])?;
        text.drain(..end);
        Ok(Self { message, body: text })
    }
}

/// What one browser message holds, since browsers limit their size.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Piece<'a> {
    /// A string: a whole frame, or the end of one.
    Last(Cow<'a, str>),
    /// A string in an array: more of the frame follows.
    More([Cow<'a, str>; 1]),
}

impl<'a> Piece<'a> {
    /// Cuts `text` into pieces of about `size` bytes.
    pub fn split(text: &'a str, size: usize) -> impl Iterator<Item = Self> {
        let mut rest = Some(text);
        std::iter::from_fn(move || {
            let text = rest.take()?;
            if text.len() <= size {
                return Some(Self::Last(text.into()));
            }
            let (head, tail) = text.split_at(text.ceil_char_boundary(size));
            rest = Some(tail);
            Some(Self::More([head.into()]))
        })
    }
}

/// Joins the pieces that arrive on one link.
#[derive(Debug)]
pub struct Assembler {
    text: String,
    limit: usize,
}

impl Assembler {
    /// An assembler for frames of up to `limit` bytes.
    pub fn new(limit: usize) -> Self {
        Self { text: String::new(), limit }
    }

    /// Returns the frame's text once `piece` completes it. After an error, close the link.
    pub fn push(&mut self, piece: Piece<'_>) -> Result<Option<String>, FrameError> {
        let (text, last) = match piece {
            Piece::Last(text) => (text, true),
            Piece::More([text]) => (text, false),
        };
        if self.text.len() + text.len() > self.limit {
            return Err(FrameError::TooLarge(self.limit));
        }
        if self.text.is_empty() {
            self.text = text.into_owned();
        } else {
            self.text.push_str(&text);
        }
        Ok(last.then(|| std::mem::take(&mut self.text)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_survives_being_cut_anywhere() {
        let frame =
            Frame { message: "two\nlines".to_owned(), body: "認証\n🎉 body".to_owned() };
        let text = frame.encode();
        for size in 1..=text.len() {
            let mut assembler = Assembler::new(text.len());
            let frames: Vec<_> = Piece::split(&text, size)
                .filter_map(|piece| assembler.push(piece).unwrap())
                .map(|text| Frame::decode(text).unwrap())
                .collect();
            assert_eq!(frames, std::slice::from_ref(&frame));
        }
    }

    #[test]
    fn pieces_past_the_limit_are_refused() {
        let mut assembler = Assembler::new(3);
        assert!(assembler.push(Piece::More(["ab".into()])).is_ok());
        assert!(matches!(assembler.push(Piece::Last("cd".into())), Err(FrameError::TooLarge(3))));
    }
}
