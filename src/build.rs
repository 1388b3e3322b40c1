//! Links the program at a fixed address on Linux.
//!
//! A command starts it several times, as each runner has a helper process. Applying its 70,000
//! relocations would take most of each start.

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    let variable = |name| std::env::var(name).unwrap_or_default();
    // A static program is linked in another way.
    let is_static = variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if variable("TARGET") == "x86_64-unknown-linux-gnu" && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
