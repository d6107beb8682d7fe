//! Training: learns the networks' weights and evolves the constants.

mod backprop;
pub mod learner;
mod soap;
pub mod starts;
mod tape;
pub mod untrained;
