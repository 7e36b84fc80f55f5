// Each kind of step and of failure, on plain pages: among them the faults that users of other bridges report most.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { refIn, step, usePage } from "../support/acting.js";
import { inBrowsers } from "../support/index.js";

const { check, click, goto, hover, press, scroll, select, type, upload, wait } = step;

const nextDialog = (page) => new Promise((resolve) => page.once("dialog", resolve));

inBrowsers(
  (session) => {
    const use = (html, options) => usePage(session, `<!doctype html><title>Page</title>${html}`, options);

    test("a click that cannot reach its element fails, and says what is in the way", async () => {
      const { fail, saved } = await use(`<body onclick="saved = 1">
        <button id=off disabled>Off</button><button id=under style="position: fixed; bottom: 9px">Under</button>
        <i class=twin>One</i><i class=twin>Two</i>
        <div role=dialog aria-label=Cookies style="position: fixed; inset: auto 0 0; height: 99px">Accept?</div>`);
      assert.match((await fail("element_not_usable", click("#off"))).message, /disabled/);
      assert.match(
        (await fail("element_not_usable", click("#under"))).message,
        /covered by dialog "Accept\?"/,
      );
      await fail("element_not_found", click("#none"));
      await fail("ambiguous_target", click(".twin"));
      await fail("invalid_input", click("a["));
      assert.equal(await saved(), null);
    });

    test("a step waits for its element, and a click that changes nothing succeeds once", async () => {
      const { act, saved } = await use(`<script>var saved = 0</script>
        <button id=go onclick="setTimeout(() => (late.disabled = false), 700)">Go</button>
        <div style="height: 3000px"></div><button id=late disabled onclick="saved++">Late</button>`);
      await act(click("#go"), click("#late"));
      assert.match((await act(click("#late"))).changes, /None seen yet.*do not repeat/);
      assert.equal(await saved(), 2);
    });

    test("changes cover a debounce and a request, and stay short on a long page", async () => {
      const rows = Array.from({ length: 1000 }, (_, row) => `<tr><td>Row ${row}<td><button>Edit</button>`);
      const { act } = await use(`<p id=out></p><table>${rows.join("")}</table>
        <input oninput="setTimeout(() => fetch(location).then(() => out.append('3 results')), 300)">`);
      const reply = await act(type("input", "oak"));
      assert.match(reply.changes, /3 results/);
      assert.ok(JSON.stringify(reply).length < 400, JSON.stringify(reply));
    });

    test("what a field, a list or a checkbox does not keep is no success, and no secret is quoted", async () => {
      const { act, fail } = await use(`<input id=short maxlength=3><input id=fixed readonly>
        <input id=loud oninput="value = value.toUpperCase()"><input id=secret type=password maxlength=7>
        <input id=stuck type=checkbox onclick="return false">
        <select onchange="selectedIndex = 0"><option>Female<option>Other</select>`);
      assert.match((await fail("no_effect", type("#short", "Oak desk"))).message, /shows "Oak"/);
      assert.match((await act(type("#loud", "oak"))).notes[0], /"OAK"/);
      assert.doesNotMatch(JSON.stringify(await fail("no_effect", type("#secret", "hunter2!"))), /hunter/);
      assert.doesNotMatch(JSON.stringify(await act(type("#secret", "hunter2"))), /hunter/);
      await fail("element_not_usable", type("#fixed", "a"));
      await fail("no_effect", check("#stuck"));
      await fail("no_effect", select("select", "Other"));
      assert.match((await fail("element_not_found", select("select", "Male"))).message, /"Female", "Other"/);
    });

    test("a choice is made from a mixed state, cleared, and refused in the wrong format", async () => {
      const { act, fail, page } = await use(`<input id=mixed type=checkbox><input type=date value=2030-01-01>
        <select multiple><option selected>Oak<option selected>Ash</select>
        <div class=toggle style="cursor: pointer; width: 40px; height: 20px" onclick="classList.toggle('on')"></div>
        <div onclick="list.hidden = false; box.ariaExpanded = true">
          <input id=box role=combobox readonly aria-controls=list style="pointer-events: none"><button>▾</button></div>
        <p id=list role=listbox hidden onclick="box.value = 'Peru'; hidden = true; box.ariaExpanded = false">
          <b role=option>Peru</b></p><script>mixed.indeterminate = true; mixed.onchange = () => (saved = mixed.checked)</script>`);
      const clear = { ...select("select", "Oak"), checked: false };
      await act(check("#mixed", false), clear, check(".toggle"), check(".toggle"), select("button", "Peru"));
      assert.match((await fail("invalid_input", type("[type=date]", "5 May"))).message, /2030-05-17/);
      const state = `[saved, ...["select", "[type=date]", "#box"].map((it) => document.querySelector(it).value),
        document.querySelector(".toggle").className].join()`;
      assert.equal(await page.evaluate(state), "false,Ash,2030-01-01,Peru,toggle on");
    });

    test("hover shows what a style shows, until the pointer moves on", async () => {
      const { act, page, saved } = await use(`<style>li button { display: none }
        @media screen { li:hover button { display: inline } }</style>
        <ul><li id=milk>Milk <button onclick="saved = 1">Delete</button><li id=tea>Tea</ul>`);
      await act(click(refIn((await act(hover("#milk"))).changes, "Delete")));
      assert.equal(await saved(), 1);
      await act(click("#tea"));
      assert.equal(await page.$eval("button", (it) => it.checkVisibility()), false);
      await page.mouse.move(600, 600);
      await page.waitForFunction(() => !document.querySelector("[data-inkgate-hover]"));
    });

    test("changes cover a drawer that slides in, and a value that comes without a mutation", async () => {
      const { act } = await use(`<button id=show onclick="drawer.style.translate = 0">Show</button>
        <p id=drawer style="position: fixed; left: 0; top: 99px; translate: -900px; transition: 0.3s">Filters</p>
        <button id=fill onclick="title = 1; requestAnimationFrame(() => (field.value = 'Late'))">Fill</button><input id=field>`);
      assert.match((await act(click("#show"))).changes, /Filters/);
      assert.match((await act(click("#fill"))).changes, /"Late"/);
    });

    test("a dialog that locks the page's scrolling changes nothing behind it", async () => {
      const { act } =
        await use(`<button onclick="document.body.style.overflow = 'hidden'; box.showModal()">Open</button>
        <p style="margin-left: 1500px; width: 200px">Far column</p><dialog id=box>Hello</dialog>`);
      assert.equal((await act(click("button"))).changes, "<appeared>\n<dialog>\nHello\n</dialog>");
    });

    test("a sorted table is told in its order, and an error that recurs is shortened", async () => {
      const { act } =
        await use(`<button onclick="show('Ash', 'Oak', 'Elm'); console.error('long '.repeat(30))">Sort</button>
        <table></table><script>
        const show = (...names) =>
          (document.querySelector("table").innerHTML = names.map((it) => "<tr><td>" + it + "<td>1").join(""));
        show("Elm", "Oak");
      </script>`);
      assert.equal((await act(click("button"))).changes, "<reordered>\n|Ash|1|\n|Oak|1|\n|Elm|1|");
      assert.match((await act(click("button"))).errors[0], /^Again: (long ){12}…$/);
    });

    test("a card with an id keeps its ref when the column beside it changes", async () => {
      const { act, client } = await use(`<button onclick="show('')">Move</button><main></main><script>
        const card = (id, name) => "<article data-id=" + id + " draggable=true><i>Docs</i> " + name + "</article>";
        const show = (first) => (document.querySelector("main").innerHTML =
          "<div><h2>To do</h2>" + first + "</div><div><h2>Doing</h2>" + card(2, "FAQ") + "</div>");
        show(card(1, "Audit"));
      </script>`);
      const ref = async () => refIn((await client.call("page_read")).text, "FAQ");
      const before = await ref();
      await act(click("button"));
      assert.equal(await ref(), before);
    });

    test("a cell's editor is checked like any field, and its Enter submits no form", async () => {
      const { act, fail, saved } = await use(`<form onsubmit="saved.push('sent'); return false">
        <table><tr><td tabindex=0 id=plain>Fixed<td tabindex=0 id=full style="padding: 0"
          ><button type=button style="display: block" onclick="saved.push('deleted')">Delete</button
        ><td tabindex=0 id=count data-editor="<input>">25
        <td tabindex=0 id=pin data-editor="<input type=password value=1234>">****
        <td tabindex=0 id=card data-editor="<select autocomplete=cc-number><option>4111</select>">****
        </table><button>Send</button></form><script>
        var saved = [];
        ondblclick = ({ target: cell }) => {
          if (!cell.dataset.editor) return;
          cell.innerHTML = cell.dataset.editor;
          cell.firstChild.focus();
          if (cell.id === "count") cell.firstChild.onblur = (it) => (cell.textContent = Number(it.target.value) || "");
        };
      </script>`);
      assert.equal((await fail("element_not_usable", type("#full", "1"))).done, 0);
      assert.equal((await fail("element_not_usable", select("#full", "1"))).done, 0);
      assert.equal((await fail("element_not_usable", type("#plain", "1"))).done, 1);
      assert.match((await fail("element_not_usable", type("#pin", "5", true))).message, /secret/);
      assert.doesNotMatch((await fail("element_not_found", select("#card", "x"))).message, /4111/);
      assert.match((await act(type("#count", "1e3"))).notes[0], /"1000"/);
      await fail("no_effect", type("#count", "abc"));
      assert.deepEqual(await saved(), []);
    });

    test("an edit whose row's nodes go to another row is not judged by that row", async () => {
      const { act, saved } =
        await use(`<table><tr><td>Oak<td tabindex=0 id=price>1<tr><td>Ash<td>1</table><script>
        price.ondblclick = () => {
          price.innerHTML = "<input>";
          price.firstChild.focus();
          price.firstChild.onblur = ({ target }) => {
            saved = target.value;
            const cells = document.querySelectorAll("td");
            ["Ash", "1", "Oak", saved].forEach((text, at) => (cells[at].textContent = text));
          };
        };
      </script>`);
      assert.match((await act(type("#price", "9"))).notes[0], /row moved/);
      assert.equal(await saved(), "9");
    });

    test("select works in a list without roles, and in one that shows its choice as a text box", async () => {
      const { act, fail, saved } = await use(`<script>var saved = []</script>
        <button id=more aria-expanded=false onclick="menu.hidden = false; ariaExpanded = true"
          onkeydown="menu.hidden = true; ariaExpanded = false">More</button>
        <div id=menu hidden onclick="saved.push(event.target.innerText); hidden = true; more.ariaExpanded = false"
          ><button>Copy</button><button>Move</button></div>
        <button id=fold aria-expanded=false>Details</button><p><button onclick="saved.push('beside')">Move</button>
        <p><span id=wood role=combobox aria-expanded=false aria-labelledby=shown
          onclick="list.hidden = false; ariaExpanded = true"
          ><span id=shown role=textbox aria-readonly=true>Oak</span></span>
        <ul id=list role=listbox hidden onclick="shown.innerText = 'Ash'; hidden = true; wood.ariaExpanded = false"
          ><li role=option>Ash</ul>`);
      assert.match((await fail("element_not_found", select("#more", "Print"))).message, /"Copy", "Move"/);
      await fail("element_not_found", select("#fold", "Move"));
      assert.match((await act(select("#more", "Move"), select("#wood", "Ash"))).changes, /combobox "Ash"/);
      assert.deepEqual(await saved(), ["Move"]);
    });

    test("a switch with no ARIA is on where its knob says so", async () => {
      const { act, page } = await use(`<style>
          .toggle { position: relative; width: 40px; height: 20px; cursor: pointer; background: gray }
          .toggle::after { content: ""; position: absolute; left: 2px; width: 16px; height: 16px }
          .lit::after { transform: translateX(20px) }
        </style>Alerts<div class="toggle lit" onclick="this.classList.toggle('lit')"></div>`);
      await act(check(".toggle"), check(".toggle", false), check(".toggle", false));
      assert.equal(await page.$(".lit"), null);
    });

    test("a field in an inline label is no code editor, and an editor that ignores text says so", async () => {
      const { client, fail } =
        await use(`<div><label>Note <textarea autocorrect=off>Oak</textarea></label></div>
        <div><textarea id=code autocorrect=off style="width: 1px; height: 1px; padding: 0" onpaste="return false"
          onkeydown="return false"></textarea><pre>if (a) return x;</pre></div>`);
      assert.match((await client.call("page_read")).text, /textbox "Oak"/);
      for (const text of ["return x", ""]) await fail("no_effect", type("#code", text));
    });

    test("a list that moves an item without accepting the drop has moved it", async () => {
      const { act } = await use(
        `<p id=card draggable=true>Card</p><p id=wall ondragenter="this.after(card)">Wall</p>`,
      );
      assert.match((await act(step.drag("#card", "#wall"))).changes, /Card|Wall/);
    });

    test("a drop that is not accepted is not counted as done", async () => {
      const { fail } = await use(`<p id=card draggable=true>Card</p><p id=wall>Wall</p>`);
      assert.equal((await fail("element_not_usable", step.drag("#card", "#wall"))).done, 0);
    });

    test("keys edit, move the focus, press buttons and close a dialog", async () => {
      const { act, page } = await use(`<input id=a value=old><input id=b onblur="this.title = 'left'">
        <button onclick="box.showModal()">Open</button><dialog id=box onclose="saved = 1"><button>OK</button></dialog>`);
      const keys = ["x", "y", "ArrowLeft", "Backspace", "Tab", "z", "Tab", "Space"].map((key) => press(key));
      await act(press("Control+a", "#a"), ...keys, wait({ text: "OK" }), press("Escape"));
      const state = await page.evaluate("[a.value, b.value, b.title, box.open]");
      assert.deepEqual(state, ["y", "z", "left", false]);
    });

    test("the pointer hovers, double-clicks, right-clicks and scrolls", async () => {
      const { act, saved } = await use(`<script>var saved = []</script>
        <p onmouseenter="saved.push('in')" onmouseleave="saved.push('out')">Tip</p>
        <h1 ondblclick="saved.push('twice')" oncontextmenu="saved.push('menu')">Title</h1>
        <a href="javascript:void saved.push('script')">Run</a><div style="height: 3000px"></div>`);
      await act(hover("p"), click("h1", { count: 2 }), click("h1", { button: "right" }), click("a"));
      assert.deepEqual(await saved(), ["in", "out", "twice", "menu", "script"]);
      assert.equal((await act(scroll(500))).notes, undefined);
      assert.match((await act(scroll(5000))).notes[0], /end/);
    });

    test("controls in a frame work, and its page load is followed", async () => {
      session.site.serve("<button onclick='top.saved = location.search'>Finish</button>", {
        path: "/second",
      });
      const first = session.site.serve(
        "<form action=/second><input name=q aria-label=Query><button>Next</button>",
      );
      const { act, refs, saved } = await use(
        `<div style="height: 2000px"></div><iframe src="${first}"></iframe>`,
      );
      const [query, next] = await refs("Query", "Next");
      await act(type(query, "oak"), click(next));
      await act(click(...(await refs("Finish"))));
      assert.equal(await saved(), "?q=oak");
    });

    test("a flow across three page loads needs only refs, and goes back and reloads", async () => {
      for (const [path, next] of [
        ["/one", "/two"],
        ["/two", "/three"],
        ["/three", "/one"],
      ])
        session.site.serve(`<title>${path}</title><a href=${next}>Onward</a>`, { path });
      const { act, fail, refs } = await use("<a href=/one>Onward</a>");
      const pathAfter = async (...steps) => new URL((await act(...steps)).url).pathname;
      await fail("permission_denied", { action: "back" });
      let link;
      for (const path of ["/one", "/two", "/three"]) {
        [link] = await refs("Onward");
        assert.equal(await pathAfter(click(link)), path);
      }
      await fail("element_not_found", click(link));
      assert.equal(await pathAfter({ action: "back" }, { action: "reload" }), "/two");
      assert.equal(await pathAfter(goto("/one"), click("a")), "/two");
      await fail("permission_denied", goto("/\\localhost/"));
    });

    test("a link to another site ends the grant, and the reply counts the click", async () => {
      const away = session.site.serve("<button>Pay</button>", { host: "localhost" });
      const { fail } = await use(`<a href="${away}">Away</a>`);
      const error = await fail("access_not_granted", click("a"), click("button"));
      assert.deepEqual([error.done, error.mayHaveRun], [1, undefined]);
    });

    test("an upload asks, and reaches a field, a button's hidden field and a drop zone", async () => {
      const cwd = join(session.home.path, "uploads");
      mkdirSync(cwd, { recursive: true });
      writeFileSync(join(cwd, "logo.png"), Buffer.from([0x89, 0, 0xff]));
      const { act, fail, refs, saved } = await use(
        `<script>var saved = []; const keep = async ([file]) =>
          saved.push([file.name, file.type, ...new Uint8Array(await file.arrayBuffer())])</script>
        <input type=file aria-label=Logo onchange="keep(files)">
        <button onclick="unseen.click()">Attach</button><input id=unseen type=file hidden onchange="keep(files)">
        <p ondragover="return false" ondrop="keep(event.dataTransfer.files); return false">Drop here</p>`,
        { mcp: { cwd } },
      );
      const [logo, attach] = await refs("Logo", "Attach");
      await fail("needs_person", click(attach));
      const reply = act(...[logo, attach, "p"].map((target) => upload(target, "logo.png")));
      const prompt = await session.prompt("Allow this call");
      assert.deepEqual(await saved(), []);
      await session.allow(prompt, "Allow this call");
      await reply;
      assert.deepEqual(await saved(), Array(3).fill(["logo.png", "image/png", 0x89, 0, 0xff]));
    });

    test("no dialog hangs a call, and no step runs once it is closed", async () => {
      const { act, fail, page, saved } = await use(`<script>var saved = 0</script>
        <button id=alert onclick="alert('Hello')">Alert</button><button id=count onclick="saved++">Count</button>
        <button id=prompt onclick="setTimeout(() => prompt('Name?'), 100)">Prompt</button>`);
      for (const target of ["#alert", "#prompt"]) {
        const shown = nextDialog(page);
        assert.equal((await fail("dialog_open", click(target), click("#count"))).done, 1);
        if (target === "#alert") {
          assert.match((await fail("dialog_open", click("#count"))).message, /dialog|alert/);
        }
        await (await shown).dismiss();
      }
      await act(wait({ timeout: 200 }));
      assert.equal(await saved(), 0);
    });

    test("a page that asks before it is left ends the call", async () => {
      const { fail, page } = await use("<script>onbeforeunload = () => 'Stay'</script><p>Draft");
      page.removeAllListeners("dialog");
      await page.click("p");
      const shown = nextDialog(page);
      await fail("dialog_open", goto("/elsewhere"));
      await (await shown).accept();
    });

    test("no step opens a tab", async () => {
      const { fail } = await use(`<a id=link href=/ target=_blank>Link</a><a id=plain href=/>Plain</a>
        <a id=late href=/ onclick="target = '_blank'">Late</a><button id=open onclick="window.open('/')">Open</button>
        <a id=quiet href=/ onclick="target = '_blank'; event.stopPropagation()">Quiet</a>
        <form target=_blank><input id=field><button id=send>Send</button></form>`);
      const before = (await session.browser.pages()).length;
      for (const one of [
        ...["#link", "#late", "#quiet", "#open", "#send"].map((target) => click(target)),
        click("#plain", { button: "middle" }),
        press("Enter", "#link"),
        press("Enter", "#field"),
      ])
        await fail("needs_person", one);
      assert.equal((await session.browser.pages()).length, before);
    });

    test("errors are the new ones: logged, uncaught, rejected and failed requests", async () => {
      const { act } =
        await use(`<p>Text</p><button onclick="console.error('%s left', 0); Promise.reject(new Error('No'));
        fetch('/none?token=1'); missing()">Break</button>`);
      const errors = (await act(click("button"))).errors.join("\n");
      for (const error of [/^0 left$/m, /in promise.*No/, /missing is not defined/, /404: \S+\/none$/m])
        assert.match(errors, error);
      assert.equal((await act(click("p"))).errors, undefined);
    });

    test("a ref from changes works, and so does one from before a list opened", async () => {
      const { act, refs, saved } = await use(`<main id=rest><button onclick="saved = 'kept'">Keep</button>
        <button onclick="rest.ariaHidden = true; list.hidden = false">More</button></main>
        <div id=list hidden><button onclick="rest.ariaHidden = null; list.hidden = true">Close</button></div>`);
      const [keep, more] = await refs("Keep", "More");
      await act(click(refIn((await act(click(more))).changes, "Close")), click(keep));
      assert.equal(await saved(), "kept");
    });
  },
  { throttles: true },
);
