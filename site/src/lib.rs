//! How bytes pass between a worker's script and a module: both use one buffer, in turn.

use std::cell::RefCell;

use tilewright::BrowserHost;

thread_local! {
    static HOST: RefCell<BrowserHost> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Gives the buffer this length, and says where it begins.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|bytes| {
        bytes.resize(length, 0);
        bytes.as_mut_ptr()
    })
}

/// Replaces the call in the buffer with its reply, and gives the length of that.
pub fn exchange(reply: fn(&mut BrowserHost, &[u8]) -> Vec<u8>) -> usize {
    BUFFER.with_borrow_mut(|bytes| {
        *bytes = HOST.with_borrow_mut(|host| reply(host, bytes));
        bytes.len()
    })
}
