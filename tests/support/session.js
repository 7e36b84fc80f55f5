import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Chromium } from "./chromium.js";
import { Disk } from "./disk.js";
import { Firefox } from "./firefox.js";
import { Home, ROOT } from "./home.js";
import { leaveWhenAsked } from "./leaving.js";
import { locate } from "./locate.js";
import { McpClient } from "./mcp.js";
import { check, click, findEnabled, isHidden, look, query } from "./roles.js";
import { Site } from "./site.js";
import { PATIENCE, unlessStuck, until } from "./wait.js";

/**
 * @typedef {import("puppeteer-core").Page} Page
 * @typedef {import("puppeteer-core").Frame} Frame
 * @typedef {import("./roles.js").Scope} Scope
 *
 * @typedef {object} LaunchOptions
 * @property {boolean} [webmcp] Turns on the browser's own WebMCP.
 * @property {boolean} [host] Whether to register the native host. It is, by default.
 * @property {boolean} [headless]
 * @property {boolean} [throttles] Lets Chromium slow down a tab in the background, as it does for a person.
 * @property {boolean} [welcome] Leaves open the tab that a new install opens.
 * @property {Home} [home] A home to share with another browser. Its owner removes it.
 * @property {boolean} [disk] Puts the profile on a `session.disk` that can be filled, or says why not in `session.noDisk`.
 * @property {string} [extension] An unpacked extension other than the one in `dist`.
 */

const SIZE = { width: 1280, height: 800 };
const BLANK_PAGE = "<!doctype html><html lang=en><title>A page</title><h1>A page</h1>";
const NO_THROTTLING = ["--disable-background-timer-throttling", "--disable-renderer-backgrounding"];
const ALLOW = "Allow AI access";

/** A browser with the extension, used as a person uses it, with a site and MCP clients beside it. */
export class Session {
  /** @type {McpClient[]} */
  #clients = [];
  /** @type {Disk | undefined} */
  disk;

  /**
   * @param {import("./locate.js").BrowserName} name
   * @param {Chromium | Firefox} driver
   * @param {Home} home
   * @param {Site} site
   * @param {LaunchOptions} options
   */
  constructor(name, driver, home, site, options) {
    this.name = name;
    this.driver = driver;
    this.browser = driver.browser;
    this.home = home;
    this.site = site;
    this.options = options;
  }

  /**
   * @param {import("./locate.js").BrowserName} name
   * @param {LaunchOptions} options
   */
  static async launch(name, options = {}) {
    const { host = true, home = new Home() } = options;
    const storage = options.disk ? mountDisk(join(home.path, name)) : {};
    if (host) {
      const profile = name === "chromium" ? ["--profile", join(home.path, name)] : [];
      const setup = await home.inkgate("setup", ...profile);
      if (!setup.ok) throw new Error(`inkgate setup failed: ${setup.stderr}`);
    }
    const driver = await startBrowser(name, home, options);
    const session = Object.assign(new Session(name, driver, home, await Site.start(), options), storage);
    await session.#meetWelcome();
    return session;
  }

  /**
   * Opens a tab on an address, or on HTML that it serves at a new one.
   * @param {string} source
   * @param {Parameters<Site["serve"]>[1]} [options]
   */
  async open(source = BLANK_PAGE, options) {
    return this.#visit(await this.browser.newPage(), source, options);
  }

  /**
   * As `open`, in a new private window, where the extension is allowed.
   * @param {string} source
   * @param {Parameters<Site["serve"]>[1]} [options]
   */
  async openPrivate(source = BLANK_PAGE, options) {
    const landing = this.site.serve(BLANK_PAGE);
    await this.driver.openPrivateWindow(landing);
    const isThere = (/** @type {Page} */ page) => page.url() === landing;
    const page = await until(async () => (await this.browser.pages()).find(isThere), "the private window");
    return this.#visit(page, source, options);
  }

  /**
   * @param {Page} page
   * @param {string} source
   * @param {Parameters<Site["serve"]>[1]} [options]
   */
  async #visit(page, source, options) {
    page.setDefaultTimeout(PATIENCE);
    leaveWhenAsked(page);
    if (this.options.headless !== false) await page.setViewport(SIZE);
    await page.goto(/^https?:/.test(source) ? source : this.site.serve(source, options));
    return page;
  }

  /**
   * Opens the toolbar popup for a tab.
   * @param {Page} page
   */
  async popup(page) {
    await page.bringToFront();
    return this.driver.openPopup(page);
  }

  /**
   * Does something in a tab's toolbar popup, and closes it.
   * @template T
   * @param {Page} page
   * @param {(popup: Page) => Promise<T>} action
   */
  async inPopup(page, action) {
    const popup = await this.popup(page);
    const result = await action(popup);
    await dismiss(popup);
    return result;
  }

  /**
   * Puts a board on the page, and returns its frame.
   * @param {Page} page
   * @param {Frame} [except] The stopped board that it replaces.
   */
  async drawOn(page, except) {
    const frames = page.frames();
    await this.inPopup(page, async (popup) => {
      await click(popup, "button", "Draw on this page");
      await until(() => page.frames().some((frame) => !frames.includes(frame)), "the board's frame");
    });
    return this.boardOf(page, except);
  }

  /**
   * Waits for the board on a page, as after a reload, and returns its frame.
   * @param {Page} page
   * @param {Frame} [except] One that it replaces.
   * @param {string} [button] One that it shows, if its bar is folded.
   */
  async boardOf(page, except, button) {
    await page.bringToFront();
    return this.#ready(() => page.frames().filter((frame) => frame !== except), button);
  }

  /** Opens a board in a tab of its own. */
  async openBoard() {
    const earlier = await this.browser.pages();
    const page = await this.open();
    await this.inPopup(page, async (popup) => {
      await click(popup, "button", "Open a board");
      await this.boardTab(earlier);
    });
    await page.close();
    const board = await this.boardTab(earlier);
    await board.bringToFront();
    return board;
  }

  /**
   * Waits for a board in a tab of its own.
   * @param {Page[]} except Tabs that were open before.
   */
  async boardTab(except = []) {
    const frame = await this.#ready(async () => {
      const pages = await this.extensionPages("board.html");
      return pages.filter((page) => !except.includes(page)).map((page) => page.mainFrame());
    });
    leaveWhenAsked(frame.page());
    if (this.options.headless !== false) await frame.page().setViewport(SIZE);
    return frame.page();
  }

  /**
   * The open tabs and windows that show one of the extension's pages.
   * @param {string} file
   */
  async extensionPages(file) {
    const pages = await this.browser.pages();
    const addresses = await Promise.all(pages.map((page) => this.driver.addressOf(page)));
    return pages.filter((_, index) => addresses[index].startsWith(this.driver.base + file));
  }

  /**
   * Ticks "Share this site's tools".
   * @param {Page} page
   */
  async share(page) {
    const { protocol, hostname } = new URL(page.url());
    if (!["127.0.0.1", "localhost"].includes(hostname))
      await this.driver.permitHost(`${protocol}//${hostname}/*`);
    await this.inPopup(page, (popup) => check(popup, "Share this site's tools"));
    await page.bringToFront();
  }

  /**
   * Grants access from a board's own button.
   * @param {Scope} board
   * @param {string[]} boxes The checkboxes to tick.
   * @param {string} client
   */
  async grant(board, boxes, client = "This page") {
    if (!(await query(board, "button", ALLOW))) await click(board, "button", "AI and automation");
    await click(board, "radio", client);
    for (const box of boxes) await check(board, box);
    await this.allow(board);
  }

  /**
   * Clicks Allow in an open permission popup, and again in the extension's own window if the
   * browser could not vouch for the first click. Resolves once the popup has closed.
   * @param {Scope} scope
   * @param {string} button
   * @returns {Promise<void>}
   */
  async allow(scope, button = ALLOW) {
    const control = await findEnabled(scope, "button", button);
    const handsOver = await control.evaluate((element) => element.hasAttribute("aria-haspopup"));
    await click(scope, "button", button);
    if (handsOver)
      return this.allow(await until(() => this.#asking(button), "the extension's window"), button);
    const isGone = () => unlessStuck(shows(scope, button).then((shown) => !shown));
    await until(isGone, `"${button}" to take effect`);
  }

  /**
   * Waits for a client's request to show, wherever it does, and returns that popup.
   * @param {string} button A button that it has.
   */
  prompt(button = ALLOW) {
    return until(async () => {
      const frames = (await this.browser.pages())
        .flatMap((page) => page.frames())
        .filter((frame) => !frame.url().startsWith("http"));
      return (await this.#asking(button)) ?? firstWith(frames, button);
    }, `a popup with "${button}"`);
  }

  /**
   * Starts `inkgate mcp` under the official SDK's client. It ends with the session.
   * @param {import("./mcp.js").McpOptions} [options]
   */
  async mcp(options) {
    const client = new McpClient(this.home, options);
    this.#clients.push(client);
    await client.connect();
    await until(async () => (await client.call("list_access")).ok, "the native host");
    return client;
  }

  /**
   * Has `client` ask for access to the tab in front, allows it, and returns the answer.
   * @param {{call: McpClient["call"]}} client
   * @param {Record<string, unknown>} request The arguments of `request_access`.
   * @param {(prompt: Scope) => Promise<unknown>} [adjust] Changes the form first.
   */
  async request(client, request, adjust) {
    const answer = client.call("request_access", { reason: "To try it out", ...request });
    const prompt = await this.prompt();
    await adjust?.(prompt);
    await this.allow(prompt);
    return answer;
  }

  /** Stops the background as the browser does when it is idle. The next event starts it again. */
  stopWorker() {
    return this.driver.stopWorker();
  }

  /** Reloads the extension, as the last step of an upgrade does. */
  reloadExtension() {
    return this.driver.reloadExtension();
  }

  /** Kills all of the browser's processes at once, with no chance to write anything. */
  async kill() {
    const main = /** @type {import("node:child_process").ChildProcess} */ (this.browser.process());
    const ended = once(main, "exit");
    // Puppeteer starts the browser as the leader of a process group.
    process.kill(-Number(main.pid), "SIGKILL");
    await ended;
    // Puppeteer now puts Firefox's preference files back, which must not run into the next launch.
    const profile = join(this.home.path, this.name);
    await until(() => !readdirSync(profile).some((file) => file.endsWith(".puppeteer")), "the clean-up");
  }

  /** Starts a killed browser again, on the same profile. */
  async relaunch() {
    this.driver = await startBrowser(this.name, this.home, this.options, this.driver.id);
    this.browser = this.driver.browser;
    if (this.driver.isNewInstall) await this.#meetWelcome();
  }

  /** It comes to the front when it opens, which must not be in the middle of something else. */
  async #meetWelcome() {
    const welcome = await until(async () => (await this.extensionPages("welcome.html"))[0], "the welcome");
    if (!this.options.welcome) await welcome.close();
  }

  /** Ends the MCP clients and closes every tab but the first, which ends every grant. */
  async reset() {
    await Promise.all(this.#clients.splice(0).map((client) => client.close()));
    for (const page of (await this.browser.pages()).slice(1)) await dismiss(page);
  }

  async close() {
    await Promise.all(this.#clients.map((client) => client.close()));
    await this.browser.close();
    this.site.close();
    this.disk?.unmount();
    if (!this.options.home) this.home.remove();
  }

  /** @param {string} button */
  async #asking(button) {
    return firstWith(await this.extensionPages("popup.html"), button);
  }

  /** @param {() => Frame[] | Promise<Frame[]>} candidates */
  #ready(candidates, button = "AI and automation") {
    return until(async () => firstWith(await candidates(), button), "a board");
  }
}

/** @param {string} path */
function mountDisk(path) {
  try {
    return { disk: Disk.mount(path) };
  } catch (/** @type {any} */ error) {
    return { noDisk: `No file system can be mounted here: ${String(error.stderr ?? error.message).trim()}` };
  }
}

/**
 * @param {import("./locate.js").BrowserName} name
 * @param {Home} home
 * @param {LaunchOptions} options
 * @param {string} [formerId] The extension's id, if the profile has had it before.
 */
function startBrowser(name, home, options, formerId) {
  const { webmcp = false, headless = true } = options;
  const { extension = join(ROOT, "dist", name === "chromium" ? "chrome" : "firefox") } = options;
  return (name === "chromium" ? Chromium : Firefox).launch(
    {
      executablePath: locate(name),
      userDataDir: join(home.path, name),
      env: home.env,
      headless,
      defaultViewport: null,
      ignoreDefaultArgs: options.throttles ? NO_THROTTLING : [],
      timeout: 2 * PATIENCE,
    },
    { extension, webmcp, size: SIZE, downloads: home.downloads, formerId },
  );
}

/**
 * @template {Scope} T
 * @param {T[]} scopes
 * @param {string} button
 */
async function firstWith(scopes, button) {
  // Puppeteer goes on listing some frames that Firefox has removed.
  for (const scope of scopes.filter((scope) => !Reflect.get(scope, "detached"))) {
    // A question to a tab that is still opening can go unanswered for ever.
    if (await unlessStuck(isSheet(scope).then((isSheet) => !isSheet && shows(scope, button)))) return scope;
  }
}

/**
 * Whether this is one of the frames that a board paints on, or may become one. They have no controls,
 * and a question about them can wait forever: Firefox keeps no accessibility tree for an inert frame,
 * and Puppeteer can lose hold of one that changes its process in Chromium.
 * @param {Scope} scope
 */
async function isSheet(scope) {
  const isChromium = Reflect.get(("page" in scope ? scope.page() : scope).browser(), "protocol") === "cdp";
  const address = isChromium ? scope.url() : await scope.evaluate(() => location.href).catch(() => "");
  return /^(about:blank)?$|\/sheet\.html/.test(address);
}

/**
 * Whether a button is in sight, in a page that may be closing.
 * @param {Scope} scope
 * @param {string} button
 */
function shows(scope, button) {
  return isHidden(scope)
    .then(async (hidden) => !hidden && look(scope, "button", button))
    .catch(() => false);
}

/**
 * Closes a page that may be closing itself.
 * @param {Page} page
 */
function dismiss(page) {
  return page.close().catch(() => {});
}
