// Every screen passes axe-core and keeps its layout. Only Chromium lets a test choose the theme.
import { test } from "node:test";
import { step } from "../support/acting.js";
import { menu } from "../support/board.js";
import { pickerOn } from "../support/fence.js";
import {
  Hands,
  OTHER_HOST,
  check,
  click,
  createRect,
  drop,
  find,
  findText,
  inBrowsers,
  until,
} from "../support/index.js";
import { SEND, writeNote } from "../support/notes.js";
import { inspector } from "./inspect.js";

const SHOP = `<!doctype html><html lang=en><title>Shop</title><body style="margin: 160px 260px; font-family: sans-serif">
<h1>Recent orders</h1><p>Two orders are waiting.</p><p style="margin-top: 120px"><button id=pay>Pay</button></p>`;
const FLOW = `flowchart LR
  cart[Cart] --> paid{Paid?} -->|yes| order[(Orders)]
  paid -->|no| retry[Order again]
  style retry fill:#ffd6d6,stroke:#e03131
  style order fill:#cce5ff,stroke:#1c6fd1
  style paid fill:#fff0b3,stroke:#e8790c`;
const TABLES = `erDiagram
  CUSTOMER ||--o{ ORDER : places
  ORDER { int id PK
    string status }`;
const NOTES = "# Orders\n\n- Paid **at once**\n- See `ship()` and [the guide](https://example.com)";
/** A popup has the size that the browser gives it. */
const AS_IT_IS = { sizes: [undefined] };

inBrowsers(
  (session) => {
    /** A board in a tab, with a client that may draw on it. */
    async function boardWithClient(open, inspect) {
      const [client, earlier] = [await session.mcp(), await session.browser.pages()];
      const permissions = ["create", "editAll", "cells"];
      const answer = client.call("request_access", { permissions, open, reason: "To draw the order flow" });
      const board = await session.boardTab(earlier);
      await find(board, "button", "Allow AI access");
      await inspect?.("request", board);
      await session.allow(board);
      await answer;
      return { client, board, hands: new Hands(board) };
    }

    async function drawing(inspect) {
      const made = await boardWithClient("freeform", inspect);
      const { client } = made;
      await client.call("draw_diagram", { mermaid: FLOW, at: { x: 400, y: 130 } });
      await client.call("draw_diagram", { mermaid: TABLES, at: { x: 400, y: 400 } });
      await client.call("canvas_render", { at: [75, 24], format: "markdown", source: NOTES });
      return made;
    }

    test("the extension's own pages", async (t) => {
      const inspect = inspector(t);
      for (const name of ["welcome", "pictures"])
        await inspect(name, await session.driver.openExtensionPage(session.driver.id, `${name}.html`));
      await session.inPopup(await session.open(SHOP), async (popup) => {
        await find(popup, "button", "Draw on this page");
        await inspect("toolbar popup", popup, AS_IT_IS);
      });
    });

    test("a board and its panels", async (t) => {
      const inspect = inspector(t);
      const { board, hands } = await drawing(inspect);
      await hands.press("Control+a", "Alt+o");
      await find(board, "button", "Elbow");
      await inspect("selection", board);
      await board.focus(".stage");
      await hands.press("Escape", "Control+f");
      await hands.type("order");
      await findText(board, "1 of ");
      await inspect("find", board);
      await hands.press("Escape", "Alt+o", "Escape", "a", "Enter");
      await click(board, "button", "End head: Arrow");
      await click(board, "menuitemcheckbox", "Zero or many");
      await click(board, "button", "Start head: None");
      await inspect("arrowheads", board, AS_IT_IS);
      await click(board, "menuitemcheckbox", "Diamond");
      await find(board, "button", "Start head: Diamond");
      await find(board, "button", "End head: Zero or many");
      await inspect("arrow", board);
      await hands.press("Enter");
      await hands.type("A label");
      await inspect("typing", board);
      await hands.press("Escape", "c");
      await drop(board, "data.json", "{}");
      await findText(board, "could not be opened");
      await inspect("cells and a warning", board);
      await click(board, "button", "AI and automation");
      await inspect("grant", board);
      await click(board, "button", "Activity");
      await find(board, "button", "Undo this edit");
      await inspect("activity", board);
    });

    test("menus and dialogs", async (t) => {
      const inspect = inspector(t);
      const { board, hands } = await drawing();
      await click(board, "button", "Menu");
      await inspect("menu", board);
      await hands.press("Escape");
      await board.focus(".stage");
      await hands.press("Control+a", "Shift+F10");
      await find(board, "menuitem", "Duplicate");
      await inspect("context menu", board, AS_IT_IS);
      await hands.press("Escape", "Escape", "r", "Enter", "Control+Shift+h");
      for (const [item, button] of [
        ["Help", "Close"],
        ["Export…", "SVG"],
        ["Save to a file", "Save"],
        ["Reference image…", "Done"],
        ["Clear undo history…", "Cancel"],
        ["Projects…", "Export all"],
      ]) {
        await menu(board, item);
        await find(board, "button", button);
        await inspect(item.replace("…", "").toLowerCase(), board);
        await hands.press("Escape");
      }
      await board.click(".board-name");
      await find(board, "dialog", "Rename the board");
      await inspect("rename", board);
    });

    test("a blank board, a live view and slides", async (t) => {
      const inspect = inspector(t);
      const blank = await session.openBoard();
      await findText(blank, "A blank board");
      await inspect("blank", blank);
      await new Hands(blank).press("r", "Enter");
      const view = await session.driver.openExtensionPage(session.driver.id, "board.html");
      await find(view, "button", "Edit here");
      await inspect("live view", view);

      const { client, board } = await boardWithClient("slides");
      await client.call("canvas_render", { at: [2, 1], format: "markdown", source: NOTES });
      for (let added = 0; added < 5; added++) await click(board, "button", "Add a slide");
      await board.click(".slides li button");
      await click(board, "button", "Rectangle");
      await inspect("slides", board);
      await click(board, "button", "Present");
      await find(board, "dialog", "Presentation");
      await inspect("presenting", board, AS_IT_IS);
    });

    test("a board over a page", async (t) => {
      const inspect = inspector(t);
      const [client, page] = [await session.mcp(), await session.open(SHOP)];
      const board = await session.drawOn(page);
      await inspect("over a page", board);
      await writeNote(board, "h1", "Say how many");
      await writeNote(board, "#pay", "Make this the main button");
      await click(board, "button", "Notes");
      await inspect("notes", board);
      await click(board, "button", SEND);
      await find(board, "list", "Notes to send");
      await inspect("sending", board);
      await session.allow(board);
      await click(board, "button", "Browse the page");
      await inspect("browsing", board);
      await click(board, "button", "Draw on the page");
      await writeNote(board, "p", "Link to them");
      await find(board, "button", SEND);
      await inspect("a full bar", board);
      await session.request(client, { permissions: ["create"] }, (form) =>
        check(form, "Ask before applying"),
      );
      const proposed = client.call("draw_apply_batch", {
        operations: [createRect("box", { x: 250, y: 420 })],
      });
      await findText(board, "1 object added");
      await inspect("proposal", board);
      await click(board, "button", "Reject");
      await proposed;
    });

    test("the questions about a page, with no board", async (t) => {
      const inspect = inspector(t);
      const [client, page] = [await session.mcp(), await session.open(SHOP)];
      const answer = client.call("request_access", { permissions: ["pageAct"], reason: "To pay the order" });
      const form = await session.prompt();
      await inspect("request window", form, AS_IT_IS);
      await click(form, "radio", "Only the parts I pick");
      const picker = await pickerOn(page);
      await page.click("#pay");
      await inspect("fence picker", picker);
      await page.keyboard.press("Enter");
      await session.allow(await session.prompt());
      await answer;
      const acted = client.call("page_act", { steps: [step.click("#pay")] });
      const question = await session.prompt("Deny");
      await inspect("action window", question, AS_IT_IS);
      await click(question, "button", "Deny");
      await acted;
      await session.inPopup(page, async (popup) => {
        await findText(popup, client.name);
        await inspect("toolbar popup with a grant", popup, AS_IT_IS);
      });
    });

    // Last, since it ends the extension.
    test("a board that has stopped", async (t) => {
      const page = await session.open(SHOP, { host: OTHER_HOST });
      const board = await session.drawOn(page);
      await new Hands(page).drag([300, 300], [400, 340]);
      await session.reloadExtension();
      await until(() => board.$("dialog[open]"), "the notice");
      await inspector(t)("stopped", board);
    });
  },
  { only: "chromium" },
);
