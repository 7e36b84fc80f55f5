// `page_read` and `page_act` beside three other MCP servers. Each row's peer is the best of them at that work.
import assert from "node:assert/strict";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { grantFenced } from "../../tests/support/fence.js";
import { check } from "../../tests/support/roles.js";
import { Session } from "../../tests/support/session.js";
import { LONG_PAGE, frameTime } from "../support/frames.js";
import { interleave, median, time } from "../support/measure.js";
import { startPeers } from "../support/page-peers.js";
import { servePages } from "../support/pages.js";

export default async function (report) {
  const session = await Session.launch("chromium");
  let peers = [];
  try {
    peers = await startPeers(session.home);
    const page = await session.open();
    const client = await session.mcp({ name: "Bench" });
    await session.request(client, { permissions: ["pageAct"] }, (form) =>
      check(form, "Ask before each action", false),
    );
    await page.bringToFront();
    const pages = servePages(session.site);
    for (const sample of pages) {
      for (const tab of [page, ...peers.map((peer) => peer.page)]) await visit(tab, sample);
      await reading(report, sample, client, peers);
      await clicking(report, sample, client, peers);
    }
    await visit(page, pages.at(-1));
    await fillForm(report, client, page);
    await countDefinitions(report, client);
    await hugePage(report, session, client, page);
    await page.close();
    await fenceOnLongPage(report, session);
  } finally {
    for (const peer of peers) await peer.close();
    await session.close();
  }
}

async function visit(tab, { url, ready }) {
  await tab.goto(url);
  await tab.waitForSelector(ready);
}

/** A reply's envelope, and all of it as the text that a model gets. */
async function call(client, name, input) {
  const { content, isError } = await client.sdk.callTool({ name, arguments: input });
  const text = content.map((block) => block.text).join("\n");
  assert.ok(!isError, text);
  return { ...JSON.parse(content[0].text), text };
}

async function readAll(client) {
  const replies = [await call(client, "page_read", {})];
  while (replies.at(-1).next) replies.push(await call(client, "page_read", { cursor: replies.at(-1).next }));
  return replies.map((reply) => reply.text);
}

const tokensIn = (texts) => texts.reduce((sum, text) => sum + countTokens(text), 0);

/** The ref of the first control that has `name` in its own. */
function refIn(text, name) {
  const control = [...text.matchAll(/\[([^[\]]*)\]\((e\d+)/g)].find(([, words]) => words.includes(name));
  assert.ok(control, `No control is named ${name}`);
  return control[2];
}

/** A row's figures, from ours and each peer's. */
function besideBest({ ours, ...peers }) {
  const [peerName, peer] = Object.entries(peers).sort((one, other) => one[1] - other[1])[0];
  return { ours, peer, peerName };
}

async function race(contenders, runs) {
  const timed = Object.entries(contenders).map(([name, work]) => [name, () => time(work)]);
  const samples = await interleave(Object.fromEntries(timed), { runs });
  return besideBest(Object.fromEntries(Object.entries(samples).map(([name, all]) => [name, median(all)])));
}

async function reading(report, { name, isLong }, client, peers) {
  const tokens = { ours: tokensIn(await readAll(client)) };
  for (const peer of peers) tokens[peer.name] = countTokens(await peer.snapshot());
  report.add({
    work: `${name}: the whole page`,
    unit: "tokens",
    ...besideBest(tokens),
    ratio: isLong ? 2 : 1,
  });
  const snapshots = Object.fromEntries(peers.map((peer) => [peer.name, peer.snapshot]));
  const times = await race({ ours: () => call(client, "page_read", {}), ...snapshots }, isLong ? 5 : 9);
  report.add({ work: `${name}: the first reply`, ...times, ratio: 2 });
}

async function clicking(report, { name, click }, client, peers) {
  const target = refIn((await readAll(client)).join("\n"), click);
  const contenders = { ours: () => call(client, "page_act", { steps: [{ action: "click", target }] }) };
  const pattern = new RegExp(`(button|link|tab) ".*${[...click].join("\\u200b?")}`, "i");
  for (const peer of peers.filter((it) => it.clicker)) contenders[peer.name] = await peer.clicker(pattern);
  report.add({ work: `${name}: a click with what changed`, ...(await race(contenders, 5)), ratio: 5 });
}

async function fillForm(report, client, page) {
  const { text } = await call(client, "page_read", {});
  const typed = { Name: "Ada Byron", Email: "ada@example.com", Product: "Oak desk", Quantity: "2" };
  const steps = [
    ...Object.entries(typed).map(([name, value]) => ({
      action: "type",
      target: refIn(text, name),
      text: value,
    })),
    { action: "select", target: refIn(text, "Country"), option: "Norway" },
    { action: "check", target: refIn(text, "Gift"), checked: true },
    { action: "click", target: refIn(text, "Save") },
  ];
  const reply = await call(client, "page_act", { steps });
  assert.deepEqual(Object.values(await page.evaluate("saved")), [...Object.values(typed), "Norway", "on"]);
  assert.match(reply.changes, /Order 1 saved/);
  const ours = tokensIn([text, JSON.stringify({ steps }), reply.text]);
  report.add({
    work: "MUI form: fill and save in 2 calls, inputs and replies",
    unit: "tokens",
    ours,
    limit: 400,
  });
}

async function countDefinitions(report, client) {
  const { tools } = await client.sdk.listTools();
  const tokens = (list) =>
    countTokens(
      JSON.stringify(list.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))),
    );
  const own = tools.filter(({ name }) => /^page_(read|act)$/.test(name));
  report.add({
    work: "Definitions of page_read and page_act",
    unit: "tokens",
    ours: tokens(own),
    limit: 1100,
  });
  report.add({ work: "Definitions of all tools", unit: "tokens", ours: tokens(tools), limit: 5500 });
}

/** The longest pause is the longest that the page's own timer had to wait. */
async function hugePage(report, session, client, page) {
  const row = (_, at) => `<div><b>Item ${at}</b> <i>in</i> <u>stock</u> <button>Add</button></div>`;
  const html = `<!doctype html><title>Stock</title>
    <body onclick="event.target.previousElementSibling.append('!')">${Array.from({ length: 100_000 }, row).join("")}`;
  await page.goto(session.site.serve(html), { timeout: 120_000 });
  await call(client, "page_read", { target: "body > div:first-child" });
  await page.evaluate(() => {
    let last = performance.now();
    window.longest = 0;
    setInterval(() => {
      window.longest = Math.max(window.longest, performance.now() - last);
      last = performance.now();
    });
  });
  let reply;
  const first = await time(async () => (reply = await call(client, "page_read", {})));
  for (let left = 10; left > 0; left--) reply = await call(client, "page_read", { cursor: reply.next });
  report.add({ work: "500,000 elements: the first reply", ours: first });
  report.add({
    work: "500,000 elements: the page's longest pause in 11 replies",
    ours: await page.evaluate("longest"),
  });
  await report.measure({
    work: "500,000 elements: find, near the end",
    ours: () => time(async () => (reply = await call(client, "page_read", { find: "item 99000" }))),
    runs: 3,
    warmUp: 0,
  });
  const steps = [{ action: "click", target: refIn(reply.text, "Add") }];
  await report.measure({
    work: "500,000 elements: a click there with what changed",
    ours: () => time(async () => assert.match((await call(client, "page_act", { steps })).changes, /stock!/)),
    runs: 3,
  });
}

async function fenceOnLongPage(report, session) {
  const bare = await session.open(LONG_PAGE);
  const page = await session.open(LONG_PAGE);
  const client = await session.mcp({ name: "Fenced" });
  const picked = ["#clock", "tr:nth-child(3)", "tr:nth-child(6)"];
  await grantFenced(session, client, page, { picked, hidden: ["tr:nth-child(3) button"] });
  const changes = {
    "a clock": "a clock",
    "the place of every mark": "the place of its rows",
    "every marked row": "200 rows",
  };
  for (const [change, words] of Object.entries(changes)) {
    await report.measure({
      work: `A fence of 4 parts on 50,000 elements, with ${words} changing: added to each frame`,
      ours: async () => (await frameTime(page, change)) - (await frameTime(bare, change)),
      limit: 4,
      runs: 3,
      warmUp: 0,
    });
  }
  assert.match((await call(client, "page_read", {})).text, /Order 5/);
}
