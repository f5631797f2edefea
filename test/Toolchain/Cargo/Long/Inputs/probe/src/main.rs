//! Uses the parts of the standard library that lean on the C library or on compiler builtins.

use std::collections::HashMap;
use std::hint::black_box;
use std::io::ErrorKind;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

fn use_the_system() -> std::io::Result<()> {
    fs::create_dir_all("made/é")?;
    fs::write("made/é/file", "text")?;
    fs::rename("made/é/file", "made/moved")?;
    assert_eq!(fs::read_to_string(env::current_dir()?.join("made/moved"))?, "text");
    assert_eq!(fs::metadata("made/moved")?.len(), 4);
    let mut names: Vec<_> = fs::read_dir("made")?.map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["moved", "é"]);
    fs::remove_dir_all("made")?;
    assert_eq!(fs::read("made/moved").unwrap_err().kind(), ErrorKind::NotFound);
    assert_eq!(env::var("CARGO_PKG_NAME").unwrap(), "probe");
    assert!(thread::Builder::new().spawn(|| ()).is_err());
    let start = Instant::now();
    thread::sleep(Duration::from_millis(2));
    assert!(start.elapsed() >= Duration::from_millis(2));
    Ok(())
}

fn main() {
    assert!(!macros::child_has_plugin!());
    assert_eq!(probe::factorial(30), 109_361_473);
    assert_eq!(format!("{:.6}", black_box(2f64).powf(0.5).sin()), "0.987766");
    let squares: HashMap<u32, u32> = (0..1000).map(|n| (n, black_box(n) * n)).collect();
    assert_eq!(squares.values().sum::<u32>(), 332_833_500);
    if cfg!(target_os = "wasi") {
        use_the_system().unwrap();
    }
    #[cfg(panic = "unwind")]
    assert!(std::panic::catch_unwind(|| black_box(&squares)[&1000]).is_err());
    println!(
        "right; flag {}, simd {}, arguments {:?}",
        cfg!(flag),
        cfg!(target_feature = "simd128"),
        env::args().skip(1).collect::<Vec<_>>()
    );
}
