//! Picking parts. Whatever the page's script reports goes into a form, and only Allow changes a grant.

use inkgate_access::{ClientId, Consent, MOST_PAGE_PARTS, PagePart, PartKind, TabId, one_line};
use inkgate_anchor::Element;
use inkgate_protocol::to_json;
use serde::Deserialize;
use smol_str::SmolStr;

use crate::consent::DraftForm;
use crate::{Effect, Hub};

const LONGEST_WORDS: usize = 60;

/// A part in the script's report. One that the form already has comes without its element.
#[derive(Deserialize)]
struct Reported {
    id: SmolStr,
    element: Option<Element>,
}

impl Reported {
    fn into_part(self, known: &[PagePart]) -> Option<PagePart> {
        let Some(element) = self.element else {
            return known.iter().find(|part| part.id == self.id).cloned();
        };
        Some(PagePart {
            id: self.id,
            noun: noun_of(&element).to_owned(),
            words: words_of(&element),
            fingerprint: Some(to_json(&element.full_fingerprint())),
            digest: element.digest().as_ref().map(to_json),
        })
    }
}

/// The popup that a step has opened outside its fence.
pub(super) fn reported_popup(report: &str) -> Option<PagePart> {
    serde_json::from_str::<Reported>(report).ok()?.into_part(&[])
}

pub(super) fn words_of(element: &Element) -> String {
    one_line(&element.fingerprint.text, LONGEST_WORDS)
}

fn noun_of(element: &Element) -> &'static str {
    match &*element.role {
        "form" | "fieldset" | "search" => "Form",
        "table" | "grid" | "tbody" => "Table",
        "row" => "Row",
        "list" | "listbox" | "dl" => "List",
        "listitem" => "Item",
        "dialog" | "alertdialog" => "Dialog",
        "menu" | "navigation" => "Menu",
        "heading" => "Heading",
        "paragraph" | "span" | "label" | "cell" => "Text",
        "img" | "svg" | "canvas" | "figure" => "Picture",
        "iframe" => "Frame",
        "button" => "Button",
        "link" => "Link",
        _ if element.control => "Field",
        _ => "Section",
    }
}

impl Hub {
    /// Keeps the form, whose popup closes, and opens the picker on the page.
    pub(crate) fn start_picking(
        &mut self,
        id: TabId,
        client: ClientId,
        consent: Consent,
        kind: PartKind,
    ) {
        let has_page = self.session.tabs.site(id).is_some() && !id.is_unopened();
        let Some(tab) = self.session.tabs.get_mut(id).filter(|_| has_page) else { return };
        tab.draft = Some(DraftForm { picking: Some(kind), ..DraftForm::new(client, consent, tab) });
        tab.script.try_again();
        self.outbox.push(Effect::Raise(id));
    }

    /// Brings the form back, with the parts that are reported unless the person has cancelled.
    pub(crate) fn finish_picking(&mut self, tab: TabId, report: Option<&str>) {
        let draft = self.session.tabs.get_mut(tab).and_then(|tab| tab.draft.as_mut());
        let Some((kind, draft)) = draft.and_then(|it| Some((it.picking.take()?, it))) else {
            return;
        };
        if let Some(report) = report.and_then(|it| serde_json::from_str::<Vec<Reported>>(it).ok()) {
            let list = draft.consent.choice.fence.list_mut(kind);
            let parts = report.into_iter().filter_map(|it| it.into_part(list));
            *list = parts.take(MOST_PAGE_PARTS).collect();
        }
    }
}
