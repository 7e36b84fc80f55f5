// The ways by which a step inside a fence could touch something outside.
import assert from "node:assert/strict";
import { test } from "node:test";
import { step } from "../support/acting.js";
import { grantFenced } from "../support/fence.js";
import { inBrowsers } from "../support/index.js";

const { click, hover, press, type } = step;

const PAGE = `<!doctype html><title>Page</title><body style="margin: 60px">
  <form onsubmit="return false">
    <p><input id=far type=checkbox><button id=pay>Pay</button>
    <div id=part style="padding: 20px; border: solid">
      <label for=far>Agree</label> <input id=first> <input id=second>
      <button id=reset type=reset>Reset</button> <button id=under type=button>Under</button>
      <button id=boast type=button onclick="console.error(pay.textContent); alert(pay.textContent)">Tell</button>
    </div>
  </form>`;

/** Notes each event whose target is outside, and covers one button. */
function watchOutside() {
  window.heard = [];
  const types = "click mousedown mouseover mouseenter pointerenter keydown focus input change submit reset";
  for (const type of types.split(" ")) {
    const note = ({ target }) => target.matches?.(":not(#part, #part *)") && window.heard.push(type);
    addEventListener(type, note, true);
  }
  const { x, y, width, height } = document.querySelector("#under").getBoundingClientRect();
  const cover = Object.assign(document.createElement("p"), { textContent: "Pay" });
  cover.style = `position: fixed; margin: 0; left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
  document.body.append(cover);
}

inBrowsers((session) => {
  test("no label, key, reset, cover or dialog reaches or names what lies outside", async () => {
    const page = await session.open(PAGE);
    const client = await session.mcp();
    await grantFenced(session, client, page, { picked: ["#part"] });
    await page.bringToFront();
    await page.mouse.click(2, 2);
    await page.evaluate(watchOutside);
    const codeOf = async (...steps) => {
      const reply = await client.call("page_act", { steps });
      assert.doesNotMatch(JSON.stringify(reply), /Pay|\/page-/);
      return reply.error?.code;
    };
    for (const refused of [press("a"), click("label"), click("#reset"), click("#under")])
      assert.equal(await codeOf(refused), "element_not_usable", JSON.stringify(refused));
    const around = [type("#first", "Oak"), press("Enter"), press("Shift+Tab"), press("Tab"), press("Tab")];
    assert.equal(await codeOf(hover("#second"), ...around, press("x")), undefined);
    const shown = new Promise((resolve) => page.once("dialog", resolve));
    assert.equal(await codeOf(click("#boast")), "dialog_open");
    await (await shown).dismiss();
    assert.deepEqual(await page.evaluate("[heard, first.value, second.value]"), [[], "Oak", "x"]);
  });
});
