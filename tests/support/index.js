// Everything that a browser test needs. The tests run against the build in `dist`.
import { after, afterEach, before, describe } from "node:test";
import { Session } from "./session.js";

export { PageAgent, createRect } from "./agent.js";
export { Hands } from "./hands.js";
export { downloaded, drop, pick } from "./files.js";
export { Home, INKGATE, ROOT } from "./home.js";
export { asksToLeave, closeTab, leaveBy } from "./leaving.js";
export { McpClient, batch } from "./mcp.js";
export { check, click, clickThrough, find, findEnabled, findText, query } from "./roles.js";
export { Pixels } from "./pixels.js";
export { OTHER_HOST, STRICT_HEADERS, Site } from "./site.js";
export { until } from "./wait.js";
export { Session };

/** The browsers under test: both, or the one that `INKGATE_BROWSER` names. */
export const BROWSERS = ["chromium", "firefox"].filter(
  (name) => name === (process.env.INKGATE_BROWSER ?? name),
);

/**
 * Declares the same tests for each browser, which is launched once for them all.
 *
 * `declare` gets the session, which has only its `name` until the tests run. After each test its
 * tabs and clients are closed, unless `keepTabs` is set. `only` picks one browser.
 */
export function inBrowsers(declare, { only, keepTabs = false, ...options } = {}) {
  for (const name of BROWSERS.filter((name) => name === (only ?? name))) {
    describe(options.webmcp ? `${name} with WebMCP` : name, () => {
      let session = { name };
      before(async () => (session = await Session.launch(name, options)));
      if (!keepTabs) afterEach(() => session.reset?.());
      after(() => session.close?.());
      const get = (_, key) =>
        typeof session[key] === "function" ? session[key].bind(session) : session[key];
      declare(new Proxy({}, { get }));
    });
  }
}

/** As `inBrowsers`, but in Firefox, which takes over twice the time, only if `INKGATE_BROWSER` names it. */
inBrowsers.long = (declare, options) => inBrowsers(declare, { only: BROWSERS[0], ...options });
