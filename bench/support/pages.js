// The pages on which reading and clicking are measured.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, posix } from "node:path";
import { buildSync } from "esbuild";

const MODULES = join(import.meta.dirname, "../node_modules");
/** Node's manual is not on npm. Its packages for Debian put it here, and `NODE_MANUAL` names another copy. */
const MANUAL = process.env.NODE_MANUAL ?? "/usr/share/doc/nodejs/api/url.html";

/** Serves an HTML file with the styles and scripts that it names, and returns its address. */
export function serveFile(site, file, folder) {
  const html = readFileSync(file, "utf8");
  for (const [, name] of html.matchAll(/(?:href|src)="([^":?#]+\.(?:css|js))["?]/g)) {
    const path = join(dirname(file), name);
    if (existsSync(path)) site.serve(readFileSync(path), { path: posix.join(folder, name) });
  }
  return site.serve(html, { path: `${folder}/index.html` });
}

/** The package lacks its folder of plugins, so the three that its layout and tabs need come from their own. */
function adminLte(site) {
  const { resolve } = createRequire(join(MODULES, "admin-lte/index.html"));
  const plugins = {
    "jquery/jquery.min.js": "jquery/dist/jquery.min.js",
    "bootstrap/js/bootstrap.bundle.min.js": "bootstrap/dist/js/bootstrap.bundle.min.js",
    "fontawesome-free/css/all.min.css": "@fortawesome/fontawesome-free/css/all.min.css",
  };
  for (const [name, file] of Object.entries(plugins))
    site.serve(readFileSync(resolve(file)), { path: `/admin/plugins/${name}` });
  return serveFile(site, join(MODULES, "admin-lte/index.html"), "/admin");
}

function swagger(site) {
  const serve = (file) => site.serve(readFileSync(join(MODULES, file)), { path: `/${file}` });
  return site.serve(`<!doctype html><title>Swagger UI</title>
    <link rel=stylesheet href="${serve("swagger-ui-dist/swagger-ui.css")}"><div id=ui></div>
    <script src="${serve("swagger-ui-dist/swagger-ui-bundle.js")}"></script>
    <script>SwaggerUIBundle({ dom_id: "#ui", url: "${serve("@readme/oas-examples/2.0/json/petstore.json")}" })</script>`);
}

function table(site) {
  const names = ["Ada Byron", "Bo Chen", "Carla Diaz", "Dev Patel", "Eva Novak", "Femi Okoro", "Gus Lind"];
  const row = (_, at) => `<tr><td>${1001 + at}<td>${names[at % 7]}<td>$${((at * 37) % 900) + 20}.00<td>Open
    <td><button onclick="const cell = this.parentNode.previousSibling; cell.innerText = cell.innerText === 'Open' ? 'Paid' : 'Open'">Toggle</button>`;
  return site.serve(`<!doctype html><title>Orders</title><h1>Orders</h1><table>
    <tr><th>Order<th>Customer<th>Total<th>Status<th>Action${Array.from({ length: 1000 }, row).join("")}</table>`);
}

function form(site) {
  const { outputFiles } = buildSync({
    entryPoints: [join(import.meta.dirname, "form.jsx")],
    bundle: true,
    write: false,
    jsx: "automatic",
    define: { "process.env.NODE_ENV": '"production"' },
    logLevel: "error",
  });
  const script = site.serve(outputFiles[0].text, { path: "/form.js" });
  return site.serve(`<!doctype html><title>New order</title><main></main><script src="${script}"></script>`);
}

/** `ready` is a selector to wait for, and `click` the name of a control that can be clicked again and again. */
export function servePages(site) {
  if (!existsSync(MANUAL)) console.error(`There is no ${MANUAL}, so its rows are left out. Set NODE_MANUAL.`);
  const manual = { name: "Node's url.html", isLong: true, ready: "h2", click: "Toggle dark mode" };
  return [
    ...(existsSync(MANUAL) ? [{ ...manual, url: serveFile(site, MANUAL, "/node") }] : []),
    {
      name: "AdminLTE dashboard",
      url: adminLte(site),
      ready: ".preloader img[style*=none]",
      click: "Donut",
    },
    { name: "Swagger UI", url: swagger(site), ready: ".opblock", click: "/store/inventory" },
    { name: "Table of 1,000 rows", isLong: true, url: table(site), ready: "td", click: "Toggle" },
    { name: "MUI form", url: form(site), ready: "button", click: "Save" },
  ];
}
