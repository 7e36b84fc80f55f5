// The file worker's way to the wasm that lays charts out. That is large, so it loads only for a chart.

/** @type {{ render(request: string, now: number): string }} */
let module;

export async function loadCharts() {
  // @ts-ignore `scripts/build --tests` leaves this module out.
  const loaded = await import("./wasm/chart-module.js");
  await loaded.default();
  module = loaded;
}

/** @param {string} request */
export function renderChart(request) {
  return module.render(request, Date.now());
}
