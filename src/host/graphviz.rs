//! Runs an installed Graphviz, for authors who prefer its layout.

use std::io::ErrorKind;

use graphviz_rust::cmd::Format;

use crate::source::{Diagnostic, Result};

/// The positions that `dot` gives a graph, in its `plain` format.
pub fn lay_out(dot: String) -> Result<String> {
    match graphviz_rust::exec_dot(dot, vec![Format::Plain.into()]) {
        Ok(plain) => Ok(String::from_utf8_lossy(&plain).into_owned()),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(Diagnostic::error(
            "the layout `graphviz` needs the program `dot`, which is not on the PATH",
        )
        .note("the built-in layout needs nothing: leave the layout out to get it")
        .help(
            "install Graphviz: `apt install graphviz`, `brew install graphviz` or `winget install graphviz`",
        )
        .into()),
        Err(error) => Err(Diagnostic::error("Graphviz could not lay out this diagram")
            .note(error.to_string().trim())
            .help("leave the layout out to get the built-in one")
            .into()),
    }
}
