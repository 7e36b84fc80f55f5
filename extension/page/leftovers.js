// Finds the boards that were on the page when the extension was last unloaded, and evaluates to how the
// last of them stands.
(
  /** @returns {StoppedBoard | null} */ () => {
    const surface = (globalThis.inkgateSurface ??= /** @type {typeof inkgateSurface} */ ({}));

    surface.leftovers = () =>
      [...document.querySelectorAll(":is(inkgate-board, div)[popover=manual]")].flatMap((host) => {
        const root =
          chrome.dom?.openOrClosedShadowRoot(/** @type {HTMLElement} */ (host)) ??
          host.openOrClosedShadowRoot;
        const frame = root?.querySelector("iframe[title='Inkgate board']");
        return root && frame instanceof HTMLIFrameElement ? [{ host, root, frame }] : [];
      });

    const frame = surface.leftovers().at(-1)?.frame;
    if (!frame) return null;
    const isBrowsing = frame.style.clipPath.includes("path");
    return { startMode: isBrowsing ? "browsing" : "quiet", handsOver: "handover" in frame.dataset };
  }
)();
