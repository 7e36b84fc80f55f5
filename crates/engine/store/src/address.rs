//! Which project belongs to an address.
//!
//! An address is `ORIGIN/PATH?ITEM#ROUTE`, where the last two may be missing. An address that has no
//! project may still lead to a page that has one, and only the page can tell.

use std::cmp::Reverse;

use inkgate_access::ProjectId;
use inkgate_document::PageStamp;
use inkgate_protocol::board::NearbyProject;

use crate::{JobResult, Record, Transaction};

/// A site may have a project for each of very many items. Beyond these, only an address leads to one.
const MOST_NEARBY: usize = 32;

/// An address without its route. A board in a tab of its own is known by its route, and keeps it.
pub fn without_route(address: &str) -> &str {
    let is_web_page = ["http:", "https:", "file:"].iter().any(|it| address.starts_with(it));
    address.split_once('#').filter(|_| is_web_page).map_or(address, |(page, _)| page)
}

fn path_of(address: &str) -> &str {
    without_route(address).split('?').next().unwrap_or(address)
}

fn origin_of(address: &str) -> &str {
    address.match_indices('/').nth(2).map_or(address, |(end, _)| &address[..end])
}

pub(crate) async fn find(
    database: &impl Transaction,
    address: &str,
    path: u32,
) -> Result<JobResult, String> {
    let own = match database.project_at(address).await? {
        None => project_of_all_items(database, address).await?,
        own => own,
    };
    match own {
        Some(project) => Ok(JobResult::Found(project)),
        None => nearby(database, address, path).await.map(JobResult::Unbound),
    }
}

/// Earlier releases left the item out of an address.
async fn project_of_all_items(
    database: &impl Transaction,
    address: &str,
) -> Result<Option<ProjectId>, String> {
    let route = &address[without_route(address).len()..];
    let Some(project) = database.project_at(&[path_of(address), route].concat()).await? else {
        return Ok(None);
    };
    let record = database.record(&project).await?;
    Ok(record.is_none_or(|it| !it.is_for_one_item).then_some(project))
}

/// The origin's projects that were drawn on a page of this path, last changed first.
async fn nearby(
    database: &impl Transaction,
    address: &str,
    path: u32,
) -> Result<Vec<NearbyProject>, String> {
    let mut records = database.records().await?;
    records.sort_by_key(|it| Reverse(it.changed_at));
    let mut nearby = Vec::new();
    for Record { id: project, mut stamps, .. } in records {
        stamps.retain(|it| it.path == path);
        if stamps.is_empty() {
            continue;
        }
        if nearby.len() >= MOST_NEARBY {
            stamps = stamps.iter().map(PageStamp::bare).collect();
        }
        // It has no address left if another project has taken its place.
        let bound = database.addresses(&project).await?;
        if bound.iter().any(|it| origin_of(it) == origin_of(address)) {
            nearby.push(NearbyProject { project, stamps });
        }
    }
    Ok(nearby)
}
