//! The wasm of the worker that reads and writes files.
//!
//! A file can take many seconds. Here it holds up neither the board nor Stop, the person can cancel
//! it, and one that exhausts the memory costs them only this worker.
#![cfg(target_arch = "wasm32")]

use std::error::Error;

use inkgate_board::{journal_of, replay};
use inkgate_interchange::{FileJob, Report, import};
use inkgate_protocol::to_json;
use inkgate_render::Fonts;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::FontFaceSet;

/// Does the [`FileJob`] in `json`. Gives the JSON of a `Result` of a [`Report`], then what it made.
#[wasm_bindgen]
pub async fn run(json: String, input: Vec<u8>, faces: FontFaceSet) -> Result<Array, JsValue> {
    let fonts = inkgate_screen::load_fonts(&faces).await?;
    let (report, output) = match work(&json, &input, &fonts) {
        Ok((report, output)) => (Ok(report), output),
        Err(why) => (Err(why.to_string()), Vec::new()),
    };
    Ok(Array::of2(&to_json(&report).into(), &Uint8Array::from(&*output)))
}

fn work(json: &str, input: &[u8], fonts: &Fonts) -> Result<(Report, Vec<u8>), Box<dyn Error>> {
    match serde_json::from_str(json)? {
        FileJob::Import { name } => {
            let imported = import(&name, input, fonts)?;
            let title = imported.project.name().to_owned();
            let report = Report { title, source: Some(imported.source), notes: imported.notes };
            Ok((report, journal_of(&imported.project).into_bytes()))
        }
        FileJob::Export(order) => {
            let project = replay(str::from_utf8(input)?, "")?.project;
            let export = order.of(&project).ok_or("the page is gone")?;
            let exported = order.fill(&export, fonts)?;
            let report = Report { title: export.title(), source: None, notes: exported.notes };
            Ok((report, exported.file))
        }
    }
}
