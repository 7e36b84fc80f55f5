//! Which project belongs to an address.
//!
//! A web page's address is `ORIGIN/PATH?ITEM#ROUTE`, where the last two may be missing. A project is
//! bound without the route, since that may only name a part of the page. Earlier releases bound it
//! with the route and without the item, and those bindings still hold.

use inkgate_access::ProjectId;

use crate::Transaction;

/// An address without its route. A board in a tab of its own is known by its route, and keeps it.
pub fn page_of(address: &str) -> &str {
    let is_web_page = ["http:", "https:", "file:"].iter().any(|it| address.starts_with(it));
    address.split_once('#').filter(|_| is_web_page).map_or(address, |(page, _)| page)
}

/// The project of an address, and where to bind another so that it takes that one's place.
pub(crate) async fn look_up<'a>(
    database: &impl Transaction,
    address: &'a str,
) -> Result<(Option<ProjectId>, &'a str), String> {
    let page = page_of(address);
    let (path, route) = (page.split('?').next().unwrap_or(page), &address[page.len()..]);
    let routed = [address.to_owned(), format!("{path}{route}")].map(|it| (it, address));
    let mut keys = Vec::from_iter(routed.into_iter().filter(|_| !route.is_empty()));
    keys.extend([page, path].map(|it| (it.to_owned(), page)));
    keys.dedup();
    for (key, binding) in keys {
        if let Some(project) = database.project_at(&key).await? {
            return Ok((Some(project), binding));
        }
    }
    Ok((None, page))
}
