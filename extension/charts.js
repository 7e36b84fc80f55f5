// The file worker's way to the wasm that lays charts out. That is large, so it loads only for a chart.

/** @type {{ to_svg(request: string, now: number): string }} */
let module;

export async function loadCharts() {
  // @ts-ignore `scripts/build --tests` leaves this module out.
  const loaded = await import("./wasm/chart-module.js");
  await loaded.default();
  module = loaded;
}

/** @param {string} request */
export function chartToSvg(request) {
  return module.to_svg(request, Date.now());
}
