//! A table taken apart for a pickle, and put together again.

use grundy_core::Measure;
use serde::{Deserialize, Serialize};

use super::Table;
use super::packed::Packed;
use crate::Axis;
use crate::domain::Kept;
use crate::shape::Shape;
use crate::space::Space;

/// A table but for its values, in version 1 of the form that Python's pickles hold.
#[derive(Debug, Serialize, Deserialize)]
#[doc(hidden)]
pub struct TableHeader {
    game: String,
    at: Option<String>,
    axes: Vec<(String, u64, u64)>,
    lengths: Option<(String, u64, u64)>,
    #[serde(default)]
    shape: Shape,
    #[serde(default)]
    shaped: Option<String>,
    /// A bit for each point of the axes.
    kept: Option<Vec<u64>>,
    is_cut_short: bool,
    holds: Measure,
    width: usize,
}

impl Table {
    /// With the bytes of [`packed`](Self::packed), this is all that it holds.
    #[doc(hidden)]
    pub fn header(&self) -> TableHeader {
        let fields = |axis: &Axis| (axis.name.clone(), axis.first, axis.last);
        TableHeader {
            game: self.game.clone(),
            at: self.at.clone(),
            axes: self.axes().iter().map(fields).collect(),
            lengths: self.lengths().map(fields),
            shape: self.space.shape.clone(),
            shaped: self.shaped.clone(),
            kept: self.kept.0.clone(),
            is_cut_short: self.is_cut_short,
            holds: self.measure,
            width: self.packed().1,
        }
    }

    /// The table that gave this [`header`](Self::header) and these bytes, unless none could have.
    #[doc(hidden)]
    pub fn from_parts(header: TableHeader, bytes: Vec<u8>) -> Option<Self> {
        let axis = |(name, first, last)| Axis { name, first, last };
        let table = Self {
            game: header.game,
            at: header.at,
            space: Space {
                axes: header.axes.into_iter().map(axis).collect(),
                lengths: header.lengths.map(axis),
                shape: header.shape,
            },
            shaped: header.shaped,
            kept: Kept(header.kept),
            is_cut_short: header.is_cut_short,
            measure: header.holds,
            values: Packed::from_raw(bytes, header.width)?,
        };
        // NumPy reads as many values as the axes of a box promise.
        let is_whole = !table.is_box() || table.space.count() == table.values.iter().len() as u64;
        is_whole.then_some(table)
    }
}
