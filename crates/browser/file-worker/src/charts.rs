//! Laying charts out with the wasm module that is loaded for them.

use inkgate_diagram::{ChartRenderer, ChartRequest, DiagramError, RenderedChart};
use inkgate_protocol::to_json;
use wasm_bindgen::prelude::*;

use crate::Outcome;

#[wasm_bindgen(raw_module = "../charts.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = loadCharts)]
    async fn load_charts() -> Result<(), JsValue>;

    #[wasm_bindgen(catch, js_name = renderChart)]
    fn render_chart(request: &str) -> Result<String, JsValue>;
}

pub(crate) async fn load() -> Outcome<ChartRenderer> {
    load_charts().await.or(Err("Inkgate's module for charts did not load"))?;
    Ok(render)
}

fn render(request: &ChartRequest) -> Result<RenderedChart, DiagramError> {
    let answer = render_chart(&to_json(request))
        .map_err(|_| DiagramError::invalid("the chart stopped the module that lays it out"))?;
    serde_json::from_str(&answer).map_err(DiagramError::invalid)?
}
