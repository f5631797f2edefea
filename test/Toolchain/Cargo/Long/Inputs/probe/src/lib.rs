/// ```
/// assert_eq!(probe::factorial(5), 120);
/// ```
pub fn factorial(n: u32) -> u64 {
    let product: u128 = (1..=u128::from(std::hint::black_box(n))).product();
    format!("{}", product % 1_000_000_007).parse().unwrap()
}

#[unsafe(no_mangle)]
pub extern "C" fn check() -> i32 {
    i32::from(factorial(30) != 109_361_473)
}
