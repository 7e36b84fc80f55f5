// Things that go wrong, done to the product from outside.
import { click, findText } from "./roles.js";
import { until } from "./wait.js";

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
 * JavaScript, after `skip` others.
 */
export function armTrap(global, skip = 0) {
  // A module whose one function, `f`, is the instruction that a panic ends with.
  const bytes = Uint8Array.fromHex("0061736d010000000104016000000302010007050101660000" + "0a05010300000b");
  const { exports } = new global.WebAssembly.Instance(new global.WebAssembly.Module(bytes));
  const { prototype } = global.TextDecoder;
  const { decode } = prototype;
  prototype.decode = function (...input) {
    // There the bindings would catch it and make it an `Err`, which no trap of the wasm's own meets.
    if (new Error().stack.includes("handleError") || skip-- > 0) return decode.apply(this, input);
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
    return (await board.evaluate(() => document.body.innerText)).includes(words) && board;
  }, `"${words}"`);
  await click(board, "button", "OK");
}

/**
 * Each fault strikes an `EditStream` while its edits go on, and may have to be mended afterwards.
 * `weight` is its share of a long run. `newClient` says that the receipts of the old one are of no use.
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
    strike: ({ page }) => page.reload(),
    mend: ({ session, page }) => session.boardOf(page),
  },
  tab: {
    weight: 2,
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
      await stream.interrupted;
    },
    mend: ({ session }) => session.driver.inBackground(breakStorage),
  },
  "board trap": {
    weight: 2,
    async strike(stream) {
      const board = await stream.session.boardOf(stream.page);
      await board.evaluate(`(${armTrap})(globalThis, ${stream.random(40)})`);
      await acknowledge(stream, BOARD_RESTARTED);
    },
  },
  "background trap": {
    weight: 2,
    async strike(stream) {
      const board = await stream.session.boardOf(stream.page);
      await stream.session.driver.inBackground(armTrap, stream.random(40));
      await findText(board, BACKGROUND_RESTARTED);
    },
    async mend(stream) {
      await acknowledge(stream, BACKGROUND_RESTARTED);
      await stream.grant();
    },
  },
  browser: {
    weight: 1,
    newClient: true,
    strike: ({ session }) => session.kill(),
    async mend(stream) {
      await stream.session.relaunch();
      await stream.open();
    },
  },
};
