import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { createRect } from "./agent.js";
import { draw } from "./board.js";
import { records } from "./database.js";
import { FAULTS, randomFrom } from "./faults.js";
import { Hands } from "./hands.js";
import { batch } from "./mcp.js";
import { click, findText } from "./roles.js";
import { until } from "./wait.js";

/** Each edit makes this many shapes that bear its name, so half of one would show too. */
const SHAPES = 2;
/** A batch gets these if the person draws or selects between its read and its edit. */
const OVERTAKEN = ["revision_conflict", "context_changed"];
/** After these a client is told to send the same request again. */
const UNSETTLED = ["outcome_unknown", "browser_unavailable", "runtime_unavailable", "tab_unavailable"];

/** One MCP client's edits and a person's ellipses on one board, with an account of what must be there. */
export class EditStream {
  tally = {
    acknowledged: 0,
    refused: 0,
    unanswered: 0,
    strokes: 0,
    undone: 0,
    strokesCutOff: 0,
    damaged: 0,
    faults: {},
  };
  /** @type {Map<string, number>} How many shapes must bear each edit's name. */
  #expected = new Map();
  #lastAcknowledged;
  /** The edit whose stored line was damaged, and which may be missing in part. */
  #damaged;
  /** The ids of the ellipses at the last audit. */
  #ellipses = [];
  /** How many have been drawn since. */
  #drawn = 0;

  static async start(session, seed) {
    const stream = Object.assign(new EditStream(), { session, random: randomFrom(seed) });
    stream.address = session.site.serve("<!doctype html><title>Edits</title>");
    stream.client = await session.mcp();
    await stream.#storeClosedProject();
    await stream.open();
    return stream;
  }

  /** An open board stores itself again if the database is lost, so only a closed project would show that. */
  async #storeClosedProject() {
    const page = await this.session.open();
    await draw(await this.session.drawOn(page), "Diamond");
    await until(() => this.#hasClosedProject(), "the project to be stored");
    await page.close();
  }

  async #hasClosedProject() {
    return (await records(this.session)).journals.some(([, text]) => text.includes('"type":"diamond"'));
  }

  /** @param {string} [notice] What the board must say first. */
  async open(notice) {
    this.page = await this.session.open(this.address);
    const board = await this.session.drawOn(this.page);
    if (notice) await findText(board, notice).then(() => click(board, "button", "Dismiss"));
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
    const kinds = Object.keys(FAULTS).filter((kind) => this.session.disk || !FAULTS[kind].needsDisk);
    const lots = kinds.flatMap((kind) => Array(FAULTS[kind].weight).fill(kind));
    for (let done = 0; done < Math.max(count, kinds.length); done++) {
      const kind = kinds[done] ?? lots[this.random(lots.length)];
      await this.#survive(FAULTS[kind]).catch((cause) => {
        throw new Error(`Fault ${done + 1}, of the kind "${kind}": ${cause.message}`, { cause });
      });
      this.tally.faults[kind] = (this.tally.faults[kind] ?? 0) + 1;
    }
    // What the board holds in memory proves nothing about the store.
    assert.equal((await this.#edit()).answer.ok, true);
    await this.page.reload();
    await this.#audit();
    assert.ok(await this.#hasClosedProject(), "the closed project is kept");
  }

  /** The person draws an ellipse. */
  async draw() {
    const at = this.tally.strokes++;
    await draw(this.board, "Ellipse", 400 + (at % 40) * 10, 350 + (Math.floor(at / 40) % 20) * 10);
    this.#drawn++;
  }

  /** Waits for the client's edits to be stopped by the storage. */
  async editUntilRefused() {
    assert.equal((await this.interrupted).answer.error.code, "storage_failed");
  }

  /** Picks an acknowledged edit that need no longer be whole, and returns its name. */
  giveUpOne() {
    const names = [...this.#expected].filter(([, shapes]) => shapes === SHAPES).map(([name]) => name);
    this.tally.damaged++;
    // The latest are lines of their own, and the others are mostly in a snapshot.
    return (this.#damaged = this.random(2) ? names.at(-1) : names[this.random(names.length)]);
  }

  async #survive({ strike, mend, newClient, endsBoard }) {
    this.board = await this.session.boardOf(this.page);
    await this.draw();
    if (this.random(3) === 0) {
      await new Hands(this.page).press("Control+z");
      this.#drawn--;
      this.tally.undone++;
    }
    // The browser may pass the keys on after it has said that they were pressed.
    const count = this.#ellipses.length + this.#drawn;
    await until(async () => ellipsesOf(await this.#objects()).length === count, `${count} ellipses`);
    await this.#audit();
    // This is stored only after all that came before it.
    assert.equal((await this.#edit()).answer.ok, true);
    let struck = false;
    this.interrupted = this.#editUntil(() => struck);
    await this.draw();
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
    await this.#audit({ mayLackStroke: endsBoard });
  }

  /** Resolves to the edit that did not succeed, if there was one. */
  async #editUntil(isOver) {
    while (!isOver()) {
      const edit = await this.#edit();
      if (!edit.answer.ok && !OVERTAKEN.includes(edit.answer.error.code)) return edit;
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
    if (newClient) return this.#expected.set(name, countsOf(await this.#objects())[name] ? SHAPES : 0);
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

  async #objects() {
    const all = [];
    for (let offset = 0; offset !== null;) {
      const { objects, nextOffset } = await this.#state({ offset, limit: 10_000 });
      all.push(...objects);
      offset = nextOffset;
    }
    return all;
  }

  async #audit({ mayLackStroke = false } = {}) {
    const objects = await this.#objects();
    const counts = countsOf(objects);
    if (this.#damaged) this.#expected.set(this.#damaged, Math.min(counts[this.#damaged] ?? 0, SHAPES));
    this.#damaged = undefined;
    const wrong = [...this.#expected].filter(([name, shapes]) => (counts[name] ?? 0) !== shapes);
    assert.deepEqual(
      wrong.map(([name, shapes]) => `${name} has ${counts[name] ?? 0} shapes, not ${shapes}`),
      [],
    );

    const ellipses = ellipsesOf(objects);
    assert.deepEqual(
      ellipses.slice(0, this.#ellipses.length),
      this.#ellipses,
      "the person's earlier ellipses",
    );
    const missing = this.#ellipses.length + this.#drawn - ellipses.length;
    if (mayLackStroke && missing === 1) this.tally.strokesCutOff++;
    else assert.equal(missing, 0, "ellipses of the person's are missing");
    [this.#ellipses, this.#drawn] = [ellipses, 0];
  }
}

const ellipsesOf = (objects) => objects.filter(({ type }) => type === "ellipse").map(({ id }) => id);

/** How many objects bear each text. */
function countsOf(objects) {
  const counts = {};
  for (const { text } of objects.map(({ geometry }) => geometry)) {
    if (text) counts[text] = (counts[text] ?? 0) + 1;
  }
  return counts;
}
