//! The folder that holds everything the binary writes, apart from the browsers' registrations.

use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

const HOST_PROGRAM: &str = "inkgate-host";

/// `INKGATE_HOME`, or `~/.inkgate`.
///
/// The default depends on no `XDG_*` variable: MCP clients start their servers with almost no
/// environment, and the server must still find the browsers.
#[derive(Clone)]
pub(crate) struct Home(PathBuf);

impl Home {
    pub(crate) fn find() -> Result<Self> {
        let folder = match env::var_os("INKGATE_HOME").filter(|folder| !folder.is_empty()) {
            Some(folder) => path::absolute(folder)?,
            None => Self::default_folder().context("there is no home folder; set INKGATE_HOME")?,
        };
        Ok(Self(folder))
    }

    #[cfg(test)]
    pub(crate) fn at(folder: PathBuf) -> Self {
        Self(folder)
    }

    /// The home of this process, if it is the host.
    ///
    /// A browser gives its host no arguments or environment of our choosing. So the host is a copy
    /// of this binary that knows its job by its name, and its home by its place.
    pub(crate) fn of_running_host() -> Option<Self> {
        let program =
            env::current_exe().ok().filter(|it| it.file_stem() == Some(HOST_PROGRAM.as_ref()))?;
        Some(Self(program.parent()?.parent()?.to_owned()))
    }

    fn default_folder() -> Option<PathBuf> {
        Some(env::home_dir()?.join(".inkgate"))
    }

    /// Whether a process without `INKGATE_HOME` finds this home.
    pub(crate) fn is_default(&self) -> bool {
        Self::default_folder().is_some_and(|folder| folder == self.0)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    /// Holds a locked file for each file that a board in the browser owns.
    pub(crate) fn claims(&self) -> PathBuf {
        self.0.join("claims")
    }

    /// Holds the host program and what `setup` knows of its registrations.
    pub(crate) fn host_folder(&self) -> PathBuf {
        self.0.join("host")
    }

    pub(crate) fn host_program(&self) -> PathBuf {
        self.host_folder().join(HOST_PROGRAM).with_extension(env::consts::EXE_EXTENSION)
    }

    /// Holds the unpacked extension, in `chrome` and `firefox`.
    pub(crate) fn extension(&self) -> PathBuf {
        self.0.join("extension")
    }

    /// Holds the copies of the browsers' projects, which outlast everything else here.
    pub(crate) fn copies(&self) -> PathBuf {
        self.0.join("copies")
    }

    /// Holds the path of each file that has been opened in a browser, under its project's id.
    pub(crate) fn open_files(&self) -> PathBuf {
        self.0.join("files")
    }

    /// Holds one entry for each running host.
    pub(crate) fn sockets(&self) -> PathBuf {
        self.0.join("sockets")
    }
}
