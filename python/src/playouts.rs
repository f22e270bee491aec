//! Playouts' arguments and results, for games and views alike.

use gofish::sim::{AskShare, MOST_PLAYOUTS, PlayoutError};
use pyo3::{prelude::*, types::PyDict};

use crate::arguments::{ask_to_python, value_error};

/// A number of games or samples.
#[derive(Clone, Copy)]
pub struct Count(pub u32);

impl FromPyObject<'_, '_> for Count {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Count> {
        value.extract().map(Count).map_err(|_| {
            value_error(format!(
                "a count is a whole number from 1 to {MOST_PLAYOUTS}, not {value:?}"
            ))
        })
    }
}

/// Plays while other Python threads run, and gives each ask's share.
pub fn shares<'py>(
    py: Python<'py>,
    play: impl FnOnce() -> Result<Vec<AskShare>, PlayoutError> + Send,
) -> PyResult<Bound<'py, PyDict>> {
    let shares = PyDict::new(py);
    for found in py.detach(play).map_err(value_error)? {
        shares.set_item(ask_to_python(py, found.ask)?, found.share)?;
    }
    Ok(shares)
}
