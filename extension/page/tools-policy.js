// Works out the "tools" permissions policy of this frame, which a browser without WebMCP ignores.
(() => {
  const relay = globalThis.inkgateRelay;
  if (!relay || relay.allowsTools) return;

  const QUESTION = "inkgate-tools-policy";
  // A parent that Inkgate is not running in never answers.
  const PATIENCE_MS = 3000;

  const request = { type: "permissionsPolicy", loading: document.readyState === "loading" };
  /** @type {Promise<string>} Fetched at once, since the background forgets it when it sleeps. */
  const header = chrome.runtime.sendMessage(request).then(String, () => "");
  /** @type {Promise<boolean> | undefined} */
  let verdict;
  const allowsTools = (relay.allowsTools = () => (verdict ??= decide()));

  async function decide() {
    const policy = document.featurePolicy;
    if (policy?.features().includes("tools")) return policy.allowsFeature("tools");
    return (await headerAllows(origin)) && (window === top || parentAllows());
  }

  /** @type {(allowlist: string, site: string) => boolean} */
  const lists = (allowlist, site) =>
    allowlist.split(/[\s()"';]+/).some((entry) => {
      const [start, end] = entry.split("*");
      if (end !== undefined) return site.startsWith(start) && site.endsWith(end);
      return site === (entry === "self" ? origin : URL.parse(entry)?.origin);
    });

  /** @param {string} site */
  async function headerAllows(site) {
    const list = (await header).match(/(?:^|,)\s*tools=([^,]*)/)?.[1];
    return !list || lists(list, site);
  }

  /** @returns {Promise<boolean>} */
  function parentAllows() {
    const { port1, port2 } = new MessageChannel();
    parent.postMessage(QUESTION, "*", [port2]);
    return new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(data === true);
      setTimeout(resolve, PATIENCE_MS, false);
    });
  }

  /** @param {MessageEvent} question */
  function frameAllows({ source, origin: site }) {
    const frame = [...document.querySelectorAll("iframe")].find((frame) => frame.contentWindow === source);
    const list = frame?.allow.match(/(?:^|;)\s*tools\b([^;]*)/)?.[1].trim();
    if (list === undefined) return site === origin;
    return list === "" || list.includes("'src'") || lists(list, site);
  }

  addEventListener("message", async (event) => {
    if (event.data !== QUESTION) return;
    event.stopImmediatePropagation();
    const [port] = event.ports;
    port?.postMessage(frameAllows(event) && (await allowsTools()) && (await headerAllows(event.origin)));
  });
})();
