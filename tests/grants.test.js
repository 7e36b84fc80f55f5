// Who gets what, and what ends it. The hub's own tests have the rules; these have their wiring to
// real tabs, frames, storage and processes.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  OTHER_HOST,
  PageAgent,
  batch,
  click,
  createRect,
  find,
  inBrowsers,
  leaveBy,
  query,
  until,
} from "./support/index.js";

const ECHO_PAGE = `<!doctype html><title>Echo</title><script>
  document.modelContext?.registerTool({
    name: "echo", description: "Echoes", annotations: { readOnlyHint: true }, execute: (input) => input,
  });
</script>`;
const OFFER = "Show this page's board";

const refusal = async (result) => (await result).error?.code;
const ids = (state) => state.objects.map((object) => object.id);
const grantsOf = async (client) => (await client.call("list_access")).grants;
const stateOf = (client) =>
  until(async () => {
    const state = await client.call("draw_get_state");
    return state.ok && state;
  }, "the state");
const losesAll = (client) => until(async () => (await grantsOf(client))?.length === 0, "access to end");
const goes = (scope, button) =>
  until(async () => !(await query(scope, "button", button)), `"${button}" to go`);

inBrowsers.long((session) => {
  /** A page with a board, on which a new client may create objects. */
  async function grantedPage(name, host) {
    const page = await session.open(undefined, { host });
    const [board, client] = await Promise.all([session.drawOn(page), session.mcp({ name })]);
    const grant = await session.request(client, { permissions: ["create"] });
    assert.equal(grant.status, "granted");
    return { page, board, client, grant };
  }

  test("each client has only its own grant, until Stop all AI access ends every tab's", async () => {
    const [first, second] = [await grantedPage("Twin"), await grantedPage("Twin")];
    await Promise.all([first.client.apply([createRect("one")]), second.client.apply([createRect("two")])]);
    assert.deepEqual(
      [ids(await stateOf(first.client)), ids(await stateOf(second.client))],
      [["one"], ["two"]],
    );

    const borrowed = batch(await stateOf(first.client), [createRect("intruder")]);
    const [stranger, agent] = [await session.mcp(), await PageAgent.of(first.page)];
    const { canvasId } = first.grant;
    assert.deepEqual(await grantsOf(stranger), []);
    assert.equal(await refusal(stranger.call("draw_apply_batch", borrowed)), "access_not_granted");
    assert.equal(await refusal(agent.call("applyBatch", borrowed)), "access_not_granted");
    assert.equal(await refusal(agent.call("getPreview", { view: "selection" })), "access_not_granted");
    assert.equal(await refusal(second.client.call("draw_get_state", { canvasId })), "canvas_not_found");

    await session.inPopup(second.page, async (popup) => {
      const badge = () => popup.evaluate(() => chrome.action.getBadgeText({}));
      assert.equal(await badge(), "AI");
      await click(popup, "button", "Stop all AI access");
      await until(async () => !(await badge()), "the badge to go");
    });
    for (const { client } of [first, second]) {
      assert.equal(await refusal(client.call("draw_get_state")), "access_not_granted");
    }
  });

  test("a worker restart ends nothing, a reload the page's grant, and another origin all", async () => {
    const { page, board, client } = await grantedPage("Survivor");
    await session.grant(board, ["Read the whole canvas"]);
    const before = await stateOf(client);

    await session.stopWorker();
    assert.equal((await stateOf(client)).sessionId, before.sessionId);
    assert.equal((await client.apply([createRect("kept")])).ok, true);
    assert.deepEqual(ids(await (await PageAgent.of(page)).call("getState")), ["kept"]);

    await page.reload();
    await session.boardOf(page);
    const after = await stateOf(client);
    assert.deepEqual([ids(after), after.grant.id], [["kept"], before.grant.id]);
    assert.notEqual(after.sessionId, before.sessionId);
    assert.equal(await refusal((await PageAgent.of(page)).call("getState")), "access_not_granted");

    await page.goto(session.site.serve("<title>Away</title>", { host: OTHER_HOST }));
    await losesAll(client);
  });

  test("a board in its own tab keeps a grant through a reload, and loses it on leaving", async () => {
    const client = await session.mcp();
    const answer = client.call("request_access", { permissions: ["create"], open: "freeform" });
    const tab = await session.boardTab();
    await session.allow(tab);
    assert.equal((await answer).status, "granted");
    await client.apply([createRect("kept")]);
    const { sessionId } = await stateOf(client);

    await leaveBy(tab, "location.reload()");
    await until(async () => (await stateOf(client)).sessionId !== sessionId, "a new session");
    assert.deepEqual(ids(await stateOf(client)), ["kept"]);
    const elsewhere = session.site.serve("<title>Away</title>", { host: OTHER_HOST });
    await leaveBy(tab, `location.assign("${elsewhere}")`);
    await losesAll(client);
  });

  test("under a grant a board outlasts a route change, and a new project ends the grant", async () => {
    // On this site the extension has only what the toolbar button gave it.
    const { page, board, client, grant } = await grantedPage("Router", OTHER_HOST);
    await page.evaluate(() => history.pushState(null, "", "/settings"));
    await find(board, "button", OFFER);
    assert.equal((await stateOf(client)).documentId, grant.canvasId);
    await click(board, "button", "Menu");
    await click(board, "menuitem", "New project");
    await losesAll(client);
    await goes(board, OFFER);
  });

  test("a frame that the page embeds by itself gets no project and cannot act for the person", async () => {
    const { page, board, client } = await grantedPage("Embedded");
    const address = await board.evaluate(() => chrome.runtime.getURL("frame.html#guess"));
    const earlier = page.frames();
    await page.evaluate(
      (src) => document.body.append(Object.assign(document.createElement("iframe"), { src })),
      address,
    );
    const frame = await until(async () => {
      const added = page.frames().find((frame) => !earlier.includes(frame));
      return (await added?.evaluate(() => Boolean(globalThis.chrome?.runtime?.id))) && added;
    }, "the embedded frame");

    const heard = await frame.evaluate(() => {
      const talk = (name, ...messages) =>
        new Promise((resolve) => {
          const port = chrome.runtime.connect({ name });
          port.onMessage.addListener(resolve);
          port.onDisconnect.addListener(() => resolve("closed"));
          for (const message of messages) port.postMessage(`${JSON.stringify(message)}\n`);
        });
      const hello = { type: "hello", ticket: "guess" };
      return Promise.all([talk("board", hello), talk("popup", hello, { type: "stopAll" }), talk("page")]);
    });
    assert.deepEqual(heard, ["closed", "closed", "closed"]);
    assert.equal((await grantsOf(client)).length, 1);
    await client.close();
    await goes(board, "Stop");
  });

  test("a discarded tab fails its own calls, and delays no other", async () => {
    const [client, page] = [await session.mcp(), await session.open(ECHO_PAGE)];
    const grantEcho = () =>
      session.request(client, { permissions: ["pageTools"] }, (prompt) => find(prompt, "checkbox", "echo"));
    await session.share(page);
    await page.reload();
    const grants = [await grantEcho()];
    const front = await session.open(ECHO_PAGE);
    grants.push(await grantEcho());

    await session.inPopup(front, (popup) =>
      popup.evaluate((tab) => chrome.tabs.discard(tab), grants[0].tabId),
    );
    const [asleep, awake] = await Promise.all(
      grants.map(({ tabId }) => client.call("page_tool_call", { name: "echo", tabId, arguments: { n: 1 } })),
    );
    // Chromium may give a discarded tab a new id, which is the end of the old one.
    assert.match(asleep.error.code, /^(tab_unavailable|access_not_granted|outcome_unknown)$/);
    assert.deepEqual(awake.result, { n: 1 });
  });

  // Last, because it leaves the background's clock wrong.
  test("a sandboxed frame is not of its address's site, and offers no tools", async () => {
    const toolPage = (name) => session.site.serve(ECHO_PAGE.replace('"echo"', `"${name}"`));
    const page = await session.open(ECHO_PAGE);
    await session.share(page);
    await page.goto(
      session.site.serve(`<!doctype html><title>Host</title>
        <iframe sandbox="allow-scripts" allow="tools *" src="${toolPage("sandboxed")}"></iframe>
        <iframe src="${toolPage("framed")}"></iframe>`),
    );
    const client = await session.mcp({ name: "Lister" });
    await session.request(client, { permissions: ["pageTools"] });
    const { tools } = await client.call("page_tools_list");
    assert.deepEqual(
      tools.map((tool) => tool.name),
      ["framed"],
    );
  });

  if (session.name === "chromium") {
    test("a document that is being prerendered has its port closed, and the one in sight does not", async () => {
      const page = await session.open();
      // Our own script waits until its page is shown, so these ports are made up.
      const closed = await session.driver.inBackground(async ({ chrome }, url) => {
        const [tab] = await chrome.tabs.query({ url });
        const closed = [];
        await new Promise((resolve) => {
          for (const documentLifecycle of ["active", "prerender"]) {
            const sender = { url, origin: new URL(url).origin, tab, frameId: 0, documentLifecycle };
            const event = { addListener() {} };
            const port = { name: "page", sender, onMessage: event, onDisconnect: event, postMessage() {} };
            const disconnect = () => resolve(closed.push(documentLifecycle));
            chrome.runtime.onConnect.dispatch({ ...port, disconnect });
          }
          setTimeout(resolve, 10_000);
        });
        return closed;
      }, page.url());
      assert.deepEqual(closed, ["prerender"]);
    });
  }

  test("a Stop that the browser cannot store still outlasts a restart", async () => {
    const { page, client } = await grantedPage("Stopped");
    await session.driver.inBackground(({ chrome }) => {
      chrome.storage.session.set = () => Promise.reject(new Error("Full"));
    });
    await session.inPopup(page, async (popup) => {
      await click(popup, "button", "Stop all AI access");
      await until(
        () => popup.evaluate(async () => !(await chrome.action.getBadgeText({}))),
        "the badge to go",
      );
    });
    await session.stopWorker();
    await losesAll(client);
  });

  test("a grant runs out, and the client is told so", async () => {
    const { board, client } = await grantedPage("Idle");
    await session.driver.inBackground(({ Date }) => {
      const now = Date.now;
      Date.now = () => now() + 31 * 60_000;
    });
    assert.equal(await refusal(client.call("draw_get_state")), "access_expired");
    await goes(board, "Stop");
  });
});
