// Looks after a board whose extension has been unloaded. It runs in the page's own world because
// Firefox ends an unloaded extension's other scripts, and no browser tells them.
(() => {
  const channel = window[Symbol.for("inkgate")];
  if (channel.loaded.has("watchdog")) return;
  channel.loaded.add("watchdog");

  const LOOK_AGAIN_MS = 1000;

  addEventListener(
    "inkgate-board-started",
    (event) => {
      const host = /** @type {HTMLElement} */ (event.composedPath()[0]);
      const [port] = event.ports;
      /** @type {(name: string, value: string) => void} */
      const restyle = (name, value) => host.style.setProperty(name, value, "important");
      let hasSpoken = false;

      port.onmessage = ({ data }) => {
        hasSpoken = true;
        if (data === "close") host.remove();
        restyle("display", "block");
        restyle("--inkgate-stopped", "1");
      };

      const looking = setInterval(() => {
        if (host.isConnected && channel.send({ type: "ping" })) return;
        clearInterval(looking);
        if (!host.isConnected) return;
        dispatchEvent(new CustomEvent("inkgate-to-page", { detail: `{"type":"cutOff"}\n` }));
        // Chromium ends the frame of a disabled extension, which would go on covering the page.
        if (!hasSpoken) restyle("display", "none");
      }, LOOK_AGAIN_MS);
    },
    { capture: true },
  );
})();
