/// A summary of `log`, as JSON.
pub fn report(log: &str) -> String {
    let checksum = format!("{:08x}", checksum::crc32(log.as_bytes()));
    serde_json::json!({ "checksum": checksum, "pages": logs::summarize(log) }).to_string()
}
