//! The steps that are left to the person after `setup`, ready to be pasted.

use std::borrow::Cow;
use std::env;
use std::path::PathBuf;

use anyhow::Result;
use inkgate_catalogue::{Effect, Route, Tool};
use serde_json::json;

use super::{Registration, carries_extension};
use crate::home::Home;

pub(super) fn after_setup(home: &Home, registrations: &[Registration]) -> Result<String> {
    let names: Vec<_> = registrations.iter().map(Registration::name).collect();
    let (names, extension, clients) =
        (names.join(", "), extension_steps(home), client_lines(home)?);
    let approvals = approvals();
    let copies = home.copies().display().to_string();
    Ok(format!(
        "\
Registered the host with {names}.
It keeps a copy of each of your projects in {copies}

1. Add the extension to your browser (if it is there already, reload it).

{extension}

2. Add the server to your AI tool.

{clients}

3. Optional: keep your AI tool from asking about each call, since Inkgate asks you itself.
   `claude -p`, `codex exec` and `gemini -p` need this, because they cannot ask.

{approvals}

4. Run `inkgate doctor` to test the chain, then ask your AI tool to draw something.
"
    ))
}

fn extension_steps(home: &Home) -> String {
    // A debug build carries no extension, and belongs to a checkout that has built one.
    let folder = if carries_extension() { home.extension() } else { PathBuf::from("dist") };
    format!(
        "   Chrome, Chromium, Edge, Brave
     Open chrome://extensions, turn on Developer mode, press Load unpacked and choose
     {}

   Firefox (until it closes, since it keeps only signed extensions)
     Open about:debugging#/runtime/this-firefox, press Load Temporary Add-on and choose
     {}",
        folder.join("chrome").display(),
        folder.join("firefox").join("manifest.json").display(),
    )
}

/// The lines name the program by its whole path, since desktop apps do not get the shell's `PATH`.
fn client_lines(home: &Home) -> Result<String> {
    let program = env::current_exe()?;
    let program = program.to_string_lossy();
    let mut server = json!({ "command": program, "args": ["mcp"] });
    let mut flags = String::new();
    if !home.is_default() {
        let folder = home.path().to_string_lossy();
        server["env"] = json!({ "INKGATE_HOME": folder });
        flags = format!(" --env {}", quote(&format!("INKGATE_HOME={folder}"))?);
    }
    let program = quote(&program)?;
    let command = format!("inkgate{flags} -- {program} mcp");
    let servers = json!({ "mcpServers": { "inkgate": server } });
    let mut code = json!({ "servers": { "inkgate": server } });
    code["servers"]["inkgate"]["type"] = "stdio".into();
    Ok(format!(
        "   Claude Code
     claude mcp add --scope user {command}

   Codex
     codex mcp add {command}

   Gemini CLI
     gemini mcp add --scope user inkgate {program} mcp{flags}

   Claude Desktop (Settings > Developer > Edit Config) and Cursor (~/.cursor/mcp.json)
     {servers}

   VS Code (run \"MCP: Open User Configuration\")
     {code}"
    ))
}

/// Approves by name Inkgate's own tools, which touch no board or page without the person's Allow.
/// Nothing else guards the two that reach files, so the AI tool must ask about those.
fn approvals() -> String {
    let tools = || Tool::ALL.iter().filter(|tool| tool.route() != Route::File);
    let names: Vec<_> = tools().map(|tool| tool.name()).collect();
    let rules: Vec<_> = names.iter().map(|name| format!("mcp__inkgate__{name}")).collect();
    let (claude, gemini) = (json!({ "permissions": { "allow": rules } }), json!(names));
    // Codex goes by the annotations, and asks about no others.
    let codex: String = tools()
        .filter(|tool| matches!(tool.effect(), Effect::Overwrites | Effect::Changes))
        .map(|tool| format!("\n     {}.approval_mode = \"approve\"", tool.name()))
        .collect();
    format!(
        "   Claude Code: merge into ~/.claude/settings.json
     {claude}

   Codex: add to the end of ~/.codex/config.toml
     [mcp_servers.inkgate.tools]{codex}

   Gemini CLI: save as ~/.gemini/policies/inkgate.toml
     [[rule]]
     mcpName = \"inkgate\"
     toolName = {gemini}
     decision = \"allow\"
     priority = 100"
    )
}

/// One word for the system's shell.
fn quote(word: &str) -> Result<Cow<'_, str>> {
    // A Windows path cannot hold a double quote.
    Ok(if cfg!(windows) { format!("\"{word}\"").into() } else { shlex::try_quote(word)? })
}
