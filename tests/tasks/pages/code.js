// Ace and CodeMirror 5 draw their text themselves, and take keys through a hidden field.
import ace from "ace-builds";
import CodeMirror from "codemirror5";
import "codemirror5/addon/edit/closebrackets.js";
import "codemirror5/lib/codemirror.css";
import "codemirror5/mode/javascript/javascript.js";

const main = document.querySelector("main");
main.innerHTML = `<div style="height: 150px">let a;</div><textarea>let b;</textarea>`;
const editors = [
  ace.edit(main.firstChild),
  CodeMirror.fromTextArea(main.lastChild, {
    lineNumbers: true,
    autoCloseBrackets: true,
    screenReaderLabel: "Script",
  }),
];

Object.defineProperty(window, "saved", { get: () => editors.map((editor) => editor.getValue()) });
