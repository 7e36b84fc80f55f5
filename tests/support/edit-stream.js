import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { createRect } from "./agent.js";
import { FAULTS, randomFrom } from "./faults.js";
import { batch } from "./mcp.js";
import { until } from "./wait.js";

/** Each edit makes this many shapes that bear its name, so half of one would show too. */
const SHAPES = 2;
/** After these a client is told to send the same request again. */
const UNSETTLED = ["outcome_unknown", "browser_unavailable", "runtime_unavailable", "tab_unavailable"];

/** One MCP client's edits to one board, with an account of what the client was told of each. */
export class EditStream {
  tally = { acknowledged: 0, refused: 0, unanswered: 0, faults: {} };
  /** @type {Map<string, number>} How many shapes must bear each edit's name. */
  #expected = new Map();
  #lastAcknowledged;

  static async start(session, seed) {
    const stream = Object.assign(new EditStream(), { session, random: randomFrom(seed) });
    stream.address = session.site.serve("<!doctype html><title>Edits</title>");
    stream.client = await session.mcp();
    await stream.open();
    return stream;
  }

  async open() {
    this.page = await this.session.open(this.address);
    await this.session.drawOn(this.page);
    await this.grant();
  }

  async grant() {
    await until(async () => (await this.client.call("list_access")).ok, "the native host");
    await this.page.bringToFront();
    const { status } = await this.session.request(this.client, { permissions: ["create", "canvasRead"] });
    assert.equal(status, "granted");
  }

  /** Suffers every kind of fault once, and then others by their weights, up to `count` in all. */
  async suffer(count) {
    const kinds = Object.keys(FAULTS);
    const lots = kinds.flatMap((kind) => Array(FAULTS[kind].weight).fill(kind));
    for (let done = 0; done < count; done++) {
      const kind = kinds[done] ?? lots[this.random(lots.length)];
      await this.#survive(FAULTS[kind]).catch((cause) => {
        throw new Error(`Fault ${done + 1}, of the kind "${kind}": ${cause.message}`, { cause });
      });
      this.tally.faults[kind] = (this.tally.faults[kind] ?? 0) + 1;
    }
    // What the board holds in memory proves nothing about the store.
    await this.page.reload();
    await this.#audit();
  }

  async #survive({ strike, mend, newClient }) {
    assert.equal((await this.#edit()).answer.ok, true);
    let struck = false;
    this.interrupted = this.#editUntil(() => struck);
    // This picks the moment within an edit. Nothing is waited for.
    await pause(this.random(25));
    await strike(this);
    struck = true;
    await mend?.(this);
    const cutOff = await this.interrupted;
    await this.#state();
    if (cutOff) await this.#settle(cutOff, newClient);
    if (!newClient) {
      const { tool, input, answer } = this.#lastAcknowledged;
      assert.deepEqual(await this.#retry(tool, input), answer, "a repeat gives the first result");
    }
    await this.#audit();
  }

  /** Resolves to the edit that did not succeed, if there was one. */
  async #editUntil(isOver) {
    while (!isOver()) {
      const edit = await this.#edit();
      if (!edit.answer.ok) return edit;
    }
  }

  /** A batch, which a revision guards, or a diagram, which only its `requestId` keeps from doubling. */
  async #edit() {
    const number = this.#expected.size;
    const [name, x, y] = [`e${number}`, (number % 50) * 400, Math.floor(number / 50) * 120];
    this.#expected.set(name, 0);
    const edit = { name };
    if (number % 2) {
      const mermaid = `flowchart LR\n a[${name}] --> b[${name}]`;
      Object.assign(edit, { tool: "draw_diagram", input: { mermaid, at: [x, y], requestId: name } });
    } else {
      const state = await this.#call("draw_get_state", { limit: 1 });
      if (!state.ok) return { answer: state };
      const operations = [0, 1].map((at) => createRect(`${name}-${at}`, { x: x + 150 * at, y }));
      for (const { object } of operations) object.geometry.text = name;
      Object.assign(edit, { tool: "draw_apply_batch", input: batch(state, operations) });
    }
    edit.answer = await this.#call(edit.tool, edit.input);
    if (edit.answer.ok) this.#acknowledge(edit);
    return edit;
  }

  #acknowledge(edit) {
    this.#expected.set(edit.name, SHAPES);
    this.#lastAcknowledged = edit;
    this.tally.acknowledged++;
  }

  /** A refused edit must have left nothing. An unanswered one is sent again, as the tools advise. */
  async #settle({ name, tool, input, answer }, newClient) {
    if (!name) return;
    if (answer.error.code !== "outcome_unknown") return this.tally.refused++;
    this.tally.unanswered++;
    if (newClient) return this.#expected.set(name, (await this.#counts())[name] ? SHAPES : 0);
    const again = await this.#retry(tool, input);
    if (again.ok) this.#acknowledge({ name, tool, input, answer: again });
  }

  #retry(tool, input) {
    return until(async () => {
      const answer = await this.#call(tool, input);
      return !UNSETTLED.includes(answer.error?.code) && answer;
    }, "an answer to the retry");
  }

  /** The SDK throws if its server dies. */
  #call(tool, input) {
    return this.client.call(tool, input).catch(() => ({ ok: false, error: { code: "outcome_unknown" } }));
  }

  #state(input = { limit: 1 }) {
    return until(async () => {
      const state = await this.client.call("draw_get_state", input);
      assert.ok(state.ok, state.error?.message);
      return state;
    }, "the board");
  }

  async #counts() {
    const counts = {};
    for (let offset = 0; offset !== null;) {
      const { objects, nextOffset } = await this.#state({ offset, limit: 10_000 });
      for (const { text } of objects.map(({ geometry }) => geometry)) {
        if (text) counts[text] = (counts[text] ?? 0) + 1;
      }
      offset = nextOffset;
    }
    return counts;
  }

  async #audit() {
    const counts = await this.#counts();
    const wrong = [...this.#expected].filter(([name, shapes]) => (counts[name] ?? 0) !== shapes);
    assert.deepEqual(
      wrong.map(([name, shapes]) => `${name} has ${counts[name] ?? 0} shapes, not ${shapes}`),
      [],
    );
  }
}
