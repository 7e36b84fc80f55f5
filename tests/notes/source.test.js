// A marker names the source of its element on real development servers.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";
import { openForEvidence, recorded } from "../support/evidence.js";
import { inBrowsers, until } from "../support/index.js";
import { writeNote } from "../support/notes.js";
import { APPS, DevServer } from "./dev-server.js";

inBrowsers((session) => {
  async function open(t, name, options) {
    const server = await DevServer.start(name, options);
    t.after(() => server.close());
    const page = await openForEvidence(session, server.url);
    await page.waitForSelector("#order-9");
    return { server, page, board: await session.drawOn(page) };
  }

  for (const [name, { ending }] of Object.entries(APPS)) {
    test(`${name}: a marker has its file, line and components, also after a hot reload`, async (t) => {
      const { server, page, board } = await open(t, name);
      const [app, order] = [`src/App.${ending}`, `src/Order.${ending}`];
      async function check(selector, file, text, components) {
        const note = `${name} ${selector}`;
        await writeNote(board, selector, note);
        const { source, context } = await recorded(session, note, (it) => it.source);
        // A click that is too near an earlier marker would only have given that one a new note.
        assert.ok(context.includes(`Order ${selector.match(/\d/) ?? 7}`), `Marked: ${context}`);
        assert.deepEqual(
          { line: undefined, ...source, file: resolve(server.root, source.file) },
          {
            components,
            file: resolve(server.root, file),
            line: name === "vue" ? undefined : server.lineOf(file, text),
          },
        );
      }
      await check("#title", app, "Recnet", ["App"]);
      await check("#order-7 button", order, "Cancle", ["App", "Order"]);

      await page.evaluate(() => (window.isSameLoad = true));
      // New lines above move the element both in the source and in the compiled script.
      const above = ending === "jsx" ? "console.debug(1);\nconsole.debug(2);\n" : "\n\n";
      server.edit(order, server.read(order), above + server.read(order).replace("Cancle", "Cancel"));
      await until(() => page.$eval("#order-9 button", (it) => it.textContent === "Cancel"), "the hot reload");
      assert.ok(await page.evaluate(() => window.isSameLoad));
      await check("#order-8 button", order, "Cancel", ["App", "Order"]);
      await check("#order-9 .total", order, "euros", [
        "App",
        "Order",
        ...(ending === "jsx" ? ["Total"] : []),
      ]);
    });
  }

  for (const name of ["react", "vue", "svelte"]) {
    test(`${name}: a production build gives no source`, async (t) => {
      const { board } = await open(t, name, { production: true });
      const notes = [`built ${name} button`, `built ${name} title`];
      await writeNote(board, "#order-7 button", notes[0]);
      await recorded(session, notes[0], (it) => it.picture);
      // By the second picture, the first marker has long had its answer.
      await writeNote(board, "#title", notes[1]);
      await recorded(session, notes[1], (it) => it.picture);
      const { source, context } = await recorded(session, notes[0]);
      assert.equal(source, undefined);
      assert.match(context, /^Order 7 21 euros/);
    });
  }
});
