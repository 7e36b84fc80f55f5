import { once } from "node:events";
import { createServer } from "node:http";
import { extname } from "node:path";

/** A second site, which both browsers resolve to loopback and which is not turned on by default. */
export const OTHER_HOST = "site.test";

/** Headers under which a page can run no inline script, no wasm and no `innerHTML`. */
export const STRICT_HEADERS = {
  "content-security-policy": "default-src 'none'; script-src 'self'; require-trusted-types-for 'script'",
};

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

/** A web server on loopback, for pages that are given as text. */
export class Site {
  /** @type {Map<string, {body: string | Buffer | Promise<string>, headers: Record<string, string>}>} */
  #routes = new Map();
  #server = createServer(async (request, response) => {
    const route = this.#routes.get(new URL(request.url ?? "/", this.origin()).pathname);
    response.writeHead(route ? 200 : 404, route?.headers).end(await route?.body);
  });

  static async start() {
    const site = new Site();
    await once(site.#server.listen(0, "127.0.0.1"), "listening");
    return site;
  }

  /**
   * A site for one test, which then meets no notes that others have left on theirs.
   * @param {import("node:test").TestContext} test
   */
  static async of(test) {
    const site = await Site.start();
    test.after(() => site.close());
    return site;
  }

  /** @param {string} host `127.0.0.1`, `localhost` and `OTHER_HOST` are three origins. */
  origin(host = "127.0.0.1") {
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    return `http://${host}:${port}`;
  }

  /**
   * Serves `body` and returns its address. Without a `path` it gets a new one, and so a new board.
   * @param {string | Buffer | Promise<string>} body
   * @param {{path?: string, headers?: Record<string, string>, host?: string}} options
   */
  serve(body, { path = `/page-${this.#routes.size}`, headers = {}, host } = {}) {
    const type = TYPES[extname(path)] ?? "text/html";
    this.#routes.set(path, { body, headers: { "content-type": `${type}; charset=utf-8`, ...headers } });
    return this.origin(host) + path;
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
