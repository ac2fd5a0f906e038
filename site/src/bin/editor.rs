//! The module that shows and edits a pack.

#![no_main]

#[unsafe(no_mangle)]
extern "C" fn exchange() -> usize {
    tilewright_site::exchange(tilewright::BrowserHost::edit)
}
