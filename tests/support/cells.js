// Text cells, as a person draws and copies them.
import { Hands } from "./hands.js";
import { click, find, findText } from "./roles.js";
import { until } from "./wait.js";

export const DIAGRAM = `\
┌──────────────┐       ┌────────┐
│ 認証サービス ├──────►│ 🚀 API │
└──────┬───────┘       └────────┘
       │
       ▼
`;

/** Hands on a board in the cell mode. A point is a column and a row, from where the cursor first is. */
export class CellHands extends Hands {
  static async on(page, board = page) {
    await click(board, "button", "Text cells");
    const field = await find(board, "textbox", "Cells at the cursor");
    await findText(board, "Copy all cells as");
    return Object.assign(new CellHands(page), { cell: await field.boundingBox() });
  }

  #pixel([column, row]) {
    const { x, y, width, height } = this.cell;
    return [Math.round(x + (column + 0.5) * width), Math.round(y + (row + 0.5) * height)];
  }

  click(cell) {
    return super.click(this.#pixel(cell));
  }

  drag(...cells) {
    return super.drag(...cells.map((cell) => this.#pixel(cell)));
  }
}

/** What pasting into another page's text field gives. */
export async function clipboard(session, back) {
  const page = await session.open("<!doctype html><title>README</title><textarea></textarea>");
  await page.click("textarea");
  await new Hands(page).press("Control+v");
  const text = await until(() => page.$eval("textarea", (field) => field.value), "pasted text");
  await page.close();
  await back.bringToFront();
  return text;
}
