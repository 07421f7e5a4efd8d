//! Where the commands keep compiled packers.

use std::fs::{DirBuilder, Metadata};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The engine deletes from its folder whatever it does not recognise, so it gets one of its own.
const FOLDER: &str = "sumradii/compiled";
const OWNER_ONLY: u32 = 0o700;
const GROUP_AND_OTHERS: u32 = 0o077;
const OTHERS_WRITE: u32 = 0o002;
/// In a folder with this bit, such as /tmp, only its owner can rename an entry.
const STICKY: u32 = 0o1000;

/// The cache's folder, which is made if need be; or `None` if this user has no safe place for one.
/// The cache holds native code, so whoever could write to it could run programs as this user.
pub fn folder() -> Option<PathBuf> {
    let named = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let named = named.filter(|path| path.is_absolute());
    let folder = named
        .or_else(|| Some(env::home_dir()?.join(".cache")))?
        .join(FOLDER);
    // Under sudo, HOME may be another user's, and nothing must be made there.
    let existing = folder
        .ancestors()
        .find_map(|path| path.canonicalize().ok())?;
    if !is_safe(&existing) {
        return None;
    }
    DirBuilder::new()
        .recursive(true)
        .mode(OWNER_ONLY)
        .create(&folder)
        .ok()?;
    let folder = folder.canonicalize().ok()?;
    if !is_safe(&folder) || fs::metadata(&folder).ok()?.mode() & GROUP_AND_OTHERS != 0 {
        return None;
    }
    Some(folder)
}

/// Whether this folder and all above it are this user's or root's, and not open to everyone.
fn is_safe(folder: &Path) -> bool {
    let user = rustix::process::geteuid().as_raw();
    let is_guarded = |folder: Metadata| {
        let is_open = folder.mode() & (OTHERS_WRITE | STICKY) == OTHERS_WRITE;
        [user, 0].contains(&folder.uid()) && !is_open
    };
    folder
        .ancestors()
        .all(|path| fs::metadata(path).is_ok_and(is_guarded))
}
