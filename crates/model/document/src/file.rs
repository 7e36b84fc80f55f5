//! The `.inkgate` file.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use inkgate_cells::{Grid, Patch};
use rustc_hash::FxHashSet;
use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};

use crate::lines::to_lines;
use crate::{
    Asset, AssetId, Change, Edit, EditError, Geometry, Hold, Id, Marker, Object, Page, PageId,
    PageSettings, Placed, Project, Rank,
};

/// The newest format that this version reads. It writes the oldest that can hold a project.
pub const FORMAT_VERSION: u32 = 2;

/// An Inkgate project.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[schemars(rename = "Project")]
struct File<Item = Arc<Object>> {
    /// Rises when an older Inkgate could no longer read the file.
    format_version: u32,
    /// The project's name.
    name: String,
    /// Its pages, in order.
    pages: Vec<FilePage<Item>>,
    /// The pictures that its pages show.
    #[serde(default)]
    assets: BTreeMap<AssetId, Asset>,
}

/// A stack of objects and a layer of cells.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Page")]
struct FilePage<Item = Arc<Object>> {
    /// Unique in the project.
    id: PageId,
    /// Its name, size and reference image.
    settings: PageSettings,
    /// From the back to the front.
    #[serde(default = "Vec::<Item>::new")]
    objects: Vec<Item>,
    /// Its cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Patch>,
}

/// Read first, so that a newer file is called newer and not damaged.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a JSON object")]
struct Header {
    format_version: Option<u32>,
}

/// Which of the things that a picture does not show go into a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keep {
    /// Hidden objects.
    pub hidden: bool,
    /// Reference images.
    pub reference: bool,
    /// What marks hold of their web page: words, names, addresses and the notes' pictures.
    pub page_words: bool,
}

impl Keep {
    /// The whole project.
    pub const ALL: Self = Self { hidden: true, reference: true, page_words: true };
    /// Only what a picture shows.
    pub const VISIBLE: Self = Self { hidden: false, reference: false, page_words: false };
}

/// Why text is no project.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// It has no `formatVersion`.
    #[error("it is not an Inkgate project: it has no formatVersion")]
    NotAProject,
    /// A later Inkgate wrote it.
    #[error("it has format {0}, and this Inkgate reads up to {FORMAT_VERSION}; update Inkgate")]
    Newer(u32),
    /// It is not JSON, or not of the format's form.
    #[error("it is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
    /// Two objects or two pages have one id.
    #[error("it is damaged: the id {0} is used twice")]
    Repeated(String),
    /// What it describes is no valid project.
    #[error("it is damaged: {0}")]
    Invalid(#[from] EditError),
}

/// The JSON Schema of a project file.
pub fn file_schema() -> Schema {
    schemars::schema_for!(File)
}

impl Project {
    /// Which of the things that a picture does not show this project has.
    pub fn unseen(&self) -> Keep {
        let pages = self.pages();
        Keep {
            hidden: pages.iter().flat_map(Page::objects).any(|object| !object.visible),
            reference: pages.iter().any(|page| page.settings.reference.is_some()),
            page_words: pages.iter().flat_map(Page::objects).any(|it| it.has_page_words()),
        }
    }

    /// This project without the records of how its diagrams were drawn, as the first release saved it.
    #[must_use]
    pub fn without_diagram_records(&self) -> Cow<'_, Self> {
        let drawn = self.pages().iter().flat_map(Page::objects).filter(|it| it.drawn.is_some());
        let plain = drawn.filter_map(|object| {
            let plain = Object { drawn: None, ..Object::clone(object) }.into();
            Some(Change::Put(Placed { object: plain, ..self.get(&object.id)?.clone() }))
        });
        let (mut project, edit) = (Cow::Borrowed(self), Edit(plain.collect()));
        if !edit.is_empty() {
            project.to_mut().take_back(&edit);
        }
        project
    }

    /// The text of a project file, with one object to a line.
    pub fn to_file(&self, keep: Keep) -> String {
        let is_kept = |object: &Object| keep.hidden || object.visible;
        let pages = self.pages().iter().map(|it| self.file_page(it, &it.cells, keep, &is_kept));
        to_lines(&self.file(self.name(), pages.collect()))
    }

    /// The text of a project file that holds only what a picture shows: `cells`, and the visible
    /// objects of `page` that are `chosen`. Fields that have their defaults are left out.
    pub fn to_picture_source(
        &self,
        name: &str,
        page: &Page,
        cells: &Grid,
        chosen: &dyn Fn(&Object) -> bool,
    ) -> String {
        let is_kept = |object: &Object| object.visible && chosen(object);
        let File { format_version, name, pages, assets } =
            self.file(name, vec![self.file_page(page, cells, Keep::VISIBLE, &is_kept)]);
        let pages = pages.iter().map(|FilePage { id, settings, objects, cells }| FilePage {
            id: id.clone(),
            settings: settings.clone(),
            objects: objects.iter().map(|object| object.tersely()).collect(),
            cells: cells.clone(),
        });
        to_lines(&File { format_version, name, pages: pages.collect(), assets })
    }

    fn file(&self, name: &str, pages: Vec<FilePage>) -> File {
        let used = pages.iter().flat_map(|page| {
            let images = page.objects.iter().filter_map(|object| object.geometry.stored_asset());
            images.chain(page.settings.reference_asset())
        });
        let assets = used.filter_map(|id| Some((id.clone(), self.asset(id)?.clone()))).collect();
        let fits_format_1 = pages.iter().flat_map(|page| &page.objects).all(|it| fits_format_1(it));
        let format_version = if fits_format_1 { 1 } else { FORMAT_VERSION };
        File { format_version, name: name.to_owned(), pages, assets }
    }

    fn file_page(
        &self,
        page: &Page,
        cells: &Grid,
        keep: Keep,
        is_kept: &dyn Fn(&Object) -> bool,
    ) -> FilePage {
        let is_left_out = |id: &Id| self.get(id).is_some_and(|it| !is_kept(&it.object));
        let written = |object: &Arc<Object>| {
            let mut object = match keep.page_words {
                false if object.anchor.is_some() || object.has_page_words() => {
                    object.without_page_words().into()
                }
                _ => object.clone(),
            };
            let recorded = object.drawn.iter().flat_map(|drawn| drawn.object.bindings());
            if object.bindings().chain(recorded).any(is_left_out) {
                unbind(Arc::make_mut(&mut object), is_left_out);
            }
            object
        };
        let reference = page.settings.reference.clone().filter(|_| keep.reference);
        FilePage {
            id: page.id.clone(),
            settings: PageSettings { reference, ..page.settings.clone() },
            objects: page.objects().filter(|object| is_kept(object)).map(written).collect(),
            cells: (!cells.is_empty()).then(|| cells.to_patch()),
        }
    }

    /// Reads a project file.
    pub fn from_file(text: &str) -> Result<Self, FileError> {
        match serde_json::from_str::<Header>(text)?.format_version {
            None | Some(0) => return Err(FileError::NotAProject),
            Some(version) if version > FORMAT_VERSION => return Err(FileError::Newer(version)),
            Some(_) => {}
        }
        let file: File = serde_json::from_str(text)?;
        unique(file.pages.iter().map(|page| page.id.as_str()))?;
        unique(file.pages.iter().flat_map(|page| &page.objects).map(|object| object.id.as_str()))?;
        let mut changes = vec![Change::Name(file.name)];
        changes.extend(file.assets.into_iter().map(|(id, asset)| Change::Asset(id, Some(asset))));
        for (page, rank) in file.pages.into_iter().zip(Rank::sequence()) {
            let FilePage { id, settings, objects, cells } = page;
            changes.push(Change::PutPage(id.clone(), rank, settings.into()));
            for (object, rank) in objects.into_iter().zip(Rank::sequence()) {
                let serial = changes.len() as u64;
                changes.push(Change::Put(Placed { page: id.clone(), rank, serial, object }));
            }
            changes.extend(cells.map(|patch| Change::Cells(id, patch)));
        }
        Ok(Self::from_edit(Edit(changes))?)
    }
}

/// Frees a connector from the objects that a file leaves out. So is its record, which then neither
/// names them nor takes the free end for the person's work.
fn unbind(object: &mut Object, is_left_out: impl Fn(&Id) -> bool) {
    let Geometry::Connector(connector) = &mut object.geometry else { return };
    connector.unbind(&is_left_out);
    if let Some(drawn) = object.drawn.as_mut().map(Arc::make_mut)
        && let Geometry::Connector(recorded) = &mut drawn.object.geometry
    {
        for ((end, _), (_, place)) in recorded.ends_mut().into_iter().zip(connector.ends_mut()) {
            if end.bound().is_some_and(&is_left_out) {
                *end = place.into();
            }
        }
    }
}

/// Whether the first release knows every field of an object. It would call any other file damaged.
fn fits_format_1(object: &Object) -> bool {
    let geometry = match &object.geometry {
        Geometry::Highlight(_) => false,
        Geometry::Text(text) => text.spans.is_empty(),
        Geometry::Marker(Marker { side, thread, resolved, evidence, .. }) => {
            side.is_none() && thread.is_empty() && !resolved && evidence.is_none()
        }
        Geometry::Connector(line) => {
            let has_own_ends = line.from_head.or(line.to_head).is_some()
                || !line.from_text.is_empty()
                || !line.to_text.is_empty();
            !has_own_ends && !line.head.is_notation()
        }
        other => other.as_shape().is_none_or(|shape| shape.rows.is_empty() && !shape.zone),
    };
    let hold = object.hold().is_none_or(|Hold { fingerprint, position, page, passage, .. }| {
        let is_plain = fingerprint.signals.is_none() && !fingerprint.transient;
        is_plain && position.is_empty() && page.is_none() && passage.is_none()
    });
    let anchor = object.anchor.as_ref().is_none_or(|anchor| anchor.quote.is_none());
    geometry && hold && anchor && object.groups.len() < 2 && object.drawn.is_none()
}

fn unique<'a>(mut ids: impl Iterator<Item = &'a str>) -> Result<(), FileError> {
    let mut seen = FxHashSet::default();
    ids.find(|id| !seen.insert(*id)).map_or(Ok(()), |id| Err(FileError::Repeated(id.to_owned())))
}
