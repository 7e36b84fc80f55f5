//! The wasm of the worker that reads and writes files.
//!
//! A file can take many seconds. Here it holds up neither the board nor Stop, the person can cancel
//! it, and one that exhausts the memory costs them only this worker.
#![cfg(target_arch = "wasm32")]

mod backup;
mod blob;
mod charts;

use std::error::Error;
use std::rc::Rc;

use inkgate_board::{Replayed, journal_of, replay};
use inkgate_interchange::{
    BackedUp, ExportJob, FileJob, Fingerprint, ImportError, Imported, Report, import,
    import_picture, import_with_charts, lay_out_chart, thumbnail,
};
use inkgate_protocol::to_json;
use inkgate_render::Fonts;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::FontFaceSet;

use backup::OpenBackup;
use blob::{BlobWriter, browser_error, bytes_of};

/// The error is for the person, and fits after a colon.
type Outcome<T> = Result<T, Box<dyn Error>>;
/// A job's answer as JSON, and its output.
type Done = (String, JsValue);

/// What a worker keeps from one job to the next.
#[wasm_bindgen]
pub struct Jobs {
    faces: FontFaceSet,
    fonts: Option<Rc<Fonts>>,
    reading: Option<OpenBackup>,
    writing: Option<BlobWriter>,
}

#[wasm_bindgen]
impl Jobs {
    /// `faces` are the worker's own fonts.
    #[wasm_bindgen(constructor)]
    pub fn new(faces: FontFaceSet) -> Self {
        Self { faces, fonts: None, reading: None, writing: None }
    }

    /// Does the [`FileJob`] in `json`. Gives the JSON of a `Result` of its answer, then its output.
    /// Input and output are each a `Blob`, an `ArrayBuffer` or nothing.
    pub async fn run(&mut self, json: String, input: JsValue) -> Array {
        let (result, output) = match self.work(&json, input).await {
            Ok((answer, output)) => (format!("{{\"Ok\":{answer}}}"), output),
            Err(why) => (to_json(&Err::<(), _>(why.to_string())), JsValue::UNDEFINED),
        };
        Array::of2(&result.into(), &output)
    }
}

impl Jobs {
    async fn work(&mut self, json: &str, input: JsValue) -> Outcome<Done> {
        const OUT_OF_TURN: &str = "no backup is open";
        let answer = |json| Ok((json, JsValue::UNDEFINED));
        match serde_json::from_str(json)? {
            FileJob::Import { name } => {
                match import(&name, &bytes_of(&input)?, &*self.fonts().await?) {
                    Err(ImportError::NoChartRenderer) => answer(to_json(&None::<Report>)),
                    result => Ok(imported(result?)),
                }
            }
            FileJob::ImportWithCharts { name } => {
                let (fonts, render) = (self.fonts().await?, charts::load().await?);
                Ok(imported(import_with_charts(&name, &bytes_of(&input)?, &fonts, Some(render))?))
            }
            FileJob::LayOutChart(source) => {
                let fonts = self.fonts().await?;
                answer(to_json(&lay_out_chart(source, &fonts, charts::load().await?)))
            }
            FileJob::ImportPicture => {
                Ok(imported(import_picture(&bytes_of(&input)?, &*self.fonts().await?)?))
            }
            FileJob::Export(job) => export(&job, &input, &*self.fonts().await?),
            FileJob::Save(format) => {
                let file =
                    format.write(&read_journal(&input, "")?.project, &*self.fonts().await?)?;
                Ok((to_json(&()), buffer(&file)))
            }
            FileJob::AddToBackup { name, address, changed_at, count } => {
                let Replayed { project, losses, .. } = read_journal(&input, &name)?;
                let line = BackedUp { address, changed_at, project }.to_line(count);
                let writer = self.writing.take().map_or_else(BlobWriter::new, Ok)?;
                self.writing.insert(writer).write(line.as_bytes()).await;
                answer(to_json(&(!losses.is_empty()).then(|| losses.to_string())))
            }
            FileJob::FinishBackup => {
                let file = self.writing.take().ok_or(OUT_OF_TURN)?.finish().await?;
                Ok((to_json(&()), file.into()))
            }
            FileJob::OpenBackup { name } => {
                self.reading = Some(OpenBackup::new(&name, input.unchecked_into())?);
                answer(to_json(&()))
            }
            FileJob::ReadNext => answer(to_json(&self.reading.as_mut().ok_or(OUT_OF_TURN)?.next())),
            FileJob::TakeProject { name } => {
                let project = self.reading.as_mut().and_then(OpenBackup::take_project);
                let mut project = project.ok_or(OUT_OF_TURN)?;
                project.adopt_name(&name);
                let picture = thumbnail(&project, &*self.fonts().await?);
                Ok((to_json(&picture), buffer(journal_of(&project).as_bytes())))
            }
            FileJob::Fingerprint => {
                answer(to_json(&Fingerprint::of(&read_journal(&input, "")?.project)))
            }
        }
    }

    async fn fonts(&mut self) -> Outcome<Rc<Fonts>> {
        let fonts = match self.fonts.take() {
            Some(fonts) => fonts,
            None => inkgate_screen::load_fonts(&self.faces).await.map_err(browser_error)?,
        };
        Ok(self.fonts.insert(fonts).clone())
    }
}

fn imported(Imported { source, project, notes, format }: Imported) -> Done {
    let (title, source, format) = (project.name().to_owned(), Some(source), Some(format));
    let report = Report { title, source, format, notes, ..Report::default() };
    (to_json(&report), buffer(journal_of(&project).as_bytes()))
}

fn export(job: &ExportJob, journal: &JsValue, fonts: &Fonts) -> Outcome<Done> {
    let project = read_journal(journal, "")?.project;
    let export = job.of(&project).ok_or("the page is gone")?;
    let exported = job.fill(&export, fonts)?;
    let shows_all = job.format.is_none() && export.shows_all(fonts);
    let is_cut_off = job.format.is_none() && export.is_cut_off(fonts);
    let report = Report {
        title: export.title(),
        shows_all,
        is_cut_off,
        notes: exported.notes,
        ..Report::default()
    };
    Ok((to_json(&report), buffer(&exported.file)))
}

fn read_journal(journal: &JsValue, listed_name: &str) -> Outcome<Replayed> {
    Ok(replay(str::from_utf8(&bytes_of(journal)?)?, listed_name)?)
}

fn buffer(bytes: &[u8]) -> JsValue {
    Uint8Array::from(bytes).buffer().into()
}
