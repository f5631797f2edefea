//! A checksum that is written in C.

unsafe extern "C" {
    fn computeCRC32(bytes: *const u8, count: usize) -> u32;
}

/// The CRC-32 of zlib and PNG.
///
/// ```
/// assert_eq!(checksum::crc32(b"123456789"), 0xCBF4_3926);
/// ```
pub fn crc32(bytes: &[u8]) -> u32 {
    // SAFETY: the function reads only the slice.
    unsafe { computeCRC32(bytes.as_ptr(), bytes.len()) }
}

#[test]
fn agrees_with_zlib() {
    assert_eq!(crc32(b""), 0);
    assert_eq!(crc32(b"The quick brown fox jumps over the lazy dog"), 0x414F_A339);
}
