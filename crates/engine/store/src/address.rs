//! Which project belongs to an address.
//!
//! An address is `ORIGIN/PATH?ITEM#ROUTE`, where the last two may be missing. An address that has no
//! project may still lead to a page that has one, and only the page can tell.

use std::cmp::Reverse;

use inkgate_access::ProjectId;
use inkgate_protocol::board::NearbyProject;

use crate::{JobResult, Transaction};

/// A site may have a project for each of very many items.
const MOST_NEARBY: usize = 32;

/// An address without its route. A board in a tab of its own is known by its route, and keeps it.
pub fn without_route(address: &str) -> &str {
    let is_web_page = ["http:", "https:", "file:"].iter().any(|it| address.starts_with(it));
    address.split_once('#').filter(|_| is_web_page).map_or(address, |(page, _)| page)
}

fn path_of(address: &str) -> &str {
    without_route(address).split('?').next().unwrap_or(address)
}

pub(crate) async fn find(database: &impl Transaction, address: &str) -> Result<JobResult, String> {
    let own = match database.project_at(address).await? {
        None => project_of_all_items(database, address).await?,
        own => own,
    };
    match own {
        Some(project) => Ok(JobResult::Found(project)),
        None => nearby(database, address).await.map(JobResult::Unbound),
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

/// The projects of the path's other routes and items, last changed first.
async fn nearby(database: &impl Transaction, address: &str) -> Result<Vec<NearbyProject>, String> {
    let mut records = database.records().await?;
    records.retain(|it| {
        !it.stamps.is_empty() && it.address.as_deref().map(path_of) == Some(path_of(address))
    });
    records.sort_by_key(|it| Reverse(it.changed_at));
    let mut nearby = Vec::new();
    for record in records.into_iter().take(MOST_NEARBY) {
        // Another project may have taken its place.
        let bound = database.project_at(&record.address.unwrap_or_default()).await?;
        if bound.as_ref() == Some(&record.id) {
            nearby.push(NearbyProject { project: record.id, stamps: record.stamps });
        }
    }
    Ok(nearby)
}
