//! Laying out the charts that clients draw, in a worker.

use inkgate_diagram::ChartSource;
use inkgate_interchange::FileJob;
use inkgate_protocol::{ErrorCode, ToolError};
use inkgate_session::ChartAnswer;
use sycamore::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::worker::{FileWorker, Input};
use crate::context::Context;

pub(crate) fn serve_charts(cx: Context) {
    create_effect(on(cx.app.changed, move || {
        if let Some((call, source)) = cx.app.take_chart() {
            spawn_local(async move { cx.app.hear_chart(call, lay_out(source).await) });
        }
    }));
}

async fn lay_out(source: ChartSource) -> ChartAnswer {
    let work = async { FileWorker::start()?.run(&FileJob::LayOutChart(source), Input::None).await };
    work.await.map(|(chart, _)| chart).map_err(|why| {
        ToolError::new(ErrorCode::RuntimeUnavailable, format!("Nothing was drawn: {why}."))
    })
}
