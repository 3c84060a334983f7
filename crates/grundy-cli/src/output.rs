//! Where results go.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::failure::{Failure, Outcome};

/// Writes to standard output through a buffer.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

/// Writes a line to standard error.
pub(crate) fn remark(text: &str) {
    // There is nowhere left to report a failure to print.
    let _ = writeln!(io::stderr(), "{text}");
}

/// Whether standard output is a terminal that wants colour.
pub(crate) fn has_colour() -> bool {
    anstream::AutoStream::auto(io::stdout()).current_choice() != anstream::ColorChoice::Never
}

pub(crate) fn json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// A file that is replaced only once all of its new content has been written.
pub(crate) struct Destination {
    path: PathBuf,
    folder: PathBuf,
}

impl Destination {
    /// Fails now, rather than after a long computation, if the file cannot be written.
    pub fn new(path: &Path) -> Outcome<Self> {
        // A link is written through, not replaced.
        let path = if path.is_file() { path.canonicalize()? } else { path.to_owned() };
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let destination = Self { folder: folder.to_owned(), path };
        let writable = match destination.path.is_dir() {
            true => Err(io::ErrorKind::IsADirectory.into()),
            false if destination.is_device() => Ok(()),
            false => tempfile::tempfile_in(&destination.folder).map(drop),
        };
        writable.map_err(|error| destination.failure(&error)).map(|()| destination)
    }

    fn is_device(&self) -> bool {
        self.path.exists() && !self.path.is_file()
    }

    fn failure(&self, error: &io::Error) -> Failure {
        let reason = match error.kind() {
            io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
            kind => kind.to_string(),
        };
        Failure::usage(
            format!("cannot write {}: {}", self.path.display(), reason),
            "check the folder, or choose another path",
        )
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
        let fill = |file: &std::fs::File| {
            let mut out = BufWriter::with_capacity(1 << 16, file);
            write(&mut out).and_then(|()| out.flush())
        };
        let written = if self.is_device() {
            std::fs::File::create(&self.path).and_then(|file| fill(&file))
        } else {
            // `create_new` gives the usual permissions, where a temporary file would be private.
            tempfile::Builder::new().make_in(&self.folder, |path| std::fs::File::create_new(path)).and_then(
                |file| {
                    fill(file.as_file())?;
                    file.persist(&self.path).map(drop).map_err(|failed| failed.error)
                },
            )
        };
        written.map_err(|error| self.failure(&error))
    }
}
