import jspreadsheet from "jspreadsheet-ce";
import "jspreadsheet-ce/dist/jspreadsheet.css";
import "jsuites/dist/jsuites.css";

const sheet = jspreadsheet(document.querySelector("main").appendChild(document.createElement("div")), {
  data: [
    ["Desk", "120", "Office"],
    ["Lamp", "25", "Home"],
  ],
  columns: [{ width: 90 }, { width: 90 }, { width: 90, type: "dropdown", source: ["Office", "Home"] }],
});

Object.defineProperty(window, "saved", { get: () => sheet.getData()[1] });
