// Runs in the page's own world, and tells the other scripts what only shows there: errors, dialogs, and
// the requests and timers that a step starts. The page can see and forge all of it.
(() => {
  const key = Symbol.for("inkgate-hooks");
  if (key in window) return;
  Object.defineProperty(window, key, { value: true });

  /** A debounce or the end of a transition is waited for. A toast's few seconds are not. */
  const LONGEST_TIMER_MS = 400;
  const LONGEST_ANIMATION_MS = 600;
  const LONGEST_CHAIN = 3;
  const MOST_CHARACTERS = 1000;
  // Pages replace built-ins.
  const { CustomEvent, Proxy, String } = window;
  const { apply } = Reflect;
  const { stringify } = JSON;

  /** @typedef {(call: (args?: any[]) => any, args: any[], self: any) => any} Hook */
  /**
   * @type {{requests: number, timers: Map<unknown, () => void>, depth: number, undo: (() => void)[],
   *   frames: Map<number, () => void>, animations: Set<Animation>} | undefined}
   * `depth` is the place in its chain of a timer that is set now, or 0 if that would not be the step's.
   */
  let step;
  /** @type {WeakSet<Document>} */
  const hooked = new WeakSet();

  /** @type {(kind: NoticeKind, text?: string) => void} */
  const tell = (kind, text = "") =>
    void dispatchEvent(
      new CustomEvent("inkgate-notice", { detail: `${kind}\n${text.slice(0, MOST_CHARACTERS)}` }),
    );
  const tellPending = () => step && tell("pending", `${step.requests} ${step.timers.size}`);

  /** @type {(owner: any, name: string, hook: Hook) => () => void} Returns what takes it off again. */
  function wrap(owner, name, hook) {
    const original = owner?.[name];
    if (typeof original !== "function") return () => {};
    const proxy = new Proxy(original, {
      apply: (_, self, args) => hook((given = args) => apply(original, self, given), args, self),
    });
    Reflect.set(owner, name, proxy);
    return () => owner[name] === proxy && Reflect.set(owner, name, original);
  }

  /** @param {any} value */
  function words(value) {
    try {
      if (typeof value !== "object" || !value || "message" in value) return String(value);
      return value.nodeType ? `<${value.localName}>` : stringify(value);
    } catch {
      return "[object]";
    }
  }

  /** @param {any[]} args Of `console.error`, whose first may be a format. */
  function format([first, ...rest]) {
    const fill = (/** @type {string} */ mark) => {
      const value = rest.length ? words(rest.shift()) : mark;
      return mark === "%c" ? "" : value;
    };
    const start = typeof first === "string" ? first.replace(/%[sdifoOc]/g, fill) : words(first);
    return [start, ...rest.map(words)].join(" ");
  }

  /** Counts a request as the step's, and returns what ends that. */
  function beginRequest() {
    const own = step;
    if (own) own.requests++;
    tellPending();
    return () => {
      if (own) own.requests--;
      tellPending();
    };
  }

  /** @param {unknown} address A query can hold a token. */
  const tellFailure = (address) => tell("error", `Request failed: ${String(address).split(/[?#]/)[0]}`);

  /** @param {Event} event On a link with a `javascript:` address. */
  function follow(event) {
    const { protocol, href, ownerDocument } = /** @type {HTMLAnchorElement} */ (event.composedPath()[0]);
    if (protocol === "javascript:") ownerDocument.location.href = href;
  }

  /** @param {Event} event It has a file to drop on its target, and is cancelled if the page takes that. */
  function drop(event) {
    const [target] = event.composedPath();
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(/** @type {CustomEvent<File>} */ (event).detail);
    const init = { dataTransfer, bubbles: true, cancelable: true, composed: true };
    const isTaken = (/** @type {string} */ type) => !target.dispatchEvent(new DragEvent(type, init));
    isTaken("dragenter");
    if (isTaken("dragover")) event.preventDefault();
    isTaken(event.defaultPrevented ? "drop" : "dragleave");
  }

  /** @param {Event} event It has a text to paste in its target, and is cancelled if the page takes that. */
  function paste(event) {
    const value = new DataTransfer();
    value.setData("text/plain", /** @type {CustomEvent<string>} */ (event).detail);
    const pasting = new ClipboardEvent("paste", { bubbles: true, cancelable: true, composed: true });
    // Firefox's constructor takes no data.
    Object.defineProperty(pasting, "clipboardData", { value });
    if (!event.composedPath()[0].dispatchEvent(pasting)) event.preventDefault();
  }

  /** @param {Window & typeof globalThis} view */
  function hookForGood(view) {
    if (hooked.has(view.document)) return;
    hooked.add(view.document);
    for (const kind of ["alert", "confirm", "prompt", "print"]) {
      wrap(view, kind, (call, [text = ""]) => {
        tell("dialog", `${kind} ${words(text)}`);
        try {
          return call();
        } finally {
          tell("dialogClosed");
        }
      });
    }
    wrap(view.console, "error", (call, args) => (tell("error", format(args)), call()));
    view.addEventListener("error", ({ message, filename, lineno }) => {
      const file = filename?.split(/[?#]/)[0].split("/").pop();
      if (message) tell("error", file ? `${message} (${file}:${lineno})` : message);
    });
    view.addEventListener("unhandledrejection", ({ reason }) =>
      tell("error", `Uncaught (in promise) ${words(reason)}`),
    );
    view.addEventListener("inkgate-follow", follow, true);
    view.addEventListener("inkgate-drop", drop, true);
    view.addEventListener("inkgate-paste", paste, true);
    wrap(view, "fetch", (call, [request, options]) => {
      const response = call();
      if (!response?.then || options?.keepalive) return response;
      const end = beginRequest();
      return response.then(
        (/** @type {unknown} */ value) => (end(), value),
        (/** @type {any} */ error) => {
          end();
          if (error?.name === "TypeError") tellFailure(request?.url ?? request);
          throw error;
        },
      );
    });
    /** @type {WeakMap<object, unknown>} */
    const addresses = new WeakMap();
    const requests = view.XMLHttpRequest?.prototype;
    wrap(requests, "open", (call, [, address], request) => (addresses.set(request, address), call()));
    wrap(requests, "send", (call, _, request) => {
      const result = call();
      if (request.readyState === request.DONE) return result;
      request.addEventListener("error", () => tellFailure(addresses.get(request)), { once: true });
      request.addEventListener("loadend", beginRequest(), { once: true });
      return result;
    });
  }

  /** @type {(view: Window & typeof globalThis, own: NonNullable<typeof step>) => (() => void)[]} */
  function hookForStep(view, own) {
    /** @type {(wanted: Gesture, isWanted?: (self: any) => boolean) => Hook} */
    const noting = (wanted, isWanted) => (call, _, self) => {
      if (step === own && (isWanted?.(self) ?? true)) tell("gesture", wanted);
      return call();
    };
    const picking = noting("filePicker", (input) => input.type === "file");
    /** @type {Hook} */
    const copying = (call) =>
      call().catch((/** @type {unknown} */ error) => {
        tell("gesture", "clipboard");
        throw error;
      });
    /** @type {Hook} A window without the focus sends no events for it, and editors close on `blur`. */
    const focusing = (call) => {
      const { document: inner } = view;
      if (step !== own || (inner.hasFocus() && !inner.hidden)) return call();
      const before = inner.activeElement;
      let isHeard = false;
      const hear = () => (isHeard = true);
      for (const type of ["focus", "blur"]) view.addEventListener(type, hear, true);
      try {
        call();
      } finally {
        for (const type of ["focus", "blur"]) view.removeEventListener(type, hear, true);
      }
      const after = inner.activeElement;
      if (isHeard || after === before) return;
      const [left, entered] = [before, after].map((it) => (it === inner.body ? null : it));
      /** @type {(target: Element | null, types: string[], relatedTarget: Element | null) => void} */
      const send = (target, types, relatedTarget) =>
        types.forEach((type, at) =>
          target?.dispatchEvent(
            new view.FocusEvent(type, { relatedTarget, composed: true, bubbles: at > 0 }),
          ),
        );
      send(left, ["blur", "focusout"], entered);
      send(entered, ["focus", "focusin"], left);
    };
    return [
      wrap(view.HTMLElement.prototype, "focus", focusing),
      wrap(view.HTMLElement.prototype, "blur", focusing),
      wrap(view, "setTimeout", (call, [work, delay = 0, ...rest]) => {
        const { depth } = own;
        const isOwn = step === own && depth > 0 && depth <= LONGEST_CHAIN && delay <= LONGEST_TIMER_MS;
        if (!isOwn || typeof work !== "function") return call();
        const run = () => {
          const before = own.depth;
          own.depth = depth + 1;
          try {
            apply(work, view, rest);
          } finally {
            own.depth = before;
            own.timers.delete(id);
            tellPending();
          }
        };
        const id = call([run, delay]);
        const due = performance.now() + Number(delay);
        own.timers.set(id, () => performance.now() >= due && (view.clearTimeout(id), run()));
        tellPending();
        return id;
      }),
      wrap(view, "clearTimeout", (call, [id]) => (own.timers.delete(id) && tellPending(), call())),
      // A tab in the background gets no frames, and much of a page's reaction waits for one.
      wrap(view, "requestAnimationFrame", (call, [work]) => {
        if (step !== own || !document.hidden) return call();
        const id = call([(/** @type {number} */ time) => (own.frames.delete(id), work(time))]);
        own.frames.set(
          id,
          () => (own.frames.delete(id), view.cancelAnimationFrame(id), work(view.performance.now())),
        );
        return id;
      }),
      wrap(view, "cancelAnimationFrame", (call, [id]) => (own.frames.delete(id), call())),
      wrap(view.Element.prototype, "animate", (call) => {
        const animation = call();
        if (step === own && document.hidden) own.animations.add(animation);
        return animation;
      }),
      wrap(view, "open", (call, [, name]) => {
        const isHere = /^_(self|top|parent)$/i.test(name) || Array.from(view).includes(view[name]);
        if (step !== own || isHere) return call();
        tell("gesture", "newTab");
        return null;
      }),
      wrap(view.HTMLElement.prototype, "click", picking),
      wrap(view.HTMLInputElement.prototype, "showPicker", picking),
      wrap(view, "showOpenFilePicker", noting("filePicker")),
      wrap(view.Element.prototype, "requestFullscreen", noting("fullScreen")),
      wrap(view.Clipboard?.prototype, "writeText", copying),
      wrap(view.Clipboard?.prototype, "write", copying),
    ];
  }

  /** @type {(view: any) => (Window & typeof globalThis)[]} A window and the frames of its origin in it. */
  function viewsIn(view) {
    try {
      if (view.origin !== origin) return [];
      return [view, ...Array.from({ length: view.length }, (_, index) => viewsIn(view[index])).flat()];
    } catch {
      return [];
    }
  }

  /** @param {Set<Animation>} scripted Without frames none would end, and menus and dialogs wait for that. */
  function endAnimations(scripted) {
    for (const animation of new Set([...scripted, ...document.getAnimations()])) {
      scripted.delete(animation);
      const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
      const isShort = Number(effect?.getComputedTiming().endTime) <= LONGEST_ANIMATION_MS;
      if (animation.playState !== "running" || !animation.playbackRate || !isShort) continue;
      animation.finish();
      const { animationName } = /** @type {CSSAnimation} */ (animation);
      if (!animationName) animation.dispatchEvent(new AnimationPlaybackEvent("finish"));
      else
        effect?.target?.dispatchEvent(new AnimationEvent("animationend", { animationName, bubbles: true }));
    }
  }

  /** Does for the step what the browser holds back in a tab in the background. */
  function paintFrame() {
    if (!step) return;
    const { animations, frames, timers } = step;
    endAnimations(animations);
    for (const waiting of [timers, frames]) {
      for (const [id, run] of [...waiting]) {
        try {
          if (waiting.has(/** @type {number} */ (id))) run();
        } catch (error) {
          reportError(error);
        }
      }
    }
  }

  addEventListener("inkgate-step", (event) => {
    const phase = /** @type {CustomEvent<StepPhase>} */ (event).detail;
    if (phase === "frame") return paintFrame();
    if (phase === "sent") return step && (step.depth = 0);
    step?.undo.forEach((undo) => undo());
    step = undefined;
    if (phase !== "begin") return;
    const own = (step = {
      requests: 0,
      timers: new Map(),
      depth: 1,
      undo: [],
      frames: new Map(),
      animations: new Set(),
    });
    viewsIn(window).forEach(hookForGood);
    step.undo = viewsIn(window).flatMap((view) => hookForStep(view, own));
  });
  viewsIn(window).forEach(hookForGood);
})();
