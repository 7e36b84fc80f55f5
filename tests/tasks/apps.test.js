// Whole tasks on other people's components, with refs from `page_read` alone, judged by each page's own state.
import assert from "node:assert/strict";
import { test } from "node:test";
import { refIn, step, usePage } from "../support/acting.js";
import { inBrowsers, until } from "../support/index.js";
import { app } from "./apps.js";

const { check, click, drag, press, scroll, select, type, wait } = step;

/** By name: the app's file, the task, and what the app has saved afterwards. */
const TASKS = {
  "a MUI form": [
    "mui.jsx",
    async ({ act, refs }) => {
      const [name, country, wood, gift, courier, save] = await refs(
        ...["Name", "Country", "Wood", "Gift", "Courier", "Save"],
      );
      const { changes } = await act(
        type(name, "Oak desk"),
        select(country, "Norway"),
        select(wood, "Birch"),
        check(gift),
        check(courier),
        click(save),
      );
      assert.match((await act(click(refIn(changes, "Confirm")))).changes, /Order saved/);
    },
    { name: "Oak desk", country: "Norway", wood: "Birch", gift: true, speed: "courier" },
  ],
  "a Radix menu, dialog and select": [
    "radix.jsx",
    async ({ act, refs }) => {
      const { changes } = await act(select(...(await refs("Members")), "Invite"));
      await act(select(refIn(changes, "Role"), "Editor"), click(refIn(changes, "Send")));
    },
    "Editor",
  ],
  "Bootstrap's dropdown and modal": [
    "bootstrap.js",
    async ({ act, refs }) => {
      const menu = await act(click(...(await refs("Account"))));
      const { changes } = await act(click(refIn(menu.changes, "Settings")));
      const [mail, plan, news, done] = ["Email", "Plan", "Newsletter", "Done"].map((it) =>
        refIn(changes, it),
      );
      await act(
        type(mail, "ada@example.com"),
        select(plan, "Team"),
        check(news),
        click(done),
        wait({ gone: done }),
      );
    },
    { mail: "ada@example.com", plan: "Team", news: "on" },
  ],
  "Swagger UI's Try it out": [
    "swagger.js",
    async ({ act, refs }, { site }) => {
      site.serve('{ "kind": "terrier" }', { path: "/pet.json" });
      await act(wait({ text: "Find a pet" }));
      await act(click(...(await refs("GET"))), wait({ text: "Try it out" }));
      await act(click(...(await refs("Try it out"))));
      const [name, execute] = await refs("name", "Execute");
      await act(type(name, "Rex"), click(execute), wait({ text: "terrier" }));
    },
    "/pet.json?name=Rex",
  ],
  "a virtualised list": [
    "virtual.jsx",
    async ({ act, client, refs }) => {
      const { text } = await client.call("page_read", { find: "Open 5003" });
      await act(scroll(150_000, /<no match, but.*\n.*\((e\d+) scrollable/.exec(text)[1]));
      await act(click(...(await refs("Open 5003"))));
    },
    5003,
  ],
  "four rich editors": [
    "editors.js",
    async ({ act, refs }) => {
      for (const editor of await refs("ProseMirror", "Quill", "Lexical", "CodeMirror"))
        await act(type(editor, "One <b>\nTwo"), type(editor, " more", true));
    },
    Object.fromEntries(
      ["ProseMirror", "Quill", "Lexical", "CodeMirror"].map((it) => [it, "One <b>\nTwo more"]),
    ),
  ],
  "two sortable lists": [
    "sortable.jsx",
    async ({ act, refs }) => {
      const [ash, oak, apple, plum] = await refs("Ash", "Oak", "Apple", "Plum");
      await act(drag(ash, oak), drag(plum, apple));
    },
    { trees: ["Birch", "Oak", "Ash"], fruit: ["Plum", "Apple", "Pear"] },
  ],
  "a Vue app": [
    "vue.js",
    async ({ act, refs }) => {
      const [field] = await refs("New task");
      const { changes } = await act(type(field, "Sand"), press("Enter"), type(field, "Oil"), press("Enter"));
      await act(check(refIn(changes, "Oil")));
    },
    [
      { text: "Sand", isDone: false },
      { text: "Oil", isDone: true },
    ],
  ],
  "a Svelte app": [
    "svelte.js",
    async ({ act, refs }) => {
      const [guests, day, budget, room, book] = await refs("Guests", "Day", "Budget", "Room", "Book");
      await act(
        type(guests, "3"),
        type(day, "2030-05-17"),
        type(budget, "70"),
        press("ArrowRight"),
        select(room, "Two beds"),
        click(book),
      );
    },
    { guests: 3, day: "2030-05-17", room: "double", budget: 71 },
  ],
  Monaco: [
    "monaco.js",
    async ({ act, refs }) => {
      const [editor] = await refs("Editor content");
      const { changes } = await act(type(editor, "if (a) {\n  go();\n}"), type(editor, " // b", true));
      assert.match(changes, /```\nif \(a\) {\n {2}go\(\);\n} \/\/ b\n```/);
    },
    "if (a) {\n  go();\n} // b",
  ],
  "Ace and CodeMirror 5": [
    "code.js",
    async ({ act, client }) => {
      const { text } = await client.call("page_read");
      for (const code of ["let a;", "let b;"]) assert.ok(text.includes(`\`\`\`\n${code}\n\`\`\``), text);
      for (const editor of ["Cursor at row", "Script"].map((name) => refIn(text, name)))
        await act(type(editor, "if (a) {\n  go();\n}"), type(editor, " // b", true));
    },
    Array(2).fill("if (a) {\n  go();\n} // b"),
  ],
  "a date picker": [
    "dates.js",
    async ({ act, refs }) => {
      const { changes } = await act(click(...(await refs("From"))));
      const [month, year, next] = ["Month", "Year", "next icon"].map((name) => refIn(changes, name));
      await act(select(month, "April"), type(year, "2031"), click(next));
      await act(click(...(await refs("May 17, 2031"))));
    },
    "2031-05-17",
  ],
  "a grid that sorts itself": [
    "grid.js",
    async ({ act, refs }) => {
      assert.match(
        (await act(click(...(await refs("Price"))))).changes,
        /\[Price\]\(e\d+ clickable ascending/,
      );
      const [sold] = await refs("cell value");
      await act(check(sold));
      assert.match((await act(type(...(await refs("0")), "500"))).notes[0], /row moved/);
    },
    { name: "Item 99", price: 500, sold: true },
  ],
  "a spreadsheet": [
    "sheet.js",
    async ({ act, fail, refs }) => {
      const [item, price, kind, other] = await refs("Lamp", "25", "Home", "Office");
      await act(type(price, "30"), type(item, "Bulb"), select(kind, "Office"));
      assert.match((await fail("element_not_usable", type(other, "Home"))).message, /use select/);
    },
    ["Bulb", "30", "Office"],
  ],
  "Shoelace's shadow roots": [
    "shoelace.js",
    async ({ act, refs }) => {
      const [name, size, gift, order] = await refs("Name", "Size", "Gift", "Order");
      await act(type(name, "Ada"), select(size, "Large"), check(gift), click(order));
    },
    { name: "Ada", size: "l", gift: "on" },
  ],
};

inBrowsers(
  (session) => {
    for (const isBehind of [false, true]) {
      for (const [name, [file, task, expected]] of Object.entries(TASKS)) {
        test(`${name}${isBehind ? ", in a tab in the background" : ""}`, async () => {
          const user = await usePage(session, await app(session.site, file));
          const isHidden = () => user.page.evaluate(() => document.hidden);
          if (isBehind) {
            await (await session.open()).bringToFront();
            await until(isHidden);
          }
          await task(user, session);
          assert.deepEqual(await until(user.saved), expected);
          assert.equal(await isHidden(), isBehind);
        });
      }
    }
  },
  { throttles: true },
);
