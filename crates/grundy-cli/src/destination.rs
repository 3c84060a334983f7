//! The file that `-o` names.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::failure::{Failure, Outcome};
use crate::signals::on_sudden_end;

/// A place to write a result, without losing what it holds if that fails.
pub(crate) struct Destination {
    path: PathBuf,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A plain file, which is replaced once all of its new content has been written.
    File,
    /// The file that the shell has sent standard output to, perhaps to add to a log.
    StandardOutput,
    /// The same for standard error.
    StandardError,
    /// A device, a pipe, or another descriptor that the shell has opened.
    Stream,
}

impl Kind {
    fn of(path: &Path) -> Self {
        if !path.is_file() {
            return if path.exists() { Self::Stream } else { Self::File };
        }
        let is = |stream: io::Result<Handle>| match (Handle::from_path(path), stream) {
            (Ok(file), Ok(stream)) => file == stream,
            _ => false,
        };
        if is(Handle::stdout()) {
            Self::StandardOutput
        } else if is(Handle::stderr()) {
            Self::StandardError
        } else if is_same_file(folder_of(path), Path::new("/dev/fd")) {
            Self::Stream
        } else {
            Self::File
        }
    }
}

impl Destination {
    /// Fails now, rather than after a long computation, if the file cannot be written.
    pub fn new(path: &Path) -> Outcome<Self> {
        let kind = Kind::of(path);
        // A link is written through, not replaced.
        let path = if kind == Kind::File && path.is_file() { path.canonicalize()? } else { path.to_owned() };
        let destination = Self { path, kind };
        if destination.path.is_dir() {
            return Err(destination.failure(&io::ErrorKind::IsADirectory.into()));
        }
        if kind == Kind::File {
            AtomicWriteFile::open(&destination.path).map_err(|error| destination.failure(&error))?;
        }
        Ok(destination)
    }

    /// Fails if writing would destroy one of the files that the command uses. `role` says what they are.
    pub fn must_spare(&self, files: impl IntoIterator<Item = impl AsRef<Path>>, role: &str) -> Outcome {
        let is_at_risk = self.kind == Kind::File || self.path.is_file();
        if is_at_risk && files.into_iter().any(|file| is_same_file(&self.path, file.as_ref())) {
            let text = format!("the output would overwrite {}, which is {role}", self.path.display());
            return Err(Failure::usage(text, "choose another name"));
        }
        Ok(())
    }

    /// Whether writing would replace a file that is there now.
    pub fn would_replace(&self) -> bool {
        self.kind == Kind::File && self.path.exists()
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
        let written = match self.kind {
            Kind::File => self.replace(write),
            Kind::StandardOutput => buffered(io::stdout().lock(), write),
            Kind::StandardError => buffered(io::stderr().lock(), write),
            Kind::Stream => {
                File::options().append(true).open(&self.path).and_then(|file| buffered(file, write))
            }
        };
        written.map_err(|error| self.failure(&error))
    }

    fn replace(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let draft = Draft(Arc::new(Mutex::new(Some(AtomicWriteFile::open(&self.path)?))));
        let doomed = draft.clone();
        on_sudden_end(
            move || drop(doomed.file().take()),
            || {
                buffered(draft.clone(), write)?;
                draft.file().take().map_or(Ok(()), AtomicWriteFile::commit)
            },
        )
    }

    fn failure(&self, error: &io::Error) -> Failure {
        let reason = match error.kind() {
            io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
            kind => kind.to_string(),
        };
        Failure::usage(
            format!("cannot write {}: {reason}", self.path.display()),
            "check the folder, or choose another path",
        )
    }
}

/// The new content of a file, which a signal's thread may throw away.
#[derive(Clone)]
struct Draft(Arc<Mutex<Option<AtomicWriteFile>>>);

impl Draft {
    fn file(&self) -> MutexGuard<'_, Option<AtomicWriteFile>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn buffered(out: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write(&mut out)?;
    out.flush()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether two paths lead to one place, where there need be no file yet.
fn is_same_file(one: &Path, other: &Path) -> bool {
    let resolved = |path: &Path| {
        let would_be = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(would_be)
    };
    resolved(one).is_some_and(|one| Some(one) == resolved(other))
}
