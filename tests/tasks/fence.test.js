// Tasks inside a fence, on components that render their lists and dialogs elsewhere.
import assert from "node:assert/strict";
import { test } from "node:test";
import { refIn, step } from "../support/acting.js";
import { grantFenced } from "../support/fence.js";
import { inBrowsers, until } from "../support/index.js";
import { app } from "./apps.js";

const { check, click, select, type } = step;

inBrowsers((session) => {
  async function fenced(file, fence) {
    const page = await session.open(await app(session.site, file));
    await page.addStyleTag({ content: "body { margin: 40px !important }" });
    const client = await session.mcp();
    await grantFenced(session, client, page, fence);
    await page.bringToFront();
    const attempt = (...steps) => client.call("page_act", { steps });
    const read = async () => (await client.call("page_read")).text;
    return {
      page,
      read,
      refs: (...names) => read().then((text) => names.map((name) => refIn(text, name))),
      act: async (...steps) => assert.equal((await attempt(...steps)).error, undefined),
      /** Takes a step that opens a dialog outside, and allows that. */
      async open(opening, words) {
        const isAsked = async (reply) => (await reply).error?.code === "review_pending";
        if (!(await isAsked(attempt(opening))))
          await until(() => isAsked(client.call("page_read")), "the question");
        assert.doesNotMatch(await read(), words);
        await session.allow(await session.prompt());
        await page.bringToFront();
        assert.match(await read(), words);
      },
      saved: () => until(() => page.evaluate(() => globalThis.saved), "the app to save"),
    };
  }

  test("a MUI form with a hidden group is filled in, and keeps its fence through a reload", async () => {
    const fence = { picked: [".MuiStack-root"], hidden: ["[role=radiogroup]"] };
    const { page, read, refs, act, open, saved } = await fenced("mui.jsx", fence);
    assert.doesNotMatch(await read(), /Courier/);
    const [name, country, wood, gift, save] = await refs("Name", "Country", "Wood", "Gift", "Save");
    await act(type(name, "Desk"), select(country, "Norway"), select(wood, "Birch"), check(gift));
    await open(click(save), /Place the order/);
    await act(click(...(await refs("Confirm"))));
    assert.deepEqual(await saved(), {
      name: "Desk",
      country: "Norway",
      wood: "Birch",
      gift: true,
      speed: "post",
    });
    await page.reload();
    assert.match(await read(), /Country/);
    assert.doesNotMatch(await read(), /Courier/);
  });

  test("a Radix menu comes with its button, and a select with the dialog that was allowed", async () => {
    const { refs, act, open, saved } = await fenced("radix.jsx", { picked: ["main button"] });
    await act(click(...(await refs("Members"))));
    await open(click(...(await refs("Invite"))), /Invite a member/);
    const [role, send] = await refs("Role", "Send");
    await act(select(role, "Editor"), click(send));
    assert.equal(await saved(), "Editor");
  });

  test("a calendar with no role is asked about", async () => {
    const { refs, act, open, saved } = await fenced("dates.js", { picked: ["label"] });
    await open(click(...(await refs("From"))), /January 17, 2030/);
    await act(click(...(await refs("January 17, 2030"))));
    assert.equal(await saved(), "2030-01-17");
  });

  test("Bootstrap's modal is asked about", async () => {
    const { refs, act, open, saved } = await fenced("bootstrap.js", { picked: [".dropdown"] });
    await act(click(...(await refs("Account"))));
    await open(click(...(await refs("Settings"))), /Newsletter/);
    const [mail, done] = await refs("Email", "Done");
    await act(type(mail, "ada@example.com"), click(done));
    assert.equal((await saved()).mail, "ada@example.com");
  });
});
