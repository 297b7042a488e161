//! The `clash-circuit` command, and the entry point of the browser's wasm.

fn main() -> std::process::ExitCode {
    clash_circuit::main()
}
