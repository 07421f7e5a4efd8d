//! An instance file on disk, replaced whole at each save.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use store::files::read_at_most;
use store::set::{MAX_FILE_BYTES, parse_lines};

use crate::line::Line;

pub struct SetFile {
    path: PathBuf,
    pub lines: Vec<Line>,
    /// What the file held when it was last read or written.
    on_disk: Option<Vec<u8>>,
}

/// Every line, or what is wrong with its provenance.
pub fn read_each(path: &Path) -> Result<Vec<Result<Line>>> {
    parse(path, &read_at_most(path, MAX_FILE_BYTES)?)
}

pub fn read(path: &Path) -> Result<Vec<Line>> {
    read_each(path)?.into_iter().collect()
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Vec<Result<Line>>> {
    let lines = parse_lines(bytes, search::MAX_CIRCLES, |number, instance, object| {
        Ok(Line::from_json(number, instance, object)
            .with_context(|| format!("{}: line {number}", path.display())))
    });
    lines.with_context(|| path.display().to_string())
}

fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>> {
    match read_at_most(path, MAX_FILE_BYTES) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => Ok(Some(bytes?)),
    }
}

impl SetFile {
    /// `lines`, bound for `path`. A file that is there must hold the same instances, and loses nothing.
    pub fn open(path: &Path, mut lines: Vec<Line>) -> Result<Self> {
        let on_disk = read_if_there(path)?.filter(|bytes| !bytes.is_empty());
        if let Some(bytes) = &on_disk {
            let earlier: Vec<Line> = parse(path, bytes)?.into_iter().collect::<Result<_>>()?;
            let instances = |lines: &[Line]| {
                lines
                    .iter()
                    .map(|line| line.instance.clone())
                    .collect::<Vec<_>>()
            };
            ensure!(
                instances(&earlier) == instances(&lines),
                "{} holds other instances; name another file, or remove it",
                path.display()
            );
            for (line, earlier) in lines.iter_mut().zip(earlier) {
                line.absorb(earlier)?;
            }
        }
        Ok(Self {
            path: path.to_owned(),
            lines,
            on_disk,
        })
    }

    pub fn save(&mut self) -> Result<()> {
        let now = read_if_there(&self.path)?.filter(|bytes| !bytes.is_empty());
        ensure!(
            now == self.on_disk,
            "something else has changed {}; run the command again to go on from there",
            self.path.display()
        );
        let text: String = self
            .lines
            .iter()
            .map(|line| line.to_json() + "\n")
            .collect();
        ensure!(
            text.len() as u64 <= MAX_FILE_BYTES,
            "{} would exceed {MAX_FILE_BYTES} bytes; split the set",
            self.path.display()
        );
        if let Some(folder) = self.path.parent() {
            fs_err::create_dir_all(folder)?;
        }
        if now.as_deref() != Some(text.as_bytes()) {
            store::files::write(&self.path, &text)?;
        }
        self.on_disk = Some(text.into_bytes());
        Ok(())
    }
}
