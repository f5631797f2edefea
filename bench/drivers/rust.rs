//! A calculator: it lexes, parses and runs random programs, some of them wrong.
//! As is usual in Rust, nearly every function returns a small `Result` or `Option`.
//!
//! It calls the C library for memory and output, so it links as a C program does.

#![cfg_attr(target_family = "wasm", no_std)]
#![no_main]

extern crate alloc;

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::ffi::{c_char, c_int};
use core::fmt::Write;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Character,
    Syntax,
    Unbound,
    Overflow,
    DivisionByZero,
    EmptyStack,
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Number(u32),
    Name(u32),
    Sign(u32),
}

struct Lexer<'a> {
    rest: &'a [u8],
}

impl<'a> Lexer<'a> {
    fn take_while(&mut self, wanted: fn(&u8) -> bool) -> Option<&'a [u8]> {
        let length = self.rest.iter().take_while(|byte| wanted(byte)).count();
        let (taken, rest) = self.rest.split_at_checked(length)?;
        self.rest = rest;
        (length > 0).then_some(taken)
    }

    fn next(&mut self) -> Result<Option<Token>, Fault> {
        self.take_while(u8::is_ascii_whitespace);
        if let Some(digits) = self.take_while(u8::is_ascii_digit) {
            return Ok(Some(Token::Number(read_number(digits, 10)?)));
        }
        if let Some(letters) = self.take_while(u8::is_ascii_lowercase) {
            return Ok(Some(Token::Name(read_number(letters, 36)?)));
        }
        let Some((&sign, rest)) = self.rest.split_first() else {
            return Ok(None);
        };
        self.rest = rest;
        match b"+-*/%&^()=;".contains(&sign) {
            true => Ok(Some(Token::Sign(sign.into()))),
            false => Err(Fault::Character),
        }
    }
}

fn read_number(text: &[u8], radix: u32) -> Result<u32, Fault> {
    text.iter().try_fold(0u32, |value, &byte| {
        let digit = char::from(byte).to_digit(radix).ok_or(Fault::Character)?;
        let shifted = value.checked_mul(radix);
        shifted.and_then(|value| value.checked_add(digit)).ok_or(Fault::Overflow)
    })
}

type Operator = fn(i32, i32) -> Result<i32, Fault>;

/// Each sign, how tightly it binds, and what it does.
const OPERATORS: [(u8, u32, Operator); 7] = [
    (b'^', 1, |a, b| Ok(a ^ b)),
    (b'&', 2, |a, b| Ok(a & b)),
    (b'+', 3, |a, b| a.checked_add(b).ok_or(Fault::Overflow)),
    (b'-', 3, |a, b| a.checked_sub(b).ok_or(Fault::Overflow)),
    (b'*', 4, |a, b| a.checked_mul(b).ok_or(Fault::Overflow)),
    (b'/', 4, |a, b| a.checked_div(b).ok_or(Fault::DivisionByZero)),
    (b'%', 4, |a, b| a.checked_rem_euclid(b).ok_or(Fault::DivisionByZero)),
];

#[derive(Clone, Copy)]
enum Step {
    Push(i32),
    Load(u32),
    Store(u32),
    Apply(Operator),
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    ahead: Option<Token>,
    steps: Vec<Step>,
}

impl Parser<'_> {
    fn advance(&mut self) -> Result<Token, Fault> {
        core::mem::replace(&mut self.ahead, self.lexer.next()?).ok_or(Fault::Syntax)
    }

    fn expect(&mut self, sign: u8) -> Result<(), Fault> {
        let found = self.advance()? == Token::Sign(sign.into());
        found.then_some(()).ok_or(Fault::Syntax)
    }

    fn operator(&self, above: u32) -> Option<(u32, Operator)> {
        let ahead = self.ahead?;
        let row = OPERATORS.iter().find(|row| ahead == Token::Sign(row.0.into()))?;
        (row.1 > above).then_some((row.1, row.2))
    }

    /// Returns the depth of stack that the expression needs.
    fn expression(&mut self, above: u32) -> Result<u32, Fault> {
        let mut depth = 1;
        match self.advance()? {
            Token::Number(value) => {
                let value = value.try_into().map_err(|_| Fault::Overflow)?;
                self.steps.push(Step::Push(value));
            }
            Token::Name(name) => self.steps.push(Step::Load(name)),
            Token::Sign(sign) if sign == b'('.into() => {
                depth = self.expression(0)?;
                self.expect(b')')?;
            }
            Token::Sign(_) => return Err(Fault::Syntax),
        }
        while let Some((binding, operator)) = self.operator(above) {
            self.advance()?;
            depth = depth.max(self.expression(binding)? + 1);
            self.steps.push(Step::Apply(operator));
        }
        Ok(depth)
    }

    fn statements(&mut self) -> Result<u32, Fault> {
        self.ahead = self.lexer.next()?;
        let mut depth = 0;
        while self.ahead.is_some() {
            let Token::Name(name) = self.advance()? else {
                return Err(Fault::Syntax);
            };
            self.expect(b'=')?;
            depth = depth.max(self.expression(0)?);
            self.expect(b';')?;
            self.steps.push(Step::Store(name));
        }
        Ok(depth)
    }
}

#[derive(Default)]
struct Machine {
    stack: Vec<i32>,
    variables: BTreeMap<u32, i32>,
}

impl Machine {
    fn pop(&mut self) -> Result<i32, Fault> {
        self.stack.pop().ok_or(Fault::EmptyStack)
    }

    /// Returns the value that the step replaced in a variable, if any.
    fn step(&mut self, step: Step) -> Result<Option<i32>, Fault> {
        let value = match step {
            Step::Push(value) => value,
            Step::Load(name) => *self.variables.get(&name).ok_or(Fault::Unbound)?,
            Step::Apply(operator) => {
                let right = self.pop()?;
                operator(self.pop()?, right)?
            }
            Step::Store(name) => {
                let value = self.pop()? % 1000;
                return Ok(self.variables.insert(name, value));
            }
        };
        self.stack.push(value);
        Ok(None)
    }

    fn run(&mut self, source: &str) -> Result<i32, Fault> {
        let lexer = Lexer { rest: source.as_bytes() };
        let mut parser = Parser { lexer, ahead: None, steps: Vec::new() };
        self.stack.clear();
        self.stack.reserve(parser.statements()? as usize);
        let mut total = 0i32;
        for _ in 0..8 {
            for &step in &parser.steps {
                total = total.wrapping_add(self.step(step)?.unwrap_or(1));
            }
        }
        Ok(total)
    }
}

/// The generator of driver.h, and the text that it is writing.
struct Author {
    state: u64,
    text: String,
}

impl Author {
    fn below(&mut self, limit: u32) -> u32 {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 32) as u32 % limit
    }

    fn name(&mut self) {
        for letters in [8, 26] {
            let letter = b'a' + self.below(letters) as u8;
            self.text.push(letter.into());
        }
    }

    fn expression(&mut self, depth: u32) -> core::fmt::Result {
        match self.below(if depth == 0 { 200 } else { 600 }) {
            0 => self.text.push_str("99999999999"),
            1 => self.text.push('?'),
            2 => self.text.push(')'),
            3..80 => self.name(),
            80..200 => {
                let number = self.below(999) + 1;
                write!(self.text, "{number}")?;
            }
            _ => {
                self.text.push('(');
                self.expression(depth - 1)?;
                let sign = OPERATORS[self.below(7) as usize].0;
                write!(self.text, " {} ", char::from(sign))?;
                self.expression(depth - 1)?;
                self.text.push(')');
            }
        }
        Ok(())
    }

    fn program(&mut self) -> Result<&str, core::fmt::Error> {
        self.text.clear();
        for _ in 0..=self.below(3) {
            self.name();
            self.text.push_str(" = ");
            self.expression(4)?;
            self.text.push_str(";\n");
        }
        Ok(&self.text)
    }
}

/// Folds a 128-bit product, which takes a call to the compiler's builtins.
fn mix(checksum: u64, value: u64) -> u64 {
    let product = u128::from(checksum ^ value) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

unsafe extern "C" {
    fn puts(text: *const c_char) -> c_int;
}

#[cfg_attr(target_family = "wasm", unsafe(export_name = "__main_argc_argv"))]
#[cfg_attr(not(target_family = "wasm"), unsafe(no_mangle))]
pub extern "C" fn main(_count: c_int, _arguments: *const *const c_char) -> c_int {
    let mut author = Author { state: 1, text: String::new() };
    let mut machine = Machine::default();
    let mut checksum = 0xcbf2_9ce4_8422_2325;
    for _ in 0..16_000 {
        let Ok(source) = author.program() else {
            return 1;
        };
        checksum = match machine.run(source) {
            Ok(total) => mix(checksum, total as u64),
            Err(fault) => format!("{fault:?}").bytes().map(u64::from).fold(checksum, mix),
        };
    }
    let line = format!("{checksum:016x}\0");
    // SAFETY: the line ends in a zero byte.
    c_int::from(unsafe { puts(line.as_ptr().cast()) } < 0)
}

/// What Rust's standard library supplies in the native build.
#[cfg(target_family = "wasm")]
mod support {
    use core::alloc::{GlobalAlloc, Layout};

    unsafe extern "C" {
        fn aligned_alloc(alignment: usize, size: usize) -> *mut u8;
        fn free(block: *mut u8);
    }

    struct Malloc;

    // SAFETY: aligned_alloc returns null, or a fresh block of that layout.
    unsafe impl GlobalAlloc for Malloc {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            unsafe { aligned_alloc(layout.align(), layout.pad_to_align().size()) }
        }

        unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
            unsafe { free(block) }
        }
    }

    #[global_allocator]
    static ALLOCATOR: Malloc = Malloc;

    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo) -> ! {
        core::arch::wasm32::unreachable()
    }
}
