//! The `tilewright` program.

use std::io::IsTerminal;

fn main() -> std::process::ExitCode {
    let is_interactive = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
    if std::env::args_os().len() == 1 && is_interactive && has_a_window_of_its_own() {
        return tilewright::run_start_page();
    }
    tilewright::run_command_line()
}

/// Windows gives a program a console of its own when it is started by a double click. A shell would share it.
#[cfg(windows)]
fn has_a_window_of_its_own() -> bool {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleProcessList(list: *mut u32, room: u32) -> u32;
    }
    let mut list = [0; 2];
    // SAFETY: it writes at most `room` numbers, and `list` has room for that many.
    unsafe { GetConsoleProcessList(list.as_mut_ptr(), 2) == 1 }
}

#[cfg(not(windows))]
fn has_a_window_of_its_own() -> bool {
    false
}
