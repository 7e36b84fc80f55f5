//! What the parts of a project cost to keep and to work on.

use crate::{
    Anchor, Change, Declared, Edit, EditError, Geometry, Object, Project, Signals, limits,
};

impl Project {
    /// Refuses an edit that would take the project past [`limits::MEGABYTES`].
    ///
    /// [`Project::apply`] does not ask this, so that stored work opens whatever it weighs.
    pub fn check_room(&self, edit: &Edit) -> Result<(), EditError> {
        let replaced = edit.changes().iter().filter_map(|change| self.get(change.object()?));
        let freed: u64 = replaced.map(|placed| placed.object.weight()).sum();
        let added: u64 = edit.changes().iter().map(Change::added_weight).sum();
        if added <= freed || self.weight() + added - freed <= limits::MEGABYTES * 1_000_000 {
            return Ok(());
        }
        let what = "MB of objects, cells and pictures in a project";
        Err(EditError::TooMany { limit: limits::MEGABYTES, what })
    }
}

impl Edit {
    /// Roughly the bytes that keeping this edit costs.
    pub fn weight(&self) -> usize {
        let weight = |change: &Change| match change {
            Change::Cells(_, patch) => patch.weight(),
            other => other.added_weight() as usize,
        };
        self.changes().iter().map(|change| size_of::<Change>() + weight(change)).sum()
    }
}

impl Change {
    fn added_weight(&self) -> u64 {
        match self {
            Self::Put(placed) => placed.object.weight(),
            Self::Cells(_, patch) => patch.written().weight(),
            Self::Asset(_, Some(asset)) => asset.data.len() as u64,
            _ => 0,
        }
    }
}

impl Object {
    /// The work of copying or measuring it: its commands, its points and the bytes of its text.
    pub fn effort(&self) -> usize {
        let points = match &self.geometry {
            Geometry::Path(path) => path.commands.0.elements().len(),
            Geometry::Connector(connector) => connector.via.len(),
            Geometry::Highlight(highlight) => highlight.lines.len(),
            Geometry::Text(text) => text.spans.len(),
            _ => 0,
        };
        points + self.texts().map(str::len).sum::<usize>()
    }

    /// Roughly the bytes that it takes.
    pub(crate) fn weight(&self) -> u64 {
        let points = match &self.geometry {
            Geometry::Path(path) => {
                size_of_val(path.commands.0.elements()) + size_of_val(&*path.pressure)
            }
            Geometry::Connector(line) => {
                size_of_val(&**line)
                    + size_of_val(line.course.0.elements())
                    + size_of_val(&*line.via)
            }
            Geometry::Highlight(highlight) => size_of_val(&*highlight.lines),
            Geometry::Marker(marker) => marker.weight(),
            Geometry::Text(text) => size_of_val(&*text.spans),
            _ => 0,
        };
        let anchor = self.anchor.as_deref().map_or(0, |Anchor { selector, text, .. }| {
            size_of::<Anchor>()
                + selector.len()
                + text.len()
                + self
                    .passage()
                    .map_or(0, |it| it.before.len() + 2 * it.text.len() + it.after.len())
                + self.signals().map_or(0, Signals::weight)
                + self.hold().map_or(0, |it| {
                    it.position.len() + it.page.as_ref().map_or(0, |it| it.weight())
                })
        });
        let words = [self.id.as_str(), &self.label].into_iter().chain(self.texts());
        let words = words.map(str::len).sum::<usize>() + size_of_val(&*self.groups);
        let drawn = self.drawn.as_ref().map_or(0, |drawn| {
            drawn.object.weight() + drawn.declared.as_ref().map_or(0, Declared::weight)
        });
        (size_of::<Self>() + points + anchor + words) as u64 + drawn
    }
}
