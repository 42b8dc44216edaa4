//! What a model sees of a thread, and the pruner that keeps it inside the model's window.

mod estimate;
mod history;
mod pruner;

pub use history::History;
