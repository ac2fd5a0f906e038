//! The module for rulebooks and releases.

#![no_main]

#[unsafe(no_mangle)]
extern "C" fn exchange() -> usize {
    tilewright_site::exchange(tilewright::BrowserHost::typeset)
}
