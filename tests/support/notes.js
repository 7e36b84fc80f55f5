// Writing notes on a page and sending them, as a person does.
import { placeMarker } from "./marks.js";
import { click, findEnabled } from "./roles.js";

export const SEND = "Send notes";

export async function writeNote(board, selector, words) {
  await placeMarker(board, selector);
  await board.page().keyboard.type(`${words}\n`);
}

/** Sends to the one client that may get notes. Firefox vouches for no click, so it asks in a window. */
export async function sendNotes(session, board) {
  await findEnabled(board, "button", SEND);
  await click(board, "button", SEND);
  if (session.name === "firefox") await session.allow(await session.prompt("Cancel"), SEND);
}
