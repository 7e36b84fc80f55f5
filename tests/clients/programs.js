// The real AI tools: how each is pointed at the scripted model, given what `setup` prints, and run.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { Home } from "../support/index.js";
import { anthropic, google, openAi } from "./apis.js";
import { Model } from "./model.js";

/** `env` and `files` name the model, and turn off telemetry and updates. They say nothing of Inkgate. */
export const PROGRAMS = {
  "Claude Code": {
    api: anthropic,
    command: ["claude", "--print", "Draw in Inkgate."],
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "scripted",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
    }),
  },
  Codex: {
    api: openAi,
    command: ["codex", "exec", "--skip-git-repo-check", "Draw in Inkgate."],
    files: (url) => ({
      ".codex/config.toml": `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { apps = false, plugins = false, daemon_auto_start = false, daemon_updates = false }
model_providers.scripted = { name = "Scripted", base_url = "${url}/v1", wire_api = "responses" }
`,
    }),
  },
  "Gemini CLI": {
    api: google,
    command: ["gemini", "--model", "gemini-2.5-pro", "--prompt", "Draw in Inkgate."],
    env: (url) => ({
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: "scripted",
      GEMINI_CLI_TRUST_WORKSPACE: "true",
    }),
    files: () => ({
      ".gemini/settings.json": JSON.stringify({
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        security: { auth: { selectedType: "gemini-api-key" } },
      }),
    }),
  },
};

/** One of `PROGRAMS` in a home folder of its own, with its model. */
export class Program {
  home = new Home();
  folder = join(this.home.path, "project");
  /** All that its processes have printed, for a test that fails. */
  output = "";
  #running = new Set();

  /**
   * @param {keyof PROGRAMS} name
   * @param {string} printed What `inkgate setup` printed.
   */
  static async setUp(name, printed) {
    const { api, command, env, files } = PROGRAMS[name];
    const program = Object.assign(new Program(), { command, model: await Model.start(api) });
    // Nothing else is inherited: no account, no proxy, and no INKGATE_HOME but the printed one.
    program.env = {
      HOME: program.home.path,
      PATH: [join(import.meta.dirname, "node_modules/.bin"), process.env.PATH].join(delimiter),
      ...env?.(program.model.url),
    };
    mkdirSync(program.folder);
    for (const [path, text] of Object.entries(files?.(program.model.url) ?? {})) program.#append(path, text);
    await program.#follow(name, printed);
    return program;
  }

  /** Runs the program for one turn, in which `script` plays the model. */
  async chat(script, extraArguments = []) {
    const exit = once(this.start([...this.command, ...extraArguments], "ignore"), "exit");
    await script(this.model);
    await this.model.finish();
    assert.deepEqual(await exit, [0, null]);
  }

  start([command, ...args], input) {
    const child = spawn(command, args, { env: this.env, cwd: this.folder, stdio: [input], detached: true });
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (this.output += data));
    this.#running.add(child.once("exit", () => this.#running.delete(child)));
    return child;
  }

  async close() {
    for (const child of this.#running) {
      process.kill(-child.pid, "SIGKILL");
      await once(child, "exit");
    }
    this.model.close();
    this.home.remove();
  }

  /** Does as each paragraph under the program's name says: adds it to the file that it names, or runs it. */
  async #follow(name, printed) {
    const steps = printed.split("\n\n").filter((paragraph) => paragraph.trimStart().startsWith(name));
    assert.ok(steps.length > 0, `setup says nothing of ${name}`);
    for (const [heading, ...lines] of steps.map((step) => step.split("\n"))) {
      const [, file] = heading.match(/~\/(\S+)/) ?? [];
      if (file) this.#append(file, `${lines.join("\n")}\n`);
      else await promisify(execFile)("sh", ["-c", lines.join("\n")], { env: this.env, cwd: this.folder });
    }
  }

  #append(path, text) {
    mkdirSync(dirname(join(this.home.path, path)), { recursive: true });
    appendFileSync(join(this.home.path, path), text);
  }
}
