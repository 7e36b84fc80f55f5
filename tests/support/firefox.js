import puppeteer from "puppeteer-core";
import { OTHER_HOST } from "./site.js";
import { until } from "./wait.js";

/** @typedef {import("puppeteer-core").Page} Page */

const ID = "inkgate@inkgate.invalid";
const UUID = "1d6a7e00-0000-4000-8000-000000000001";

/** What only Firefox's protocol can do, or does in its own way. */
export class Firefox {
  id = ID;
  isNewInstall = true;
  base = `moz-extension://${UUID}/`;
  /** @type {Page | undefined} */
  #besideBackground;

  /** @param {import("puppeteer-core").Browser} browser */
  constructor(browser) {
    this.browser = browser;
  }

  /**
   * @param {import("puppeteer-core").LaunchOptions} options
   * @param {{extension: string, webmcp: boolean, downloads: string, size: {width: number, height: number}}} product
   */
  static async launch(options, { extension, webmcp, downloads, size }) {
    const browser = await puppeteer.launch({
      ...options,
      browser: "firefox",
      args: ["--remote-allow-system-access", `--width=${size.width}`, `--height=${size.height + 86}`],
      extraPrefsFirefox: {
        "browser.download.alwaysOpenPanel": false,
        "browser.download.dir": downloads,
        "browser.download.folderList": 2,
        "dom.disable_beforeunload": false,
        "dom.modelcontext.enabled": webmcp,
        "dom.modelcontext.testing.enabled": webmcp,
        "extensions.webextensions.uuids": JSON.stringify({ [ID]: UUID }),
        "extensions.webextOptionalPermissionPrompts": false,
        // No name resolves but our own, so nothing leaves the machine.
        "network.dns.disabled": true,
        "network.dns.localDomains": OTHER_HOST,
      },
    });
    const firefox = new Firefox(browser);
    // Allowing this afterwards would reload the extension.
    await firefox.#inBrowser(`
      const { ExtensionPermissions } = ChromeUtils.importESModule("resource://gre/modules/ExtensionPermissions.sys.mjs");
      await ExtensionPermissions.add("${ID}", { permissions: ["internal:privateBrowsingAllowed"], origins: [] });`);
    await browser.installExtension(extension);
    return firefox;
  }

  /**
   * Opens an address in a new private window.
   * @param {string} url
   */
  async openPrivateWindow(url) {
    await this.#inBrowser(`
      const opened = OpenBrowserWindow({ private: true });
      await new Promise((resolve) => opened.addEventListener("load", resolve, { once: true }));
      await opened.delayedStartupPromise;
      opened.openTrustedLinkIn(${JSON.stringify(url)}, "current");`);
  }

  /** Presses Reload in about:debugging, which reads the extension's folder again. */
  async reloadExtension() {
    await this.#inBrowser(`await (await AddonManager.getAddonByID("${ID}")).reload()`);
  }

  /**
   * Sets the extension's switch on the add-ons page.
   * @param {boolean} isOn
   */
  async enableExtension(isOn) {
    await this.#inBrowser(
      `await (await AddonManager.getAddonByID("${ID}")).${isOn ? "enable" : "disable"}()`,
    );
  }

  /**
   * WebDriver cannot reach into Firefox's toolbar popup. So this gives the tab the access that
   * the toolbar button gives, and opens the same page about that tab in a window.
   * @param {Page} page
   */
  async openPopup(page) {
    const tab = await this.#inBrowser(`
      const view = ${viewOf(page)};
      const tab = view.getTabBrowser().getTabForBrowser(view);
      extension.tabManager.addActiveTabPermission(tab);
      return extension.tabManager.getWrapper(tab).id;`);
    return this.openExtensionPage(ID, `popup.html?tab=${tab}`, { type: "window" });
  }

  /**
   * WebDriver's keys never reach the browser's shortcuts, so this runs the shortcut's command.
   * @param {Page} page
   */
  async pressShortcut(page) {
    await this.#inBrowser(`
      const keys = ${viewOf(page)}.ownerDocument.querySelector("keyset[id^=ext-keyset-id-inkgate]");
      keys.querySelector("key[key=D]").doCommand();`);
  }

  /**
   * Opens a page of any installed extension, which WebDriver's own navigation would wait on forever.
   * @param {string} id
   * @param {string} file
   * @param {import("puppeteer-core").CreatePageOptions} [where]
   */
  async openExtensionPage(id, file, where) {
    const page = await this.browser.newPage(where);
    await this.#inBrowser(`
      const { baseURL, principal } = WebExtensionPolicy.getByID("${id}").extension;
      ${viewOf(page)}.fixupAndLoadURIString(baseURL + "${file}", { triggeringPrincipal: principal });`);
    await until(() => page.evaluate(() => location.protocol === "moz-extension:"), file);
    return page;
  }

  /**
   * Firefox reports an extension's page as about:blank, so the page itself is asked.
   * @param {Page} page
   */
  async addressOf(page) {
    // Puppeteer also loses the address of a page on which the person has chosen to stay.
    const url = page.url() ?? "about:blank";
    return url === "about:blank" ? page.evaluate(() => location.href).catch(() => "") : url;
  }

  /** Stops the background as the browser does when it is idle. */
  async stopWorker() {
    await this.#inBrowser(
      "await extension.terminateBackground({ ignoreDevToolsAttached: true, disableResetIdleForTest: true })",
    );
  }

  /**
   * Ends the process that shows a page.
   * @param {Page} page
   */
  async crash(page) {
    process.kill(await this.#inBrowser(`return ${viewOf(page)}.frameLoader.remoteTab.osPid`), "SIGKILL");
  }

  /** Throws the extension's database away, as the browser does when its storage is cleared. */
  async dropDatabase() {
    await this.#inBrowser(`await new Promise((resolve) => {
      Services.qms.clearStoragesForClient(extension.principal, "idb", "default").callback = resolve;
    })`);
  }

  /**
   * Runs a function on the background's global object. WebDriver cannot reach that, so a tab of the
   * extension does. What the function leaves there dies when that tab closes.
   * @param {(global: any, input: any) => unknown} work
   * @param {unknown} [input]
   */
  async inBackground(work, input) {
    const isReady = async () => this.#besideBackground?.evaluate(() => "browser" in window);
    if (!this.#besideBackground || !(await isReady().catch(() => false))) {
      this.#besideBackground = await this.openExtensionPage(ID, "welcome.html");
      await until(isReady, "the extension's APIs");
    }
    return this.#besideBackground.evaluate(
      `browser.runtime.getBackgroundPage().then((global) => (${work})(global, ${JSON.stringify(input)}))`,
    );
  }

  /** A preference already answers Firefox's prompt. */
  async permitHost() {}

  /**
   * Runs statements in the browser's own window, with `extension` in scope.
   * @param {string} statements
   */
  async #inBrowser(statements) {
    const { connection } = /** @type {any} */ (this.browser);
    const tree = await connection.send("browsingContext.getTree", { "moz:scope": "chrome" });
    const { result } = await connection.send("script.evaluate", {
      expression: `(async ({ extension }) => { ${statements} })(WebExtensionPolicy.getByID("${ID}") ?? {})`,
      target: { context: tree.result.contexts[0].context },
      awaitPromise: true,
    });
    if (result.type === "exception") throw new Error(result.exceptionDetails.text);
    return result.result.value;
  }
}

/**
 * An expression for the browser's own element that shows a page.
 * @param {Page} page
 */
function viewOf(page) {
  const module = `ChromeUtils.importESModule("chrome://remote/content/shared/NavigableManager.sys.mjs")`;
  return `${module}.NavigableManager.getBrowserById("${/** @type {any} */ (page.mainFrame())._id}")`;
}
