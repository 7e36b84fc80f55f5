// The programs that turn Mermaid into SVG: as whole commands, and as processes that stay.
import { execFileSync, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { INKGATE, ROOT } from "../../tests/support/home.js";
import { locate } from "../../tests/support/locate.js";

const MERMAID_CLI = join(ROOT, "bench/node_modules/@mermaid-js/mermaid-cli/src/cli.js");
const MERMAN = "merman==0.9.2";
const MERMAN_LOOP = `
import json, sys, time, merman
engine = merman.MermanEngine(options_json=None, services=None)
for line in sys.stdin:
    source = json.loads(line)
    start = time.perf_counter()
    try:
        svg = engine.render_svg(source, None)
        print(json.dumps({"ms": (time.perf_counter() - start) * 1e3, "bytes": len(svg.encode())}), flush=True)
    except merman.MermanError:
        print("null", flush=True)
`;

/** Each writes `output` from the file `input`, and throws if it cannot. */
export function commands(folder) {
  const settings = join(folder, "puppeteer.json");
  const args = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  writeFileSync(settings, JSON.stringify({ executablePath: locate("chromium"), args }));
  const run = (program, ...args) => execFileSync(program, args, { stdio: "pipe" });
  return {
    inkgate: (input, output) => run(INKGATE, "convert", input, "-o", output),
    mermaidCli: (input, output) =>
      run(process.execPath, MERMAID_CLI, "-q", "-p", settings, "-i", input, "-o", output),
  };
}

/** Its `render` gives the milliseconds that a diagram took. */
export function startInkgate() {
  const build = ["build", "--quiet", "--release", "--package", "inkgate", "--example", "to_svg"];
  // Without the extension that `scripts/build` has made, the package's build script would make another.
  const env = { ...process.env, INKGATE_BUNDLE: join(ROOT, "target/extension.zip") };
  execFileSync("cargo", build, { cwd: ROOT, env, stdio: "inherit" });
  return renderer(join(ROOT, "target/release/examples/to_svg"));
}

/** Its `render` gives `{ms, bytes}`, or null for a diagram that it refuses. */
export function startMerman() {
  const environment = join(ROOT, "target/merman");
  execFileSync("python3", ["-m", "venv", environment], { stdio: "inherit" });
  const python = join(environment, "bin/python");
  execFileSync(python, ["-m", "pip", "install", "--quiet", MERMAN], { stdio: "inherit" });
  return renderer(python, "-c", MERMAN_LOOP);
}

function renderer(program, ...args) {
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async render(mermaid) {
      child.stdin.write(`${JSON.stringify(mermaid)}\n`);
      return JSON.parse((await answers.next()).value);
    },
    close: () => child.stdin.end(),
  };
}
