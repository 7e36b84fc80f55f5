// Four rich editors. `window.saved` is what each one's own model holds.
import { registerRichText } from "@lexical/rich-text";
import { EditorView as CodeMirror, basicSetup } from "codemirror";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";
import { baseKeymap } from "prosemirror-commands";
import { keymap } from "prosemirror-keymap";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import Quill from "quill";
import "prosemirror-view/style/prosemirror.css";
import "quill/dist/quill.core.css";

const place = () => document.querySelector("main").appendChild(document.createElement("div"));

const doc = schema.node("doc", null, [schema.node("paragraph", null, [schema.text("Old")])]);
const prose = new EditorView(place(), {
  state: EditorState.create({ doc, plugins: [keymap(baseKeymap)] }),
  attributes: { "aria-label": "ProseMirror" },
});

const quill = new Quill(place());
quill.setText("Old");
quill.root.ariaLabel = "Quill";

const lexical = createEditor();
lexical.setRootElement(Object.assign(place(), { contentEditable: "true", ariaLabel: "Lexical" }));
registerRichText(lexical);
lexical.update(() => $getRoot().append($createParagraphNode().append($createTextNode("Old"))));

const named = CodeMirror.contentAttributes.of({ "aria-label": "CodeMirror" });
const code = new CodeMirror({ doc: "Old", parent: place(), extensions: [basicSetup, named] });

Object.defineProperty(window, "saved", {
  get: () => ({
    ProseMirror: prose.state.doc.textBetween(0, prose.state.doc.content.size, "\n"),
    Quill: quill.getText().trimEnd(),
    Lexical: lexical.read(() => $getRoot().getTextContent()).replaceAll("\n\n", "\n"),
    CodeMirror: code.state.doc.toString(),
  }),
});
