//! Positions as Python's tuples, and back.

use grundy::{Coordinate, Position};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PyInt, PyString, PyTuple};

use crate::failure::{Failure, Outcome};

/// The position with these coordinates, if the rules language has such values.
pub(crate) fn from_python(coordinates: &Bound<PyTuple>) -> Outcome<Position> {
    Ok(Position::new(coordinates.iter().map(|item| coordinate(&item, 1)).collect::<Outcome<Vec<_>>>()?))
}

fn coordinate(value: &Bound<PyAny>, depth: u8) -> Outcome<Coordinate> {
    if depth > grundy_lang::limits::VALUE_NESTING {
        return Err(Failure::input("the position is nested too deep", "the limit is 100 levels"));
    }
    let items = || value.try_iter()?.map(|item| coordinate(&item?, depth + 1)).collect::<Outcome<Vec<_>>>();
    Ok(if value.is_none() {
        Coordinate::None
    } else if value.is_instance_of::<PyString>() {
        Coordinate::Text(value.extract()?)
    } else if value.is_instance_of::<PyTuple>() {
        Coordinate::Tuple(items()?)
    } else if value.is_instance_of::<PyFrozenSet>() {
        Coordinate::Set(items()?.into_iter().collect())
    } else if let Ok(integer) = value.extract() {
        Coordinate::Integer(integer)
    } else if value.is_instance_of::<PyInt>() {
        return Err(Failure::input("a coordinate is too large", "the limit is 2**63 - 1"));
    } else {
        return Err(Failure::input(
            format!("a coordinate cannot be of the type {}", value.get_type().name()?),
            "give integers such as 10**18, strings, tuples, frozensets or None",
        ));
    })
}

pub(crate) fn to_python<'py>(py: Python<'py>, position: &Position) -> PyResult<Bound<'py, PyTuple>> {
    if let Some(integers) = position.integers() {
        return PyTuple::new(py, integers);
    }
    PyTuple::new(py, values(py, &position.coordinates())?)
}

pub(crate) fn value<'py>(py: Python<'py>, coordinate: &Coordinate) -> PyResult<Bound<'py, PyAny>> {
    match coordinate {
        Coordinate::Integer(integer) => integer.into_bound_py_any(py),
        Coordinate::Text(text) => text.into_bound_py_any(py),
        Coordinate::Tuple(items) => PyTuple::new(py, values(py, items)?).map(Bound::into_any),
        Coordinate::Set(items) => PyFrozenSet::new(py, values(py, items)?).map(Bound::into_any),
        _ => Ok(py.None().into_bound(py)),
    }
}

fn values<'a, 'py>(
    py: Python<'py>,
    items: impl IntoIterator<Item = &'a Coordinate>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    items.into_iter().map(|item| value(py, item)).collect()
}
