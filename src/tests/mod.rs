//! Tests of the private planners against fixtures and the referee.

mod decisions;
#[path = "../../tests/support/fixture.rs"]
mod fixture;
mod opening;
