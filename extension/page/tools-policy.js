// Gathers what bears on this frame's "tools" permissions policy. The background decides what follows.
(() => {
  const relay = globalThis.inkgateRelay;
  if (!relay || relay.policyFacts) return;

  // A parent that Inkgate is not running in never answers.
  const PATIENCE_MS = 3000;

  const request = { type: "permissionsPolicy", loading: document.readyState === "loading" };
  /** @type {Promise<string>} Fetched at once, since the background forgets it when it sleeps. */
  const header = chrome.runtime.sendMessage(request).then(String, () => "");
  /** The parent reports this frame's element under this name. */
  const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
  /** @type {Map<Window, ChildFrame>} The frames in this document that have asked to be reported. */
  const children = new Map();
  let isParentSilent = false;

  /** @type {(frame: Window) => number} */
  const depthOf = (frame) => (frame === top ? 0 : 1 + depthOf(frame.parent));

  function browserVerdict() {
    const policy = document.featurePolicy;
    return policy?.features().includes("tools") ? policy.allowsFeature("tools") : null;
  }

  relay.policyFacts = async () => ({
    verdict: browserVerdict(),
    header: await header,
    token,
    depth: depthOf(window),
    isParentSilent,
    children: [...children.values()],
  });

  relay.askParent = () => {
    if (window === top || browserVerdict() !== null) return;
    const { port1, port2 } = new MessageChannel();
    parent.postMessage({ inkgateFrame: token }, "*", [port2]);
    const silence = setTimeout(() => ((isParentSilent = true), relay.reportPolicy()), PATIENCE_MS);
    port1.onmessage = () => clearTimeout(silence);
  };

  /** @type {(root: Document | ShadowRoot) => Generator<HTMLIFrameElement>} */
  function* framesIn(root) {
    yield* root.querySelectorAll("iframe");
    for (const element of root.querySelectorAll("*")) {
      const shadow = relay?.shadowRootOf(element);
      if (shadow) yield* framesIn(shadow);
    }
  }

  /** @type {(child: Window, token: string) => ChildFrame} */
  function describe(child, token) {
    const frame = framesIn(document).find((frame) => frame.contentWindow === child);
    const source = frame && !frame.hasAttribute("srcdoc") ? URL.parse(frame.src)?.origin : undefined;
    return {
      token,
      allow: frame?.allow.toWellFormed() ?? "",
      source: source === "null" ? undefined : source,
    };
  }

  /** @param {MessageEvent} event */
  function hearChild(event) {
    const [token, child] = [event.data?.inkgateFrame, /** @type {Window | null} */ (event.source)];
    if (typeof token !== "string" || !event.isTrusted || !relay?.isRunning()) return;
    event.stopImmediatePropagation();
    if (child?.parent !== window || !/^[\d-]{1,50}$/.test(token)) return;
    for (const known of children.keys()) if (known.closed) children.delete(known);
    // As in a browser, a later change to the element holds only for the frame's next document.
    if (children.get(child)?.token !== token) children.set(child, describe(child, token));
    relay.reportPolicy();
    event.ports[0]?.postMessage(null);
  }

  addEventListener("message", hearChild, { capture: true });
  // A page whose scripts outlived an earlier relay has already asked.
  relay.introduce();
})();
