import puppeteer from "puppeteer-core";
import { OTHER_HOST } from "./site.js";
import { until } from "./wait.js";

/** @typedef {import("puppeteer-core").Page} Page */

/** What only Chromium's protocol can do, or does in its own way. */
export class Chromium {
  /** @type {WeakSet<import("puppeteer-core").Target>} Puppeteer goes on listing an unloaded extension's worker. */
  #unloaded = new WeakSet();
  isNewInstall = true;

  /**
   * @param {import("puppeteer-core").Browser} browser
   * @param {string} id
   */
  constructor(browser, id) {
    this.browser = browser;
    this.id = id;
    this.base = `chrome-extension://${id}/`;
  }

  /**
   * @param {import("puppeteer-core").LaunchOptions} options
   * @param {{extension: string, webmcp: boolean, downloads: string, size: {width: number, height: number}, formerId?: string}} product
   */
  static async launch(options, { extension, webmcp, downloads, size, formerId }) {
    const args = [
      // No name resolves but our own, so nothing leaves the machine.
      `--host-resolver-rules=MAP ${OTHER_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1`,
      "--disable-component-update",
      "--disable-quic",
      "--no-proxy-server",
      `--window-size=${size.width},${size.height + 140}`,
      ...(webmcp ? ["--enable-features=WebMCP"] : []),
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ];
    const browser = await puppeteer.launch({
      ...options,
      args,
      downloadBehavior: { policy: "allow", downloadPath: downloads },
      pipe: true,
      enableExtensions: true,
    });
    if (formerId) {
      // Once it has been reloaded on the extensions page, the profile may remember it.
      const chromium = Object.assign(new Chromium(browser, formerId), { isNewInstall: false });
      const known = await chromium.#inSettings(
        "return (await chrome.management.getAll()).map(({ id }) => id)",
      );
      if (known.includes(formerId)) return chromium;
    }
    const { id } = await /** @type {any} */ (browser)._connection.send("Extensions.loadUnpacked", {
      path: extension,
      enableInIncognito: true,
    });
    return new Chromium(browser, id);
  }

  /**
   * Opens an address in a new private window. The protocol's own contexts run no extensions.
   * @param {string} url
   */
  async openPrivateWindow(url) {
    await this.inBackground(({ chrome }, url) => chrome.windows.create({ url, incognito: true }), url);
  }

  /** Presses Reload on the extensions page, which reads the extension's folder again. */
  reloadExtension() {
    this.#forgetWorkers();
    return this.#inSettings(`
      await chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true });
      await chrome.developerPrivate.reload("${this.id}", { failQuietly: true });`);
  }

  /**
   * Sets the extension's switch on the extensions page.
   * @param {boolean} isOn
   */
  enableExtension(isOn) {
    if (!isOn) this.#forgetWorkers();
    return this.#inSettings(`await chrome.management.setEnabled("${this.id}", ${isOn})`);
  }

  /**
   * Presses the real toolbar button.
   * @param {Page} page
   */
  async openPopup(page) {
    const earlier = new Set(this.browser.targets());
    const extension = (await this.browser.extensions()).get(this.id);
    if (!extension) throw new Error("The extension is not installed");
    await page.triggerExtensionAction(extension);
    const isPopup = (/** @type {import("puppeteer-core").Target} */ target) =>
      !earlier.has(target) && target.url() === `${this.base}popup.html`;
    return (await until(() => this.browser.targets().find(isPopup), "the toolbar popup")).asPage();
  }

  /** The protocol's keys never reach the browser's shortcuts, so this fires the shortcut's event. */
  async pressShortcut() {
    await this.inBackground(async ({ chrome }) => {
      const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
      chrome.commands.onCommand.dispatch("draw", tab);
    });
  }

  /**
   * Opens a tab on a page of any installed extension.
   * @param {string} id
   * @param {string} file
   */
  async openExtensionPage(id, file) {
    const page = await this.browser.newPage();
    await page.goto(`chrome-extension://${id}/${file}`);
    return page;
  }

  /** @param {Page} page */
  async addressOf(page) {
    return page.url();
  }

  /** Stops the background as the browser does when it is idle. */
  async stopWorker() {
    await (await this.worker())?.close();
  }

  /**
   * Ends the process that shows a page.
   * @param {Page} page
   */
  async crash(page) {
    const crashed = new Promise((resolve) => page.once("error", resolve));
    (await page.createCDPSession()).send("Page.crash").catch(() => {});
    await crashed;
  }

  /** Throws the extension's database away, as the browser does with one that it finds damaged. */
  async dropDatabase() {
    const [page] = await this.browser.pages();
    const origin = this.base.slice(0, -1);
    await (
      await page.createCDPSession()
    ).send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
  }

  /**
   * Runs a function on the background's global object.
   * @param {(global: any, input: any) => unknown} work
   * @param {unknown} [input]
   */
  async inBackground(work, input) {
    return (await this.worker())?.evaluate(`(${work})(globalThis, ${JSON.stringify(input)})`);
  }

  async worker() {
    return (await until(() => this.#workers()[0], "the worker")).worker();
  }

  #workers() {
    const workers = this.browser.targets().filter((target) => target.type() === "service_worker");
    return workers.filter((target) => target.url().startsWith(this.base) && !this.#unloaded.has(target));
  }

  #forgetWorkers() {
    for (const target of this.#workers()) this.#unloaded.add(target);
  }

  /**
   * Answers the browser's own prompt for a host permission in advance, as its settings page can.
   * @param {string} pattern
   */
  permitHost(pattern) {
    return this.#inSettings(`await chrome.developerPrivate.addHostPermission("${this.id}", "${pattern}")`);
  }

  /**
   * Runs statements in the browser's extensions page.
   * @param {string} statements
   */
  async #inSettings(statements) {
    const settings = await this.browser.newPage();
    await settings.goto("chrome://extensions");
    const result = await settings.evaluate(`(async () => { ${statements} })()`);
    await settings.close();
    return /** @type {any} */ (result);
  }
}
