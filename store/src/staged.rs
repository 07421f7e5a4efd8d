//! A file's next contents, until they take its place.
//!
//! The crates for this job give the new file a random name while they wait for the disk. A kill
//! then leaves a copy, perhaps of a hidden set, that nobody can safely clear away. Here the file has
//! no name while it is written, where the system allows that, and then one that is always the same.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf, absolute};

pub struct Staged {
    pub file: File,
    target: PathBuf,
    /// The file's name until it is renamed, and whether it has that yet.
    name: PathBuf,
    is_named: bool,
}

impl Staged {
    /// An empty file in the folder of `path`, with the mode and owner of any file that is there.
    pub fn beside(path: &Path) -> io::Result<Self> {
        let target = plain_file(path)?;
        let mut name = std::ffi::OsString::from(".");
        name.push(target.file_name().ok_or(ErrorKind::InvalidFilename)?);
        name.push(".sumradii-new");
        let name = target.with_file_name(name);
        let _ = fs::remove_file(&name);
        let (file, is_named) = match unnamed::create(folder_of(&target)) {
            Ok(file) => (file, false),
            Err(_) => (File::create_new(&name)?, true),
        };
        let staged = Self {
            file,
            target,
            name,
            is_named,
        };
        if let Ok(old) = staged.target.metadata() {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away, but its group decides who can read it.
                let _ = fchown(&staged.file, None, Some(old.gid()));
                let _ = fchown(&staged.file, Some(old.uid()), None);
            }
            staged.file.set_permissions(old.permissions())?;
        }
        Ok(staged)
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.file.sync_all()?;
        if !self.is_named {
            unnamed::link(&self.file, &self.name)?;
            self.is_named = true;
        }
        fs::rename(&self.name, &self.target)?;
        self.is_named = false;
        // Btrfs ignores the sync of a file that has no name.
        self.file.sync_all()?;
        #[cfg(unix)]
        File::open(folder_of(&self.target))?.sync_all()?;
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if self.is_named {
            let _ = fs::remove_file(&self.name);
        }
    }
}

/// The full path to write. A link is followed, or the file that it names would go out of date.
fn plain_file(path: &Path) -> io::Result<PathBuf> {
    let full = absolute(path)?;
    if path.is_file() {
        path.canonicalize()
    } else if path.is_dir() {
        Err(io::Error::other("it is a folder"))
    } else if path.symlink_metadata().is_ok() {
        Err(io::Error::other("it is not a plain file"))
    } else if !folder_of(&full).is_dir() {
        Err(io::Error::other("its folder does not exist"))
    } else {
        Ok(full)
    }
}

fn folder_of(full: &Path) -> &Path {
    full.parent().unwrap_or(full)
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, OFlags, linkat, open};

    use super::*;

    const OPEN_FILES: &str = "/proc/self/fd";

    pub fn create(folder: &Path) -> io::Result<File> {
        // Without that folder, the file could never be given a name.
        fs::metadata(OPEN_FILES)?;
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        Ok(open(folder, flags, 0o666.into())?.into())
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        let source = format!("{OPEN_FILES}/{}", file.as_raw_fd());
        Ok(linkat(CWD, source, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::*;

    pub fn create(_folder: &Path) -> io::Result<File> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }
}
