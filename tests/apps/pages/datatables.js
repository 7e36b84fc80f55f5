import DataTable from "datatables.net";
import { start } from "./records.js";

const columns = [
  ...["id", "name", "status", "comments", "updated"].map((data) => ({ data, title: data })),
  { title: "actions", data: null, defaultContent: "<a href=#edit>Edit</a> <button>Delete</button>" },
];

function mount(element, { rows }) {
  element.innerHTML = "<table></table>";
  const table = new DataTable(element.firstChild, { data: rows, columns, paging: false, order: [] });
  return ({ rows }) => void table.clear().rows.add(rows).draw();
}

start({ mount, row: "tr" });
