// The pages on which marks are tested: apps made of other people's components, and published site templates.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";

const here = import.meta.dirname;

async function bundle(file) {
  const { outputFiles } = await build({
    entryPoints: [join(here, "pages", file)],
    outdir: "out",
    bundle: true,
    write: false,
    jsx: "automatic",
    // This build can compile templates.
    alias: { vue: join(here, "node_modules/vue/dist/vue.esm-bundler.js") },
    define: { "process.env.NODE_ENV": '"production"' },
    logLevel: "error",
  });
  const text = (extension) => outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? "";
  return { script: text(".js"), style: text(".css") };
}

export const app = (file) => async (site) => {
  const { script, style } = await bundle(file);
  return `<!doctype html><title>App</title><style>${style}</style><main></main>
    <script src="${site.serve(script, { path: `/${file}.js` })}"></script>`;
};

/** The template's own scripts are left out, and so is all that it would load from elsewhere. */
const template = (file, changes) => async (site) => {
  const path = join(here, "node_modules", file);
  const html = readFileSync(path, "utf8");
  const sheets = [...html.matchAll(/<link[^>]*href="(css\/[^"]+)"/g)].map(([, href]) =>
    join(dirname(path), href),
  );
  const style = sheets.map((sheet) => readFileSync(sheet, "utf8")).join("");
  const body = /<body[^>]*>(.*)<\/body>/s.exec(html)[1].replace(/<script.*?<\/script>/gs, "");
  const { script } = await bundle("template.js");
  return `<!doctype html><title>Template</title><style>${style}</style>
    <body changes='${JSON.stringify(changes)}'><div root>${body}</div>
    <script src="${site.serve(script, { path: "/template.js" })}"></script>`;
};

/** By name, what gives each page's HTML. */
export const PAGES = {
  MUI: app("mui.jsx"),
  "Ant Design": app("antd.jsx"),
  "Element Plus": app("element-plus.js"),
  "Swagger UI": app("swagger.js"),
  Tabulator: app("tabulator.js"),
  "SB Admin dashboard": template("startbootstrap-sb-admin-2/index.html", {
    counters: ".h5, .badge-counter, h4 .float-right",
    edited: "h1, h6, h4, p, .text-xs, .nav-link span",
    lists: ".container-fluid > .row:first-of-type, .container-fluid > .row:nth-child(2), .col-lg-6 > .row",
    wrapped: ".card, .navbar",
  }),
  "SB Admin table": template("startbootstrap-sb-admin-2/tables.html", {
    counters: "tbody td:nth-child(4), .badge-counter",
    edited: "h1, h6, p, tbody tr:nth-child(3n) td:first-child",
    lists: "tbody",
    wrapped: "table",
  }),
  Shop: template("startbootstrap-shop-homepage/dist/index.html", {
    counters: ".btn .badge",
    edited: "h1, h5, p, .nav-link",
    lists: "section .row",
    wrapped: "section .row, header",
  }),
  Mantine: app("mantine.jsx"),
  "AG Grid": app("ag-grid.js"),
  "Grid.js": app("gridjs.js"),
  Shoelace: app("shoelace.js"),
  Agency: template("startbootstrap-agency/dist/index.html", {
    counters: "footer, .timeline-heading h4:first-child",
    edited: "h2, h3, h4, p, .portfolio-caption-heading",
    lists: "#services .row, #portfolio .row, .timeline, #team .row:has(.team-member)",
    wrapped: ".timeline, form, #portfolio .row",
  }),
  "SB Admin cards": template("startbootstrap-sb-admin-2/cards.html", {
    counters: ".h5, .badge-counter",
    edited: "h1, h6, .card-header, .card-body, .text-xs",
    lists: ".container-fluid > .row:nth-child(2), .col-lg-6",
    wrapped: ".container-fluid > .row",
  }),
  DataTables: app("datatables.js"),
  Vuetify: app("vuetify.js"),
  "React Bootstrap": app("react-bootstrap.jsx"),
  "Clean Blog": template("startbootstrap-clean-blog/dist/index.html", {
    counters: "footer .small",
    edited: "h1, h2, h3, .subheading, .nav-link",
    lists: ".navbar-nav, .col-md-10:has(> .post-preview)",
    wrapped: ".container:has(.post-preview), .navbar-nav",
  }),
};
