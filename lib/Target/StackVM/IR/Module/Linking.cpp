/// \file
/// Gives the linker the symbols that it needs, where C allows more than the
/// object format or the C library does.

#include "IR/Features.h"
#include "IR/Module/Module.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::StackVM;

void StackVM::adaptMain(Module &M) {
  constexpr StringLiteral StartName = "__main_argc_argv";
  IRBuilder<> B(M.getContext());
  Type *Int = B.getInt32Ty(), *Pointer = B.getPtrTy();
  FunctionType *Standard = FunctionType::get(Int, {Int, Pointer}, false);
  // Clang gives a `main` of two parameters the library's name, whatever their
  // types, and one of none an alias that the library also looks for.
  Function *Main = M.getFunction(StartName);
  if (!Main && !M.getNamedValue(StartName) && !M.getNamedValue("__main_void"))
    Main = M.getFunction("main");
  if (!M.getTargetTriple().isOSWASI() || !Main || Main->isDeclaration() ||
      Main->hasLocalLinkage() ||
      (Main->getName() == StartName && Main->getFunctionType() == Standard))
    return;
  if (Main->getName() == StartName)
    Main->setName("main");

  Function *Start =
      Function::Create(Standard, Function::WeakAnyLinkage, StartName, M);
  Start->setVisibility(GlobalValue::HiddenVisibility);
  copyFeatures(*Main, *Start);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Start));
  SmallVector<Value *, 3> Arguments(make_pointer_range(Start->args()));
  if (Main->arg_size() > 2)
    Arguments.push_back(
        B.CreateLoad(Pointer, M.getOrInsertGlobal("environ", Pointer)));
  Arguments.resize(Main->arg_size());
  for (auto [Argument, Param] : zip(Arguments, Main->args()))
    if (Argument && Argument->getType() == Int &&
        Param.getType()->isIntegerTy())
      Argument = B.CreateSExtOrTrunc(Argument, Param.getType());
    else if (!Argument || Argument->getType() != Param.getType())
      Argument = Constant::getNullValue(Param.getType());
  CallInst *Status = B.CreateCall(Main, Arguments);
  Status->setCallingConv(Main->getCallingConv());
  B.CreateRet(Status->getType()->isIntegerTy()
                  ? B.CreateSExtOrTrunc(Status, Int)
                  : B.getInt32(0));
}

void StackVM::weakenCommonSymbols(Module &M) {
  const DataLayout &DL = M.getDataLayout();
  Type *Byte = Type::getInt8Ty(M.getContext());
  for (GlobalVariable &Variable : M.globals()) {
    if (!Variable.hasCommonLinkage())
      continue;
    Variable.setLinkage(GlobalValue::WeakAnyLinkage);
    Variable.setAlignment(DL.getPreferredAlign(&Variable));
    auto *Witness = new GlobalVariable(
        M, Byte, /*isConstant=*/false, GlobalValue::ExternalLinkage,
        Constant::getNullValue(Byte), Variable.getName() + ".common");
    Witness->setVisibility(GlobalValue::HiddenVisibility);
    uint64_t Size = DL.getTypeAllocSize(Variable.getValueType());
    Witness->setComdat(
        M.getOrInsertComdat((Witness->getName() + "." + Twine(Size) + "." +
                             Twine(Variable.getAlign().valueOrOne().value()))
                                .str()));
  }
}
