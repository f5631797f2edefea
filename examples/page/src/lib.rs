//! Strings, a class, closures and an error cross between Rust and a page.

use std::collections::BTreeMap;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The page defines these two.
    fn show(line: &str);
    fn forEachWord(visit: &mut dyn FnMut(String));
}

#[wasm_bindgen]
pub struct Tally(BTreeMap<String, u32>);

#[wasm_bindgen]
impl Tally {
    #[wasm_bindgen(constructor)]
    pub fn of_the_page() -> Tally {
        let mut counts = BTreeMap::new();
        forEachWord(&mut |word| *counts.entry(word.to_uppercase()).or_default() += 1);
        Tally(counts)
    }

    pub fn list(&self) {
        for (word, count) in &self.0 {
            show(&format!("{word}: {count}"));
        }
    }
}

/// A function that JavaScript can keep, and that numbers the lines it is given.
#[wasm_bindgen]
pub fn numbering() -> JsValue {
    let mut count = 0;
    Closure::<dyn FnMut(String)>::new(move |line| {
        count += 1;
        show(&format!("{count}. {line}"));
    })
    .into_js_value()
}

#[wasm_bindgen]
pub fn square(number: &str) -> Result<u64, JsError> {
    Ok(u64::from(number.parse::<u32>()?).pow(2))
}
