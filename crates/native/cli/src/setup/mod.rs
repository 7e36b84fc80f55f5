//! `inkgate setup`: puts the extension and the host in place, and tells the browsers of the host.

mod files;
mod instructions;
mod locations;
mod registration;
#[cfg(windows)]
mod registry;
mod settings;

use std::path::{self, PathBuf};

use anyhow::{Context, Result};

pub(crate) use files::{carries_extension, is_extension_current, is_host_current};
pub(crate) use registration::Registration;
pub(crate) use settings::Settings;

use crate::home::Home;
use crate::socket::Listener;
use settings::ExtensionId;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Register with this Chromium user-data folder, in place of the browsers' usual ones
    #[arg(long, value_name = "DIR")]
    profile: Option<PathBuf>,
    /// Also let the Chromium extension with this id connect, such as a store's build
    #[arg(long = "extension-id", value_name = "ID", conflicts_with = "remove")]
    extension_ids: Vec<ExtensionId>,
    /// Undo the set-up, or with --profile that folder's alone. Your projects and their copies stay
    #[arg(long)]
    remove: bool,
}

pub(crate) fn run(home: &Home, options: &Options) -> Result<()> {
    let profile = options.profile.as_ref().map(path::absolute).transpose()?;
    if options.remove {
        remove(home, profile)
    } else {
        install(home, profile, &options.extension_ids)
    }
}

fn install(home: &Home, profile: Option<PathBuf>, ids: &[ExtensionId]) -> Result<()> {
    let mut settings = Settings::read(home).unwrap_or_default();
    match profile {
        Some(profile) => drop(settings.profiles.insert(profile)),
        None => settings.usual_folders = true,
    }
    settings.extension_ids.extend(ids.iter().cloned());

    // A host that cannot listen would fail in the browser, where nobody sees why.
    Listener::open(&home.sockets()).context("set INKGATE_HOME to a short path on a local disk")?;
    files::install_host(home)?;
    files::unpack_extension(home)?;
    // Before the registrations, so that `--remove` finds them even if this run fails halfway.
    settings.write(home)?;
    let registrations = settings.registrations(home)?;
    for registration in &registrations {
        registration.write()?;
    }
    print!("{}", instructions::after_setup(home, &registrations)?);
    Ok(())
}

fn remove(home: &Home, profile: Option<PathBuf>) -> Result<()> {
    let mut settings = Settings::read(home).unwrap_or_default();
    // Whatever the settings say: they may have been lost, and a registration left behind.
    let unwanted = match profile {
        Some(profile) => {
            settings.profiles.remove(&profile);
            Settings { profiles: [profile].into(), ..Settings::default() }
        }
        None => Settings { usual_folders: true, ..std::mem::take(&mut settings) },
    };
    for registration in unwanted.registrations(home)? {
        registration.remove()?;
    }
    if settings.usual_folders || !settings.profiles.is_empty() {
        println!("Removed the host from that profile.");
        name_copies(home);
        return settings.write(home);
    }
    files::remove_all(home)?;
    println!("Removed the host and the unpacked extension.");
    println!("Left to you: the extension in your browser, and `inkgate` in your AI tools.");
    name_copies(home);
    Ok(())
}

fn name_copies(home: &Home) {
    if home.copies().exists() {
        println!("The copies of your projects stay in {}", home.copies().display());
        println!("`inkgate projects` lists and exports them. Delete that folder to erase them.");
    }
}
