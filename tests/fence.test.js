// The fence as a person uses it: the picker, the outlines and the mark, and parts that move or go.
import assert from "node:assert/strict";
import { test } from "node:test";
import { grantFenced, pickerOn, stopOnPage } from "./support/fence.js";
import { STRICT_HEADERS, click, findText, inBrowsers, until } from "./support/index.js";

const SHOP = `<!doctype html><html lang=en><title>Ledger of Ada</title><body style="margin: 40px">
  <h1>Accounts</h1>
  <main></main>
  <dialog id=confirm><p>Ship it today?</p><button>Yes</button></dialog>
  <ul id=sizes role=listbox hidden><li role=option>Large</ul>
  <script>
    const render = () => (document.querySelector("main").innerHTML = \`
      <form id=order><h2>New order</h2><p class=cost>Margin: 412 EUR</p><p>Oak desk</p>
        <button type=button id=again onclick="render()">Refresh</button>
        <button type=button id=size aria-controls=sizes aria-expanded=false
          onclick="sizes.hidden = false; this.ariaExpanded = true">Size</button>
        <button type=button id=ship onclick="document.querySelector('dialog').showModal()">Ship</button></form>
      <aside><h2>Customers</h2><p>Grace Hopper</p></aside>\`);
    render();
  </script>`;

/** All that a client is told when it reads, or else the error's code. */
async function read(client) {
  const { content } = await client.sdk.callTool({ name: "page_read", arguments: {} });
  return JSON.parse(content[0].text).error?.code ?? content.map(({ text }) => text).join("\n");
}

const press = (client, target) => client.call("page_act", { steps: [{ action: "click", target }] });

inBrowsers((session) => {
  test("parts are picked by keyboard over a modal dialog, and the page hears and fakes nothing", async () => {
    const html = `<!doctype html><h1>Behind</h1><dialog><p>First</p><p>Second</p></dialog>`;
    const page = await session.open(html, { headers: STRICT_HEADERS });
    await page.evaluate(() => {
      document.querySelector("dialog").showModal();
      globalThis.heard = [];
      for (const type of ["keydown", "keyup", "pointerdown", "click", "wheel"])
        addEventListener(type, (event) => event.isTrusted && globalThis.heard.push(type), true);
    });
    const client = await session.mcp();
    const answer = client.call("request_access", { permissions: ["pageRead"] });
    await click(await session.prompt(), "radio", "Only the parts I pick");
    const picker = await pickerOn(page);
    await picker.evaluate(() =>
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true })),
    );
    await page.click("dialog p");
    for (const key of [" ", "ArrowRight", " "]) await page.keyboard.press(key);
    await page.keyboard.press("Enter", { delay: 300 });
    const form = await session.prompt();
    await findText(form, "Second");
    assert.equal((await client.call("list_access")).grants.length, 0);
    await session.allow(form);
    assert.equal((await answer).title, null);
    const text = await read(client);
    assert.match(text, /Second/);
    assert.doesNotMatch(text, /First|Behind/);
    assert.deepEqual(await page.evaluate(() => globalThis.heard), []);

    await stopOnPage(page);
    await until(async () => !(await page.$("inkgate-overlay")), "the overlay to go");
    assert.equal(await read(client), "access_not_granted");
  });

  test("a fence follows its parts, takes in popups, and stops when a hidden part is lost", async () => {
    const page = await session.open(SHOP);
    const client = await session.mcp();
    await grantFenced(session, client, page, { picked: ["#order"], hidden: [".cost"] });
    async function isFenced() {
      const text = await read(client);
      assert.match(text, /Oak desk/);
      assert.doesNotMatch(text, /Margin|412|Grace|Accounts|Ledger|page-\d/);
    }
    await isFenced();
    const refreshed = await press(client, "#again");
    assert.equal(refreshed.ok, true);
    assert.doesNotMatch(JSON.stringify(refreshed), /Margin|Grace/);
    await isFenced();
    await page.reload();
    await isFenced();

    await press(client, "#size");
    assert.match(await read(client), /Large/);
    assert.equal((await press(client, "#ship")).error.code, "review_pending");
    assert.doesNotMatch(await read(client), /today/);
    await session.allow(await session.prompt());
    assert.match(await read(client), /Ship it today/);

    await page.$eval(".cost", (cost) => (cost.outerHTML = "<div>Profit: 412 EUR</div>"));
    assert.equal(await read(client), "permission_denied");
    await findText(await session.prompt("Cancel"), "A hidden part cannot be found");
  });

  test("one click goes on at an address that lacks a hidden part, which stays hidden wherever it shows", async () => {
    const page = await session.open(SHOP);
    const client = await session.mcp();
    await grantFenced(session, client, page, { hidden: [".cost"] });
    await page.evaluate(() => {
      history.pushState(null, "", "?help");
      document.querySelector("main").innerHTML =
        `<button id=late onclick="setTimeout(render, 100)">Help</button>`;
    });
    assert.equal(await read(client), "permission_denied");
    await session.allow(await session.prompt("Go on without it"), "Go on without it");
    assert.match(await read(client), /Help/);
    const steps = [
      { action: "click", target: "#late" },
      { action: "wait", text: "Oak desk" },
      { action: "wait", text: "412", timeout: 1 },
    ];
    const { error } = await client.call("page_act", { steps });
    assert.equal(error.step, 2);
    assert.match(error.changes, /Oak desk/);
    const text = await read(client);
    assert.match(text, /Oak desk/);
    assert.doesNotMatch(error.changes + text, /Margin/);
  });

  test("a click does not land on a picked row that the page gives to another order meanwhile", async () => {
    const row = (number) => `<li style="margin: 20px"><b>Order ${number}</b> <button>Delete</button></li>`;
    const page = await session.open(`<!doctype html><ul>${[6, 7, 8].map(row).join("")}</ul>`);
    const client = await session.mcp();
    await grantFenced(session, client, page, { picked: ["li:nth-child(2)"] });
    await page.$eval("li:nth-child(2)", (row) => {
      row.onpointerdown = () => (row.firstChild.textContent = "Order 40");
      row.onclick = () => (document.title = "Deleted");
    });
    assert.equal((await press(client, "button")).ok, false);
    assert.deepEqual(await page.evaluate(() => [document.title, /40/.test(document.body.innerText)]), [
      "",
      true,
    ]);
  });

  test("Always allow keeps the fence, which a restart of the background does not lift", async () => {
    const page = await session.open(SHOP);
    const first = await session.mcp({ name: "Regular" });
    await grantFenced(session, first, page, { picked: ["#order"], hidden: [".cost"], always: true });
    await first.close();
    await page.reload();
    await page.bringToFront();
    const client = await session.mcp({ name: "Regular" });
    const text = await read(client);
    assert.match(text, /Oak desk/);
    assert.doesNotMatch(text, /Margin|Grace/);
    await session.stopWorker();
    await until(async () => (await read(client)) === text, "the same text");
  });
});
