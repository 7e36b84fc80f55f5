// Keeps Inkgate's own elements out of pictures. Several pictures can be under way at once.
(() => {
  const surface = globalThis.inkgateSurface;
  if ("hideForPicture" in /** @type {object} */ (surface)) return;

  /** @type {Map<Element, (visible: boolean) => void>} */
  const hosts = new Map();
  let pictures = 0;

  const apply = () => hosts.forEach((setVisible) => setVisible(pictures === 0));

  surface.keepOutOfPictures = (host, setVisible, signal) => {
    hosts.set(host, setVisible);
    signal?.addEventListener("abort", () => hosts.delete(host));
    apply();
  };

  surface.hideForPicture = (signal) => {
    pictures++;
    apply();
    signal.addEventListener("abort", () => {
      pictures--;
      apply();
    });
  };

  // The page can reach a board's sheets, and could lift one out of the layer that hides it.
  surface.isHiddenForPicture = (element) =>
    hosts.has(element) && !element.querySelector(":modal, :popover-open");

  surface.painted = () =>
    new Promise((resolve) => {
      function finish() {
        document.removeEventListener("visibilitychange", finish);
        resolve(!document.hidden);
      }
      if (document.hidden) return finish();
      document.addEventListener("visibilitychange", finish);
      // The second frame starts once the first is painted.
      requestAnimationFrame(() => requestAnimationFrame(finish));
    });
})();
