// Bundles the apps in `pages`, and serves them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { compile } from "svelte/compiler";

const svelte = {
  name: "svelte",
  setup: (builder) =>
    builder.onLoad({ filter: /\.svelte$/ }, ({ path }) => ({
      contents: compile(readFileSync(path, "utf8"), { filename: path }).js.code,
    })),
};

/** The HTML of a page that runs the app in `file`. */
export async function app(site, file) {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, "pages", file)],
    outdir: "out",
    bundle: true,
    write: false,
    jsx: "automatic",
    define: { "process.env.NODE_ENV": '"production"' },
    loader: { ".ttf": "dataurl" },
    plugins: [svelte],
    logLevel: "error",
  });
  const [script, style] = [".js", ".css"].map((type) => {
    const text = outputFiles.find(({ path }) => path.endsWith(type))?.text ?? "";
    return site.serve(text, { path: `/${file}${type}` });
  });
  return `<!doctype html><html lang=en><title>App</title><link rel=stylesheet href="${style}">
    <main></main><script src="${script}"></script>`;
}
