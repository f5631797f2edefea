/// \file
/// Chooses the variant of the libraries that suits a link, and refuses a link
/// whose inputs cannot work together.

#ifndef STACKVM_DRIVER_LINK_VARIANT_H
#define STACKVM_DRIVER_LINK_VARIANT_H

#include "Link/Traits.h"

namespace llvm::StackVM {

/// What the compiler's driver says of a link, in options of its own.
struct LinkRequest {
  /// Empty if the linker was not started by StackVM's drivers.
  Triple Target;
  bool WantsThreads = false;
  /// "full", "thin", or empty without -flto.
  std::string LTO;

  /// Takes those options out of \p Command.
  explicit LinkRequest(LinkCommand &Command);
  LinkRequest() = default;
  bool isWASI() const { return Target.isOSWASI() && Target.isArch32Bit(); }
  bool isComponent() const { return Target.getOSName() == "wasip2"; }
};

struct Variant {
  /// The triple that wasi-libc was configured for.
  std::string System = "wasm32-wasip1";
  bool HasMultiValueABI = false;
  /// The calls that LLVM itself makes have that ABI too.
  bool HasMultiValueRuntime = false;
  FeatureSet Features = genericFeatures();
  /// If None, libc++ has no exception instruction.
  Encoding Exceptions = Encoding::None;
  /// The encoding of the code that the link generates from bitcode.
  Encoding Generated = Encoding::Legacy;
  /// "full" or "thin" if the libraries are bitcode, which then has the triple
  /// of the program's, since the linker warns of two.
  std::string LTO, BitcodeTriple;

  bool hasThreads() const { return System.ends_with("-threads"); }
  bool operator==(const Variant &) const = default;
};

/// Reads the traits of the files that \p Inputs has gained since the last call.
void updateTraits(std::vector<Traits> &Known, const LinkInputs &Inputs);

/// Stops the program if \p Files have both encodings of exceptions.
Variant chooseVariant(const LinkCommand &Command, const LinkRequest &Request,
                      ArrayRef<Traits> Files);

/// Describes a call between two of \p Files that disagree on the multi-value
/// ABI, if there is one.
std::optional<std::string> findABIMismatch(ArrayRef<Traits> Files);

/// Stops the program if one of \p Files would race in a program with threads.
void checkFitForThreads(ArrayRef<Traits> Files);

/// Stops the program if \p Files disagree on what is thread-local.
void checkThreadLocals(ArrayRef<Traits> Files);

} // namespace llvm::StackVM

#endif
