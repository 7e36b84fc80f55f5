// Excalidraw's editor, filling the page. The test reaches it as `excalidraw` and `editor`.
import * as excalidraw from "@excalidraw/excalidraw";
import "@excalidraw/excalidraw/index.css";
import { createElement } from "react";
import { createRoot } from "react-dom/client";

const root = document.body.appendChild(document.createElement("div"));
root.style.cssText = "position: fixed; inset: 0";
createRoot(root).render(
  createElement(excalidraw.Excalidraw, {
    excalidrawAPI: (editor) => Object.assign(window, { excalidraw, editor }),
  }),
);
