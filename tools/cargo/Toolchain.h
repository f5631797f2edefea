/// \file
/// A Rust toolchain whose WebAssembly backend is StackVM: a folder of symbolic
/// links in the cache, one for each pair of a rustc and a StackVM.
///
///   bin/rustc, bin/rustdoc          stackvm-rust-tools, which acts by the name
///   bin/TARGET-clang, -clang++      that it was started under, and finds the
///   bin/TARGET-wasm-ld              folder from that name
///   upstream                        the sysroot of the user's rustc
///   plugin/loader                   its dynamic loader
///   plugin/libLLVM.so.22.1          its LLVM, by the name that the plugin asks
///   plugin/libStackVM.so            the plugin
///   stamp                           a hash of all that makes StackVM's output

#ifndef STACKVM_CARGO_TOOLCHAIN_H
#define STACKVM_CARGO_TOOLCHAIN_H

#include "Process.h"

namespace llvm::StackVM {

inline constexpr StringRef WASITarget = "wasm32-wasip1",
                           BareTarget = "wasm32-unknown-unknown";
inline constexpr StringRef RustTargets[] = {WASITarget, BareTarget};

/// Stops the program unless \p Target is one of those.
void requireRustTarget(StringRef Target);

/// The variable in which the toolchain's rustdoc finds one that the user named.
inline constexpr StringRef UsersRustdoc = "STACKVM_USERS_RUSTDOC";

class RustToolchain {
  std::string Folder;

public:
  explicit RustToolchain(StringRef Folder) : Folder(Folder) {}

  /// The toolchain for the rustc in \p Sysroot, which is made if need be. Stops
  /// the program if that rustc cannot load the plugin.
  static RustToolchain obtain(const std::string &Sysroot);

  const std::string &folder() const { return Folder; }
  std::string tool(const Twine &Name) const;
  std::string upstreamSysroot() const;
  std::string upstreamTool(StringRef Name) const;
  std::string stamp() const;

  /// The command that starts rustc with StackVM as its WebAssembly backend.
  Words rustcWithPlugin() const;
};

} // namespace llvm::StackVM

#endif
