//! Exporting every project to one file, and restoring them from it.

use inkgate_board::{Replayed, journal_of};
use inkgate_consent::wording::count;
use inkgate_document::Project;
use inkgate_interchange::{BACKUP_EXTENSION, BackedUp};
use inkgate_protocol::board::ProjectSummary;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use super::list::ProjectList;
use crate::app::App;
use crate::files::{choose, download};

pub(super) fn export_all(list: ProjectList) {
    let app = list.cx.app;
    list.message.set("Exporting…".to_owned());
    list.run(async move {
        let (mut text, mut exported, mut faults) = (String::new(), 0, Vec::new());
        for summary in app.projects().await? {
            match app.stored_project(&summary).await {
                Ok(Replayed { project, .. }) => {
                    text += &BackedUp { address: summary.address, project }.to_line();
                    exported += 1;
                }
                Err(cause) => faults.push(format!("“{}” is left out: {cause}.", summary.name)),
            }
        }
        download("All projects", BACKUP_EXTENSION, "application/octet-stream", text.as_bytes())
            .map_err(|_| "the browser could not make the file")?;
        let exported = count(exported, "project");
        Ok(format!(
            "Exported {exported}, hidden objects and reference images too. {}",
            faults.join(" ")
        ))
    });
}

pub(super) fn restore(list: ProjectList) {
    choose(&format!(".{BACKUP_EXTENSION}"), false, move |mut files| {
        if let Some(file) = files.pop() {
            list.run(restore_from(list.cx.app, file));
        }
    });
}

/// Adds the projects that are not here yet. It replaces nothing.
async fn restore_from(app: &App, file: File) -> Result<String, String> {
    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
    let text = text.ok_or("the browser could not read the file")?;
    let stored = app.projects().await?;
    let (mut added, mut present, mut faults) = (0, 0, Vec::new());
    for read in BackedUp::read_all(&text) {
        match read {
            Ok(BackedUp { project, .. }) if is_stored(app, &stored, &project).await => present += 1,
            Ok(BackedUp { address, project }) => {
                // A page that has a board by now keeps it.
                let address =
                    address.filter(|it| stored.iter().all(|old| old.address.as_ref() != Some(it)));
                app.add_project(project.name().to_owned(), journal_of(&project), address, None)
                    .await?;
                added += 1;
            }
            Err(fault) => faults.push(fault),
        }
    }
    let mut words = format!("Restored {}.", count(added, "project"));
    if present > 0 {
        words += &format!(" {} already here.", count(present, "project"));
    }
    if let Some(first) = faults.first() {
        words += &format!(
            " {} of “{}” did not open, first {first}.",
            count(faults.len(), "line"),
            file.name()
        );
    }
    Ok(words)
}

async fn is_stored(app: &App, stored: &[ProjectSummary], project: &Project) -> bool {
    for namesake in stored.iter().filter(|summary| summary.name == project.name()) {
        if app.stored_project(namesake).await.is_ok_and(|it| it.project == *project) {
            return true;
        }
    }
    false
}
