//! A project file of what a grant shows.

use std::sync::Arc;

use inkgate_cells::CellRect;
use inkgate_document::{
    Change, Commands, Geometry, Id, Keep, Object, PageSettings, Placed, Project, Rank,
};
use inkgate_protocol::ToolResult;
use rustc_hash::FxHashSet;

use super::{GrantedBoard, GrantedPage};
use crate::Refusal;

impl<'a> GrantedBoard<'a> {
    /// The text of a project file with the visible objects and the cells that the grant shows, of
    /// one page or of all. It has no reference image, and nothing of a web page.
    pub fn to_file(self, only: Option<GrantedPage<'a>>) -> ToolResult<String> {
        let pages = self.board.project.pages().iter().map(|page| GrantedPage { view: self, page });
        let pages = pages.filter(|page| only.map_or(page.is_shown(), |it| it.id() == page.id()));
        let mut changes = vec![Change::Name(self.name().unwrap_or_default().to_owned())];
        for (page, rank) in pages.zip(Rank::sequence()) {
            page.copy_into(&mut changes, rank);
        }
        let project = Project::from_edit(changes.into_iter().collect()).map_err(Refusal::Edit)?;
        Ok(project.to_file(Keep::VISIBLE))
    }
}

impl GrantedPage<'_> {
    fn copy_into(self, changes: &mut Vec<Change>, rank: Rank) {
        let (GrantedBoard { board, scope, .. }, id) = (self.view, self.id());
        let mut settings = PageSettings { reference: None, ..self.page.settings().clone() };
        if !scope.shows_all_pages() {
            settings.name = "Page".to_owned();
        }
        changes.push(Change::PutPage(id.clone(), rank, settings.into()));
        let kept: FxHashSet<_> = self.visible().map(|object| &object.id).collect();
        let recorded: FxHashSet<_> = self
            .whole_diagrams()
            .flat_map(|it| Vec::from_iter(it.members()))
            .map(|it| &it.id)
            .collect();
        let mut assets = FxHashSet::default();
        for (object, rank) in self.visible().zip(Rank::sequence()) {
            if let Some(asset) = object.geometry.asset().filter(|asset| assets.insert(*asset)) {
                changes.push(Change::Asset(asset.clone(), board.project.asset(asset).cloned()));
            }
            let object = self.copy_of(object, &kept, recorded.contains(&object.id)).into();
            let serial = changes.len() as u64;
            changes.push(Change::Put(Placed { page: id.clone(), rank, serial, object }));
        }
        let cells = scope.readable_cells(id).map(|area| match area {
            CellRect::EVERYTHING => self.page.cells().to_patch(),
            area => self.page.cells().runs_within(area).collect::<inkgate_cells::Grid>().into(),
        });
        changes.extend(cells.filter(|it| !it.is_empty()).map(|it| Change::Cells(id.clone(), it)));
    }

    /// An object as the client reads it, and with what its picture and its diagram need.
    fn copy_of(self, object: &Object, kept: &FxHashSet<&Id>, is_recorded: bool) -> Object {
        let mut copy = self.view.redact(object, |id| kept.contains(id)).into_owned();
        copy.anchor = None;
        copy.drawn = object.drawn.as_ref().filter(|_| is_recorded).map(Arc::clone);
        if let Some(record) = copy.drawn.as_mut().map(Arc::make_mut)
            && record.object.groups == object.groups
        {
            record.object.groups.clone_from(&copy.groups);
        }
        if let (Geometry::Connector(copy), Some(whole)) =
            (&mut copy.geometry, object.geometry.as_connector())
        {
            copy.course = whole.course.clone();
        }
        if let Some(record) = copy.drawn.as_mut().map(Arc::make_mut)
            && let Geometry::Connector(recorded) = &mut record.object.geometry
        {
            // A record has no course, and a freed end needs its place on one.
            let course = object.geometry.as_connector().map(|whole| whole.course.clone());
            recorded.course = course.unwrap_or_default();
            recorded.unbind(|id| !kept.contains(id));
            recorded.course = Commands::default();
        }
        copy
    }
}
