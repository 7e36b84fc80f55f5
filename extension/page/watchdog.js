// Looks after a board whose extension has been unloaded. It runs in the page's own world because
// Firefox ends an unloaded extension's other scripts, and no browser tells them.
(() => {
  const channel = window[Symbol.for("inkgate")];
  if (channel.loaded.has("watchdog")) return;
  channel.loaded.add("watchdog");

  const LOOK_AGAIN_MS = 1000;
  const MOST_SILENT_LOOKS = 3;

  addEventListener(
    "inkgate-board-started",
    (event) => {
      const host = /** @type {HTMLElement} */ (event.composedPath()[0]);
      const [port] = event.ports;
      /** @type {(name: string, value: string) => void} */
      const restyle = (name, value) => host.style.setProperty(name, value, "important");
      let isCutOff = false;
      let silentLooks = 0;

      // A stopped board says so again and again.
      port.onmessage = ({ data }) => {
        silentLooks = 0;
        if (data === "close") host.remove();
        restyle("display", "block");
        restyle("--inkgate-stopped", "1");
      };

      const looking = setInterval(() => {
        if (!host.isConnected) return clearInterval(looking);
        if (!isCutOff) {
          if (channel.send({ type: "ping" })) return;
          isCutOff = true;
          dispatchEvent(new CustomEvent("inkgate-to-page", { detail: `{"type":"cutOff"}\n` }));
        }
        if (++silentLooks <= MOST_SILENT_LOOKS) return;
        // Its frame has crashed or never finished loading, and would go on covering the page.
        restyle("display", "none");
        restyle("--inkgate-stopped", "");
      }, LOOK_AGAIN_MS);
    },
    { capture: true },
  );
})();
