//! The notes and their pictures as one HTML file, which runs and loads nothing.

use html_escape::{encode_double_quoted_attribute as attribute, encode_text as text};
use inkgate_document::{Id, Reply};
use rustc_hash::FxHashMap;

use super::{Fact, Group, Note, Notes};

const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const STYLE: &str = include_str!("notes.css");

/// What a note points at, with the drawing near it.
pub struct NotePicture {
    /// A `data:` URL.
    pub url: String,
    /// How wide that part of the page is, in CSS pixels.
    pub width: f64,
}

impl Notes<'_> {
    /// The file, with the pictures of those notes that have one.
    pub fn to_html(&self, pictures: &FxHashMap<Id, NotePicture>) -> String {
        let title = match &self.groups[..] {
            [only] => self.title_of(only),
            _ => self.project,
        };
        let sections: String = self.groups.iter().map(|it| self.section(it, pictures)).collect();
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n\
             <meta name=\"referrer\" content=\"no-referrer\">\n\
             <title>Notes on {}</title>\n<style>\n{STYLE}</style>\n<main>\n{sections}</main>\n</html>\n",
            text(title)
        )
    }

    fn section(&self, group: &Group<'_>, pictures: &FxHashMap<Id, NotePicture>) -> String {
        let address = group.page.as_ref().map_or(String::new(), |page| {
            let (url, shown) = (attribute(&page.url), text(&page.url));
            match ["http://", "https://"].iter().any(|it| url.starts_with(it)) {
                true => format!("<a href=\"{url}\">{shown}</a> · "),
                false => format!("{shown} · "),
            }
        });
        let count = match group.notes.len() {
            1 => "1 note".to_owned(),
            count => format!("{count} notes"),
        };
        let notes: String =
            group.notes.iter().map(|note| article(note, pictures.get(&note.object.id))).collect();
        format!(
            "<section>\n<header><h1>Notes on <bdi>{}</bdi></h1><p>{address}{count}</p></header>\n\
             {notes}</section>\n",
            text(self.title_of(group))
        )
    }
}

fn article(note: &Note<'_>, picture: Option<&NotePicture>) -> String {
    let number = note.marker.map_or("T".to_owned(), |marker| marker.number.to_string());
    let (class, state) = match note.is_resolved() {
        true => (" class=\"resolved\"", "<p class=\"state\">Resolved</p>"),
        false => ("", ""),
    };
    let words = if note.words.is_empty() { "(no note)" } else { note.words };
    let picture = match picture {
        Some(NotePicture { url, width }) => format!(
            "<img alt=\"The part of the page that this note is about\" width=\"{width:.0}\" src=\"{}\">",
            attribute(url)
        ),
        None => "<p class=\"missing\">This note has no picture.</p>".to_owned(),
    };
    let replies: String = note.thread().iter().map(reply).collect();
    let facts: String = note.facts().iter().map(fact).collect();
    format!(
        "<article{class}>\n<span class=\"number\">{number}</span>\n<div>\n\
         <h2 dir=\"auto\">{}</h2>{state}\n{picture}\n<dl>{facts}</dl>\n{replies}</div>\n</article>\n",
        text(words)
    )
}

fn reply(reply: &Reply) -> String {
    let from = reply.client.as_deref().map(|it| format!(" from <bdi>{}</bdi>", text(it)));
    let (from, words) = (from.unwrap_or_default(), text(&reply.text));
    format!("<blockquote><b>Reply{from}</b><p dir=\"auto\">{words}</p></blockquote>\n")
}

fn fact(Fact { name, values, is_code, remark }: &Fact) -> String {
    let tag = if *is_code { "code" } else { "bdi" };
    let values: Vec<_> = values.iter().map(|it| format!("<{tag}>{}</{tag}>", text(it))).collect();
    let remark = remark.map(|it| format!(" <em>({it})</em>")).unwrap_or_default();
    format!("<dt>{name}</dt><dd>{}{remark}</dd>", values.join(" · "))
}
