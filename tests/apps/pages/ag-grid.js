import { AllCommunityModule, ModuleRegistry, createGrid } from "ag-grid-community";
import { start } from "./records.js";

ModuleRegistry.registerModules([AllCommunityModule]);

const columnDefs = [
  ...["name", "status", "comments", "updated"].map((field) => ({ field, flex: 1 })),
  { headerName: "Actions", flex: 1, cellRenderer: () => "<button>Delete</button>" },
];

function mount(element, { rows }) {
  const grid = createGrid(element, {
    columnDefs,
    rowData: rows,
    domLayout: "autoHeight",
    animateRows: false,
  });
  return ({ rows }) => grid.setGridOption("rowData", rows);
}

start({ mount, row: ".ag-row" });
