// Drawing beside Excalidraw, each in a tab of one Chromium.
import { Session } from "../../tests/support/session.js";
import { Excalidraw, Inkgate, settled } from "../support/boards.js";

const label = (count) => count.toLocaleString("en");

export default async function (report) {
  const session = await Session.launch("chromium");
  try {
    const [inkgate, excalidraw] = [await Inkgate.start(session), await Excalidraw.start(session)];
    const both = (row, sample) =>
      report.measure({
        peerName: "Excalidraw",
        runs: 5,
        ...row,
        ours: () => sample(inkgate),
        peer: () => sample(excalidraw),
      });
    const fill = async (count, boards = [inkgate, excalidraw]) => {
      for (const board of boards) await board.fill(count).then(() => settled(board));
    };

    await both({ work: "Open a board until usable", ratio: 3 }, (board) => board.open());
    await inkgate.grant(session);
    await fill(10_000);
    await both({ work: "Memory at 10,000 objects", unit: "MB", ratio: 2, runs: 1, warmUp: 0 }, (board) =>
      board.memory(),
    );
    let turn = 0;
    const recolour = (board) => board.recolour(`object-${5_040 + 4 * turn++}`, "#e03131");
    await both({ work: "Change 1 of 10,000, all visible", ratio: 6, runs: 13 }, recolour);
    await both({ work: "Pan a frame, 10,000 visible", limit: 17, runs: 3 }, (board) => board.pan());

    for (const [count, ratio] of [
      [10_000, 10],
      [1_000, 6],
    ]) {
      await fill(count);
      await both({ work: `Create ${label(count)} objects until painted`, ratio }, async (board) => {
        await board.clear().then(() => settled(board));
        return board.create(count);
      });
    }
    for (const [count, ratio] of [
      [100, 2],
      [1_000, 3],
      [10_000, 5],
    ]) {
      await both({ work: `PNG of ${label(count)} new objects at 1024 px`, ratio, runs: 3 }, async (board) => {
        await fill(count, [board]);
        return board.png();
      });
    }

    await excalidraw.page.close();
    await fill(100_000, [inkgate]);
    await report.measure({
      work: "Pan a frame, 100,000 visible",
      limit: 17,
      runs: 3,
      ours: () => inkgate.pan(),
    });
    await report.measure({
      work: "Change 1 of 100,000, all visible",
      limit: 17,
      runs: 13,
      ours: () => recolour(inkgate),
    });
  } finally {
    await session.close();
  }
}
