/// \file
/// Reads the constraints of an `asm` statement, and makes it a call of the
/// marker that Markers/Markers.def describes. A register operand is a local,
/// and a memory operand is a local that holds the address. Emit/ExpandAsm.cpp
/// turns the call back into assembly.

#include "llvm/IR/InlineAsm.h"
#include "ABI/Signature.h"
#include "IR/Legalize/Scalars/Scalars.h"
#include "Markers/Markers.h"
#include "Support/Diagnostics.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::StackVM;

using Constraint = InlineAsm::ConstraintInfo;

namespace {

/// What any alternative of a constraint allows.
struct Choices {
  bool Local = false, Memory = false, Immediate = false;
  std::optional<unsigned> TiedOutput;

  explicit Choices(const Constraint &C) {
    add(C.Codes);
    for (const auto &Alternative : C.multipleAlternatives)
      add(Alternative.Codes);
  }

  void add(ArrayRef<std::string> Codes) {
    for (StringRef Code : Codes) {
      auto IsAmong = [&](StringRef Letters) {
        return Code.size() == 1 && Letters.contains(Code);
      };
      Local |= IsAmong("rpgX");
      Memory |= IsAmong("moVgX");
      Immediate |= IsAmong("insEFgX");
      if (unsigned Number; !Code.getAsInteger(10, Number))
        TiedOutput = Number;
    }
  }
};

struct Operand {
  /// What its local holds before the template, and the type that it has after.
  Value *Input = nullptr;
  Type *Output = nullptr;
  /// Where an output goes that is not a result of the statement.
  Value *Destination = nullptr;
  Constant *Immediate = nullptr;
  /// The operand whose local this one shares.
  std::optional<unsigned> TiedOutput;
};

class AsmStatement {
public:
  AsmStatement(IRBuilderBase &B, CallBase &Call, const StackVMSubtarget &ST)
      : B(B), Call(Call), Asm(*cast<InlineAsm>(Call.getCalledOperand())),
        DL(Call.getDataLayout()), ST(ST),
        IsEmpty(Asm.getAsmString().trim().empty()) {}

  void lower();

private:
  Error readOperands();
  bool readOutput(Operand &Op, Choices Allowed, unsigned Argument);
  bool readInput(Operand &Op, Choices Allowed, unsigned Argument);
  bool isImmediate(Value *V) const;
  bool fitsLocal(Type *T) const;
  Value *convert(Value *V, Type *To);
  MDNode *describe() const;
  SmallVector<Value *, 4> buildCall();
  Value *deliver(ArrayRef<Value *> Outputs);

  IRBuilderBase &B;
  CallBase &Call;
  const InlineAsm &Asm;
  const DataLayout &DL;
  const StackVMSubtarget &ST;
  bool IsEmpty;
  SmallVector<Operand, 4> Operands;
};

} // namespace

bool AsmStatement::isImmediate(Value *V) const {
  if (IsEmpty || !isa<Constant>(V))
    return isa<Constant>(V);
  if (auto *Number = dyn_cast<ConstantInt>(V))
    return Number->getValue().isSignedIntN(64);
  GlobalValue *Global;
  APInt Offset;
  return IsConstantOffsetFromGlobal(cast<Constant>(V), Global, Offset, DL);
}

bool AsmStatement::fitsLocal(Type *T) const {
  return T->isSingleValueType() && partsOf(T, ST).Count == 1;
}

/// A tied input may have another type than its output.
Value *AsmStatement::convert(Value *V, Type *To) {
  if (V->getType() == To)
    return V;
  auto Integer = [&](Type *T) { return B.getIntNTy(DL.getTypeSizeInBits(T)); };
  V = B.CreateBitOrPointerCast(V, Integer(V->getType()));
  return B.CreateBitOrPointerCast(B.CreateZExtOrTrunc(V, Integer(To)), To);
}

/// Reads an output that is written through a pointer.
bool AsmStatement::readOutput(Operand &Op, Choices Allowed, unsigned Argument) {
  Type *T = Call.getParamElementType(Argument);
  if (Allowed.Memory && (IsEmpty || !Allowed.Local || !fitsLocal(T))) {
    Op.Input = Call.getArgOperand(Argument);
    return true;
  }
  Op.Output = T;
  Op.Destination = Call.getArgOperand(Argument);
  return Allowed.Local;
}

bool AsmStatement::readInput(Operand &Op, Choices Allowed, unsigned Argument) {
  Value *V = Call.getArgOperand(Argument);
  Operand *Tied = Allowed.TiedOutput ? &Operands[*Allowed.TiedOutput] : nullptr;
  if (Type *Pointee = Call.getParamElementType(Argument)) {
    if (Tied ? !Tied->Output : Allowed.Memory) {
      Op.Input = V;
      return true;
    }
    V = B.CreateAlignedLoad(Pointee, V, Align(1));
  }

  if (Tied) {
    if (!Tied->Output) {
      Tied->Destination = Tied->Input;
      Tied->Output = V->getType();
    }
    Tied->Input = convert(V, Tied->Output);
    Op.TiedOutput = Allowed.TiedOutput;
  } else if (Allowed.Immediate && isImmediate(V)) {
    Op.Immediate = cast<Constant>(V);
  } else if (Allowed.Local) {
    Op.Input = V;
  } else if (Allowed.Memory) {
    Op.Input = createSlot(B, V->getType());
    B.CreateStore(V, Op.Input);
  } else {
    return false;
  }
  return true;
}

/// The numbers of the operands that \p Template names, as `$1` or `${1:l}`.
static SmallDenseSet<unsigned> operandsIn(StringRef Template) {
  SmallDenseSet<unsigned> Numbers;
  while (!(Template = Template.split('$').second).empty()) {
    if (Template.consume_front("$"))
      continue;
    Template.consume_front("{");
    if (uint16_t Number; !Template.consumeInteger(10, Number))
      Numbers.insert(Number);
  }
  return Numbers;
}

Error AsmStatement::readOperands() {
  SmallDenseSet<unsigned> Named = operandsIn(Asm.getAsmString());
  unsigned Argument = 0, Result = 0;
  Type *Results = Call.getType();
  for (const Constraint &C : Asm.ParseConstraints()) {
    if (C.Type == InlineAsm::isClobber)
      continue;
    Operand &Op = Operands.emplace_back();
    if (C.Type == InlineAsm::isLabel) {
      if (Named.contains(Operands.size() - 1))
        return createStringError("asm cannot branch or unwind to a label; give "
                                 "it an output, and branch on that");
      Op.Immediate = B.getInt32(0); // It only keeps the numbers of the others.
      continue;
    }
    Choices Allowed(C);
    bool IsMet = Allowed.Local;
    if (C.Type == InlineAsm::isInput)
      IsMet = readInput(Op, Allowed, Argument++);
    else if (C.isIndirect)
      IsMet = readOutput(Op, Allowed, Argument++);
    else
      Op.Output = Results->isStructTy()
                      ? Results->getStructElementType(Result++)
                      : Results;

    auto Refuse = [&](StringRef Cause) {
      return createStringError("asm operand " + Twine(Operands.size() - 1) +
                               " " + Cause);
    };
    if (!IsMet)
      return Refuse("cannot meet its constraint; use \"r\", \"m\", or \"i\" "
                    "with a constant");
    Type *T = Op.Input ? Op.Input->getType() : Op.Output;
    if (!IsEmpty && T && !fitsLocal(T))
      return Refuse("does not fit in one local; split it, or use \"m\"");
  }
  return Error::success();
}

MDNode *AsmStatement::describe() const {
  LLVMContext &Context = Call.getContext();
  SmallVector<Metadata *, 8> Fields = {
      MDString::get(Context, Asm.getAsmString()), Call.getMetadata("srcloc")};
  int NumArguments = 0, NumResults = 0;
  auto Number = [&](bool IsOne, int &Count) {
    return ConstantAsMetadata::get(
        ConstantInt::getSigned(B.getInt32Ty(), IsOne ? Count++ : -1));
  };
  for (const Operand &Op : Operands)
    if (Op.Immediate)
      Fields.push_back(ConstantAsMetadata::get(Op.Immediate));
    else if (Op.TiedOutput)
      Fields.push_back(Fields[AsmFirstOperand + *Op.TiedOutput]);
    else
      Fields.push_back(MDNode::get(Context, {Number(Op.Input, NumArguments),
                                             Number(Op.Output, NumResults)}));
  return MDNode::get(Context, Fields);
}

/// Returns the outputs. An empty template changes none, but it still needs its
/// inputs, and keeps memory accesses on their side of it.
SmallVector<Value *, 4> AsmStatement::buildCall() {
  SmallVector<Value *, 4> Arguments, Outputs;
  SmallVector<Type *, 4> Results;
  for (const Operand &Op : Operands) {
    if (Op.Input)
      Arguments.push_back(Op.Input);
    if (Op.Output && IsEmpty)
      Outputs.push_back(Op.Input ? Op.Input
                                 : Constant::getNullValue(Op.Output));
    else if (Op.Output)
      Results.push_back(Op.Output);
  }
  if (IsEmpty && !Asm.hasSideEffects() && Call.doesNotAccessMemory())
    return Outputs;

  auto *Type = FunctionType::get(
      StructType::get(Call.getContext(), Results),
      map_to_vector(Arguments, std::mem_fn(&Value::getType)), false);
  Function *Callee =
      Function::Create(Type, GlobalValue::ExternalLinkage,
                       nameOf(Marker::Asm, "statement"), Call.getModule());
  Callee->setDoesNotThrow();
  setResultPlace(*Callee, ResultPlace::Stack);
  if (!IsEmpty)
    Callee->setMetadata(AsmMetadataName, describe());
  Value *Made = B.CreateCall(Callee, Arguments);
  for (unsigned I = 0; I != Results.size(); ++I)
    Outputs.push_back(B.CreateExtractValue(Made, I));
  return Outputs;
}

/// Stores the outputs that have a destination, and returns the others.
Value *AsmStatement::deliver(ArrayRef<Value *> Outputs) {
  Type *T = Call.getType();
  Value *Result = T->isStructTy() ? PoisonValue::get(T) : nullptr;
  unsigned NumOutputs = 0, NumResults = 0;
  for (const Operand &Op : Operands) {
    if (!Op.Output)
      continue;
    Value *Output = Outputs[NumOutputs++];
    if (Op.Destination)
      B.CreateAlignedStore(Output, Op.Destination, Align(1));
    else if (T->isStructTy())
      Result = B.CreateInsertValue(Result, Output, NumResults++);
    else
      Result = Output;
  }
  return Result;
}

void AsmStatement::lower() {
  Value *Result = nullptr;
  if (Error Refused = readOperands())
    reportAsmError(Call, toString(std::move(Refused)));
  else
    Result = deliver(buildCall());
  if (!Call.use_empty())
    Call.replaceAllUsesWith(Result ? Result : PoisonValue::get(Call.getType()));

  // A template that names no label can only fall through.
  if (Call.isTerminator()) {
    for (BasicBlock *Other : drop_begin(successors(&Call)))
      Other->removePredecessor(Call.getParent(), /*KeepOneInputPHIs=*/true);
    B.CreateBr(Call.getSuccessor(0));
  }
  Call.eraseFromParent();
}

void StackVM::lowerInlineAsm(IRBuilderBase &B, CallBase &Call,
                             const StackVMSubtarget &ST) {
  AsmStatement(B, Call, ST).lower();
}
