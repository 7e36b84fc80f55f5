// Writing notes on a page and sending them, as a person does.
import { placeMarker } from "./marks.js";
import { click, findEnabled } from "./roles.js";
import { until } from "./wait.js";

export const SEND = "Send notes";

export async function writeNote(board, selector, words) {
  await placeMarker(board, selector);
  await board.page().keyboard.type(`${words}\n`);
}

/** Sends to the one client that may get notes, by way of a window if the browser cannot vouch for the click. */
export async function sendNotes(session, board) {
  await findEnabled(board, "button", SEND);
  await click(board, "button", SEND);
  const isButtonGone = () => board.evaluate(() => !document.querySelector(".consent-send"));
  const isAsking = async () => (await session.extensionPages("popup.html")).length > 0;
  await until(async () => (await isAsking()) || isButtonGone(), "the notes to go, or a question");
  if (await isAsking()) await session.allow(await session.prompt("Cancel"), SEND);
}
