//! Files that open again as the board that was written.
//!
//! A picture carries a source: a line that says how it was made, and then a project file. A
//! checksum ties the source to the picture, so that one is never shown and another edited.

pub(crate) mod png;
pub(crate) mod svg;

use inkgate_document::{FileError, Keep, Project};
use inkgate_render::Fonts;
use serde::{Deserialize, Serialize};

use crate::import::extension;
use crate::unshown::Unshown;
use crate::{Export, ExportError};

/// How a board is written as a file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum BoardFormat {
    /// An `.inkgate` file, which holds any project.
    Project,
    /// An SVG with its source inside.
    Svg {
        /// Whether it has no paper behind it.
        transparent: bool,
    },
    /// A PNG with its source inside.
    Png {
        /// Its pixels for each of the page's.
        scale: f64,
        /// Whether it has no paper behind it.
        transparent: bool,
    },
}

/// What a project has, and a picture must not carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("an SVG or PNG file cannot hold {}; an .inkgate file can", self.what())]
pub enum CannotHold {
    /// More than one page.
    Pages,
    /// Hidden objects.
    Hidden,
    /// A reference image.
    Reference,
    /// What marks hold of their web page.
    PageWords,
}

/// Why a file is an import, and must not be saved over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum WhyImported {
    /// It is not, or is not named as, a file that a board is saved to.
    #[error("boards are saved only as .inkgate, SVG and PNG files")]
    OtherFormat,
    /// It is a picture with no sign of having been a board.
    #[error("it has no Inkgate source inside: it never had one, or an optimiser removed it")]
    NoSource,
    /// It is a picture that had a source.
    #[error("another program, such as an optimiser, has removed its Inkgate source")]
    Stripped,
    /// It is a picture that may no longer show its source.
    #[error("another program has changed it since Inkgate wrote it")]
    Changed,
}

impl BoardFormat {
    /// The format that a new file's name asks for.
    pub fn of_file(name: &str) -> Option<Self> {
        match extension(name).as_str() {
            "inkgate" => Some(Self::Project),
            "svg" => Some(Self::Svg { transparent: false }),
            "png" => Some(Self::Png { scale: Export::DEFAULT_SCALE, transparent: false }),
            _ => None,
        }
    }

    /// Whether a file of this format can hold all of `project`.
    pub fn check(self, project: &Project) -> Result<(), CannotHold> {
        if self == Self::Project {
            return Ok(());
        }
        let Keep { hidden, reference, page_words } = project.unseen();
        let obstacles = [
            (project.pages().len() > 1, CannotHold::Pages),
            (hidden, CannotHold::Hidden),
            (reference, CannotHold::Reference),
            (page_words, CannotHold::PageWords),
        ];
        obstacles.into_iter().find(|(applies, _)| *applies).map_or(Ok(()), |(_, why)| Err(why))
    }

    /// The file of a whole project. The same project gives the same bytes.
    pub fn write(self, project: &Project, fonts: &Fonts) -> Result<Vec<u8>, ExportError> {
        self.check(project)?;
        let page = Export::of(project, project.first_page());
        let source = || page.source(self, project.name());
        Ok(match self {
            Self::Project => project.to_file(Keep::ALL).into_bytes(),
            Self::Svg { transparent } => {
                svg::embed(&Export { transparent, ..page }.svg(fonts), &source()).into_bytes()
            }
            Self::Png { scale, transparent } => {
                png::embed(Export { scale, transparent, ..page }.png(fonts)?, &source())
            }
        })
    }

    /// What such a picture of `project` has inside and does not show, as the object of a sentence.
    pub fn unshown(self, project: &Project, fonts: &Fonts) -> Option<&'static str> {
        let page = Export::of(project, project.first_page());
        let unshown = match self {
            Self::Project => None,
            Self::Svg { .. } => page.unshown(fonts).filter(|it| !it.is_in_any_svg()),
            Self::Png { scale, .. } => Export { scale, ..page }.unshown(fonts),
        };
        unshown.map(Unshown::what)
    }

    pub(crate) fn suits(self, name: &str) -> bool {
        Self::of_file(name)
            .is_some_and(|it| std::mem::discriminant(&it) == std::mem::discriminant(&self))
    }
}

impl CannotHold {
    fn what(self) -> &'static str {
        match self {
            Self::Pages => "more than one page",
            Self::Hidden => "hidden objects",
            Self::Reference => "a reference image",
            Self::PageWords => "the words of a web page",
        }
    }
}

impl WhyImported {
    /// What to tell someone who expected the board that they wrote.
    pub(crate) fn note(self) -> Option<String> {
        matches!(self, Self::Stripped | Self::Changed).then(|| {
            format!("It opens as an import, without its bindings and diagrams, because {self}.")
        })
    }
}

pub(crate) fn write_source(format: BoardFormat, project_file: &str) -> String {
    format!("{}\n{project_file}", serde_json::json!(format))
}

pub(crate) fn read_source(source: &str) -> Result<(BoardFormat, Project), FileError> {
    let (format, project_file) = source.split_once('\n').ok_or(FileError::NotAProject)?;
    let project = Project::from_file(project_file)?;
    Ok((serde_json::from_str(format)?, project))
}
