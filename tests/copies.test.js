// The host's copies of the projects, from one browser profile to the next.
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { draw, drawnPage, holds } from "./support/board.js";
import { BROWSERS, Home, Session, click, find, findText, query, until } from "./support/index.js";
import { Site } from "./support/site.js";

for (const name of BROWSERS) {
  test(`${name}: after the profile is deleted, a new install brings back every project`, async (t) => {
    const [home, site] = [new Home(), await Site.start()];
    let session = await Session.launch(name, { home });
    t.after(async () => {
      await session.close();
      site.close();
      home.remove();
    });
    async function copied(project) {
      const file = join(home.path, "copy.inkgate");
      rmSync(file, { force: true });
      await home.inkgate("projects", "export", project, "-o", file);
      return JSON.parse(readFileSync(file, "utf8")).pages[0].objects;
    }
    const address = site.serve("<!doctype html><title>Marked</title>");
    await draw(await session.drawOn(await session.open(address)), "Ellipse");
    await drawnPage(session, "Drawn");
    for (const project of ["Marked", "Drawn"])
      await until(async () => (await copied(project)).length > 0, `the drawing in the copy of ${project}`);
    assert.match((await home.inkgate("projects", "list")).stdout, /Drawn[^]*Marked/);
    await session.close();
    rmSync(join(home.path, name), { recursive: true, maxRetries: 5 });

    session = await Session.launch(name, { home });
    const tab = await session.openBoard();
    await findText(tab, "copies of 2 projects");
    await click(tab, "button", "Bring them in");
    await findText(tab, "Restored 2 projects.");

    await click(tab, "button", "Delete Drawn");
    await findText(tab, "Move it to the bin?");
    await click(tab, "button", "Delete");
    await findText(tab, "Deleted “Drawn”");
    await click(tab, "button", "Bin");
    await click(tab, "button", "Restore Drawn");
    await findText(tab, "The bin is empty.");
    await click(tab, "button", "Bin");
    await find(tab, "button", "Open Drawn");
    assert.equal(await query(tab, "button", "Bring them in"), null);
    await holds(await session.drawOn(await session.open(address)), ["Ellipse"]);

    const removed = await home.inkgate("setup", "--remove");
    assert.ok(removed.stdout.includes(join(home.env.INKGATE_HOME, "copies")));
    assert.equal((await until(() => copied("Drawn"), "the copy"))[0].id, "kept");
  });
}
