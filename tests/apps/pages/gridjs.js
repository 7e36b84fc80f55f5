import "gridjs/dist/theme/mermaid.css";
import { Grid, h } from "gridjs";
import { NAMES, start } from "./records.js";

const columns = [
  "Name",
  "Status",
  "Total",
  "Updated",
  { name: "Actions", formatter: () => h("button", {}, "Delete") },
];
const cellsOf = (rows) => rows.map(({ name, status, total, updated }) => [name, status, total, updated, ""]);

function mount(element, { rows }) {
  const grid = new Grid({ columns, data: cellsOf(rows), search: true }).render(element);
  return ({ rows }) => void grid.updateConfig({ data: cellsOf(rows) }).forceRender();
}

start({ mount, row: "tr", names: NAMES.orders });
