//! The program that started this process, which the person sees beside the client's own name.
//!
//! "Always allow" is kept under that name, so it must tell two tools apart, and stay the same when
//! a tool restarts, updates itself or is started in another way.

use std::ffi::OsStr;
use std::path::PathBuf;

use regex_lite::Regex;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

/// A system that reuses the number of a process that has ended can make the ancestors a loop.
const MOST_ANCESTORS: usize = 16;

/// Programs that only start another, by their names without version or extension.
const LAUNCHERS: &[&str] = &[
    "ash",
    "bash",
    "busybox",
    "cmd",
    "csh",
    "dash",
    "fish",
    "ksh",
    "nu",
    "powershell",
    "pwsh",
    "sh",
    "tcsh",
    "zsh",
    "env",
    "nice",
    "nohup",
    "setsid",
    "stdbuf",
    "timeout",
    "bunx",
    "corepack",
    "npm",
    "npx",
    "pnpm",
    "pnpx",
    "yarn",
    "pipx",
    "uv",
    "uvx",
    "asdf",
    "direnv",
    "mise",
    "volta",
];
const INTERPRETERS: &[&str] =
    &["bun", "deno", "java", "node", "nodejs", "perl", "php", "python", "pythonw", "ruby"];
/// An interpreter's options whose value is the next word.
const OPTIONS_WITH_A_VALUE: &[&str] = &[
    "-r",
    "--require",
    "--import",
    "--loader",
    "--experimental-loader",
    "--env-file",
    "--conditions",
    "--config",
    "-W",
    "-X",
    "-cp",
    "-classpath",
    "--class-path",
];
/// An interpreter's options that give it code in place of a script.
const OPTIONS_WITH_CODE: &[&str] = &["-c", "-e", "--eval", "-p", "--print", "-"];

/// The parts of a path that change with an update or a start, and what stands for each.
const CHANGING_PARTS: &[(&str, &str)] = &[
    (r"^/nix/store/[0-9a-z]{32}", "/nix/store/*"),
    (r"^(/snap/[^/]+/)x?\d+/", "$1*/"),
    // `uvx` and `pipx run` unpack each version of a tool into a new folder.
    (r"([/\\](archive-v\d+|\.cache/pipx)[/\\])[^/\\]+", "$1*"),
    // An AppImage is mounted under the start of its name and six random characters.
    (r"(/\.mount_[^/]*)[^/]{6}/", "$1*/"),
    // From a version, a hash or a UUID to the end of that folder's or file's name.
    (r"(?i)(\d+(\.\d+)+|[0-9a-f]{32}|[0-9a-f]{8}(-[0-9a-f]{4}){3})[^/\\]*", "*"),
];

/// What the system tells of a process.
struct Process {
    /// Its program's path, or its name where the system keeps the path back.
    program: String,
    /// Its command line, which it may have replaced with a title.
    words: Vec<String>,
    folder: Option<PathBuf>,
}

/// The nearest ancestor of this process that is more than a launcher.
pub(super) fn program() -> Option<String> {
    first_program(ancestors())
}

fn ancestors() -> impl Iterator<Item = Process> {
    let (mut system, mut next) = (System::new(), sysinfo::get_current_pid().ok());
    let facts = (ProcessRefreshKind::nothing().without_tasks().with_exe(UpdateKind::Always))
        .with_cmd(UpdateKind::Always)
        .with_cwd(UpdateKind::Always);
    let text = |word: &OsStr| word.to_string_lossy().into_owned();
    let lineage = std::iter::from_fn(move || {
        let id = next?;
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, facts);
        let process = system.process(id)?;
        next = process.parent();
        Some(Process {
            program: text(process.exe().map_or(process.name(), |path| path.as_os_str())),
            words: process.cmd().iter().map(|word| text(word)).collect(),
            folder: process.cwd().map(Into::into),
        })
    });
    lineage.skip(1).take(MOST_ANCESTORS)
}

/// Where there are only launchers, the outermost stands for them.
fn first_program(ancestors: impl Iterator<Item = Process>) -> Option<String> {
    let mut outermost = None;
    for process in ancestors {
        match process.identify() {
            Some(name) => return Some(name),
            None => outermost = Some(process),
        }
    }
    outermost.map(|process| stable_name(&process.program))
}

impl Process {
    /// `None` for a launcher.
    fn identify(&self) -> Option<String> {
        let name = plain_name(&self.program);
        if !INTERPRETERS.contains(&name.as_str()) {
            return (!LAUNCHERS.contains(&name.as_str())).then(|| stable_name(&self.program));
        }
        let Some(script) = self.script() else { return Some(stable_name(&self.program)) };
        // npm's own scripts are npm-cli.js and npx-cli.js.
        if LAUNCHERS.contains(&plain_name(script).trim_end_matches("-cli")) {
            return None;
        }
        let file =
            self.locate(script).map(|path| stable_name(&path)).or_else(|| npm_package(script));
        Some(file.unwrap_or_else(|| format!("{name} {}", stable_name(script))))
    }

    /// The script or module that an interpreter runs, or else the start of its title.
    fn script(&self) -> Option<&str> {
        let mut words = self.words.iter().map(String::as_str);
        let first = words.next()?;
        if !INTERPRETERS.contains(&plain_name(first).as_str()) || first.starts_with("npm ") {
            return first.split_whitespace().next();
        }
        while let Some(word) = words.next() {
            if OPTIONS_WITH_CODE.contains(&word) {
                return None;
            } else if OPTIONS_WITH_A_VALUE.contains(&word) {
                words.next();
            } else if !word.starts_with('-') && word != "run" {
                return Some(word);
            }
        }
        None
    }

    /// The file behind a script's path, which is often a link from a folder of commands.
    fn locate(&self, script: &str) -> Option<String> {
        // A bare word may be a module or a title, whatever lies in the folder under that name.
        let is_path = script.contains(['/', '\\', '.']);
        let path = self.folder.clone().unwrap_or_default().join(script);
        let file = (is_path && path.is_absolute()).then_some(path)?.canonicalize().ok()?;
        Some(file.to_string_lossy().trim_start_matches(r"\\?\").to_owned())
    }
}

/// `python` for `/usr/bin/python3.12`, and `cmd` for `C:\Windows\CMD.EXE`.
fn plain_name(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let stem = file.split('.').next().unwrap_or(file);
    stem.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_ascii_lowercase()
}

/// A path without what an update changes.
fn stable_name(path: &str) -> String {
    npm_package(path).unwrap_or_else(|| {
        let patterns =
            CHANGING_PARTS.iter().filter_map(|(it, new)| Some((Regex::new(it).ok()?, new)));
        patterns
            .fold(path.to_owned(), |path, (part, new)| part.replace_all(&path, *new).into_owned())
    })
}

/// The package that a file belongs to. Its place changes with each version of Node, and under `npx`.
fn npm_package(path: &str) -> Option<String> {
    let mut parts =
        path.rsplit_once("node_modules")?.1.strip_prefix(['/', '\\'])?.split(['/', '\\']);
    let (scope, name) = match parts.next()? {
        ".bin" => return None,
        scope if scope.starts_with('@') => (format!("{scope}/"), parts.next()?),
        name => (String::new(), name),
    };
    // To update a package, npm moves the running copy to `.NAME-RANDOM`.
    let moved = name.strip_prefix('.').and_then(|name| name.rsplit_once('-'));
    Some(format!("{scope}{} (npm)", moved.map_or(name, |(name, _)| name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line is a program and then its command line, the parent's first.
    fn program_of(lines: &[&str]) -> String {
        let process = |line: &&str| {
            let mut words = line.split('|').map(str::to_owned);
            Process { program: words.next().unwrap(), words: words.collect(), folder: None }
        };
        first_program(lines.iter().map(process)).unwrap()
    }

    #[test]
    fn launchers_and_shells_are_looked_past() {
        for launchers in [
            &[][..],
            &["/usr/bin/dash|sh|-c|inkgate mcp", "/usr/bin/node|npm exec inkgate mcp"],
            &["/usr/bin/node|npm exec /usr/bin/node"],
            &["/usr/bin/node|node|/absent/lib/node_modules/npm/bin/npx-cli.js|inkgate"],
            &["/usr/bin/node|node|/absent/bin/pnpm|dlx|inkgate"],
            &["/home/me/.local/bin/uv|uv|tool|uvx", "/home/me/.local/bin/uvx|uvx"],
            &["/usr/bin/python3.12|python3|-m|pipx|run|inkgate"],
            &[r"C:\Windows\System32\CMD.EXE|cmd|/c|inkgate"],
            &["/usr/bin/env|env|A=1|inkgate", "/bin/bash|-bash"],
        ] {
            let lines = [launchers, &["/opt/editor/editor|editor", "/sbin/init"]].concat();
            assert_eq!(program_of(&lines), "/opt/editor/editor", "{launchers:?}");
        }
        assert_eq!(program_of(&["/bin/sh|sh", "/bin/bash|bash"]), "/bin/bash");
    }

    #[test]
    fn an_interpreter_is_named_by_what_it_runs() {
        for (line, name) in [
            (
                "/bin/node|node|--max-old-space-size=4096|/absent/node_modules/@a/b/cli.js|-p|Hi",
                "@a/b (npm)",
            ),
            ("/bin/node|node|--require|hook.js|/absent/agent.js", "node /absent/agent.js"),
            ("/bin/node|agent --resume 17", "node agent"),
            ("/bin/python3.13|python3|-X|utf8|-m|agent|chat", "python agent"),
            ("/bin/deno|deno|run|-A|/absent/agent.ts", "deno /absent/agent.ts"),
            ("/bin/node|node|-e|start()", "/bin/node"),
        ] {
            assert_eq!(program_of(&[line]), name);
        }
    }

    #[test]
    fn an_update_keeps_the_name_and_another_program_has_another() {
        let programs = [
            [
                "/home/me/.local/share/claude/versions/2.1.9",
                "/home/me/.local/share/claude/versions/2.2.10",
            ],
            ["/opt/homebrew/Cellar/a/1.2_1/bin/a", "/opt/homebrew/Cellar/a/1.3.0-rc1/bin/a"],
            ["/opt/homebrew/Cellar/b/1.2/bin/b", "/opt/homebrew/Cellar/b/2.0/bin/b"],
            [r"C:\Users\me\Chat\app-0.9.3\chat.exe", r"C:\Users\me\Chat\app-1.0.0\chat.exe"],
            ["/tmp/.mount_EditoraB3dEf/usr/bin/editor", "/tmp/.mount_EditorZz91Qq/usr/bin/editor"],
            [
                "/home/me/.cache/uv/archive-v0/Qm3xT_kLp9/bin/tool",
                "/home/me/.cache/uv/archive-v0/a8-ZrW0yHn/bin/tool",
            ],
            ["/snap/code/190/usr/share/code/code", "/snap/code/204/usr/share/code/code"],
            [
                "/nix/store/0c0gmlvqzwy2m0s8vxjcnl3hvbwz1k9p-agent-1.2/bin/agent",
                "/nix/store/z7k1w4r5hdyqi3n2vmxsl0bjp9c6f8ag-agent-1.3/bin/agent",
            ],
            [
                "/home/me/.server/Stable-0123456789abcdef0123456789abcdef01234567/server",
                "/home/me/.server/Stable-fedcba9876543210fedcba9876543210fedcba98/server",
            ],
            [
                "/home/me/.nvm/versions/node/v22.1.0/lib/node_modules/@a/some-cli/bin/cli",
                "/usr/lib/node_modules/@a/.some-cli-2DTsDk1V/bin/cli",
            ],
            [
                "/home/me/.npm/_npx/1f2e/node_modules/other/cli",
                r"C:\npm\node_modules\other\cli.exe",
            ],
        ];
        let names = programs.map(|[before, after]| {
            assert_eq!(program_of(&[before]), program_of(&[after]));
            program_of(&[before])
        });
        assert_eq!(std::collections::BTreeSet::from(names).len(), programs.len());
    }
}
