//! The workshop's interface is a part of the web page, so a desktop has none.

pub const IS_AVAILABLE: bool = false;

pub fn take_order() -> Option<String> {
    None
}

pub fn tell(_news: &str) {}
