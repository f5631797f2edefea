/// \file
/// What the driver has to know of a clang command line. clang's own table of
/// options is in a library that takes longer to load than a driver may add.

#ifndef STACKVM_DRIVER_CLANGREQUEST_H
#define STACKVM_DRIVER_CLANGREQUEST_H

#include "Process.h"
#include "llvm/TargetParser/Triple.h"
#include <optional>

namespace llvm::StackVM {

/// Attributes that the driver gives to every function. Under LTO they tell the
/// link what the compile was asked for.
inline constexpr StringRef TryTableAttribute = "wasm-asks-exnref";
inline constexpr StringRef MultiValueAttribute = "wasm-asks-multivalue-abi";

struct ClangRequest {
  Triple Target{"wasm32-unknown-wasip1"};
  bool AsksHelp = false;
  bool AsksVersion = false;
  bool AsksBuiltinsPath = false;
  /// The user's --sysroot, if there is one.
  std::optional<std::string> Sysroot;
  /// The file that a link writes.
  std::string Output;
  /// Some input is not a header.
  bool HasCode = false;
  /// There are inputs, and nothing stops clang before the linker.
  bool Links = false;
  /// The CPU and features leave room for WebAssembly's exceptions.
  bool AllowsExceptions = true;
  /// Exceptions are encoded with `try_table`.
  bool UsesTryTable = false;
  bool HasMultiValueABI = false;
  bool WantsThreads = false;
  /// Flags for the linker, which generates the code under LTO, and to which
  /// clang would pass none of them.
  Words ForLinker;
  /// The arguments, spelled so that each step of clang's accepts them.
  Words ForClang;

  explicit ClangRequest(ArrayRef<std::string> Arguments);
};

/// The flags that make StackVM clang's backend.
Words pluginFlags();

/// Keeps clang from warning that a step has no use for \p Flags.
Words optional(Words Flags);

} // namespace llvm::StackVM

#endif
