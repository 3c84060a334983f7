//! The field of 64-bit nimbers.

use grundy::Nimber;
use pyo3::prelude::*;

#[pyfunction]
pub(crate) fn nim_product(a: u64, b: u64) -> u64 {
    (Nimber(a) * Nimber(b)).0
}

#[pyfunction]
pub(crate) fn nim_power(base: u64, exponent: u64) -> u64 {
    Nimber(base).pow(exponent).0
}

#[pyfunction]
pub(crate) fn nim_inverse(value: u64) -> Option<u64> {
    Nimber(value).inverse().map(u64::from)
}

#[pyfunction]
pub(crate) fn nim_sqrt(value: u64) -> u64 {
    Nimber(value).sqrt().0
}
