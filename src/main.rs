//! The `tilecheck` command.

fn main() -> std::process::ExitCode {
    tilecheck::cli::main()
}
