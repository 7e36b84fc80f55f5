// `page_act` on plain pages. `scripts/test tasks` has real apps, and the rarer cases.
import assert from "node:assert/strict";
import { test } from "node:test";
import { step, usePage } from "./support/acting.js";
import { STRICT_HEADERS, inBrowsers } from "./support/index.js";

const { check, click, press, select, type } = step;

inBrowsers((session) => {
  test("one call fills a form in across three page loads, under a strict policy", async () => {
    const headers = STRICT_HEADERS;
    session.site.serve("<title>Thanks</title><p>Ordered", { path: "/thanks", headers });
    session.site.serve(
      `<title>Order</title><form action=/thanks>
        <input name=what><select name=where><option>Denmark<option>Norway</select>
        <input type=checkbox name=gift><button>Order</button></form>`,
      { path: "/order", headers },
    );
    const { act, page } = await usePage(session, "<a href=/order>Begin</a>", { headers });
    const reply = await act(
      click("a"),
      select("select", "Norway"),
      check("[name=gift]"),
      type("[name=what]", "Oak desk"),
      press("Enter"),
    );
    const expected = `${session.site.origin()}/thanks?what=Oak+desk&where=Norway&gift=on`;
    assert.deepEqual([reply.url, await page.evaluate(() => location.href)], [expected, expected]);
    assert.match(reply.changes, /Thanks/);
  });

  test("a click reports what it caused, and a dialog or a new tab ends the call", async () => {
    const { act, fail, page, saved } = await usePage(
      session,
      `<button id=save onclick="console.error('No stock'); fetch('/none').then(() => out.append('Not saved'))">Save</button>
      <button id=delete onclick="window.saved = confirm('Delete it?')">Delete</button>
      <a href=/elsewhere target=_blank>Help</a><p id=out></p>`,
    );
    const { changes, errors } = await act(click("#save"));
    assert.match(changes, /Not saved/);
    assert.equal(errors[0], "No stock");

    await fail("needs_person", click("a"));

    const shown = new Promise((resolve) => page.once("dialog", resolve));
    const { done, message } = await fail("dialog_open", click("#delete"), click("#save"));
    assert.deepEqual([done, message.includes("Delete it?")], [1, true]);
    await fail("dialog_open", click("#save"));
    await (await shown).accept();
    assert.equal(await saved(), true);
    assert.equal(await page.$eval("#out", (out) => out.textContent), "Not saved");
  });
});
