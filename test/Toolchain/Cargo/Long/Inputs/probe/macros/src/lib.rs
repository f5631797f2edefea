use proc_macro::TokenStream;

/// Whether a program that a macro starts would have anything of StackVM's loaded.
#[proc_macro]
pub fn child_has_plugin(_: TokenStream) -> TokenStream {
    let maps = std::process::Command::new("cat").arg("/proc/self/maps").output().unwrap();
    assert!(maps.status.success() && maps.stderr.is_empty());
    String::from_utf8_lossy(&maps.stdout).contains("libStackVM").to_string().parse().unwrap()
}
