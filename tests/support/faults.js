// Things that go wrong, done to the product from outside.
import assert from "node:assert/strict";
import { says, stopsSaying } from "./board.js";
import { records } from "./database.js";
import { asksToLeave } from "./leaving.js";
import { click, findText } from "./roles.js";
import { until } from "./wait.js";

export const NOT_SAVED = "Your latest changes are not saved";
export const BOARD_RESTARTED = "The board hit a fault";
export const BACKGROUND_RESTARTED = "Inkgate hit a fault";

/** A generator of whole numbers below a bound, the same for the same seed. */
export function randomFrom(seed) {
  return (bound) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * bound);
  };
}

/**
 * Runs in the browser. Makes the wasm trap in the middle of its work: as it hands a string to
 * JavaScript that has `words`, after `skip` others.
 */
export function armTrap(global, skip = 0, words = "") {
  // A module whose one function, `f`, is the instruction that a panic ends with.
  const bytes = Uint8Array.fromHex("0061736d010000000104016000000302010007050101660000" + "0a05010300000b");
  const { exports } = new global.WebAssembly.Instance(new global.WebAssembly.Module(bytes));
  const { prototype } = global.TextDecoder;
  const { decode } = prototype;
  prototype.decode = function (...input) {
    const text = decode.apply(this, input);
    // There the bindings would catch it and make it an `Err`, which no trap of the wasm's own meets.
    if (!text.includes(words) || new Error().stack.includes("handleError") || skip-- > 0) return text;
    prototype.decode = decode;
    exports.f();
  };
}

/**
 * Runs in the background. `"full"` aborts each write as it commits, as a full disk does; `"half"`
 * refuses the second of a save's two records; anything else mends the storage.
 */
export function breakStorage(global, how) {
  const [stores, transactions] = [global.IDBObjectStore.prototype, global.IDBTransaction.prototype];
  const { put, commit } = (global.soundStorage ??= { put: stores.put, commit: transactions.commit });
  function refuse(...input) {
    if (this.name !== "projects") return put.apply(this, input);
    throw new global.DOMException("The quota has been exceeded.", "QuotaExceededError");
  }
  stores.put = how === "half" ? refuse : put;
  transactions.commit = how === "full" ? transactions.abort : commit;
  if (!how) delete global.soundStorage;
}

/** Waits for a board to say that something restarted, and dismisses that. */
async function acknowledge({ session, page }, words) {
  const board = await until(async () => {
    const board = await session.boardOf(page);
    return (await says(board, words)) && board;
  }, `"${words}"`);
  await click(board, "button", "OK");
}

/** Ways in which a disk spoils `text`, from `at` on. */
const DAMAGE = [
  (text, at) => `${text.slice(0, at + 1)}E${text.slice(at + 2)}`,
  (text, at) => text.slice(0, at) + text.slice(at + 3),
  (text, at) => text.slice(0, at) + "\0".repeat(4) + text.slice(at + 4),
];

/** Spoils the stored line that has one of the edits, in the project of the stream's page. */
async function damageLine(stream) {
  const { addresses, journals } = await records(stream.session);
  const [, { project }] = addresses.find(([address]) => address === stream.address);
  const name = stream.giveUpOne();
  const label = new RegExp(`(?<="text":)"${name}"`);
  const [key, text] = journals.find(([[id], text]) => id === project && label.test(text));
  const damaged = DAMAGE[stream.random(DAMAGE.length)](text, text.search(label));
  await records(stream.session, { put: { journals: [[key, damaged]] } });
  return [key, damaged];
}

/** Leaves the page as a person would who stays for as long as the browser asks. */
function leave(page, by) {
  return until(async () => !(await asksToLeave(page, { by })), "the work to be saved");
}

/**
 * Each fault strikes an `EditStream` while its edits go on, and may have to be mended afterwards.
 * `weight` is its share of a long run. `newClient` says that the receipts of the old one are of no use.
 * `endsBoard` says that it takes the board's memory with no warning, and so a stroke that is still being saved.
 */
export const FAULTS = {
  worker: { weight: 5, strike: ({ session }) => session.stopWorker() },
  host: {
    weight: 4,
    strike: async ({ session }) => process.kill((await session.home.hosts())[0], "SIGKILL"),
  },
  server: {
    weight: 2,
    newClient: true,
    strike: ({ client }) => process.kill(client.transport.pid, "SIGKILL"),
    async mend(stream) {
      stream.client = await stream.session.mcp();
      await stream.grant();
    },
  },
  reload: {
    weight: 4,
    strike: ({ page }) => leave(page, () => page.reload()),
    mend: ({ session, page }) => session.boardOf(page),
  },
  tab: {
    weight: 2,
    endsBoard: true,
    strike: ({ session, page }) => session.driver.crash(page),
    async mend(stream) {
      await stream.page.close();
      await stream.open();
    },
  },
  storage: {
    weight: 3,
    async strike(stream) {
      await stream.session.driver.inBackground(breakStorage, ["full", "half"][stream.random(2)]);
      await stream.editUntilRefused();
      await stream.draw();
      await findText(stream.board, NOT_SAVED);
    },
    async mend({ session, board }) {
      await session.driver.inBackground(breakStorage);
      await stopsSaying(board, NOT_SAVED);
    },
  },
  disk: {
    weight: 3,
    needsDisk: true,
    async strike(stream) {
      // The browser frees some room now and then, and its files have some in reserve.
      const filling = setInterval(() => stream.session.disk.fill(), 20);
      await stream.editUntilRefused().finally(() => clearInterval(filling));
      await stream.draw();
    },
    async mend({ session, board }) {
      session.disk.free();
      await stopsSaying(board, NOT_SAVED);
    },
  },
  extension: {
    weight: 3,
    newClient: true,
    strike: ({ session }) => session.reloadExtension(),
    async mend(stream) {
      await stream.session.boardOf(stream.page, stream.board);
      const isAlone = () => document.querySelectorAll("inkgate-board").length === 1;
      await until(() => stream.page.evaluate(isAlone), "the stopped board to hand over");
      await stream.grant();
    },
  },
  damage: {
    weight: 2,
    newClient: true,
    async strike(stream) {
      await leave(stream.page, () => stream.page.goto("about:blank"));
      await stream.page.close();
    },
    async mend(stream) {
      const [key, damaged] = await damageLine(stream);
      await stream.open("is damaged. This is a copy");
      const { journals } = await records(stream.session);
      assert.equal(
        journals.find(([other]) => String(other) === String(key))?.[1],
        damaged,
        "the original is kept",
      );
    },
  },
  "board trap": {
    weight: 2,
    endsBoard: true,
    async strike(stream) {
      await stream.board.evaluate(`(${armTrap})(globalThis, ${stream.random(40)})`);
      await acknowledge(stream, BOARD_RESTARTED);
    },
  },
  "background trap": {
    weight: 2,
    async strike(stream) {
      await stream.session.driver.inBackground(armTrap, stream.random(40));
      await findText(stream.board, BACKGROUND_RESTARTED);
    },
    async mend(stream) {
      await acknowledge(stream, BACKGROUND_RESTARTED);
      await stream.grant();
    },
  },
  browser: {
    weight: 1,
    newClient: true,
    endsBoard: true,
    strike: ({ session }) => session.kill(),
    async mend(stream) {
      await stream.session.relaunch();
      await stream.open();
    },
  },
};
