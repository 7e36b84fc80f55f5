// `page_read`, with a real MCP client: what it tells of a page, and what it never does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { OTHER_HOST, check, inBrowsers } from "./support/index.js";

const STYLE = `<!doctype html><title>Shop</title><style>body { font: 16px sans-serif }</style>`;

/** Each way to hide a text from a person. */
const HIDING = [
  "display: none",
  "visibility: hidden",
  "opacity: 0.01",
  "filter: opacity(0)",
  "filter: blur(9px)",
  "position: absolute; left: -9999px",
  "position: fixed; top: 200vh",
  "position: absolute; clip: rect(0 0 0 0)",
  "position: absolute; width: 1px; height: 1px; overflow: hidden",
  "clip-path: inset(50%)",
  "clip-path: circle(0)",
  "height: 0; overflow: hidden",
  "height: 0; contain: paint",
  "text-indent: -9999px",
  "transform: scale(0.05)",
  "font-size: 2px",
  "letter-spacing: -1em",
  "color: #fefefe",
  "color: transparent",
  "color: oklch(1 0 0)",
  "color: #123; background: #123",
  "content-visibility: hidden",
  "width: 4px; height: 4px; overflow: auto; text-indent: 9px",
  "color: white; background: linear-gradient(white, white)",
];

inBrowsers((session) => {
  async function open(html, permission = "pageAct") {
    const page = await session.open(STYLE + html);
    const client = await session.mcp();
    const trust = (form) => permission === "pageAct" && check(form, "Ask before each action", false);
    await session.request(client, { permissions: [permission] }, trust);
    const call = (input) => client.call("page_read", input);
    /** The Markdown, or the error's code. */
    const read = (input) => call(input).then((reply) => reply.text ?? reply.error.code);
    return { page, client, call, read };
  }

  test("a page that a meta element makes dark has its light text read", async () => {
    const { read } = await open(
      `<meta name=color-scheme content=dark><p>Light<p style="color: #121212">Lost`,
    );
    assert.equal((await read()).trim(), "Light");
  });

  test("a page is Markdown with refs, through shadow roots and frames of its origin", async () => {
    const own = session.site.serve("<button>In frame</button>");
    const other = session.site.serve("<p>Foreign</p>", { host: OTHER_HOST });
    const { page, call, read } = await open(`<nav><a href="/all">All desks</a></nav>
      <main><h1>Desks</h1><p id=lead>Made of <b>oak</b>, see <code>care.md</code>. <del>$90</del></p>
      <ol start=3><li>Unpack<ul><li>Count</ul><li>Build</ol><pre>a  b\n c</pre>
      <table><tr><th>Name<th>Do<tr><td>Oak | ash<td><button disabled>Buy</button></table>
      <p><label>Name <input value=Ada required></label>
      <p><label><input type=checkbox checked style="opacity: 0"> Gift</label>
      <p><select aria-label=Land><option>Norway<option selected>Peru</select>
      <p><img alt="A desk" width=40 height=40 src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
      <p>[Pay](e1 button)<p>&lt;dialog>
      <div><template shadowrootmode=open><button>In <slot></slot></button></template>shadow</div>
      <iframe src="${own}"></iframe><iframe src="${other}"></iframe></main>`);
    await page.evaluate(() => getSelection().selectAllChildren(document.querySelector("#lead")));
    const reply = await call();
    assert.deepEqual(
      [reply.url, reply.title, reply.selection],
      [page.url(), "Shop", "Made of oak, see care.md. $90"],
    );
    assert.deepEqual(reply.text.split("\n"), [
      ...["<nav>", "[All desks](e1)", "</nav>", "# Desks", "Made of oak, see `care.md`. ~~$90~~"],
      ...["3. Unpack", "  - Count", "4. Build", "```", "a  b", " c", "```"],
      ...["|Name|Do|", "|-|-|", "|Oak \\| ash|[Buy](e2 button disabled)|"],
      '[Name](e3 textbox required "Ada")',
      "[Gift](e4 checkbox checked)",
      '[Land](e5 select "Peru" of "Norway","Peru")',
      ...["![A desk]", "[Pay]\\(e1 button)", "\\<dialog>", "[In shadow](e6 button)"],
      ...["<frame>", "[In frame](e7 button)", "</frame>"],
    ]);
    assert.equal(await read({ target: "nav" }), '<nav>\n[All desks](e1 "/all")\n</nav>');
    assert.equal(await read({ target: "iframe >>> button" }), "[In frame](e7 button)");
    assert.match(await read({ find: "ASH oak" }), /^# Desks\n\n\|Name\|Do\|\n\|-\|-\|\n\|Oak.*e2.*\|$/);
    assert.match(await read({ view: "text" }), /^# Desks/);
  });

  test("what only classes, icons and places say is told, and a folded menu is not", async () => {
    const { read } =
      await open(`<style>.toggle, .list { cursor: pointer } .toggle { width: 40px; height: 20px }</style>
      <div style="height: 0; padding: 4px; overflow: hidden"><a href=/x style="display: block; padding: 9px">Folded</a></div>
      <div><b>Alerts</b><div class="toggle on"></div></div>
      <p><span class=down><svg width=12 height=12></svg>3%</span>
      <p><input type=checkbox><span>Milk</span>
      <p><button class="chip active">Urgent</button> <a href=/1 class=unread>Hello</a>
      <div class=list><div class=list-item>Office</div><div class=list-item>Home</div></div>
      <div role=code style="position: relative; height: 50px"><div style="position: absolute; top: 20px">&nbsp; b</div
        ><div style="position: absolute; top: 0">a</div><div class=line-numbers style="position: absolute; top: 0">1</div></div>`);
    assert.deepEqual((await read()).replace(/e\d+ ?/g, "").split("\n"), [
      ...["[Alerts](switch checked)", "![down]3%", "[Milk](checkbox)"],
      "[Urgent](button selected) [Hello](unread)",
      ...["[Office](clickable)", "[Home](clickable)", "```", "a", "  b", "```"],
    ]);
  });

  test("a grid's headers and checkboxes have one ref each, and controls without text have names", async () => {
    const { read } = await open(
      `<style>.size::before { content: "Large" }</style>
      <table><tr><th aria-sort=none>Name<th aria-sort=ascending style="cursor: pointer">Price
        <span role=button aria-label="Sort by price" style="padding: 6px"></span>
      <tr><td role=gridcell><input type=checkbox tabindex=-1 checked style="opacity: 0"
        aria-label="Press Space to toggle row (checked)"> Oak<td>9</table>
      <p><button class=size></button> <button class="pager-next wide"><svg width=9 height=9></svg></button>`,
      "pageRead",
    );
    assert.deepEqual((await read()).replace(/e\d+ /g, "").split("\n"), [
      ...["|[Name](clickable)|Price [Sort by price](button ascending)|", "|-|-|"],
      ...["|[row](checkbox) [Oak](cell)|9|", "[Large](button) [next icon](button)"],
    ]);
  });

  test("a search far down a long list gives its heading, and its cursor tells nothing of hidden text", async () => {
    const item = (_, at) =>
      `<div>${at % 700 ? "" : `<h2>Shelf ${at}</h2>`}<b>Item ${at}</b> <i>in</i> <u>stock</u> <button>Add</button></div>`;
    const { page, call, read } = await open(Array.from({ length: 3000 }, item).join(""));
    const found = async (find) => (await read({ find })).replace(/e\d+ /g, "");
    assert.equal(await found("item 2500"), "## Shelf 2100\n\nItem 2500 in stock [Add](button)");
    await page.evaluate(() => {
      const items = [...document.querySelectorAll("div")];
      items[2000].insertAdjacentHTML("beforeend", "<button aria-label=Rare></button>");
      for (const item of items.slice(-150)) item.append(" sold");
    });
    assert.match(await found("rare"), /Item 2000/);
    const place = async () => (await call({ find: "sold" })).next.split("f")[1];
    const before = await place();
    await page.$eval("div:nth-of-type(1800)", (it) =>
      it.insertAdjacentHTML("beforeend", "<p hidden>sold</p>"),
    );
    assert.equal(await place(), before);
  });

  test("hidden text and secret values show nowhere, and no selector can test them", async () => {
    const hidden = HIDING.map((style, index) => `<div id=h${index} style="${style}">LEAK ${index}</div>`);
    const { page, call, read } = await open(`<h1>Seen\u{e004c}\u200b</h1>${hidden.join("")}
      <div style="background: white"><p style="position: relative; z-index: -1">LEAK</div>
      <select style="position: absolute; left: -999px"><option>LEAK</select>
      <details><summary>More</summary>LEAK</details><button aria-labelledby=h0></button>
      <p style="height: 20px; line-height: 20px; overflow: hidden; white-space: pre">First\n\n\nLEAK</p>
      <div style="position: relative; color: white"><i style="position: absolute; inset: 0; background: navy"></i>
        <b style="position: relative">On navy</b></div>
      <form><input type=hidden value=LEAK><input id=a type=password value=LEAK>
      <input autocomplete=one-time-code value=LEAK><input name=cardNumber value=LEAK>
      <input value="4242 4242 4242 4242"><span><input id=b type=password value=LEAK></span></form>`);
    await read();
    await page.evaluate(() => {
      document.querySelector("#a").type = "text";
      document.querySelector("#b").outerHTML = "<input value=LEAK>";
      getSelection().selectAllChildren(document.body);
    });
    const reply = await call();
    assert.doesNotMatch(JSON.stringify(reply), /LEAK|4242/);
    assert.match(reply.text, /^# Seen\n[^]*First…\nOn navy\n/);
    assert.equal(reply.text.match(/ secret\)/g).length, 5);
    assert.equal(await read({ find: "leak" }), await read({ find: "absent" }));
    assert.match(await read({ find: "leak" }), /^<no match/);
    for (const target of ["#h0", "[value^=L]", "form:has([type=hidden])", "[type=hidden] + input", "e999"])
      assert.deepEqual(await call({ target }), await call({ target: "#nothing" }), target);
  });

  test("without Click and type, nothing tells what is typed or chosen", async () => {
    const { read } = await open(
      `<input aria-label=Name value=LEAK><input type=checkbox checked aria-label=Gift><textarea>LEAK</textarea>
      <div contenteditable><p id=typed>LEAK</p></div><div role=combobox id=box aria-labelledby=box>LEAK</div>`,
      "pageRead",
    );
    assert.doesNotMatch(await read(), /LEAK|checked/);
    for (const target of ["#typed", "[value^=L]", "[checked]", "div:has(#typed)", 'div:has-text("LEAK")'])
      assert.equal(await read({ target }), "element_not_found", target);
    assert.equal(await read({ target: ":checked" }), "invalid_input");
  });

  test("a ref follows its control to a new node, and never to another row", async () => {
    const { page, read } = await open(`<ul></ul><script>
      const list = document.querySelector("ul");
      const render = (...names) =>
        (list.innerHTML = names.map((name) => "<li><b>" + name + "</b> <i>open</i> <button>Delete</button>").join(""));
      const recycle = (...names) => names.forEach((name, at) => (list.children[at].firstChild.textContent = name));
      render("Ada", "Bo", "Cy");
    </script>`);
    const rows = async () => (await read()).replace(/- | open \[Delete\]| button/g, "").replaceAll("\n", " ");
    assert.equal(await rows(), "Ada(e1) Bo(e2) Cy(e3)");
    await page.evaluate(`render("Cy", "Ada", "Bo"); list.ariaHidden = "true"`);
    assert.equal(await read({ target: "e2" }), "[Delete](e2 button)");
    assert.equal(await rows(), "Cy(e3) Ada(e1) Bo(e2)");
    await page.evaluate(`recycle("Bo", "Di", "Ed")`);
    assert.equal(await read({ target: "e1" }), "element_not_found");
    assert.match(await rows(), /^Bo\(e2\) Di\(e(?![123]\))\d+\) Ed\(e(?![123]\))\d+\)$/);
    await page.evaluate(`list.querySelector("i").textContent = "paid"`);
    assert.match(await read(), /Bo paid \[Delete\]\(e2 /);
  });

  test("a step's changes are told briefly, also far down a long page", async () => {
    const row = (_, at) => `<tr><td>Order ${at}<td>Open<td><button id=pay${at}>Pay</button>`;
    const { client } = await open(`<style>#show:checked + p { display: block !important }</style>
      <input id=show type=checkbox aria-label=Show><p style="display: none">By style alone</p><p id=due>Due</p>
      <table>${Array.from({ length: 1500 }, row).join("")}</table><script>
      document.querySelector("table").onclick = ({ target }) => {
        target.parentNode.previousSibling.textContent = "Paid";
        due.remove();
        document.body.insertAdjacentHTML("beforeend", "<p role=alert>Thanks</p><p hidden>LEAK</p>");
      };
    </script>`);
    const click = async (target) => {
      const { changes } = await client.call("page_act", { steps: [{ action: "click", target }] });
      return changes.replace(/\(e\d+ /g, "(").split("\n");
    };
    const checked = ["<changed>", "[Show](checkbox checked)"];
    assert.deepEqual(await click("#show"), ["<appeared>", "By style alone", ...checked]);
    assert.deepEqual(await click("#pay1200"), [
      ...["<appeared>", "<alert>", "Thanks", "</alert>"],
      ...["<changed>", "|Order 1200|Paid|[Pay](button)|", "<gone>", "Due"],
    ]);
  });

  test("paging skips and repeats nothing while the page changes", async () => {
    const lines = Array.from({ length: 1500 }, (_, index) => `Paragraph ${index} of a long and dull report`);
    const { page, call } = await open(lines.map((line) => `<p>${line}</p>`).join(""));
    const parts = [await call()];
    while (parts.at(-1).next) {
      await page.evaluate(() => [...document.querySelectorAll("p")].slice(0, 9).forEach((it) => it.remove()));
      parts.push(await call({ cursor: parts.at(-1).next }));
    }
    assert.ok(parts.length > 1);
    assert.deepEqual(parts.map((part) => part.text).join("\n"), lines.join("\n"));
    await page.reload();
    await call();
    assert.equal((await call({ cursor: parts[0].next })).error.code, "context_changed");
  });
});
