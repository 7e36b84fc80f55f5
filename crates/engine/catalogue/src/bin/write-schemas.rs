//! Writes the tool definitions and the JSON Schemas that the extension ships, into a folder.

use std::path::PathBuf;
use std::{env, fs, io};

use inkgate_catalogue::{Audience, definitions, schemas};

fn main() -> io::Result<()> {
    let folder = env::args_os().nth(1).map(PathBuf::from);
    let folder = folder.ok_or_else(|| io::Error::other("usage: write-schemas FOLDER"))?;
    fs::create_dir_all(folder.join("schemas"))?;
    let tools = serde_json::to_vec_pretty(&definitions(Audience::Extension))?;
    fs::write(folder.join("tools.json"), tools)?;
    for (name, schema) in schemas() {
        fs::write(folder.join(format!("schemas/{name}.json")), format!("{schema:#}\n"))?;
    }
    Ok(())
}
