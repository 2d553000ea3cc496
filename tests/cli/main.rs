//! Tests that run the real binary. Each module covers one command or one kind of puzzle.

mod custom;
mod draw;
mod hats;
mod support;
mod weighing;
