// A page that a client may use, with the calls that tests of `page_act` make.
import assert from "node:assert/strict";
import { check } from "./roles.js";

/** The ref of the first control with a name, in a text of `page_read`'s or in `changes`. */
export function refIn(text, name) {
  const controls = [...text.matchAll(/\[([^\]]*)\]\((e\d+)/g)];
  const found = controls.find((it) => it[1] === name) ?? controls.find((it) => it[1].includes(name));
  assert.ok(found, `No ref for "${name}" in:\n${text}`);
  return found[2];
}

/** Opens a page, and lets a new client click and type on it without asking. */
export async function usePage(session, source, { mcp, ...options } = {}) {
  const page = await session.open(source, options);
  const client = await session.mcp(mcp);
  await session.request(client, { permissions: ["pageAct"] }, (form) =>
    check(form, "Ask before each action", false),
  );
  await page.bringToFront();
  const attempt = (...steps) => client.call("page_act", { steps });
  return {
    page,
    client,
    /** Runs steps that must all succeed. */
    async act(...steps) {
      const reply = await attempt(...steps);
      assert.deepEqual([reply.error, reply.done], [undefined, steps.length]);
      return reply;
    },
    /** Runs steps of which one must fail, and returns the error. */
    async fail(code, ...steps) {
      const reply = await attempt(...steps);
      assert.equal(reply.error?.code, code, JSON.stringify(reply));
      return reply.error;
    },
    /** Reads the page, and returns the refs of the controls with these names. */
    async refs(...names) {
      const { text } = await client.call("page_read");
      return names.map((name) => refIn(text, name));
    },
    /** What the page has put in `window.saved`. */
    saved: () => page.evaluate(() => JSON.parse(JSON.stringify(window.saved ?? null))),
  };
}

export const step = {
  click: (target, more) => ({ action: "click", target, ...more }),
  hover: (target) => ({ action: "hover", target }),
  type: (target, text, append) => ({ action: "type", target, text, append }),
  select: (target, option) => ({ action: "select", target, option }),
  check: (target, checked = true) => ({ action: "check", target, checked }),
  press: (key, target) => ({ action: "press", key, target }),
  scroll: (by, target) => ({ action: "scroll", by, target }),
  drag: (target, to) => ({ action: "drag", target, to }),
  upload: (target, sourceRef) => ({ action: "upload", target, sourceRef }),
  goto: (url) => ({ action: "goto", url }),
  wait: (until) => ({ action: "wait", ...until }),
};
