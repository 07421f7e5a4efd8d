//! Reading the files in a solution folder.

use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The minimal polynomial, as the benchmark wants it.
pub const COEFFICIENTS: &str = "coefficients.json";
/// The radius in decimals.
pub const RADIUS: &str = "radius.txt";
/// The benchmark's fingerprint of the answer.
pub const FINGERPRINT: &str = "fingerprint.txt";
/// The drawing.
pub const DRAWING: &str = "covering.svg";
/// What the checker printed when the folder was last extended.
pub const VERIFICATION: &str = "verification.txt";

/// The version of every format.
const VERSION: u32 = 1;

/// A value that has a JSON file of its own.
pub trait Stored: Serialize + DeserializeOwned {
    /// The file's name.
    const FILE: &str;

    /// The file's text.
    fn to_json(&self) -> String {
        let versioned = Versioned {
            version: VERSION,
            content: self,
        };
        serde_json::to_string(&versioned).expect("a certificate is plain data")
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// A solution folder.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// Names a folder, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The folder's own path.
    pub fn root(&self) -> &Path {
        &self.0
    }

    /// The path of a file in it.
    pub fn path(&self, file: &str) -> PathBuf {
        self.0.join(file)
    }

    /// Whether the file exists.
    pub fn has(&self, file: &str) -> bool {
        self.path(file).exists()
    }

    /// Reads a text file.
    pub fn read(&self, file: &str) -> io::Result<String> {
        let text = fs_err::read_to_string(self.path(file))?;
        Ok(text
            .strip_prefix('\u{feff}')
            .map(str::to_owned)
            .unwrap_or(text))
    }

    /// Reads a stored value.
    pub fn load<T: Stored>(&self) -> io::Result<T> {
        let invalid = |cause: String| {
            io::Error::new(io::ErrorKind::InvalidData, format!("{}: {cause}", T::FILE))
        };
        let stored: Versioned<T> =
            serde_json::from_str(&self.read(T::FILE)?).map_err(|e| invalid(e.to_string()))?;
        match stored.version {
            VERSION => Ok(stored.content),
            other => Err(invalid(format!(
                "format version {other} is not the supported {VERSION}"
            ))),
        }
    }

    /// Reads a stored value, if its file exists.
    pub fn load_if_present<T: Stored>(&self) -> io::Result<Option<T>> {
        self.has(T::FILE).then(|| self.load()).transpose()
    }
}
