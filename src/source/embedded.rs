//! The built-in templates, which travel inside the binary.

use include_dir::{Dir, include_dir};

/// The `templates/` folder of this project.
pub static TEMPLATES: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/templates");
