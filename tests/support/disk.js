// A small file system for a browser's profile, which a test can really fill.
import { execFileSync } from "node:child_process";
import { closeSync, mkdirSync, openSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";

const SIZE = "400m";

export class Disk {
  /** @param {string} path */
  constructor(path) {
    this.path = path;
    this.filler = join(path, "filler");
  }

  /**
   * Mounts a tmpfs at `path`. It throws where that is not allowed.
   * @param {string} path
   */
  static mount(path) {
    mkdirSync(path, { recursive: true });
    execFileSync("mount", ["-t", "tmpfs", "-o", `size=${SIZE}`, "inkgate-test", path], { stdio: "pipe" });
    const disk = new Disk(path);
    process.once("exit", disk.unmount);
    return disk;
  }

  /** Takes every free byte, also those that were freed since the last time. */
  fill() {
    const [file, block] = [openSync(this.filler, "a"), Buffer.alloc(1 << 20)];
    try {
      for (;;) writeSync(file, block);
    } catch (/** @type {any} */ error) {
      if (error.code !== "ENOSPC") throw error;
    } finally {
      closeSync(file);
    }
  }

  free() {
    rmSync(this.filler, { force: true });
  }

  unmount = () => {
    process.off("exit", this.unmount);
    // A browser's last processes may still have files open.
    execFileSync("umount", ["--lazy", this.path]);
  };
}
