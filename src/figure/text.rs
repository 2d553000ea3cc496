//! Text that is measured before it is placed.

use super::{Align, Block, Item, Paint, font, point};

/// The end of a line that stays put when a viewer's font runs a little wider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub size: f32,
    pub bold: bool,
    pub paint: Paint,
    pub anchor: Anchor,
}

impl TextStyle {
    /// The smallest text that a figure may have.
    pub const SMALL: Self = Self { size: 12.0, bold: false, paint: Paint::Ink, anchor: Anchor::Start };
    pub const BODY: Self = Self::SMALL.sized(13.0);
    pub const TITLE: Self = Self::SMALL.sized(19.0).bold();

    pub const fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn painted(self, paint: Paint) -> Self {
        Self { paint, ..self }
    }

    pub const fn muted(self) -> Self {
        self.painted(Paint::Muted)
    }

    pub const fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub const fn centred(self) -> Self {
        self.anchored(Anchor::Middle)
    }

    pub fn width(self, text: &str) -> f32 {
        font::width(text, self.bold) * self.size
    }

    pub fn line_height(self) -> f32 {
        (self.size * 1.3).round()
    }

    /// Whether wrapping would change nothing, not even the spaces.
    fn fits_as_it_is(self, text: &str, width: f32) -> bool {
        let mut words = text.as_bytes().split(|&byte| byte == b' ');
        words.all(|word| !word.is_empty() && !word.iter().any(u8::is_ascii_control))
            && self.width(text) <= width
    }

    /// Breaks text into lines of at most `width`: at spaces, or inside a word that is wider than that.
    pub fn wrap(self, text: &str, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.split('\n') {
            let (mut line, mut used) = (String::new(), 0.0);
            for word in paragraph.split([' ', '\t']).filter(|word| !word.is_empty()) {
                if !line.is_empty() {
                    if used + self.width(" ") + self.width(word) > width + 0.01 {
                        lines.push(std::mem::take(&mut line));
                        used = 0.0;
                    } else {
                        line.push(' ');
                        used += self.width(" ");
                    }
                }
                for character in word.chars() {
                    let advance = self.width(character.encode_utf8(&mut [0; 4]));
                    if used + advance > width + 0.01 && !line.is_empty() {
                        lines.push(std::mem::take(&mut line));
                        used = 0.0;
                    }
                    line.push(character);
                    used += advance;
                }
            }
            lines.push(line);
        }
        lines
    }
}

impl Anchor {
    pub(super) fn align(self) -> Align {
        match self {
            Self::Start => Align::Start,
            Self::Middle => Align::Centre,
            Self::End => Align::End,
        }
    }
}

impl Block {
    /// One line of text.
    pub fn text(text: impl Into<String>, style: TextStyle) -> Self {
        let mut text: String = text.into();
        if text.contains(char::is_control) {
            text = text.replace(char::is_control, " ");
        }
        let mut block = Self::new(style.width(&text), style.line_height());
        // Capitals and digits are about 0.7 em tall, and this centres them on the line.
        let at = point(style.anchor.align().offset(block.width), block.height / 2.0 + 0.35 * style.size);
        if !text.is_empty() {
            block.items.push(Item::Text { at, text, style });
        }
        block
    }

    /// As [`Block::paragraph`], with the lines of about equal length.
    pub fn balanced(text: &str, style: TextStyle, width: f32) -> Self {
        if style.fits_as_it_is(text, width) {
            return Self::text(text, style);
        }
        let lines = style.wrap(text, width).len();
        let narrower = (1..12u8).map(|step| width * (1.0 - f32::from(step) / 24.0));
        Self::paragraph(
            text,
            style,
            narrower
                .take_while(|&width| lines > 1 && style.wrap(text, width).len() == lines)
                .last()
                .unwrap_or(width),
        )
    }

    /// Text on as many lines as it takes to be at most `width` wide.
    pub fn paragraph(text: &str, style: TextStyle, width: f32) -> Self {
        if style.fits_as_it_is(text, width) {
            return Self::text(text, style);
        }
        let lines = style.wrap(text, width).into_iter().map(|line| Self::text(line, style));
        Self::column(lines, 0.0, style.anchor.align())
    }
}
