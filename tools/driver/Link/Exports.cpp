#include "Link/Exports.h"
#include "Link/Binary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

enum Opcode : uint8_t {
  Unreachable = 0x00,
  Nop = 0x01,
  Block = 0x02,
  Try = 0x06,
  Rethrow = 0x09,
  ThrowRef = 0x0a,
  End = 0x0b,
  Return = 0x0f,
  Call = 0x10,
  CatchAll = 0x19,
  TryTable = 0x1f,
  LocalGet = 0x20,
  LocalSet = 0x21,
};

class Wrapper {
  const object::WasmObjectFile &Linked;
  const LinkPlan &Plan;
  /// The functions of runtime/Exports/Exports.c.
  uint32_t Enter, Leave, Unwind;
  /// What the wrappers add to each section.
  uint32_t Count = 0;
  Bytes Types, Bodies, Names;

  const wasm::WasmFunction &function(uint32_t Index) const {
    return Linked.functions()[Index - Linked.getNumImportedFunctions()];
  }
  uint32_t helper(StringRef Name) const;
  bool needsWrapper(const wasm::WasmExport &Export) const;
  Bytes body(const wasm::WasmExport &Export) const;
  Bytes exportSection();
  Bytes codeSection(StringRef Old) const;

public:
  Wrapper(const object::WasmObjectFile &Linked, const LinkPlan &Plan)
      : Linked(Linked), Plan(Plan), Enter(helper("__stackvm_enter")),
        Leave(helper("__stackvm_leave")), Unwind(helper("__stackvm_unwind")) {}

  std::string rewrite();
};

} // namespace

/// Adds \p Count entries to a vector in the binary format.
static Bytes extend(StringRef Vector, uint32_t Count, const Bytes &Entries) {
  Reader In{Vector};
  uint64_t Before = In.number();
  return Bytes().number(Before + Count).raw(In.Rest).raw(Entries.Data);
}

uint32_t Wrapper::helper(StringRef Name) const {
  for (const wasm::WasmExport &Export : Linked.exports())
    if (Export.Name == Name)
      return Export.Index;
  fail("the linked module lacks '" + Name + "'");
}

bool Wrapper::needsWrapper(const wasm::WasmExport &Export) const {
  StringRef Name = Export.Name;
  // A host calls these before the constructors, or before there is a stack.
  bool IsEarly =
      is_contained({"_start", "_initialize", "wasi_thread_start"}, Name) ||
      Name.starts_with("cabi_") ||
      (Name.starts_with("__wasm_") && Name != "__wasm_call_ctors");
  return Export.Kind == wasm::WASM_EXTERNAL_FUNCTION && !IsEarly &&
         Export.Index >= Linked.getNumImportedFunctions();
}

Bytes Wrapper::body(const wasm::WasmExport &Export) const {
  // The wrapper's one local follows its parameters.
  uint32_t Stack =
      Linked.types()[function(Export.Index).SigIndex].Params.size();
  Bytes Code;
  Code.number(1).number(1).byte(wasm::WASM_TYPE_I32);
  Code.op(Call, Enter).op(LocalSet, Stack);
  // Entering has run the constructors, or found that they have run.
  if (Export.Name == "__wasm_call_ctors")
    return Code.byte(End);

  Bytes Forward;
  for (uint32_t Parameter = 0; Parameter != Stack; ++Parameter)
    Forward.op(LocalGet, Parameter);
  Forward.op(Call, Export.Index);
  if (Plan.IsCommand)
    Forward.op(Call, Leave);
  Bytes Restore = Bytes().op(LocalGet, Stack).op(Call, Unwind);

  switch (Plan.Chosen.Exceptions) {
  case Encoding::None:
    Code.raw(Forward.Data);
    break;
  case Encoding::Legacy:
    Code.byte(Try)
        .byte(wasm::WASM_TYPE_NORESULT)
        .raw(Forward.Data)
        .byte(Return);
    Code.byte(CatchAll).raw(Restore.Data).op(Rethrow, 0).byte(End);
    Code.byte(Unreachable);
    break;
  case Encoding::TryTable:
    Code.byte(Block).byte(wasm::WASM_TYPE_EXNREF);
    Code.byte(TryTable).byte(wasm::WASM_TYPE_NORESULT).number(1);
    Code.byte(wasm::WASM_OPCODE_CATCH_ALL_REF).number(0);
    Code.raw(Forward.Data).byte(Return).byte(End).byte(Unreachable).byte(End);
    Code.raw(Restore.Data).byte(ThrowRef);
    break;
  }
  return Code.byte(End);
}

Bytes Wrapper::exportSection() {
  uint32_t First = Linked.getNumImportedFunctions() + Linked.functions().size();
  uint32_t Kept = 0;
  Bytes Entries;
  for (const wasm::WasmExport &Export : Linked.exports()) {
    if (Export.Name.starts_with("__stackvm_"))
      continue;
    uint32_t Index = Export.Index;
    if (needsWrapper(Export)) {
      Index = First + Count++;
      Types.number(function(Export.Index).SigIndex);
      Bodies.sized(body(Export).Data);
      Names.number(Index).sized(Export.Name.str() + ".export");
    }
    Entries.sized(Export.Name).byte(Export.Kind).number(Index);
    ++Kept;
  }
  return Bytes().number(Kept).raw(Entries.Data);
}

Bytes Wrapper::codeSection(StringRef Old) const {
  Bytes New = extend(Old, Count, Bodies);
  // If the count has grown longer, as many `nop`s make way for it.
  size_t Growth = New.Data.size() - Bodies.Data.size() - Old.size();
  const wasm::WasmFunction &Spare = function(Unwind);
  size_t Size = Spare.CodeSectionOffset + Growth;
  New.Data.erase(New.Data.find(std::string(4, Nop), Size + 1), Growth);
  // The function is short, so its size takes one byte.
  New.Data[Size] = static_cast<char>(New.Data[Size] - Growth);
  return New;
}

std::string Wrapper::rewrite() {
  Bytes Exports = exportSection();
  constexpr size_t HeaderSize = 8;
  Bytes Output = Bytes().raw(Linked.getData().take_front(HeaderSize));
  for (object::SectionRef Reference : Linked.sections()) {
    const object::WasmSection &Section = Linked.getWasmSection(Reference);
    StringRef Old = toStringRef(Section.Content);
    Bytes New;
    if (Section.Type == wasm::WASM_SEC_FUNCTION)
      New = extend(Old, Count, Types);
    else if (Section.Type == wasm::WASM_SEC_EXPORT)
      New = Exports;
    else if (Section.Type == wasm::WASM_SEC_CODE)
      New = codeSection(Old);
    else if (Section.Type != wasm::WASM_SEC_CUSTOM)
      New.raw(Old);
    else if (Section.Name == "name")
      New.sized(Section.Name).raw(editFunctionNames(Old, [&](StringRef Own) {
                                    return extend(Own, Count, Names);
                                  }).Data);
    else
      New.sized(Section.Name).raw(Old);
    Output.byte(Section.Type).sized(New.Data);
  }
  return std::move(Output.Data);
}

void StackVM::wrapExports(const std::string &Path, const LinkPlan &Plan) {
  ExitOnError Check((programName() + ": error: " + Path + ": ").str());
  std::string Rewritten;
  {
    auto File = Check(errorOrToExpected(MemoryBuffer::getFile(Path)));
    auto Linked = Check(object::ObjectFile::createWasmObjectFile(*File));
    Rewritten = Wrapper(*Linked, Plan).rewrite();
  }
  // Writing into the file keeps the mode that the linker gave it.
  std::error_code Failure;
  raw_fd_ostream Stream(Path, Failure);
  Check(errorCodeToError(Failure));
  Stream << Rewritten;
}
