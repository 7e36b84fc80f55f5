//! Laying a deck out, in steps between which its caller can do something else.

use std::collections::VecDeque;

use inkgate_diagram::{Chart, ChartSource, DiagramError, ErrorLocation};
use inkgate_document::{AssetId, Measure};
use kurbo::Size;
use rustc_hash::FxHashMap;

use crate::chart::sized_for_a_slide;
use crate::content::{Block, Content, PicturePlace, Section};
use crate::figure::Figure;
use crate::layout::{self, Position, Slide};
use crate::read::{Outline, read};
use crate::warning::Warnings;
use crate::{Deck, DeckError, WarningKind, limits};

/// A deck that is read, and laid out in part.
pub struct Layout {
    title: Option<String>,
    waiting: VecDeque<Section>,
    /// The level of the titles of most slides.
    usual_level: usize,
    slides: Vec<Slide>,
    warnings: Warnings,
}

/// How far a [`Layout`] has got.
pub enum Step {
    /// It has more to do.
    Paused(Layout),
    /// It has more to do, once it [has this chart](Layout::take_chart).
    NeedsChart(Layout, ChartSource),
    /// To its end.
    Done(Deck),
}

impl Layout {
    /// Reads Markdown.
    pub fn new(markdown: &str) -> Result<Self, DeckError> {
        let Outline { title, sections, warnings } = read(markdown)?;
        let levels = sections.iter().filter_map(|section| {
            section.blocks.iter().find_map(|block| match block.content {
                Content::Heading(level, _) => Some(level),
                _ => None,
            })
        });
        let mut levels = Vec::from_iter(levels);
        levels.sort_unstable();
        let usual_level = levels.get(levels.len() / 2).copied().unwrap_or(1);
        Ok(Self { title, waiting: sections.into(), usual_level, slides: Vec::new(), warnings })
    }

    /// Offers `load` the address of each picture once, with the most room that it can have. Those for which
    /// it gives an asset and its size are shown.
    pub fn load_pictures(&mut self, mut load: impl FnMut(&str, Size) -> Option<(AssetId, Size)>) {
        let mut loaded = FxHashMap::default();
        for Section { blocks, .. } in &mut self.waiting {
            let place = |block: &Block| match &block.content {
                Content::Picture(picture) => Some(picture.place),
                _ => None,
            };
            let has_words = blocks.iter().any(|block| place(block).is_none());
            blocks.sort_by_key(|block| {
                (
                    place(block) != Some(PicturePlace::Left),
                    place(block) == Some(PicturePlace::Right),
                )
            });
            for block in blocks {
                // Words could not be read on just any picture.
                if let Content::Picture(picture) = &block.content
                    && !(has_words && picture.place == PicturePlace::Background)
                    && let Some((asset, size)) = loaded
                        .entry(picture.address.clone())
                        .or_insert_with(|| load(&picture.address, layout::BODY.size()))
                        .clone()
                {
                    block.content =
                        Content::Figure(Figure::of_picture(asset, size, picture.size).into());
                }
            }
        }
    }

    /// Lays out one diagram, or the slides of one section.
    pub fn advance(mut self, fonts: &dyn Measure) -> Result<Step, DeckError> {
        if let Some((_, mermaid)) = self.next_diagram() {
            let drawn = match ChartSource::of(mermaid) {
                Ok(Some(chart)) => return Ok(Step::NeedsChart(self, sized_for_a_slide(chart))),
                Ok(None) => Figure::of_diagram(mermaid, layout::BODY.size(), fonts),
                Err(error) => Err(error),
            };
            if let Ok((_, true)) = drawn {
                self.warnings.add(WarningKind::MermaidTurned, self.diagram_line());
            }
            self.replace_diagram(drawn.map(|(figure, _)| figure));
            return Ok(Step::Paused(self));
        }
        let Some(section) = self.waiting.pop_front() else {
            let first = self.slides.first().filter(|slide| slide.has_title);
            let title = self.title.or_else(|| first.map(|slide| slide.name.clone()));
            let warnings = self.warnings.into_sorted();
            return Ok(Step::Done(Deck { title, slides: self.slides, warnings }));
        };
        let position = Position { index: self.slides.len(), usual_level: self.usual_level };
        self.slides.extend(layout::slides(section, position, fonts, &mut self.warnings)?);
        let objects = self.slides.iter().map(|slide| slide.objects.len()).sum();
        DeckError::check(objects, limits::OBJECTS, "objects")?;
        Ok(Step::Paused(self))
    }

    /// Takes the chart that the last step asked for, or its fault.
    pub fn take_chart(&mut self, chart: Result<Chart, DiagramError>, fonts: &dyn Measure) {
        for note in chart.iter().flat_map(|chart| &chart.notes) {
            self.warnings.explain(WarningKind::MermaidIncomplete, self.diagram_line(), note);
        }
        self.replace_diagram(chart.map(|chart| Figure::of_chart(chart, fonts)));
    }

    /// The first Mermaid of the next section, and its place among the blocks.
    fn next_diagram(&self) -> Option<(usize, &str)> {
        let mut blocks = self.waiting.front()?.blocks.iter().enumerate();
        blocks.find_map(|(index, block)| match &block.content {
            Content::Mermaid(mermaid) => Some((index, &**mermaid)),
            _ => None,
        })
    }

    fn diagram_line(&self) -> usize {
        self.next_diagram().map_or(0, |(index, _)| self.waiting[0].blocks[index].context.line)
    }

    fn replace_diagram(&mut self, figure: Result<Figure, DiagramError>) {
        let Some((index, mermaid)) = self.next_diagram() else { return };
        let place = &self.waiting[0].blocks[index];
        let blocks = match figure {
            Ok(figure) => vec![Block { content: Content::Figure(figure.into()), ..*place }],
            Err(DiagramError { place: location, cause, .. }) => {
                let source = place.with_code("", mermaid);
                let below = if let ErrorLocation::Line(line) = location { line } else { 0 };
                let line = place.context.line + below;
                self.warnings.explain(WarningKind::MermaidNotDrawn, line, cause);
                source
            }
        };
        self.waiting[0].blocks.splice(index..=index, blocks);
    }
}
