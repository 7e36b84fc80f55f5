// What Mermaid itself makes of a text.
import mermaid from "mermaid";

/**
 * @typedef {object} Reading
 * @property {string[]} texts What the picture says.
 * @property {string[]} nodes The ids of its nodes, groups or participants.
 * @property {string[][]} edges The ids at the ends of each edge or message. "" is one that has no id.
 */

/** The kinds whose nodes and edges become shapes and connectors. */
const GRAPHS = /^(flowchart|sequence|state|class|er$|mindmap)/;
const ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"', "#39": "'" };

/** @param {string} xml */
const decode = (xml) => xml.replace(/&(#?\w+);/g, (_, name) => ENTITIES[name] ?? " ");

/**
 * @param {string} source
 * @returns {Promise<Reading | null>} Null if Mermaid refuses it, or draws no word.
 */
export async function read(source) {
  const drawn = await mermaid.render("peer", source).catch(() => null);
  if (!drawn) return null;
  const texts = (drawn.svg.match(/<text\b[^]*?<\/text>/g) ?? [])
    .map((text) => decode(text.replace(/<tspan[^>]* (x|dy)=[^>]*>/g, " ").replace(/<[^>]*>/g, "")))
    // With no plug-in for formulas, Mermaid shows their TeX.
    .filter((text) => !source.includes("$$") || !/[$\\]/.test(text));
  if (texts.length === 0) return null;
  if (!GRAPHS.test(drawn.diagramType)) return { texts, nodes: [], edges: [] };

  const tags = (drawn.svg.match(/<(g|path) [^>]*>/g) ?? []).filter((tag) => !tag.includes("invisible"));
  const values = (pattern) => tags.flatMap((tag) => tag.match(pattern)?.slice(1).map(decode) ?? []);
  if (drawn.diagramType === "mindmap") {
    return { texts, nodes: [], edges: values(/data-id="edge:(.*?)"/).map(() => ["", ""]) };
  }
  // Starts and ends have no ids, and repeats of an edge are numbered.
  const id = (name) => (name.includes("[*]") ? "" : name.replace(/[#~]\d+$/, "").replaceAll("%3E", ">"));
  return {
    texts,
    nodes: values(/data-ast="[np]:([^"#]*)"/)
      .map(id)
      .filter(Boolean),
    edges: values(/data-ast="[em]:(.*?)"/).map((ends) => ends.split(">").map(id)),
  };
}
