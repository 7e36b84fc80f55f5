//! Adding slides: one with the name and size that it gets unless told otherwise, or a whole run.

use super::Draft;
use crate::{Change, Page, PageId, PageSettings, Rank, limits};

impl Draft<'_> {
    /// Adds an empty slide at `index`, or last. By default it is numbered, and sized like the first.
    pub fn add_slide(
        &mut self,
        name: Option<&str>,
        size: Option<[u16; 2]>,
        index: usize,
    ) -> PageId {
        let pages = self.project.pages();
        let is_free = |name: &String| pages.iter().all(|page| page.settings.name != *name);
        let numbered = || (pages.len() + 1..).map(|number| format!("Slide {number}")).find(is_free);
        let name = name.map(str::to_owned).or_else(numbered).unwrap_or_default();
        let size = size.or(pages[0].settings.slide).unwrap_or(PageSettings::DEFAULT_SLIDE);
        self.add_page(PageSettings::slide(name, size), index)
    }

    /// Puts slides in this order, with these settings, and returns their ids. A draft that does so
    /// adds no other page.
    ///
    /// Those that the project has trade places among themselves. A new one follows the slide before
    /// it here. New ones at the start go before the first that the project has, or else last.
    pub fn set_slides(&mut self, slides: Vec<(Option<&Page>, PageSettings)>) -> Vec<PageId> {
        let project = self.project;
        let ranks = || project.pages().iter().map(Page::rank);
        let mut places: Vec<_> = slides.iter().filter_map(|it| it.0).map(Page::rank).collect();
        places.sort();
        let is_before = |rank: &&Rank| places.first().is_none_or(|first| rank < first);
        let mut previous = ranks().rfind(is_before).cloned();
        let (mut places, mut new_ids) = (places.into_iter(), project.new_page_ids());
        let mut ids = Vec::new();
        for (page, settings) in slides {
            let rank = page.and_then(|_| places.next()).cloned().unwrap_or_else(|| {
                let next = ranks().find(|rank| Some(*rank) > previous.as_ref());
                Rank::between(previous.as_ref(), next)
            });
            let id = page.map(|it| it.id.clone()).or_else(|| new_ids.next()).unwrap_or_default();
            if page.is_none_or(|page| (&page.rank, &page.settings) != (&rank, &settings)) {
                self.before.push(Change::PutPage(id.clone(), rank.clone(), settings.into()));
            }
            previous = Some(rank);
            ids.push(id);
        }
        ids
    }
}

impl Page {
    /// The settings for a copy of this page.
    pub fn settings_for_copy(&self) -> PageSettings {
        const SUFFIX: &str = " copy";
        let name = &self.settings.name;
        let stem = &name[..name.floor_char_boundary(limits::NAME_LENGTH - SUFFIX.len())];
        PageSettings { name: [stem, SUFFIX].concat(), ..self.settings.clone() }
    }
}
