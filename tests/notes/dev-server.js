// A Vite server for a copy of one of the apps in `apps`, whose files a test may edit.
// Each app has `#title` ("Recnet orders") in App, and `#order-7` to `#order-9` in Order, with a `.total`
// and a `button` ("Cancle").
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import react from "@vitejs/plugin-react";
import vue from "@vitejs/plugin-vue";
import { build, createServer, preview } from "vite";

const MODULES = join(import.meta.dirname, "node_modules");

/** By name: the folder in `apps`, the ending of its components' files, and what Vite needs for it. */
export const APPS = {
  react: { folder: "react", ending: "jsx", plugin: react },
  "react-18": {
    folder: "react",
    ending: "jsx",
    plugin: react,
    alias: { react: "react-18", "react-dom": "react-dom-18" },
  },
  vue: { folder: "vue", ending: "vue", plugin: vue },
  svelte: { folder: "svelte", ending: "svelte", plugin: () => svelte({ configFile: false }) },
};

export class DevServer {
  #server;

  constructor(root, server) {
    this.root = root;
    this.url = server.resolvedUrls.local[0];
    this.#server = server;
  }

  /**
   * @param {keyof typeof APPS} name
   * @param {{production?: boolean}} options With `production` it serves a build, with source maps.
   */
  static async start(name, { production = false } = {}) {
    const { folder, plugin, alias } = APPS[name];
    const root = realpathSync(mkdtempSync(join(tmpdir(), "inkgate-app-")));
    cpSync(join(import.meta.dirname, "apps", folder), root, { recursive: true });
    symlinkSync(MODULES, join(root, "node_modules"));
    // Vite and its plugins go by this, and leave it set.
    process.env.NODE_ENV = production ? "production" : "development";
    const address = { host: "127.0.0.1", port: 0 };
    const config = {
      root,
      configFile: false,
      logLevel: "error",
      cacheDir: join(root, ".cache/node_modules/.vite"),
      plugins: [plugin()],
      resolve: { alias },
      build: { sourcemap: true },
      server: address,
      preview: address,
    };
    if (!production) return new DevServer(root, await (await createServer(config)).listen());
    await build(config);
    return new DevServer(root, await preview(config));
  }

  /** @param {string} file From the app's root, or absolute, as a note's `source` may have it. */
  read(file) {
    return readFileSync(resolve(this.root, file), "utf8");
  }

  /** The line of a file that has `text`, counted from 1. */
  lineOf(file, text) {
    const lines = this.read(file).split("\n");
    return lines.findIndex((line) => line.includes(text)) + 1;
  }

  /** Replaces the first `text` in a file, which Vite then reloads. */
  edit(file, text, replacement) {
    const before = this.read(file);
    assert.ok(before.includes(text), `${file} has no ${text}`);
    writeFileSync(resolve(this.root, file), before.replace(text, replacement));
  }

  async close() {
    await this.#server.close();
    rmSync(this.root, { recursive: true, force: true });
  }
}
