//! Pickles, which hold the name of a reader and a text in the language.

use pyo3::prelude::*;

/// What `__reduce__` gives.
pub(crate) type Pickled<'py> = (Bound<'py, PyAny>, (String,));

/// The pickle that hands `text` to the function of this module called `reader`.
pub(crate) fn read<'py>(py: Python<'py>, reader: &str, text: String) -> PyResult<Pickled<'py>> {
    Ok((py.import("grundy._native")?.getattr(reader)?, (text,)))
}
