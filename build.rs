fn main() {
    // `include_dir!` cannot tell Cargo that a template was added.
    println!("cargo::rerun-if-changed=templates");
}
