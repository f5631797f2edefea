fn main() {
    cc::Build::new().file("src/jump.c").compile("jump");
    if std::env::var("CARGO_CFG_TARGET_OS").unwrap() == "wasi" {
        cc::Build::new().cpp(true).flag("-fexceptions").file("src/parse.cpp").compile("parse");
    }
}
