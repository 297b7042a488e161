//! `include_dir!` does not notice a new file, so Cargo is told to watch the rules' whole folder.

fn main() {
    println!("cargo::rerun-if-changed=../assets/rules");
}
