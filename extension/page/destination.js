// Reports the page that a tool has navigated to: its address and its JSON-LD. The background runs this in
// the tool's own document, and in each that follows it in the frame, until one of them answers.
(async () => {
  const key = Symbol.for("inkgate");
  const channel = window[key];
  if (!channel?.trail) return;
  const { trail } = channel;

  /** A form's navigation begins a moment after its submission. */
  const SUBMISSION_PATIENCE_MS = 100;
  const FORMS_PATIENCE_MS = 1000;

  /** @param {number} delay */
  const pause = (delay) => new Promise((resolve) => setTimeout(resolve, delay));

  /** @type {(target: EventTarget, type: string) => Promise<Event>} */
  const next = (target, type) =>
    new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

  /** Pages fill in their JSON-LD by script, as late as `DOMContentLoaded`. */
  async function parsed() {
    const [timing] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    if (document.readyState === "complete" || timing?.domContentLoadedEventStart) return;
    await Promise.race([next(window, "DOMContentLoaded"), next(window, "load")]);
  }

  /**
   * A client that lists the tools as soon as it has its result should find this document's. The browser's
   * own context is not asked: Chromium 156 can crash on `getTools()` in a document that is being left.
   */
  async function toolsReported() {
    const { standIn, loaded } = channel;
    if (standIn && !loaded.has("forms") && document.querySelector("form[toolname]")) {
      const patience = pause(FORMS_PATIENCE_MS).then(() => false);
      const changed = () => Promise.race([next(standIn.context, "toolchange"), patience]);
      while (!loaded.has("forms") && (await changed()));
    }
    // The stand-in is listed within the task in which it changes.
    await scheduler.postTask(() => {});
  }

  /** @type {(departure: Departure) => Promise<Document | null | "later">} */
  async function afterDeparture({ event, entry }) {
    const { url } = event.destination;
    // The page's router has intercepted it.
    if (navigation.currentEntry !== entry && location.href === url) {
      await navigation.transition?.finished.catch(() => {});
      return document;
    }
    return event.signal.aborted || new URL(url).origin !== origin ? null : "later";
  }

  /** @type {(submission: Submission) => Promise<Document | null | "later">} */
  async function afterSubmission({ form, documents }) {
    // A field named "target" or "method" hides the form's own member of that name.
    const [target, method] = ["target", "method"].map((it) =>
      Reflect.get(HTMLFormElement.prototype, it, form),
    );
    const frame = [...document.querySelectorAll("iframe")].find(({ name }) => name && name === target);
    if (frame) {
      const shown = frame.contentDocument;
      if (documents.includes(shown) || shown?.readyState !== "complete") await next(frame, "load");
      // This is null on another origin.
      const inner = frame.contentDocument;
      const own = inner?.defaultView?.[key];
      return (await own?.allowed()) && !own?.trail?.byPerson ? inner : null;
    }
    if (navigation.currentEntry !== trail.entry) return document;
    return method !== "dialog" && ["", "_self"].includes(target) ? "later" : null;
  }

  /** The destination, null if none can be read, or "later" if a later document will be it. */
  async function find() {
    if (trail.submission && !trail.departure) {
      await Promise.race([next(navigation, "navigate"), pause(SUBMISSION_PATIENCE_MS)]);
    }
    // The background passes on nothing of a document whose permissions policy it does not know.
    await Promise.all([parsed(), channel.allowed()]);
    if (trail.departure) return afterDeparture(trail.departure);
    if (trail.submission) return afterSubmission(trail.submission);
    return trail.tools.length ? null : document;
  }

  /** Whether the person, or another run, may be the one who has taken the frame here. */
  function isInDoubt() {
    // The address bar, a bookmark and the browser's buttons can overtake a navigation unannounced.
    const wasLedHere = document.referrer && /push|replace/.test(`${navigation.activation?.navigationType}`);
    const isOwn = trail.tools.length ? trail.tools.length === 1 : wasLedHere;
    return !isOwn || trail.byPerson || channel.trail !== trail;
  }

  const found = await find();
  if (found === "later") return;
  if (found === document) await toolsReported();
  const destination = isInDoubt() ? null : found;
  const address = destination && new URL(destination.URL);
  const route = address?.origin === origin ? address.pathname + address.search + address.hash : null;
  const scripts = [...(destination?.querySelectorAll('script[type="application/ld+json" i]') ?? [])];
  const texts = scripts.map(({ textContent }) => JSON.stringify(textContent));
  channel.send({ type: "destination", route }, channel.arrayOf(texts));
})();
