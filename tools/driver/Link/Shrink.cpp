#include "Link/Shrink.h"
#include "Link/EqualFunctions.h"
#include "Process.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

/// wasm-ld writes one segment of elements, which lists functions by index.
struct Elements {
  /// The bytes that come before that list.
  StringRef Opening;
  std::vector<uint32_t> Slots;

  explicit Elements(StringRef Section);
};

class Shrinker {
  LinkedModule &Module;
  uint32_t Imported;
  std::vector<LinkedFunction> Functions;
  /// The function that is kept for each, which may be itself.
  std::vector<uint32_t> StandIn;
  /// The defined functions that are kept, in their new order.
  std::vector<uint32_t> Kept;
  std::vector<uint32_t> NewIndex;

  BitVector findVisible() const;
  void fold();
  void order();
  Bytes functionNames(StringRef Old) const;
  std::optional<Bytes> rewrite(const ModuleSection &Section) const;

public:
  explicit Shrinker(LinkedModule &Module)
      : Module(Module),
        Imported(Module.countImports(wasm::WASM_EXTERNAL_FUNCTION)) {}

  bool decode();
  std::vector<uint32_t> run();
};

} // namespace

Elements::Elements(StringRef Section) {
  Reader In{Section};
  In.number(); // The count of segments.
  uint64_t Flags = In.number();
  if (Flags & wasm::WASM_ELEM_SEGMENT_HAS_TABLE_NUMBER)
    In.number();
  // The offset is a constant or a `global.get`, then an `end`.
  In.byte();
  In.signedNumber();
  In.byte();
  if (Flags & wasm::WASM_ELEM_SEGMENT_MASK_HAS_ELEM_DESC)
    In.byte();
  Opening = Section.drop_back(In.Rest.size());
  Slots.resize(In.count());
  for (uint32_t &Function : Slots)
    Function = In.number();
}

bool Shrinker::decode() {
  std::vector<StringRef> Bodies = Module.bodies();
  size_t Count = Imported + Bodies.size();
  Reader Types{Module.content(wasm::WASM_SEC_FUNCTION)};
  Types.count();
  Functions.resize(Imported);
  for (StringRef Encoded : Bodies) {
    std::optional<Body> Decoded = Body::decode(Encoded);
    if (!Decoded || any_of(Decoded->References, [&](Body::Reference Use) {
          return Use.Function >= Count;
        })) {
      errs() << programName() << ": warning: function " << Functions.size()
             << " has an instruction that is unknown or damaged, so the "
                "module is not shrunk\n";
      return false;
    }
    Functions.push_back(
        {static_cast<uint32_t>(Types.number()), std::move(*Decoded)});
  }
  return true;
}

/// Returns the functions that the host can get hold of.
BitVector Shrinker::findVisible() const {
  BitVector Visible(Functions.size());
  bool IsTableVisible = Module.countImports(wasm::WASM_EXTERNAL_TABLE) != 0;
  for (const wasm::WasmExport &Export : Module.exports()) {
    IsTableVisible |= Export.Kind == wasm::WASM_EXTERNAL_TABLE;
    if (Export.Kind == wasm::WASM_EXTERNAL_FUNCTION)
      Visible.set(Export.Index);
  }
  for (const LinkedFunction &F : Functions) {
    IsTableVisible |= F.Decoded.ReadsTable;
    for (const Body::Reference &Use : F.Decoded.References)
      if (!Use.IsCall)
        Visible.set(Use.Function);
  }
  if (IsTableVisible)
    for (Elements Table(Module.content(wasm::WASM_SEC_ELEM));
         uint32_t Function : Table.Slots)
      Visible.set(Function);
  return Visible;
}

void Shrinker::fold() {
  std::vector<uint32_t> ClassOf = classifyFunctions(Functions);
  BitVector Visible = findVisible();
  // A class is led by its first function that must stay, or else by its first.
  std::vector<uint32_t> Leader(Functions.size());
  for (uint32_t F : reverse(seq<uint32_t>(Functions.size())))
    Leader[ClassOf[F]] = F;
  for (uint32_t F : Visible.set_bits())
    if (!Visible[Leader[ClassOf[F]]])
      Leader[ClassOf[F]] = F;
  for (uint32_t F : seq<uint32_t>(Functions.size())) {
    StandIn.push_back(Visible[F] ? F : Leader[ClassOf[F]]);
    if (F >= Imported && StandIn[F] == F)
      Kept.push_back(F);
  }
}

void Shrinker::order() {
  std::vector<uint32_t> Uses(Functions.size());
  for (uint32_t F : Kept)
    for (const Body::Reference &Use : Functions[F].Decoded.References)
      ++Uses[StandIn[Use.Function]];
  sort(Kept, [&](uint32_t A, uint32_t B) {
    return std::pair(Uses[B], A) < std::pair(Uses[A], B);
  });
  // Neighbours tend to be alike, which helps compression. So a function moves
  // only to save many bytes, and among indices of one length the linker's order
  // holds.
  constexpr uint32_t UsesWorthAMove = 32;
  std::vector<uint8_t> Length(Functions.size());
  for (auto [Rank, F] : enumerate(Kept))
    Length[F] = std::max(getULEB128Size(Imported + Rank),
                         Uses[F] < UsesWorthAMove ? 2U : 1U);
  sort(Kept, [&](uint32_t A, uint32_t B) {
    return std::pair(Length[A], A) < std::pair(Length[B], B);
  });

  NewIndex = StandIn;
  for (auto [Rank, F] : enumerate(Kept))
    NewIndex[F] = Imported + Rank;
  for (auto [F, Chosen] : enumerate(StandIn))
    NewIndex[F] = NewIndex[Chosen];
}

/// A backtrace must not claim that a program was in a function that it never
/// called, so a function that stands for others says so: `f (or g, or 2 more)`.
Bytes Shrinker::functionNames(StringRef Old) const {
  std::vector<StringRef> Names(Functions.size());
  Reader In{Old};
  for (uint64_t Count = In.count(); Count != 0; --Count) {
    uint64_t F = In.number();
    Names[F] = In.sized();
  }
  std::vector<SmallSetVector<StringRef, 1>> Meanings(Imported + Kept.size());
  for (bool IsKept : {true, false})
    for (auto [F, Name] : enumerate(Names))
      if (!Name.empty() && (StandIn[F] == F) == IsKept)
        Meanings[NewIndex[F]].insert(Name);

  Bytes Entries;
  uint32_t Count = 0;
  for (auto [F, All] : enumerate(Meanings)) {
    if (All.empty())
      continue;
    std::string Name = All[0].str();
    if (All.size() == 2)
      Name += (" (or " + All[1] + ")").str();
    else if (All.size() > 2)
      Name +=
          (" (or " + All[1] + ", or " + Twine(All.size() - 2) + " more)").str();
    Entries.number(F).sized(Name);
    ++Count;
  }
  return Bytes().number(Count).raw(Entries.Data);
}

/// Returns the new content of \p Section, if it has any.
std::optional<Bytes> Shrinker::rewrite(const ModuleSection &Section) const {
  Bytes New;
  switch (Section.Id) {
  case wasm::WASM_SEC_FUNCTION:
    New.number(Kept.size());
    for (uint32_t F : Kept)
      New.number(Functions[F].Type);
    return New;
  case wasm::WASM_SEC_EXPORT: {
    std::vector<wasm::WasmExport> Exports = Module.exports();
    New.number(Exports.size());
    for (auto [Name, Kind, Index] : Exports)
      New.sized(Name).op(
          Kind, Kind == wasm::WASM_EXTERNAL_FUNCTION ? NewIndex[Index] : Index);
    return New;
  }
  case wasm::WASM_SEC_START:
    return New.number(NewIndex[Reader{Section.Content}.number()]);
  case wasm::WASM_SEC_ELEM: {
    Elements Table(Section.Content);
    New.raw(Table.Opening).number(Table.Slots.size());
    for (uint32_t F : Table.Slots)
      New.number(NewIndex[F]);
    return New;
  }
  case wasm::WASM_SEC_CODE:
    New.number(Kept.size());
    for (uint32_t F : Kept)
      New.sized(Functions[F].Decoded.encode(NewIndex));
    return New;
  default:
    if (Section.Name == "name")
      return editFunctionNames(
          Section.Content, [&](StringRef Old) { return functionNames(Old); });
    return std::nullopt;
  }
}

std::vector<uint32_t> Shrinker::run() {
  fold();
  order();
  for (ModuleSection &Section : Module.Sections)
    if (std::optional<Bytes> New = rewrite(Section))
      Section.Content = std::move(New->Data);
  return std::move(NewIndex);
}

std::optional<std::vector<uint32_t>> StackVM::shrink(LinkedModule &Module) {
  Shrinker Steps(Module);
  if (!Steps.decode())
    return std::nullopt;
  return Steps.run();
}
