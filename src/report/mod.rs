//! Results as people and programs read them.

pub mod evidence;
pub mod excerpt;
pub mod html;
pub mod json;
pub mod table;
pub mod terminal;
