/// \file
/// Reading and writing the binary format, for the steps that follow wasm-ld.

#ifndef STACKVM_DRIVER_LINK_BINARY_H
#define STACKVM_DRIVER_LINK_BINARY_H

#include "llvm/ADT/StringRef.h"
#include "llvm/BinaryFormat/Wasm.h"
#include "llvm/Support/LEB128.h"
#include <string>
#include <vector>

namespace llvm::StackVM {

/// A piece of a module that is being written. Numbers take their shortest form.
struct Bytes {
  std::string Data;

  Bytes &byte(uint8_t Value) {
    Data += static_cast<char>(Value);
    return *this;
  }
  Bytes &raw(StringRef Text) {
    Data += Text;
    return *this;
  }
  Bytes &number(uint64_t Value) {
    raw_string_ostream Stream(Data);
    encodeULEB128(Value, Stream);
    return *this;
  }
  Bytes &signedNumber(int64_t Value) {
    raw_string_ostream Stream(Data);
    encodeSLEB128(Value, Stream);
    return *this;
  }
  Bytes &sized(StringRef Text) { return number(Text.size()).raw(Text); }
  Bytes &op(uint8_t Code, uint64_t Operand) {
    return byte(Code).number(Operand);
  }
};

/// A piece of a module that is being read. After the first read that fails,
/// nothing is left, and every value is zero or empty.
struct Reader {
  StringRef Rest;
  bool HasFailed = false;

  bool atEnd() const { return Rest.empty(); }
  StringRef raw(uint64_t Size) {
    if (Size > Rest.size())
      *this = {"", true};
    StringRef Taken = Rest.take_front(Size);
    Rest = Rest.substr(Size);
    return Taken;
  }
  uint8_t byte() {
    StringRef Taken = raw(1);
    return Taken.empty() ? 0 : Taken.front();
  }
  uint64_t number() { return decode(decodeULEB128); }
  int64_t signedNumber() { return decode(decodeSLEB128); }
  StringRef sized() { return raw(number()); }
  /// The length of a vector, which cannot exceed the bytes that are left.
  uint64_t count() {
    uint64_t Count = number();
    if (Count <= Rest.size())
      return Count;
    *this = {"", true};
    return 0;
  }

private:
  template <typename T>
  T decode(T (&Decoder)(const uint8_t *, unsigned *, const uint8_t *,
                        const char **)) {
    unsigned Size = 0;
    const char *Problem = nullptr;
    T Value = Decoder(Rest.bytes_begin(), &Size, Rest.bytes_end(), &Problem);
    raw(Problem ? UINT64_MAX : Size);
    return Value;
  }
};

/// The content of the `name` section \p Old, with the names of its functions
/// replaced by what \p Edit makes of them.
Bytes editFunctionNames(StringRef Old, function_ref<Bytes(StringRef)> Edit);

struct ModuleSection {
  uint8_t Id;
  /// Empty unless it is a custom section.
  std::string Name;
  std::string Content;
};

/// A module that wasm-ld has written. Failing to read or write it stops the
/// program.
struct LinkedModule {
  std::vector<ModuleSection> Sections;

  explicit LinkedModule(const std::string &Path);
  void write(const std::string &Path) const;

  /// The content of the section \p Id, which is empty if there is none.
  StringRef content(uint8_t Id) const;
  /// Whether the name of a custom section starts with one of \p Prefixes.
  bool hasCustom(ArrayRef<StringRef> Prefixes) const;
  /// How many imports are of \p Kind, such as wasm::WASM_EXTERNAL_FUNCTION.
  uint32_t countImports(uint8_t Kind) const;
  std::vector<wasm::WasmExport> exports() const;
  /// Each defined function's locals and instructions.
  std::vector<StringRef> bodies() const;
};

} // namespace llvm::StackVM

#endif
