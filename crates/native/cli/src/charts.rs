//! Laying charts out in this process.

use std::time::SystemTime;

use inkgate_diagram::{ChartRequest, DiagramError};

/// The binary's [`ChartRenderer`](inkgate_diagram::ChartRenderer).
pub(crate) fn render(request: &ChartRequest) -> Result<String, DiagramError> {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    inkgate_charts::to_svg(request, now.as_millis() as i64)
}
