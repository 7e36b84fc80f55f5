// Charts on a board. They need the module that `scripts/build --tests` leaves out.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Hands, PageAgent, findText, inBrowsers, until } from "../support/index.js";

inBrowsers(
  (session) => {
    test("a chart is pasted or drawn as objects, a bad one gives its line, and an endless one is ended", async () => {
      const page = await session.open("<!doctype html><title>Garden</title>");
      const board = await session.drawOn(page);
      await session.grant(board, ["Edit all objects", "Create objects"]);
      await page.bringToFront();
      const [agent, hands] = [await PageAgent.of(page), new Hands(page)];
      await board.focus(".stage");
      const words = async () => (await agent.call("getState")).objects.map(({ geometry }) => geometry.text);
      const paste = async (text) => {
        // Firefox lets a script write to the clipboard only just after a key or a click.
        await hands.press("v");
        await board.evaluate((text) => navigator.clipboard.writeText(text), text);
        await hands.press("Control+v");
      };
      await hands.press("v");
      await hands.click([400, 300]);
      await paste('pie\n"Beans" : 1\n"Leeks" : many');
      await findText(board, "Nothing was pasted: line 3:");
      await paste('pie\n"Beans" : 1\n"Leeks" : 3');
      await until(async () => (await words()).includes("75%"), "the pasted chart");

      for (const task of ["Sow", "Reap"]) {
        const mermaid = `gantt\ndateFormat YYYY-MM-DD\n${task} : 2025-03-01, 9d`;
        const drawn = await agent.call("drawDiagram", { id: "plan", mermaid });
        assert.equal(drawn.updated, task === "Reap");
      }
      const shown = await words();
      assert.ok(shown.includes("Reap") && !shown.includes("Sow"));

      // The library looks at each of these days to see whether it is a weekend.
      await paste("gantt\ndateFormat YYYY-MM-DD\nexcludes weekends\nWait : 2025-03-01, 90000000d");
      await findText(board, "Nothing was pasted: the layout of a chart may take at most 20 seconds");
      await paste('pie\n"Beans" : 1\n"Leeks" : 4');
      await until(async () => (await words()).includes("80%"), "a chart after the one that never ended");
    });
  },
  { host: false },
);
