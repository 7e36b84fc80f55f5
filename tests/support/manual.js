import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./home.js";

/**
 * The code blocks in one language on a page under `docs`.
 * @param {string} page
 * @param {string} language
 */
export function examples(page, language) {
  const text = readFileSync(join(ROOT, "docs", `${page}.md`), "utf8");
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
}
