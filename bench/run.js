// Runs the suites in `suites/`, or the named ones, against the build in `dist`.
// A suite's default export is an async function that adds rows to the report it is given.
import { readdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename, join } from "node:path";
import { ROOT } from "../tests/support/home.js";
import { Report } from "./support/report.js";

const all = readdirSync(join(import.meta.dirname, "suites")).map((file) => basename(file, ".js"));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
if (!chosen.every((name) => all.includes(name))) {
  console.error(`Usage: scripts/bench [${all.join("] [")}]`);
  process.exit(2);
}

const report = new Report();
for (const name of chosen) {
  const suite = await import(`./suites/${name}.js`);
  await suite.default(report);
}

const machine = `${cpus().length} cores of ${cpus()[0].model}, Node.js ${process.versions.node}`;
console.log(`\n${report.tables()}\n\nOn ${machine}.`);
writeFileSync(join(ROOT, "dist/bench.json"), JSON.stringify({ machine, ...report }, null, 2));
