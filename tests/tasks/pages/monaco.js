// Monaco takes keys through an edit context where the browser has those, and else through a hidden field.
import { editor } from "monaco-editor/editor/editor.api.js";

const main = document.querySelector("main");
main.style.height = "200px";
const code = editor.create(main, { value: "if (old) {\n  stay();\n}" });

Object.defineProperty(window, "saved", { get: () => code.getValue() });
