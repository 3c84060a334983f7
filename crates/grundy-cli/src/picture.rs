//! Pictures as files.

use std::path::PathBuf;

use clap::Args;
use grundy_draw::{DrawError, Picture};

use crate::failure::{Failure, Outcome};
use crate::output::Destination;

#[derive(Debug, Args)]
pub(crate) struct PictureOption {
    /// Also draw it in this .png or .svg file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) struct PictureFile {
    destination: Destination,
    is_png: bool,
}

impl PictureOption {
    /// Fails now, rather than after a long computation, if the file cannot be written.
    pub fn file(&self) -> Outcome<Option<PictureFile>> {
        let Some(path) = &self.output else { return Ok(None) };
        match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some(kind @ ("png" | "svg")) => {
                Ok(Some(PictureFile { destination: Destination::new(path)?, is_png: kind == "png" }))
            }
            _ => Err(Failure::usage(
                format!("{} is not the name of a picture", path.display()),
                "end it in .png or .svg; for text, redirect the output with >",
            )),
        }
    }
}

impl PictureFile {
    pub fn write(&self, picture: Result<Picture, DrawError>) -> Outcome {
        let bytes = encode(picture, self.is_png)?;
        self.destination.write(|out| out.write_all(&bytes))
    }
}

/// As PNG, or else as SVG.
pub(crate) fn encode(picture: Result<Picture, DrawError>, is_png: bool) -> Outcome<Vec<u8>> {
    let bytes = picture.and_then(|picture| if is_png { picture.png() } else { Ok(picture.svg().into()) });
    bytes.map_err(|error| Failure::usage(error.to_string(), "ask for less, or for text"))
}
