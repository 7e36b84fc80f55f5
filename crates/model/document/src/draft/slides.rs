//! Slides with the names and sizes that they get unless told otherwise.

use super::Draft;
use crate::{Page, PageId, PageSettings, limits};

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
