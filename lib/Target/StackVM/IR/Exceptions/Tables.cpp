/// \file
/// Builds a function's exception table, and the code that has the runtime
/// choose a handler from it:
///
///   __wasm_lpad_context.index = the pad's; __wasm_lpad_context.table = ...
///   _Unwind_CallPersonality(payload)
///   selector = __wasm_lpad_context.selector
///
/// The table is an ordinary constant, in the layout that libc++abi's
/// personality routine reads. That is the Itanium C++ ABI's, except that a call
/// site is named by its pad's index, since code has no addresses.

#include "IR/Exceptions/Exceptions.h"
#include "Support/Diagnostics.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

class ExceptionTable {
public:
  /// The selector of a `type_info`, or of null for `catch (...)`.
  unsigned selectorOf(Value *Type) {
    auto *Info = cast<Constant>(Type->stripPointerCasts());
    return Selectors.try_emplace(Info, Selectors.size() + 1).first->second;
  }

  /// Returns the pad's index, which is \p Index if that is given.
  unsigned addPad(const CatchPadInst &Pad, std::optional<unsigned> Index);

  GlobalVariable *emit(Function &F) const;

private:
  MapVector<Constant *, unsigned> Selectors;
  SmallString<32> Actions;
  /// By the bytes of a list of actions, and by a pad's index: one more than
  /// where the list starts.
  StringMap<unsigned> Lists;
  SmallVector<unsigned> Pads;
};

} // namespace

unsigned ExceptionTable::addPad(const CatchPadInst &Pad,
                                std::optional<unsigned> Index) {
  SmallString<16> Own;
  raw_svector_ostream OS(Own);
  for (auto [I, Type] : enumerate(Pad.arg_operands())) {
    encodeSLEB128(selectorOf(Type), OS);
    // The next action starts right after this one-byte field.
    encodeSLEB128(I + 1 != Pad.arg_size(), OS);
  }
  auto [List, IsNew] = Lists.try_emplace(Own, 1 + Actions.size());
  if (IsNew)
    Actions += Own;
  unsigned Place = Index.value_or(Pads.size());
  Pads.resize(std::max<size_t>(Pads.size(), Place + 1));
  Pads[Place] = List->second;
  return Place;
}

GlobalVariable *ExceptionTable::emit(Function &F) const {
  Module &M = *F.getParent();
  SmallString<64> Head, Body, Sites;
  raw_svector_ostream HeadOS(Head), BodyOS(Body), SitesOS(Sites);
  for (auto [Index, List] : enumerate(Pads)) {
    encodeULEB128(Index, SitesOS);
    encodeULEB128(List, SitesOS);
  }
  BodyOS.write(dwarf::DW_EH_PE_uleb128);
  encodeULEB128(Sites.size(), BodyOS);
  BodyOS << Sites << Actions;
  HeadOS.write(dwarf::DW_EH_PE_omit).write(dwarf::DW_EH_PE_absptr);
  encodeULEB128(Body.size() +
                    Selectors.size() * M.getDataLayout().getPointerSize(),
                HeadOS);
  HeadOS << Body;

  SmallVector<Constant *> Fields = {
      ConstantDataArray::getString(M.getContext(), Head, /*AddNull=*/false)};
  append_range(Fields, reverse(make_first_range(Selectors)));
  Constant *Contents = ConstantStruct::getAnon(Fields, /*Packed=*/true);
  auto *Table = new GlobalVariable(M, Contents->getType(), /*isConstant=*/true,
                                   GlobalValue::PrivateLinkage, Contents,
                                   "exception_table");
  Table->setAlignment(Align(1));
  Table->setComdat(F.getComdat());
  return Table;
}

/// `catch (...)` alone takes every exception that has the tag.
static bool needsSelector(const CatchPadInst &Pad) {
  return any_of(Pad.arg_operands(), [](const Use &Type) {
    return !isa<ConstantPointerNull>(Type);
  });
}

/// The index of a pad whose own code calls the personality function.
static std::optional<unsigned> givenIndex(const CatchPadInst &Pad,
                                          unsigned NumPads) {
  for (const User *U : Pad.users())
    if (const auto *Call = dyn_cast<IntrinsicInst>(U);
        Call && Call->getIntrinsicID() == Intrinsic::wasm_landingpad_index) {
      uint64_t Index = cast<ConstantInt>(Call->getOperand(1))->getZExtValue();
      if (Index < NumPads)
        return Index;
      reportError(*Pad.getFunction(),
                  "llvm.wasm.landingpad.index must number the pads from 0");
    }
  return std::nullopt;
}

static Value *buildSelector(IRBuilderBase &B, Value *Payload, unsigned Index,
                            Constant *Table) {
  Module &M = *B.GetInsertBlock()->getModule();
  Type *Word = B.getIntPtrTy(M.getDataLayout());
  auto *Layout = StructType::get(Word, B.getPtrTy(), Word);
  GlobalVariable *Variable = M.getOrInsertGlobal("__wasm_lpad_context", Layout);
  if (Variable->isDeclaration())
    Variable->setThreadLocal(true);
  Value *Context = Variable;
  if (Variable->isThreadLocal())
    Context = B.CreateThreadLocalAddress(Variable);

  B.CreateStore(ConstantInt::get(Word, Index), Context);
  B.CreateStore(Table, B.CreateStructGEP(Layout, Context, 1));
  B.CreateCall(M.getOrInsertFunction("_Unwind_CallPersonality", B.getInt32Ty(),
                                     B.getPtrTy()),
               Payload);
  return B.CreateLoad(B.getInt32Ty(), B.CreateStructGEP(Layout, Context, 2));
}

void StackVM::selectHandlers(ArrayRef<CatchPadInst *> Catches,
                             ArrayRef<CallInst *> Payloads) {
  Function &F = *Catches.front()->getFunction();
  ExceptionTable Table;
  SmallVector<std::optional<unsigned>> Indices(Catches.size());
  for (auto [Pad, Index] : zip(Catches, Indices))
    if (std::optional<unsigned> Given = givenIndex(*Pad, Catches.size()))
      Table.addPad(*Pad, Given);
    else if (needsSelector(*Pad))
      Index = Table.addPad(*Pad, std::nullopt);

  Constant *Emitted = nullptr;
  auto TableAddress = [&] {
    return Emitted ? Emitted : Emitted = Table.emit(F);
  };
  IRBuilder<> B(F.getContext());
  // By `catchpad`: its payload and its selector.
  DenseMap<Value *, std::pair<Value *, Value *>> Results;
  for (auto [Pad, Payload, Index] : zip(Catches, Payloads, Indices)) {
    B.SetInsertPoint(Pad->getNextNode());
    Results[Pad] = {Payload,
                    Index ? buildSelector(B, Payload, *Index, TableAddress())
                          : B.getInt32(0)};
  }

  auto ValueOf = [&](IntrinsicInst &Call) -> Value * {
    switch (Call.getIntrinsicID()) {
    case Intrinsic::wasm_get_exception:
      return Results.lookup(Call.getArgOperand(0)).first;
    case Intrinsic::wasm_get_ehselector:
      return Results.lookup(Call.getArgOperand(0)).second;
    case Intrinsic::wasm_catch:
      return Results.lookup(&Call.getParent()->front()).first;
    case Intrinsic::eh_typeid_for:
      return B.getInt32(Table.selectorOf(Call.getArgOperand(0)));
    case Intrinsic::wasm_lsda:
      return TableAddress();
    case Intrinsic::wasm_landingpad_index:
      return &Call; // It has no result.
    default:
      return nullptr;
    }
  };
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I))
      if (Value *Known = ValueOf(*Call)) {
        if (Known != Call)
          Call->replaceAllUsesWith(Known);
        Call->eraseFromParent();
      }
}
