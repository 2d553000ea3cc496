//! LaTeX to MathML. Formulas are masked before the Markdown is parsed, so it cannot mangle them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use math_core::{LatexToMathML, MathDisplay};
use pulldown_cmark::Event;

use super::Converter;
use crate::document::escape::{html_text, markdown_text};
use crate::document::scan::{Formula, Piece, Stage, may_have_maths, scan};
use crate::source::{Diagnostic, Result};

/// A masked formula is one start mark and then filler, in as many bytes as it had.
const START: char = '\u{2}';
const FILLER: char = '\u{3}';
const MAX_BYTES: usize = 10_000;

static LATEX: LazyLock<LatexToMathML> = LazyLock::new(LatexToMathML::default);

pub struct Masked<'a> {
    pub text: Cow<'a, str>,
    original: &'a str,
    formulas: Vec<Formula>,
    dollars: Vec<usize>,
}

impl<'a> Masked<'a> {
    pub fn new(original: &'a str) -> Self {
        let mut masked = Self { text: original.into(), original, formulas: Vec::new(), dollars: Vec::new() };
        if !may_have_maths(original) {
            return masked;
        }
        for piece in scan(original, Stage::Expanded) {
            match piece {
                Piece::Maths(formula) => {
                    let mask = format!("{START}{}", FILLER.to_string().repeat(formula.whole.len() - 1));
                    masked.text.to_mut().replace_range(formula.whole.clone(), &mask);
                    masked.formulas.push(formula);
                }
                Piece::Dollar(at) => masked.dollars.push(at),
                Piece::Code(_) | Piece::Tag(_) => {}
            }
        }
        masked
    }

    pub fn formulas_from(&self, offset: usize) -> impl Iterator<Item = &Formula> {
        self.formulas[self.formulas.partition_point(|formula| formula.whole.start < offset)..].iter()
    }

    /// Writes all maths between dollars, the one form that GitHub reads, and escapes other dollars.
    pub fn edits(&self) -> Vec<(Range<usize>, String)> {
        let is_ambiguous = self.dollars.len() + self.formulas.len() > 1;
        let dollars = self.dollars.iter().filter(|_| is_ambiguous).map(|&at| (at..at, "\\".to_owned()));
        dollars
            .chain(self.formulas.iter().map(|formula| (formula.whole.clone(), self.in_dollars(formula))))
            .collect()
    }

    fn in_dollars(&self, formula: &Formula) -> String {
        let latex = self.latex(formula).lines().map(str::trim).filter(|line| !line.is_empty()).join(" ");
        let indent = self.line_before(formula);
        // In a table, any bar would end the cell.
        let is_in_table = indent.trim_start_matches([' ', '>']).starts_with('|');
        let latex =
            if is_in_table { latex.replace("\\|", "\\Vert{}").replace('|', "\\vert{}") } else { latex };
        let after = self.original[formula.whole.end..].trim_start_matches(' ');
        let stands_alone =
            indent.chars().all(|c| c == ' ' || c == '>') && (after.is_empty() || after.starts_with('\n'));
        match formula.is_display {
            // A line that starts with `-`, `+` or `>` would end the paragraph, and the formula with it.
            true if stands_alone && !latex.starts_with(['-', '+', '*', '>', '#']) => {
                format!("$$\n{indent}{latex}\n{indent}$$")
            }
            true => format!("$${latex}$$"),
            false => format!("${latex}$"),
        }
    }

    /// The start of the formula's line. No indentation is long, so a long line is not searched.
    fn line_before(&self, formula: &Formula) -> &str {
        let from = self.original.floor_char_boundary(formula.whole.start.saturating_sub(200));
        self.original[from..formula.whole.start].rsplit('\n').next().unwrap_or_default()
    }

    /// The formula without its comments, and without the `>` of a quotation around it.
    fn latex(&self, formula: &Formula) -> String {
        let is_quoted = self.line_before(formula).trim_start().starts_with('>');
        let mut lines = self.original[formula.latex.clone()].split('\n').enumerate().map(|(index, line)| {
            let line = if is_quoted && index > 0 { line.trim_start_matches([' ', '>']) } else { line };
            let comment = line.match_indices('%').find(|&(at, _)| !line[..at].ends_with('\\'));
            comment.filter(|_| formula.is_display).map_or(line, |(at, _)| &line[..at])
        });
        lines.join("\n")
    }
}

pub fn is_in(text: &str) -> bool {
    text.contains([START, FILLER])
}

impl Converter<'_, '_> {
    pub(super) fn text_with_maths(&mut self, text: &str, range: Range<usize>) {
        let masked = self.masked;
        let mut formulas = masked.formulas_from(range.start);
        for (index, part) in text.split(START).enumerate() {
            if let Some(formula) = (index > 0).then(|| formulas.next()).flatten() {
                self.formula(formula);
            }
            let part = part.trim_start_matches(FILLER);
            self.prose.text.push(part);
            self.events.push(Event::Text(part.to_owned().into()));
        }
    }

    fn formula(&mut self, formula: &Formula) {
        let latex = self.masked.latex(formula);
        self.prose.text.push(latex.trim());
        let is_image_text =
            |&at: &usize| matches!(self.events[at], Event::Start(pulldown_cmark::Tag::Image { .. }));
        match mathml(&latex, formula.is_display) {
            Ok(_) if self.open.iter().any(is_image_text) => self.events.push(Event::Text(latex.into())),
            Ok(mathml) => self.events.push(Event::InlineHtml(mathml.into())),
            Err((error, at)) => {
                let from = self.text.floor_char_boundary(formula.latex.start + at).min(formula.latex.end);
                let is_on_first_line = !self.text[formula.latex.start..from].contains('\n');
                self.fail_at(
                    error,
                    if is_on_first_line { formula.whole.start } else { from }..formula.whole.end,
                );
            }
        }
    }
}

/// A failure comes with its offset in `latex`.
fn mathml(latex: &str, is_display: bool) -> Result<String, (crate::source::Error, usize)> {
    if latex.len() > MAX_BYTES {
        let error = Diagnostic::error("this formula is longer than 10,000 bytes");
        return Err((error.help("split it, or look for a delimiter that is not closed").limit(), 0));
    }
    let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
    let converted = LATEX.convert_with_local_state(&without_empty_rows(latex), display).map_err(|error| {
        let message = format!("this maths cannot be read: {}", error.error_message());
        let help = "correct the LaTeX; for a plain dollar sign write `\\$`";
        (Diagnostic::error(message).help(help).into(), error.0.start)
    })?;
    // A wide formula scrolls, and the keyboard must be able to do that.
    Ok(converted.mathml.replacen("<math display=\"block\"", "<math display=\"block\" tabindex=\"0\"", 1))
}

/// LaTeX ignores a `\\` just before `\end`, where the converter would add an empty row.
fn without_empty_rows(latex: &str) -> String {
    let mut parts: Vec<String> = latex.split("\\end").map(str::to_owned).collect();
    for part in parts.iter_mut().rev().skip(1) {
        if let Some(at) = part.trim_end().strip_suffix("\\\\").map(str::len) {
            part.replace_range(at..at + 2, "  ");
        }
    }
    parts.join("\\end")
}

/// Plain text that may hold maths, as HTML and as Markdown.
pub fn caption(text: &str) -> Result<(String, String)> {
    let (mut html, mut markdown, mut done) = (String::new(), String::new(), 0);
    for formula in Masked::new(text).formulas {
        let (before, latex) = (&text[done..formula.whole.start], text[formula.latex].trim());
        html.extend([html_text(before), mathml(latex, false).map_err(|(error, _)| error)?]);
        markdown.extend([markdown_text(before), format!("${}$", latex.replace('<', "\\lt "))]);
        done = formula.whole.end;
    }
    Ok((html + &html_text(&text[done..]), markdown + &markdown_text(&text[done..])))
}
