// What markers have recorded of their pages, as the database has it.
import { records } from "./database.js";
import { until } from "./wait.js";

/**
 * Opens a page whose evidence will be read. In Firefox the first look at the database opens a tab,
 * which must not come to the front during a capture.
 */
export async function openForEvidence(session, source) {
  await records(session);
  return session.open(source);
}

/** Every change in the stored journals, oldest first. */
async function storedChanges(session) {
  const strings = (value) =>
    typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(strings);
  const lines = strings(await records(session)).flatMap((text) => text.split("\n"));
  const entries = lines.filter((it) => /^\{"(edit|project)".*\t/s.test(it));
  return entries.flatMap((line) => Object.values(JSON.parse(line.split("\t")[0]))[0].changes);
}

/**
 * Waits until the marker with this note has evidence that `isReady`. `png` is its picture's file.
 * @param {import("./session.js").Session} session
 * @param {string} note
 * @param {(evidence: any) => unknown} isReady
 */
export function recorded(session, note, isReady = () => true) {
  return until(async () => {
    const changes = await storedChanges(session);
    const markers = changes.map((it) => it.put?.object.geometry);
    const evidence = markers.findLast((it) => it?.note === note)?.evidence;
    if (!evidence || !isReady(evidence)) return;
    const asset = changes.find((it) => it.asset && it.asset[0] === evidence.picture?.asset)?.asset[1];
    return { ...evidence, png: asset && Buffer.from(asset.data, "base64") };
  }, `the evidence of "${note}"`);
}
