//! The site that a grant is bound to.

use std::fmt;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

/// A scheme, host and port, as the browser writes them: `https://example.com:8443`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Origin(pub SmolStr);

impl Origin {
    /// The host permission that covers it. It names no port, which Firefox would not match.
    pub fn match_pattern(&self) -> String {
        let site = match self.0.rsplit_once(':') {
            Some((site, port)) if port.parse::<u16>().is_ok() => site,
            _ => &self.0,
        };
        format!("{site}/*")
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_pattern_drops_the_port_and_keeps_an_ipv6_host() {
        let pattern = |origin: &str| Origin(origin.into()).match_pattern();
        assert_eq!(pattern("https://example.com"), "https://example.com/*");
        assert_eq!(pattern("http://localhost:5173"), "http://localhost/*");
        assert_eq!(pattern("http://[::1]"), "http://[::1]/*");
        assert_eq!(pattern("http://[::1]:80"), "http://[::1]/*");
    }
}
