import "tabulator-tables/dist/css/tabulator.css";
import { TabulatorFull } from "tabulator-tables";
import { NAMES, start } from "./records.js";

const columns = [
  ...["name", "status", "total", "updated"].map((field) => ({ title: field, field })),
  { title: "actions", formatter: () => "<button>Delete</button>" },
];

async function mount(element, { rows }) {
  const table = new TabulatorFull(element, { data: rows, columns, layout: "fitColumns" });
  await new Promise((built) => table.on("tableBuilt", built));
  return ({ rows }) => table.replaceData(rows);
}

start({ mount, row: ".tabulator-row", names: NAMES.orders });
