import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { INKGATE } from "./home.js";

/**
 * @typedef {object} McpOptions
 * @property {string} [name] What the client calls itself.
 * @property {string[]} [args] Arguments after `inkgate mcp`.
 * @property {string} [cwd]
 * @property {import("@modelcontextprotocol/sdk/types.js").ClientCapabilities} [capabilities]
 */

/** The official SDK's client, on an `inkgate mcp` process of its own. */
export class McpClient {
  /**
   * @param {import("./home.js").Home} home
   * @param {McpOptions} options
   */
  constructor(home, { name = "Test client", args = [], cwd = home.path, capabilities } = {}) {
    this.name = name;
    this.sdk = new Client({ name, version: "1.0.0" }, { capabilities });
    this.transport = new StdioClientTransport({
      command: INKGATE,
      args: ["mcp", ...args],
      env: home.env,
      cwd,
    });
  }

  async connect() {
    await this.sdk.connect(this.transport);
    return this;
  }

  /**
   * Calls one of Inkgate's tools and returns its envelope, with a picture as `image` and Markdown as `text`.
   * @param {string} name
   * @param {Record<string, unknown>} args
   * @returns {Promise<any>}
   */
  async call(name, args = {}) {
    const result = await this.sdk.callTool({ name, arguments: args });
    const blocks = /** @type {{type: string, text: string, data: string}[]} */ (result.content);
    const envelope = JSON.parse(blocks.find((block) => block.type === "text")?.text ?? "{}");
    if (name === "page_read" && envelope.ok) return { ...envelope, text: blocks[1].text };
    if (name === "notes_wait" && envelope.ok) {
      const image = (/** @type {any} */ { picture }) =>
        picture && Buffer.from(blocks[picture].data, "base64");
      return {
        ...envelope,
        notes: envelope.notes.map((/** @type {any} */ note) => ({ ...note, image: image(note) })),
      };
    }
    const image = blocks.find((block) => block.type === "image");
    return image ? { ...envelope, image: Buffer.from(image.data, "base64") } : envelope;
  }

  /**
   * Reads the state, and applies `operations` on top of it.
   * @param {unknown[]} operations
   * @param {{canvasId?: string}} board Which board, if the client has several.
   */
  async apply(operations, board = {}) {
    const state = await this.call("draw_get_state", { limit: 1, ...board });
    return state.ok ? this.call("draw_apply_batch", batch(state, operations)) : state;
  }

  close() {
    return this.sdk.close();
  }
}

/**
 * A batch of `operations` against a state that `getState` returned.
 * @param {any} state
 * @param {unknown[]} operations
 */
export function batch(state, operations) {
  return {
    protocolVersion: 1,
    documentId: state.documentId,
    sessionId: state.sessionId,
    requestId: crypto.randomUUID(),
    expectedRevision: state.revision,
    contextRevision: state.contextRevision,
    grantId: state.grant.id,
    operations,
  };
}
