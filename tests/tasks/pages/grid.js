// AG Grid draws only the rows in view. This one sorts itself again after each edit.
import { createGrid } from "ag-grid-community";
import "ag-grid-community/styles/ag-grid.css";
import "ag-grid-community/styles/ag-theme-balham.css";

const main = document.querySelector("main");
main.className = "ag-theme-balham";
main.style.height = "200px";
const rowData = Array.from({ length: 100 }, (_, at) => ({ name: `Item ${at}`, price: 99 - at, sold: false }));
createGrid(main, {
  rowData,
  defaultColDef: { editable: true },
  columnDefs: [{ field: "name" }, { field: "price" }, { field: "sold" }],
  onCellValueChanged: ({ api }) => api.refreshClientSideRowModel("sort"),
});

Object.defineProperty(window, "saved", { get: () => rowData.at(-1) });
