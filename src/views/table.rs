//! A table of plain text, which pages write as HTML or Markdown.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// The default caption.
    pub title: String,
    pub header: Vec<String>,
    /// The first cell of each row names it.
    pub rows: Vec<Vec<String>>,
    /// Stands under the table: what its signs mean, or which rows were left out.
    pub note: Option<String>,
}
