//! The `tilewright` program.

fn main() -> std::process::ExitCode {
    tilewright::run_command_line()
}
