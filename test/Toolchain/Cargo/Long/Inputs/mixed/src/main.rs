use std::ffi::c_char;

unsafe extern "C" {
    safe fn jump(value: i32) -> i32;
    fn parse(text: *const c_char) -> i32;
}

fn main() {
    let parsed = [c"2", c"99999999999"].map(|text| unsafe { parse(text.as_ptr()) });
    println!("{} {parsed:?}", jump(6));
}
