// flatpickr keeps a calendar for each field at the end of the page.
import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";

document.querySelector("main").innerHTML = "<label>From <input></label> <label>Until <input></label>";
flatpickr("main input", { defaultDate: "2030-01-10", onChange: (_, date) => (window.saved = date) });
