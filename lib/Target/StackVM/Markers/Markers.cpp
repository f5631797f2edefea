#include "Markers/Markers.h"
#include "MCTargetDesc/MCTargetDesc.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

struct Row {
  StringLiteral Spelling;
  MarkerReader LastReader;
};

} // namespace

/// By Marker.
static constexpr Row Rows[] = {
#define STACKVM_MARKER(Name, Spelling, Writer, LastReader)                     \
  {Spelling, MarkerReader::LastReader},
#include "Markers/Markers.def"
};

static constexpr std::pair<Marker, unsigned> VectorOps[] = {
#define STACKVM_VECTOR_OP(Name, Spelling, Opcode) {Marker::Name, Opcode},
#include "Markers/Markers.def"
};

MarkerReader StackVM::lastReaderOf(Marker Kind) {
  return Rows[to_underlying(Kind)].LastReader;
}

std::string StackVM::nameOf(Marker Kind, const Twine &Suffix) {
  return (MarkerPrefix + Rows[to_underlying(Kind)].Spelling +
          (Suffix.isTriviallyEmpty() ? "" : " ") + Suffix)
      .str();
}

StringRef StackVM::suffixOf(const GlobalValue &Declaration) {
  return Declaration.getName().split(' ').second;
}

std::optional<Marker> StackVM::markerDeclaredBy(const GlobalValue &Callee) {
  const auto *F = dyn_cast<Function>(&Callee);
  if (!F || !F->isIntrinsic())
    return std::nullopt;
  StringRef Name = Callee.getName().split(' ').first;
  if (Name.consume_front(MarkerPrefix))
    for (auto [Kind, Own] : enumerate(Rows))
      if (Own.Spelling == Name)
        return static_cast<Marker>(Kind);
  return std::nullopt;
}

const BasicBlock *StackVM::padOf(const BasicBlock &BB) {
  const auto *Branch = dyn_cast<BranchInst>(BB.getTerminator());
  return Branch && Branch->isConditional() &&
                 markerOf(*Branch->getCondition()) == Marker::Unwinds
             ? Branch->getSuccessor(0)
             : nullptr;
}

Function *StackVM::declareVectorOp(Module &M, unsigned Opcode,
                                   FunctionType *Type) {
  Marker Kind =
      find_if(VectorOps, [&](auto Op) { return Op.second == Opcode; })->first;
  std::string Name = nameOf(Kind, to_string(*Type));
  if (Function *Known = M.getFunction(Name))
    return Known;
  Function *F = Function::Create(Type, GlobalValue::ExternalLinkage, Name, M);
  F->setDoesNotAccessMemory();
  F->setDoesNotThrow();
  F->setWillReturn();
  return F;
}

std::optional<unsigned> StackVM::vectorOpOf(const Value *V) {
  if (std::optional<Marker> Kind = markerOf(*V))
    for (auto [Own, Opcode] : VectorOps)
      if (Own == Kind)
        return Opcode;
  return std::nullopt;
}
