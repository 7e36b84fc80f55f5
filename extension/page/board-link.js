// The page's end of the port to the board's frame. It scrolls for the board, and lets clicks through or
// keeps them.
(() => {
  const surface = globalThis.inkgateSurface;

  /** The board comes back by itself, should its frame fail during a capture. */
  const LONGEST_CAPTURE_MS = 10_000;

  /** @type {(at: [number, number] | null, by: [number, number], host: Element) => void} */
  function scroll(at, by, host) {
    if (!at && surface.scrollFrom(undefined, ...by)) return;
    const [x, y] = at ?? [innerWidth / 2, innerHeight / 2];
    surface.scrollFrom(surface.elementAt(x, y, host), ...by);
  }

  surface.link = (layers, pageFocus, ticket, signal) => {
    const { host, frame } = layers;
    const { port1: port, port2 } = new MessageChannel();
    const send = (/** @type {FromSurface} */ message) => port.postMessage(JSON.stringify(message));
    const tellPage = surface.summarise(host, send, signal);
    const passages = surface.followPassages(send, signal);
    const { survey, watch, follow } = surface.track(layers, send, signal, passages.pageChanged);
    const record = globalThis.inkgateAutomation.evidence.recorder(host, signal);
    const controlsIn = surface.watchControls(host, () => send({ type: "rearranged" }), signal);
    /** @type {AbortController | undefined} */
    let capture;

    /** @param {Area[] | null} controls */
    function cover(controls) {
      const boxes = controls?.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`);
      // Setting the variable voids the clip, which is all that the watchdog can do from outside.
      const clip = boxes ? `path("M0 0${boxes.join("")}") var(--inkgate-stopped,)` : "none";
      frame.style.setProperty("clip-path", clip, "important");
      frame.style.setProperty("pointer-events", "auto", "important");
      if (layers.isDrawing === !controls) return;
      layers.isDrawing = !controls;
      if (controls) pageFocus.giveBack();
      else pageFocus.note();
    }

    /** @type {(id: number, question: PageQuestion) => Promise<void>} */
    async function answer(id, question) {
      if (question.type === "capture") {
        const own = (capture = new AbortController());
        surface.hideForPicture(own.signal);
        setTimeout(() => own.abort(), LONGEST_CAPTURE_MS);
        if (!(await surface.painted())) return send({ type: "report", id, report: null });
      }
      const view = surface.boxOf(new DOMRect(0, 0, innerWidth, innerHeight));
      try {
        send({ type: "report", id, report: { view, groups: groupsFor(question) } });
      } catch {
        send({ type: "report", id, report: null });
      }
    }

    /** @type {(question: PageQuestion) => PageElement[][]} */
    function groupsFor(question) {
      if (question.type === "under") return [under(question)];
      if (question.type === "matching") return matching(question);
      if (question.type === "words") return withWords(surface.wordsIn(question.area, host));
      if (question.type === "selection") return withWords(surface.takeSelection());
      return [];
    }

    /** @param {BlockWords} [words] */
    function withWords(words) {
      if (!words?.excerpt?.runs.length) return [];
      tellPage();
      const { block, excerpt } = words;
      return [[{ ...survey().describe(block, "context"), ...surface.measure(block), excerpt }]];
    }

    /** @param {Extract<PageQuestion, {type: "under"}>} question */
    function under({ at, brief }) {
      if (!brief) tellPage();
      const { describe } = survey();
      return surface.chainAt(...at, host).map((element) => ({
        ...describe(element, brief ? "name" : "context"),
        ...surface.measure(element),
      }));
    }

    /** @param {Extract<PageQuestion, {type: "matching"}>} question */
    function matching({ selectors }) {
      const { describe, matching } = survey();
      tellPage();
      return selectors.map((selector) =>
        matching(selector)
          .slice(0, 2)
          .map((element) => ({ ...describe(element, "context"), ...surface.measure(element) })),
      );
    }

    port.onmessage = ({ data }) => {
      /** @type {ToSurface} */
      const message = JSON.parse(data);
      if (message.type === "watch") watch(message.watches);
      if (message.type === "follow") follow(message.choices);
      if (message.type === "watchPassages") passages.watch(message.watches);
      if (message.type === "scroll") scroll(message.at, message.by, host);
      if (message.type === "reveal") {
        const element = surface.markedElements?.().get(message.node);
        if (element) surface.reveal(element, message.depth);
      }
      if (message.type === "cover") cover(message.controls);
      if (message.type === "findControls")
        controlsIn(message.area).then((boxes) => send({ type: "controls", id: message.id, boxes }));
      if (message.type === "ask") answer(message.id, message.question);
      if (message.type === "record")
        record(message.step).then((answer) => send({ type: "recorded", id: message.id, answer }));
      if (message.type === "reappear") capture?.abort();
    };

    layers.onKey = (key) => send({ type: "key", ...key });
    send({ type: "site", origin, isPrivate: chrome.extension.inIncognitoContext });
    signal.addEventListener("abort", () => port.close());
    // The page can see this port, so the board only writes to it.
    const watchdog = new MessageChannel();
    host.dispatchEvent(
      new MessageEvent("inkgate-board-started", { composed: true, ports: [watchdog.port1] }),
    );
    // The page's scripts lack the ticket, so no port of theirs is taken.
    frame.contentWindow?.postMessage(ticket, chrome.runtime.getURL(""), [port2, watchdog.port2]);
  };
})();
