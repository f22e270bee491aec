//! `gofish._native`. The doc comments of its classes are what `help()` shows; `gofish/_native.pyi` has their types.

mod arguments;
mod event;
mod game;
mod observation;
mod playouts;
mod review;
mod rules;
mod seat;
mod table;
mod tally;
mod vector;
mod view;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<event::Event>()?;
    module.add_class::<game::Game>()?;
    module.add_class::<rules::Rules>()?;
    module.add_class::<seat::Seat>()?;
    module.add_function(wrap_pyfunction!(tally::file_name, module)?)?;
    module.add_function(wrap_pyfunction!(tally::set_aside, module)?)?;
    module.add("SECRET_SEED_BITS", gofish::arena::SECRET_SEED_BITS)?;
    module.add_class::<tally::Tally>()?;
    module.add_class::<vector::Tables>()?;
    module.add_class::<view::View>()?;
    module.add("RANKS", Vec::from_iter(gofish::Rank::all().map(gofish::Rank::symbol)))?;
    module.add("BOTS", Vec::from_iter(gofish::Level::ALL.iter().map(|level| level.name())))?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))
}
