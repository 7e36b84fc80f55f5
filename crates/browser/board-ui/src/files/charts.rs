//! Laying out the charts that clients draw, in a worker.

use std::pin::pin;

use futures::future::{Either, select};
use inkgate_diagram::ChartSource;
use inkgate_interchange::FileJob;
use inkgate_protocol::{ErrorCode, ToolError};
use inkgate_session::ChartAnswer;
use sycamore::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::worker::{FileWorker, Input, within_chart_time};
use crate::context::Context;

pub(crate) fn serve_charts(cx: Context) {
    create_effect(on(cx.app.changed, move || {
        if let Some((call, source)) = cx.app.take_chart() {
            spawn_local(async move {
                let (work, abandoned) = (pin!(lay_out(source)), pin!(cx.app.chart_abandoned(call)));
                if let Either::Left((answer, _)) = select(work, abandoned).await {
                    cx.app.hear_chart(call, answer);
                }
            });
        }
    }));
}

/// The worker ends when this does, or is dropped.
async fn lay_out(source: ChartSource) -> ChartAnswer {
    let work = async { FileWorker::start()?.run(&FileJob::LayOutChart(source), Input::None).await };
    let done = match within_chart_time(work).await {
        Ok(done) => done,
        Err(refusal) => return Ok(Err(refusal)),
    };
    done.map(|(chart, _)| chart).map_err(|why| {
        ToolError::new(ErrorCode::RuntimeUnavailable, format!("Nothing was drawn: {why}."))
    })
}
