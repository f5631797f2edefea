/// \file
/// The objects and bitcode that a link takes in, found as wasm-ld finds them.
///
/// A member of an archive counts only if the link loads it. wasm-ld reads its
/// inputs in order, and remembers for each symbol the first archive that offers
/// it. A strong reference to a symbol that is not yet defined loads that
/// member, whether the archive comes before or after.

#ifndef STACKVM_DRIVER_LINK_INPUTS_H
#define STACKVM_DRIVER_LINK_INPUTS_H

#include "Link/Command.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/Wasm.h"
#include <deque>

namespace llvm::StackVM {

/// A symbol that other files can see.
struct InputSymbol {
  StringRef Name;
  bool IsDefined;
  bool IsWeak;
};

struct InputFile {
  /// As the linker would name it: `a.o`, or `liba.a(a.o)`.
  std::string Name;
  /// The file comes from StackVM's libraries, and not from the user.
  bool IsOurs = false;
  /// One of these two is set. Of bitcode, the functions' bodies are not read.
  std::unique_ptr<object::WasmObjectFile> Object;
  std::unique_ptr<Module> Bitcode;
  /// ThinLTO splits these off into a second module, if types are tested.
  std::unique_ptr<Module> VirtualTables;
  std::vector<InputSymbol> Symbols;

  SmallVector<StringRef> comdats() const;
  bool refersTo(StringRef Symbol) const;
};

/// Files that cannot be read are left out, for the linker to report.
class LinkInputs {
public:
  /// Reads the files and libraries that \p Command names.
  explicit LinkInputs(const LinkCommand &Command);

  /// Reads one of StackVM's archives, as if it ended the command.
  void addOurs(const std::string &Archive);
  /// Refers to \p Symbol, as `--undefined` does.
  void require(StringRef Symbol);

  /// The files that are loaded, in that order.
  const std::deque<InputFile> &files() const { return Files; }
  bool isDefined(StringRef Symbol) const;
  /// Whether \p Archive defines a symbol that the link still lacks.
  bool lacksSymbolOf(const std::string &Archive) const;

private:
  /// A member of an archive, or a file between --start-lib and --end-lib.
  struct Lazy {
    std::string Name;
    MemoryBufferRef Buffer;
    bool IsOurs;
    bool IsLoaded = false;
  };

  struct Resolution {
    bool IsDefined = false;
    bool IsWanted = false;
    Lazy *Offer = nullptr;
  };

  void addFile(const std::string &Path, bool IsOurs, bool IsWhole, bool IsLazy);
  void addArchive(const object::Archive &Archive, bool IsOurs, bool IsWhole);
  void offer(Lazy &Member);
  void offer(Lazy &Member, StringRef Symbol);
  void load(Lazy &First);
  std::optional<InputFile> read(const Lazy &Member);

  LLVMContext Context;
  std::vector<std::unique_ptr<MemoryBuffer>> Buffers;
  std::vector<std::unique_ptr<object::Archive>> Archives;
  std::deque<Lazy> Members;
  std::deque<InputFile> Files;
  StringMap<Resolution> Table;
};

/// The symbols in the index of the archive at \p Path.
Words symbolsOf(const std::string &Path);

} // namespace llvm::StackVM

#endif
