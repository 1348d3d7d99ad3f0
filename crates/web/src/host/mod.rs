//! The thin binding to the browser. `tests/host.rs` stands in for it, function for function.

mod device;
mod dom;
mod events;
mod intl;
mod js;
mod sharing;

pub use device::*;
pub use dom::*;
pub use events::start;
pub use intl::*;
pub use js::Js as Json;
pub use onecave_stage::Stage;
pub use sharing::*;
