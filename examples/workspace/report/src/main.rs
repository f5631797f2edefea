use std::hint::black_box;
use std::io;

fn main() -> io::Result<()> {
    // Without WASI the input is always empty, and the optimiser would know.
    let log = black_box(io::read_to_string(io::stdin())?);
    println!("{}", black_box(report::report(&log)));
    Ok(())
}
