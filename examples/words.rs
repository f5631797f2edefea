//! Counts words, and multiplies in 128 bits. docs/using/rust.md shows how to build it.
//!
//! The standard library for wasm32-unknown-unknown has no output, so this calls WASI.

use std::collections::BTreeMap;
use std::hint::black_box;

#[repr(C)]
struct Piece {
    start: *const u8,
    length: usize,
}

#[link(wasm_import_module = "wasi_snapshot_preview1")]
unsafe extern "C" {
    fn fd_write(file: u32, pieces: *const Piece, count: usize, written: *mut usize) -> u32;
}

fn print_line(text: String) {
    let line = text + "\n";
    let mut rest = line.as_bytes();
    while !rest.is_empty() {
        let piece = Piece { start: rest.as_ptr(), length: rest.len() };
        let mut written = 0;
        // SAFETY: both pointers are to live values of the right size.
        assert_eq!(unsafe { fd_write(1, &piece, 1, &mut written) }, 0);
        rest = &rest[written..];
    }
}

/// Under the multi-value ABI, the tag and the number come back as two results.
#[inline(never)]
fn count_of(counts: &BTreeMap<&str, u32>, word: &str) -> Option<u32> {
    counts.get(word).copied()
}

fn factorial(n: u128) -> Option<u128> {
    (1..=n).try_fold(1, u128::checked_mul)
}

#[unsafe(no_mangle)]
pub extern "C" fn _start() {
    let mut counts = BTreeMap::new();
    for word in "to be or not to be".split(' ') {
        *counts.entry(word).or_default() += 1;
    }
    for word in ["be", "question"] {
        print_line(format!("{word}: {:?}", count_of(&counts, word)));
    }
    for n in [30, 40] {
        print_line(format!("{n}! = {:?}", factorial(black_box(n))));
    }
}
