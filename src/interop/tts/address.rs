//! Where the game finds the pictures, which a saved object never embeds.

use std::path::Path;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::diag::Error;

/// A folder as the game names it. The text ends in `/`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Address {
    Hosted(String),
    /// Only the computer that holds the folder shows the pictures.
    Local(String),
}

impl Address {
    /// A folder on the web.
    pub fn hosted(url: &str) -> Result<Self, Error> {
        let url = url.trim();
        let (scheme, rest) = url.split_once("://").unwrap_or_default();
        let scheme = scheme.to_ascii_lowercase();
        let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        if !["http", "https"].contains(&scheme.as_str()) || host.is_empty() || host.contains([' ', '\\']) {
            return Err(Error::new(format!("`{url}` is not a web address")).help(
                "write it as in https://example.org/my-pack, or leave it out to keep the files on this computer",
            ));
        }
        if url.contains(['?', '#']) {
            return Err(Error::new(format!("`{url}` has a `?` or `#`, so no file's name can follow it")).help(
                "give the address of a plain folder; the sharing links of Dropbox and Google Drive are not such",
            ));
        }
        let path = percent_encoded(path.trim_end_matches('/'));
        Ok(Self::Hosted(format!("{scheme}://{host}{path}/")))
    }

    /// For files that others will get. Without a folder on the web, it names a host that can never exist.
    pub fn published(url: Option<&str>) -> Result<Self, Error> {
        Self::hosted(url.unwrap_or("https://pictures.invalid/"))
    }

    /// A folder on this computer, by its absolute path. The game takes the path as it is, without percent-encoding.
    pub fn local(folder: &Path) -> Result<Self, Error> {
        let refusal = |fault: &str| {
            Error::new(format!("the game may not find files in `{}`, since that path {fault}", folder.display()))
                .help("write to another folder with -o, or host the files and give --base-url")
        };
        let path = folder.to_str().ok_or_else(|| refusal("is not Unicode"))?;
        let path = if path.starts_with('/') { path.to_owned() } else { plain_windows_path(path) };
        if let Some(special) = path.chars().find(|letter| "#?%".contains(*letter)) {
            return Err(refusal(&format!("holds `{special}`, which has a meaning of its own in an address")));
        }
        Ok(Self::Local(format!("file:///{}/", path.trim_end_matches('/'))))
    }

    /// `name` must need no encoding.
    pub(super) fn of(&self, name: &str) -> String {
        let (Self::Hosted(folder) | Self::Local(folder)) = self;
        format!("{folder}{name}")
    }
}

/// With forward slashes, and without the prefix that lifts the limit on a path's length.
fn plain_windows_path(path: &str) -> String {
    let path = path.replace('\\', "/");
    match path.strip_prefix("//?/") {
        Some(rest) => rest.strip_prefix("UNC/").map_or_else(|| rest.to_owned(), |share| format!("//{share}")),
        None => path,
    }
}

/// Encodes what the path of an address cannot hold, and leaves what is already encoded. It has no `?` or `#`.
fn percent_encoded(path: &str) -> String {
    const BRACKETS: AsciiSet = AsciiSet::EMPTY.add(b'<').add(b'>').add(b'[').add(b']').add(b'{').add(b'}');
    const UNFIT: &AsciiSet = &CONTROLS.union(BRACKETS).add(b' ').add(b'"').add(b'\\').add(b'^').add(b'`').add(b'|');
    let mut parts = path.split('%');
    let mut encoded = utf8_percent_encode(parts.next().unwrap_or_default(), UNFIT).to_string();
    for part in parts {
        let is_escape = part.as_bytes().get(..2).is_some_and(|code| code.iter().all(u8::is_ascii_hexdigit));
        encoded += if is_escape { "%" } else { "%25" };
        encoded.extend(utf8_percent_encode(part, UNFIT));
    }
    encoded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn web_addresses_are_encoded_once() {
        for (given, wanted) in [
            ("https://example.org", "https://example.org/a.png"),
            (" HTTP://example.org:81/x// ", "http://example.org:81/x/a.png"),
            (
                "https://example.org/!$&'()*+,;=:@~/[^|]%%41",
                "https://example.org/!$&'()*+,;=:@~/%5B%5E%7C%5D%25%41/a.png",
            ),
            ("https://example.org/my tiles/é/100%/a%20b", "https://example.org/my%20tiles/%C3%A9/100%25/a%20b/a.png"),
        ] {
            assert_eq!(Address::hosted(given).unwrap().of("a.png"), wanted);
        }
        for given in ["", "example.org/x", "https://", "https:///x", "C:\\tiles", "https://example.org/x?dl=1"] {
            assert!(Address::hosted(given).is_err(), "{given}");
        }
    }

    #[test]
    fn local_paths_follow_the_prefix_as_they_are() {
        for (given, wanted) in [
            (r"C:\Users\Jürgen\My Games\", "file:///C:/Users/Jürgen/My Games/a.png"),
            (r"\\?\D:\tiles", "file:///D:/tiles/a.png"),
            (r"\\?\UNC\attic\tiles", "file://///attic/tiles/a.png"),
            (r"/home/a\b", r"file:////home/a\b/a.png"),
        ] {
            assert_eq!(Address::local(Path::new(given)).unwrap().of("a.png"), wanted);
        }
        assert!(Address::local(Path::new(r"C:\C# tiles")).is_err());
    }
}
