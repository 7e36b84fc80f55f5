// What `inkgate convert` makes of a text, and what that lacks beside Mermaid's reading.
import { spawnSync } from "node:child_process";
import { INKGATE } from "../../support/home.js";

/** @typedef {import("./peer.js").Reading} Reading */

/** The end of a line from a group to something inside it, which is bound to nothing. */
const FREE = "*";

/**
 * @param {string} source
 * @returns {Reading | {refusal: string}}
 */
export function convert(source) {
  const options = { input: source, encoding: "utf8", maxBuffer: 2 ** 28 };
  const run = spawnSync(INKGATE, ["convert", "-", "--from", "mmd", "--to", "inkgate", "-o", "-"], options);
  if (run.status !== 0) return { refusal: run.stderr.trim() };
  const { objects } = JSON.parse(run.stdout).pages[0];
  const byId = new Map(objects.map((object) => [object.id, object]));
  const declared = (object) => object?.drawn?.declared?.id;
  // Several lollipops can have one name, so theirs is no id.
  const given = (object) =>
    /^interface \d+$/.test(declared(object)) ? object.geometry.text : declared(object);
  // A message ends on a lifeline or an activation, which is in its participant's group.
  const owner = ({ id }) =>
    id ? (given(byId.get(id)) ?? given(byId.get(byId.get(id).groupId)) ?? "") : FREE;
  const connectors = objects.filter((object) => object.type === "connector");
  return {
    texts: objects.flatMap(({ geometry }) => texts(geometry)),
    nodes: objects.map(given).filter(Boolean),
    edges: connectors.map(({ geometry }) => [geometry.from, geometry.to].map(owner)),
  };
}

/** @returns {string[]} A shape's text and rows, or a connector's texts. */
function texts(value, isText = false) {
  if (typeof value === "string") return isText ? [value] : [];
  return Object.entries(value ?? {}).flatMap(([key, it]) =>
    texts(it, isText || /text$|rows|sections/i.test(key)),
  );
}

/** @param {string[]} texts */
const words = (texts) => texts.flatMap((text) => text.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? []);

/**
 * The words, nodes and edges that only `theirs` has.
 * @param {string} source
 * @param {Reading} theirs
 * @param {Reading} ours
 */
export function losses(source, theirs, ours) {
  // Ticks, dates and generated ids are the layout's own, and the two may break a word at other places.
  // With no plug-in, Mermaid shows the names of icons. Some kinds show entities as they are written.
  const written = new Set(words([source.replace(/fa\w?:fa-[\w-]+|::icon\(.*?\)|#\w+;/g, " ")]));
  const shown = words(ours.texts).join("");
  const lostWords = [...new Set(words(theirs.texts))].filter((it) => written.has(it) && !shown.includes(it));
  const left = [...ours.edges];
  const blanks = (edge) => edge.filter((end) => end === "").length;
  const lostEdges = theirs.edges
    .toSorted((one, other) => blanks(one) - blanks(other))
    .filter((edge) => {
      const match = left.findIndex((own) =>
        edge.every((end, index) => ["", own[index]].includes(end) || own[index] === FREE),
      );
      return match < 0 || !left.splice(match, 1);
    });
  return [
    ...lostWords.map((word) => `word ${word}`),
    ...theirs.nodes.filter((node) => !ours.nodes.includes(node)).map((node) => `node ${node}`),
    ...lostEdges.map((edge) => `edge ${edge.join(" to ")}`),
  ];
}
