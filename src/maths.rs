//! Functions of `f32` that do not depend on the system's maths library.
//!
//! Libraries, and one library on two processors, disagree in the last bit. So these work in `f64` and
//! round that bit away. The rest of the bot uses `f64` functions only for results that it rounds too.

pub fn exp(x: f32) -> f32 {
    f64::from(x).exp() as f32
}

pub fn ln(x: f32) -> f32 {
    f64::from(x).ln() as f32
}

pub fn pow(base: f32, exponent: f32) -> f32 {
    f64::from(base).powf(exponent.into()) as f32
}
