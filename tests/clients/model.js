// A model on loopback that says what the test tells it to.
import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { until } from "../support/index.js";

/**
 * @typedef {object} Api A provider's wire format.
 * @property {(path: string, request: any) => boolean} isTurn Whether a request belongs to the chat itself.
 * @property {(words: string) => object[]} say The events of an answer in words.
 * @property {(request: any, id: string, tool: string, input: object) => object[]} call Those of a call of Inkgate's tool.
 * @property {(request: any, id: string) => {text: string, pictures: string[]}} result What a call returned.
 */

export class Model {
  /** The client's request that is not answered yet. */
  #waiting;
  #calls = 0;
  #server = createServer(async (incoming, response) => {
    const request = JSON.parse((await text(incoming)) || "{}");
    if (this.api.isTurn(incoming.url, request)) this.#waiting = { request, response };
    else if (request.stream || incoming.url.includes("alt=sse")) stream(response, this.api.say("A chat"));
    else response.writeHead(404).end();
  });

  /** @param {Api} api */
  static async start(api) {
    const model = Object.assign(new Model(), { api });
    await once(model.#server.listen(0, "127.0.0.1"), "listening");
    return model;
  }

  get url() {
    return `http://127.0.0.1:${this.#server.address().port}`;
  }

  /** Waits for the client to send the chat so far, and returns that request. */
  async request() {
    return (await until(() => this.#waiting, "the client to ask the model")).request;
  }

  /** Calls one of Inkgate's tools, and returns its envelope as the model is given it, with a picture as `image`. */
  async call(tool, input = {}) {
    const id = `call_${++this.#calls}`;
    await this.#answer((request) => this.api.call(request, id, tool, input));
    const { text, pictures } = this.api.result(await this.request(), id);
    const image = pictures.length > 0 && { image: Buffer.from(pictures[0], "base64") };
    try {
      // Clients put words of their own around the envelope, which is one line.
      return { ...JSON.parse(text.match(/\{.*\}/)[0]), ...image };
    } catch (cause) {
      throw new Error(`${tool} gave the model no whole envelope: ${text.slice(0, 1000)}`, { cause });
    }
  }

  /** Ends the model's turn. */
  finish() {
    return this.#answer(() => this.api.say("Done."));
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #answer(events) {
    await this.request();
    const { request, response } = this.#waiting;
    this.#waiting = undefined;
    stream(response, events(request));
  }
}

function stream(response, events) {
  const lines = events.map((it) => `${it.type ? `event: ${it.type}\n` : ""}data: ${JSON.stringify(it)}\n\n`);
  Readable.from(lines).pipe(response.writeHead(200, { "content-type": "text/event-stream" }));
}
