// Keeps Inkgate's own elements out of pictures. Several pictures can be under way at once.
(() => {
  const surface = globalThis.inkgateSurface;
  if ("hideForPicture" in /** @type {object} */ (surface)) return;

  /** @type {Map<Element, (visible: boolean, hole?: Area) => void>} */
  const hosts = new Map();
  /** @type {Set<{area?: Area}>} */
  const pictures = new Set();

  function apply() {
    const hole = pictures.size === 1 ? [...pictures][0].area : undefined;
    hosts.forEach((setVisible) => setVisible(pictures.size === 0, hole));
  }

  surface.keepOutOfPictures = (host, setVisible, signal) => {
    hosts.set(host, setVisible);
    signal?.addEventListener("abort", () => hosts.delete(host));
    apply();
  };

  surface.hideForPicture = (signal, area) => {
    const picture = { area };
    pictures.add(picture);
    apply();
    signal.addEventListener("abort", () => {
      pictures.delete(picture);
      apply();
    });
  };

  surface.keptOutOfPictures = (element) => hosts.has(element);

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
