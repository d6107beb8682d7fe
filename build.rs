//! Refuses a `cargo submission` that would not run on every CPU of its architecture.

use std::env;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-env-changed=WARGAME_SUBMISSION");
    if env::var_os("WARGAME_SUBMISSION").is_none() {
        return;
    }
    let variable = |name| env::var(name).unwrap_or_default();
    let mut rustc = Command::new(variable("RUSTC"));
    let baseline = rustc.args(["--print=cfg", "--target", &variable("TARGET")]).output();
    let baseline = String::from_utf8(baseline.expect("rustc runs").stdout).expect("it prints text");
    let enabled = variable("CARGO_CFG_TARGET_FEATURE");
    let extra: Vec<&str> = enabled
        .split_terminator(',')
        .filter(|&name| name != "crt-static")
        .filter(|name| !baseline.contains(&format!("target_feature=\"{name}\"")))
        .collect();
    if !extra.is_empty() {
        println!(
            "cargo::error=the submission would crash on other CPUs, so leave out your rustflags: \
             `CARGO_ENCODED_RUSTFLAGS= cargo submission`. They require {}.",
            extra.join(", ")
        );
    }
}
