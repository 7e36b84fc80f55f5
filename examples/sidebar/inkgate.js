// A small MCP client for Inkgate: one JSON-RPC message in each message of a port named "mcp".
// The official SDK's client does the same over `ExtensionClientTransport` of `@mcp-b/transports`.

const INKGATE_ID =
  location.protocol === "moz-extension:" ? "inkgate@inkgate.invalid" : "igioenpcmadmohmnnlbghfphdpfooiie";

export class Inkgate extends EventTarget {
  /** @type {Promise<chrome.runtime.Port> | undefined} */
  #connection;
  /** @type {Map<number, PromiseWithResolvers<any>>} */
  #waiting = new Map();
  #lastId = 0;

  /**
   * Sends a request, and connects first if need be. The browser may stop Inkgate's background,
   * which closes the port. Grants outlast that, since they belong to this extension's id.
   * @param {string} method
   * @param {object} params
   */
  async request(method, params = {}) {
    return this.#send(await (this.#connection ??= this.#connect()), method, params);
  }

  async #connect() {
    const port = chrome.runtime.connect(INKGATE_ID, { name: "mcp" });
    port.onMessage.addListener(({ id, method, result, error }) => {
      if (method) this.dispatchEvent(new Event(method));
      else if (error) this.#waiting.get(id)?.reject(new Error(error.message));
      else this.#waiting.get(id)?.resolve(result);
    });
    port.onDisconnect.addListener(() => {
      const reason = chrome.runtime.lastError?.message ?? "The connection closed.";
      this.#connection = undefined;
      for (const { reject } of this.#waiting.values()) reject(new Error(`${reason} Is Inkgate installed?`));
    });
    const { name, version } = chrome.runtime.getManifest();
    const hello = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name, version } };
    await this.#send(port, "initialize", hello);
    port.postMessage({ jsonrpc: "2.0", method: "notifications/initialized" });
    return port;
  }

  /**
   * @param {chrome.runtime.Port} port
   * @param {string} method
   * @param {object} params
   */
  #send(port, method, params) {
    const id = (this.#lastId += 1);
    /** @type {PromiseWithResolvers<any>} */
    const answer = Promise.withResolvers();
    this.#waiting.set(id, answer);
    port.postMessage({ jsonrpc: "2.0", id, method, params });
    return answer.promise.finally(() => this.#waiting.delete(id));
  }
}
