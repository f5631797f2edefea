//! Reads a web server's log.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub requests: u64,
    pub failures: u64,
    pub seconds: f64,
}

static LINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^(?i:get|post) ([\w/.]+) ([0-9]{3}) ([0-9]+\.[0-9]+)s\r?$").unwrap()
});

/// Sums the lines for each page, and skips any other text.
///
/// ```
/// let pages = logs::summarize("GET /a 200 0.5s\nGET /a 404 0.25s");
/// assert_eq!((pages["/a"].failures, pages["/a"].seconds), (1, 0.75));
/// ```
pub fn summarize(log: &str) -> BTreeMap<String, Page> {
    let mut pages = BTreeMap::<String, Page>::new();
    for (_, [path, status, seconds]) in LINE.captures_iter(log).map(|line| line.extract()) {
        let page = pages.entry(path.to_owned()).or_default();
        page.requests += 1;
        page.failures += u64::from(status >= "400");
        page.seconds += seconds.parse::<f64>().expect("the pattern allows only numbers");
    }
    pages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_may_be_in_any_script() {
        let pages = summarize("post /café/日本 500 1.5s\r\nnoise\nGET /a b 200 1.0s");
        assert_eq!(pages.len(), 1);
        assert_eq!(pages["/café/日本"], Page { requests: 1, failures: 1, seconds: 1.5 });
    }

    #[test]
    fn a_long_log_adds_up() {
        let line = |n: u32| format!("GET /{} {} 0.125s\n", n % 7, 200 + n % 2 * 300);
        let pages = summarize(&(0..1400).map(line).collect::<String>());
        assert_eq!(pages.len(), 7);
        for page in pages.values() {
            assert_eq!(*page, Page { requests: 200, failures: 100, seconds: 25.0 });
        }
    }
}
