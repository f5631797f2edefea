/// \file
/// Prepares debug records for the IRTranslator.
///
/// It reads a `#dbg_assign` as a plain value, which goes stale when the
/// variable is written through a pointer, and it gives each part of a split
/// value as the whole variable.
///
/// Expects IR whose vectors are split. Leaves no `#dbg_assign`, and no record
/// of a computed value that takes more than one of the machine's. The code
/// stays as it is.

#include "Debug/Debug.h"
#include "Machine/Subtarget.h"
#include "llvm/CodeGen/AssignmentTrackingAnalysis.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Replaces tracked assignments with what LLVM's analysis makes of them: when
/// each variable is in its stack object, and when it is a value.
static void resolveAssignments(Function &F) {
  auto IsTracked = [](Instruction &I) {
    return any_of(filterDbgVars(I.getDbgRecordRange()),
                  [](DbgVariableRecord &R) { return R.isDbgAssign(); });
  };
  if (none_of(instructions(F), IsTracked))
    return;
  FunctionAnalysisManager Unused;
  FunctionVarLocs Found = DebugAssignmentTrackingAnalysis().run(F, Unused);
  auto Insert = [&](const VarLocInfo &Loc, Instruction &Before,
                    DbgVariableRecord::LocationType Kind) {
    Before.getParent()->insertDbgRecordBefore(
        new DbgVariableRecord(Loc.Values.getRawLocation(),
                              Found.getDILocalVariable(Loc.VariableID),
                              Loc.Expr, Loc.DL.get(), Kind),
        Before.getIterator());
  };

  for (Instruction &I : instructions(F)) {
    for (DbgVariableRecord &Record :
         make_early_inc_range(filterDbgVars(I.getDbgRecordRange())))
      if (Record.isDbgValue() || Record.isDbgAssign())
        Record.eraseFromParent();
    for (const VarLocInfo &Loc :
         make_range(Found.locs_begin(&I), Found.locs_end(&I)))
      Insert(Loc, I, DbgVariableRecord::LocationType::Value);
  }
  for (const VarLocInfo &Loc :
       make_range(Found.single_locs_begin(), Found.single_locs_end()))
    if (auto *Object =
            dyn_cast_or_null<AllocaInst>(Loc.Values.getVariableLocationOp(0)))
      Insert(Loc, *Object->getNextNode(),
             DbgVariableRecord::LocationType::Declare);
}

/// A variable in the caller's memory is there from the start, wherever the
/// record that says so stands.
static void hoistDeclaredParameters(Function &F) {
  SmallVector<DbgVariableRecord *, 4> Declared;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      if (Record.isDbgDeclare() &&
          isa_and_nonnull<Argument>(Record.getAddress()))
        Declared.push_back(&Record);
  for (DbgVariableRecord *Record : Declared) {
    Record->removeFromParent();
    F.front().insertDbgRecordBefore(Record, F.front().begin());
  }
}

/// Whether one value of the machine holds a \p T, as it would lie in memory.
static bool staysWhole(const Type &T, const StackVMSubtarget &ST) {
  if (T.isVectorTy())
    return ST.hasSIMD128() && T.getPrimitiveSizeInBits() == 128 &&
           T.getScalarSizeInBits() >= 8 && !T.getScalarType()->is16bitFPTy() &&
           staysWhole(*T.getScalarType(), ST);
  if (T.isIntegerTy())
    return T.getIntegerBitWidth() <= 64;
  return T.isPointerTy() || T.isFloatTy() || T.isDoubleTy();
}

static void restrictToMachineValues(DbgVariableRecord &Record,
                                    const StackVMSubtarget &ST) {
  if (Record.isKillLocation() || Record.hasArgList())
    return;
  const Value &Held = *Record.getVariableLocationOp(0);
  const Type &T = *Held.getType();
  if (isa<Constant>(Held))
    return;
  if (!staysWhole(T, ST))
    return Record.setKillLocation();

  // The bits above a narrow integer may hold anything. A debugger ignores whole
  // bytes of them, unless it has to compute with the value.
  unsigned Width = T.isIntegerTy() ? T.getIntegerBitWidth() : 32;
  if (Width % 32 == 0 ||
      (Width % 8 == 0 && !Record.getExpression()->isComplex()))
    return;
  SmallVector<uint64_t, 8> Mask = {
      dwarf::DW_OP_constu, maskTrailingOnes<uint64_t>(Width), dwarf::DW_OP_and};
  Record.setExpression(DIExpression::prependOpcodes(Record.getExpression(),
                                                    Mask, /*StackValue=*/true));
}

void StackVM::lowerDebugRecords(Module &M, TargetMachine &TM) {
  if (M.debug_compile_units().empty())
    return;
  const StackVMSubtarget &ST = StackVMSubtarget::of(M, TM);
  bool TracksAssignments = isAssignmentTrackingEnabled(M);
  for (Function &F : M) {
    if (TracksAssignments)
      resolveAssignments(F);
    hoistDeclaredParameters(F);
    for (Instruction &I : instructions(F))
      for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
        restrictToMachineValues(Record, ST);
  }
}
