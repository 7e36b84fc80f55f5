import { execFile } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** The project's folder. */
export const ROOT = join(import.meta.dirname, "../..");

/** The built binary. */
export const INKGATE = join(ROOT, "dist/inkgate");

/**
 * The ids of the processes whose command line has `text`.
 * @param {string} text
 * @returns {Promise<number[]>}
 */
export function processes(text) {
  return new Promise((resolve) => {
    execFile("pgrep", ["-f", text], (_, stdout) => resolve(stdout.split("\n").filter(Boolean).map(Number)));
  });
}

/** A throwaway home folder, so that nothing touches the real user's browsers or sockets. */
export class Home {
  path = realpathSync(mkdtempSync(join(tmpdir(), "inkgate-")));
  downloads = join(this.path, "Downloads");

  /** @type {Record<string, string>} */
  env = {
    ...process.env,
    HOME: this.path,
    XDG_CONFIG_HOME: join(this.path, ".config"),
    XDG_CACHE_HOME: join(this.path, ".cache"),
    XDG_DATA_HOME: join(this.path, ".local/share"),
    INKGATE_HOME: join(this.path, "inkgate"),
  };

  /**
   * Runs the binary to its end.
   * @param {string[]} args
   * @returns {Promise<{ok: boolean, stdout: string, stderr: string}>}
   */
  inkgate(...args) {
    return new Promise((resolve) => {
      execFile(INKGATE, args, { env: this.env, cwd: this.path }, (error, stdout, stderr) =>
        resolve({ ok: !error, stdout, stderr }),
      );
    });
  }

  /** The process ids of the native hosts that run from this home. */
  hosts() {
    return processes(`${this.env.INKGATE_HOME}/host`);
  }

  remove() {
    rmSync(this.path, { recursive: true, force: true, maxRetries: 5 });
  }
}
