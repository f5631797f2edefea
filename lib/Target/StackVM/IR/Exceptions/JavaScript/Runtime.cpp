/// \file
/// Builds the accesses to Emscripten's runtime. Its side is in
/// libexceptions.js, emscripten_setjmp.c and emscripten_exception_builtins.c.

#include "IR/Exceptions/Exceptions.h"
#include "IR/Exceptions/JavaScript/JavaScript.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::StackVM;
using namespace llvm::StackVM::JavaScript;

static Module &moduleOf(IRBuilderBase &B) {
  return *B.GetInsertBlock()->getModule();
}

FunctionCallee JavaScript::declareImport(Module &M, const Twine &Name,
                                         FunctionType *Type) {
  std::string Spelling = Name.str();
  // A `static` function is free to have the name.
  if (GlobalValue *Own = M.getNamedValue(Spelling);
      Own && Own->hasLocalLinkage())
    Own->setName(Name + ".local");
  AttrBuilder Names(M.getContext());
  Names.addAttribute("wasm-import-module", "env");
  Names.addAttribute("wasm-import-name", Spelling);
  return M.getOrInsertFunction(
      Spelling, Type,
      AttributeList::get(M.getContext(), AttributeList::FunctionIndex, Names));
}

static Value *addressOf(IRBuilderBase &B, StringRef Name, Type *T) {
  Module &M = moduleOf(B);
  GlobalValue *Variable = M.getNamedValue(Name);
  if (!Variable)
    Variable = new GlobalVariable(M, T, /*isConstant=*/false,
                                  GlobalValue::ExternalLinkage, nullptr, Name,
                                  nullptr, GlobalValue::GeneralDynamicTLSModel);
  if (Variable->isThreadLocal())
    return B.CreateThreadLocalAddress(Variable);
  return Variable;
}

static Value *addressOfThrew(IRBuilderBase &B) {
  return addressOf(B, "__THREW__", B.getPtrTy());
}

Value *JavaScript::loadThrew(IRBuilderBase &B) {
  return B.CreateLoad(B.getPtrTy(), addressOfThrew(B));
}

void JavaScript::clearThrew(IRBuilderBase &B) {
  B.CreateStore(ConstantPointerNull::get(B.getPtrTy()), addressOfThrew(B));
}

Value *JavaScript::isException(IRBuilderBase &B, Value *Threw) {
  Type *Word = B.getIntPtrTy(moduleOf(B).getDataLayout());
  return B.CreateICmpEQ(B.CreatePtrToInt(Threw, Word),
                        ConstantInt::get(Word, 1));
}

Value *JavaScript::loadJumpValue(IRBuilderBase &B) {
  return B.CreateLoad(B.getInt32Ty(),
                      addressOf(B, "__threwValue", B.getInt32Ty()));
}

void JavaScript::buildLongjmp(IRBuilderBase &B, Value *Buffer, Value *Result) {
  B.CreateCall(declareLongjmp(moduleOf(B), LongjmpName), {Buffer, Result});
  B.CreateUnreachable();
}

/// Most pads start with this, so all objects share one copy.
static Function *defineFilter(Module &M, StringRef Name, bool HasJumps) {
  IRBuilder<> B(M.getContext());
  Function *F = Function::Create(FunctionType::get(B.getVoidTy(), false),
                                 Function::LinkOnceODRLinkage, Name, M);
  F->setVisibility(GlobalValue::HiddenVisibility);
  F->setComdat(M.getOrInsertComdat(Name));
  auto Block = [&] { return BasicBlock::Create(M.getContext(), "", F); };
  BasicBlock *Entry = Block(), *Thrown = Block(), *Jumped = Block();
  B.SetInsertPoint(Entry);
  Value *Threw = loadThrew(B);
  clearThrew(B);
  B.CreateCondBr(isException(B, Threw), Thrown, Jumped);
  B.SetInsertPoint(Thrown);
  B.CreateRetVoid();
  B.SetInsertPoint(Jumped);
  if (HasJumps) {
    buildLongjmp(B, Threw, loadJumpValue(B));
  } else {
    B.CreateIntrinsic(Intrinsic::trap, {});
    B.CreateUnreachable();
  }
  return F;
}

void JavaScript::buildFilter(IRBuilderBase &B, bool HasJumps) {
  StringRef Name = HasJumps ? "stackvm.pass_jump" : "stackvm.trap_on_jump";
  Function *Known = moduleOf(B).getFunction(Name);
  B.CreateCall(Known ? Known : defineFilter(moduleOf(B), Name, HasJumps));
}

Value *JavaScript::buildFindCatch(IRBuilderBase &B, ArrayRef<Value *> Types) {
  SmallVector<Type *, 4> Params(Types.size(), B.getPtrTy());
  // The runtime numbers these from 2.
  return B.CreateCall(
      declareImport(moduleOf(B),
                    "__cxa_find_matching_catch_" + Twine(Types.size() + 2),
                    FunctionType::get(B.getPtrTy(), Params, false)),
      Types);
}

Value *JavaScript::buildSelector(IRBuilderBase &B) {
  return B.CreateCall(
      moduleOf(B).getOrInsertFunction("getTempRet0", B.getInt32Ty()));
}

void JavaScript::buildResume(IRBuilderBase &B, Value *Exception) {
  B.CreateCall(moduleOf(B).getOrInsertFunction("__resumeException",
                                               B.getVoidTy(), B.getPtrTy()),
               Exception);
  B.CreateUnreachable();
}
