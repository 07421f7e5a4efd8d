//! Reading and writing whole files.

use std::fs::{File, Permissions, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use same_file::Handle;
use sha2::{Digest, Sha256};

use crate::staged::Staged;

/// Makes or replaces `path`. A new file's mode follows the umask, and an old file keeps its own.
///
/// The bytes go to another file, which takes the place of `path` once it is on the disk.
/// So a kill, a crash or a full disk leaves the old file whole.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    write_with(path, |file| file.write_all(bytes.as_ref()))
}

/// Like [`write()`], for contents that `fill` streams. If it fails, nothing changes.
pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    replace(path, |file| {
        let mut buffered = BufWriter::new(file);
        fill(&mut buffered)?;
        buffered.flush()
    })
}

/// Like [`write()`], but `mode`, if there is one, overrules the umask and the old file.
pub(crate) fn write_with_mode(
    path: &Path,
    text: String,
    mode: Option<Permissions>,
) -> io::Result<()> {
    replace(path, |file| {
        if let Some(mode) = mode {
            file.set_permissions(mode)?;
        }
        file.write_all(text.as_bytes())
    })
}

/// Fails now if [`write()`] could not start, so that no long job is run for nothing.
pub fn ensure_writable(path: &Path) -> io::Result<()> {
    let discarded = Staged::beside(path).map(drop);
    discarded.map_err(|cause| cannot_write(path, &cause))
}

fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let committed = Staged::beside(path).and_then(|mut staged| {
        fill(&mut staged.file)?;
        staged.commit()
    });
    committed.map_err(|cause| cannot_write(path, &cause))
}

fn cannot_write(path: &Path, cause: &io::Error) -> io::Error {
    let message = format!("cannot write {}: {cause}", path.display());
    io::Error::new(cause.kind(), message)
}

/// Fails if `output` is `input` under any name. `None` stands for standard input.
pub fn ensure_not_input(output: &Path, input: Option<&Path>) -> io::Result<()> {
    // Opening a pipe could block, and only a plain file can be replaced.
    if !output.is_file() || input.is_some_and(|input| !input.is_file()) {
        return Ok(());
    }
    if Handle::from_path(output)? == input.map_or_else(Handle::stdin, Handle::from_path)? {
        return Err(io::Error::other(format!(
            "{} is the input, which is never overwritten; choose another place for the output",
            output.display()
        )));
    }
    Ok(())
}

/// The sole right to write in a folder, among our commands. It ends when it is dropped or its
/// process dies, and it leaves no file.
#[derive(Debug)]
pub struct Lock {
    _folder: Option<File>,
}

impl Lock {
    /// Makes `folder` if it is missing, and fails at once if another command holds it.
    pub fn folder(folder: &Path) -> io::Result<Self> {
        fs_err::create_dir_all(folder)?;
        // Some systems cannot lock a folder. That is no reason to refuse all work on them.
        let handle = File::open(folder).ok();
        if let Some(Err(TryLockError::WouldBlock)) = handle.as_ref().map(File::try_lock) {
            let message = format!(
                "another command is writing in {}; wait for it, or choose another folder",
                folder.display()
            );
            return Err(io::Error::new(ErrorKind::ResourceBusy, message));
        }
        Ok(Self { _folder: handle })
    }
}

/// Reads a file, and refuses one of more than `limit` bytes without holding the rest.
pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = fs_err::File::open(path)?;
    let mut bytes = Vec::new();
    if file.metadata()?.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
    {
        let message = format!("{} is larger than {limit} bytes", path.display());
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// Decodes UTF-8, or the encoding that a byte-order mark names.
pub fn decode_text(bytes: &[u8]) -> Option<std::borrow::Cow<'_, str>> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..])
}

/// The SHA-256 of `bytes`, as `sha256sum` prints it.
pub fn sha256_hex(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}
