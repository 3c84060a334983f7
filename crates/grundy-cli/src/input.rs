//! Where input comes from.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::failure::{Failure, Outcome};

/// Gives `read` the name that messages use for a file, and its content. `-` is standard input.
pub(crate) fn read<T>(
    path: &Path,
    read: impl FnOnce(&str, &mut dyn Read) -> Result<T, grundy::Error>,
) -> Outcome<T> {
    if is_standard(path) {
        return Ok(read("<stdin>", &mut std::io::stdin().lock())?);
    }
    let name = path.to_string_lossy();
    let mut file = File::open(path).map_err(|error| {
        Failure::usage(
            format!("cannot read {name}: {error}"),
            "give the path of a file, or - for standard input",
        )
    })?;
    Ok(read(&name, &mut file)?)
}

pub(crate) fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}
