use serde_json::Value;

#[test]
fn the_report_reads_back() {
    let report: Value = serde_json::from_str(&report::report("GET /é 404 0.1s")).unwrap();
    let page: logs::Page = serde_json::from_value(report["pages"]["/é"].clone()).unwrap();
    assert_eq!(page, logs::Page { requests: 1, failures: 1, seconds: 0.1 });
}

#[test]
fn an_empty_log_has_no_pages() {
    assert_eq!(report::report(""), r#"{"checksum":"00000000","pages":{}}"#);
}
