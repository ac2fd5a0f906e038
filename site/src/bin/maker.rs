//! The module for sheets, playtests and exports.

#![no_main]

#[unsafe(no_mangle)]
extern "C" fn exchange() -> usize {
    tilewright_site::exchange(tilewright::BrowserHost::make)
}
