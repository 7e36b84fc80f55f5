//! Where each browser looks for the manifest of a user's native host.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use inkgate_protocol::client::HOST_NAME;

use crate::home::Home;

const FOLDER: &str = "NativeMessagingHosts";

/// Browsers that take the same form of manifest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Chromium,
    Firefox,
}

struct Browser {
    name: &'static str,
    family: Family,
    /// Under the configuration folder; for Firefox, under the home folder.
    linux: &'static str,
    /// Under `~/Library/Application Support`.
    macos: &'static str,
    /// Under `HKEY_CURRENT_USER\Software`.
    windows: &'static str,
}

const CHROME: Browser = Browser {
    name: "Chrome",
    family: Family::Chromium,
    linux: "google-chrome",
    macos: "Google/Chrome",
    windows: r"Google\Chrome",
};

const BROWSERS: [Browser; 5] = [
    CHROME,
    Browser {
        name: "Chromium",
        linux: "chromium",
        macos: "Chromium",
        windows: "Chromium",
        ..CHROME
    },
    Browser {
        name: "Edge",
        linux: "microsoft-edge",
        macos: "Microsoft Edge",
        windows: r"Microsoft\Edge",
        ..CHROME
    },
    // On macOS and Windows, Brave reads Chrome's registrations.
    Browser { name: "Brave", linux: "BraveSoftware/Brave-Browser", ..CHROME },
    Browser {
        name: "Firefox",
        family: Family::Firefox,
        linux: ".mozilla",
        macos: "Mozilla",
        windows: "Mozilla",
    },
];

/// One place to register the host.
pub(super) struct Location {
    /// The browser or profile that looks there.
    pub(super) name: String,
    pub(super) family: Family,
    /// A folder that is there whether or not the browser is.
    pub(super) base: PathBuf,
    /// Somewhere below the base.
    pub(super) manifest: PathBuf,
    /// On Windows, the key under `HKEY_CURRENT_USER` whose value must be the manifest's path.
    #[cfg_attr(not(any(windows, test)), expect(dead_code, reason = "only Windows has a registry"))]
    pub(super) registry_key: Option<String>,
}

/// An operating system, with the folders that its locations start from. A value, not a `cfg`, so
/// that every system's locations are tested on any of them.
pub(super) enum System {
    Linux { user: PathBuf, configuration: PathBuf },
    MacOs { user: PathBuf },
    Windows { manifests: PathBuf },
}

impl System {
    pub(super) fn current(home: &Home) -> Result<Self> {
        let user = env::home_dir().context("there is no home folder")?;
        Ok(if cfg!(windows) {
            Self::Windows { manifests: home.host_folder() }
        } else if cfg!(target_os = "macos") {
            Self::MacOs { user }
        } else {
            let folder = |name| env::var_os(name).map(PathBuf::from).filter(|it| it.is_absolute());
            let chosen = folder("CHROME_CONFIG_HOME").or_else(|| folder("XDG_CONFIG_HOME"));
            Self::Linux { configuration: chosen.unwrap_or_else(|| user.join(".config")), user }
        })
    }

    /// Browsers that are not installed are among them, so that one installed later just works.
    pub(super) fn usual_locations(&self) -> impl Iterator<Item = Location> {
        BROWSERS.iter().map(|browser| self.location(browser))
    }

    /// The location for Chromium started with `--user-data-dir`. Windows has one for all profiles.
    pub(super) fn profile_location(&self, profile: &Path) -> Location {
        let usual = Location { name: profile.display().to_string(), ..self.location(&CHROME) };
        match self {
            Self::Windows { .. } => usual,
            _ => Location {
                base: profile.to_owned(),
                manifest: manifest_in(&profile.join(FOLDER)),
                ..usual
            },
        }
    }

    fn location(&self, browser: &Browser) -> Location {
        let within = |base: &Path, folder, hosts| (base.to_owned(), base.join(folder).join(hosts));
        let (base, folder) = match (self, browser.family) {
            (Self::Linux { configuration, .. }, Family::Chromium) => {
                within(configuration, browser.linux, FOLDER)
            }
            (Self::Linux { user, .. }, Family::Firefox) => {
                within(user, browser.linux, "native-messaging-hosts")
            }
            (Self::MacOs { user }, _) => {
                within(&user.join("Library/Application Support"), browser.macos, FOLDER)
            }
            (Self::Windows { manifests }, Family::Chromium) => {
                within(manifests, "chromium", FOLDER)
            }
            (Self::Windows { manifests }, Family::Firefox) => within(manifests, "firefox", FOLDER),
        };
        let registry_key = matches!(self, Self::Windows { .. })
            .then(|| format!(r"Software\{}\{FOLDER}\{HOST_NAME}", browser.windows));
        let (name, family) = (browser.name.to_owned(), browser.family);
        Location { name, family, base, manifest: manifest_in(&folder), registry_key }
    }
}

fn manifest_in(folder: &Path) -> PathBuf {
    folder.join(format!("{HOST_NAME}.json"))
}

/// The expected values are those of the vendors' pages on native messaging, and for Brave its source.
#[cfg(test)]
mod tests {
    use super::*;

    fn folders(system: &System) -> Vec<PathBuf> {
        system.usual_locations().map(|it| it.manifest.parent().unwrap().to_owned()).collect()
    }

    #[test]
    fn linux_browsers_look_in_their_configuration_folders() {
        let system = System::Linux { user: "/u".into(), configuration: "/u/.config".into() };
        let expected = [
            "/u/.config/google-chrome/NativeMessagingHosts",
            "/u/.config/chromium/NativeMessagingHosts",
            "/u/.config/microsoft-edge/NativeMessagingHosts",
            "/u/.config/BraveSoftware/Brave-Browser/NativeMessagingHosts",
            "/u/.mozilla/native-messaging-hosts",
        ];
        assert_eq!(folders(&system), expected.map(PathBuf::from));
    }

    #[test]
    fn macos_browsers_look_in_application_support() {
        let expected = [
            "/u/Library/Application Support/Google/Chrome/NativeMessagingHosts",
            "/u/Library/Application Support/Chromium/NativeMessagingHosts",
            "/u/Library/Application Support/Microsoft Edge/NativeMessagingHosts",
            "/u/Library/Application Support/Google/Chrome/NativeMessagingHosts",
            "/u/Library/Application Support/Mozilla/NativeMessagingHosts",
        ];
        assert_eq!(folders(&System::MacOs { user: "/u".into() }), expected.map(PathBuf::from));
    }

    #[test]
    fn windows_browsers_look_in_the_registry_and_each_family_has_its_own_manifest() {
        let system = System::Windows { manifests: "host".into() };
        let keys: Vec<_> = system.usual_locations().filter_map(|it| it.registry_key).collect();
        let expected = [
            r"Software\Google\Chrome\NativeMessagingHosts\inkgate.host",
            r"Software\Chromium\NativeMessagingHosts\inkgate.host",
            r"Software\Microsoft\Edge\NativeMessagingHosts\inkgate.host",
            r"Software\Google\Chrome\NativeMessagingHosts\inkgate.host",
            r"Software\Mozilla\NativeMessagingHosts\inkgate.host",
        ];
        assert_eq!(keys, expected);
        assert_ne!(folders(&system)[0], folders(&system)[4]);
    }
}
