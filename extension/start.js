// Loads the wasm for one of the extension's pages, and speaks for it when it cannot.

/**
 * Replaces the page with a message and a way to start again from the saved work.
 * @param {unknown} cause
 */
function showFailure(cause) {
  const panel = Object.assign(document.createElement("div"), { className: "panel failure", role: "alert" });
  /** @type {(tag: string, textContent: string) => HTMLElement} */
  const add = (tag, textContent) =>
    panel.appendChild(Object.assign(document.createElement(tag), { textContent }));
  add("h1", "Inkgate stopped unexpectedly");
  add("p", "Your saved work is safe. Reload to go on from there.");
  add("code", String(cause));
  const reload = add("button", "Reload");
  reload.className = "primary";
  reload.addEventListener("click", () => location.reload());
  document.body.replaceChildren(panel);
}

addEventListener("panic", (event) => showFailure(/** @type {CustomEvent<string>} */ (event).detail), {
  once: true,
});

/** @type {Promise<MessagePort>} The way to the page under the board. It may come before the wasm does. */
const pagePort = new Promise((resolve) => {
  addEventListener("message", ({ data, ports }) => `#${data}` === location.hash && resolve(ports[0]));
});

try {
  const isPopup = location.pathname === "/popup.html";
  // Nothing else takes as long, so it starts first.
  const binary = fetch(`wasm/${isPopup ? "popup" : "content"}_bg.wasm`);
  const wasm = await (isPopup ? import("./wasm/popup.js") : import("./wasm/content.js"));
  await wasm.default({ module_or_path: binary });
  await wasm.start(pagePort);
} catch (error) {
  showFailure(error);
}
