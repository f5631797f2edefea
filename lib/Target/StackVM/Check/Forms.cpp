/// \file
/// The test of each fact. Most ask something of every instruction, so they are
/// rows of a table: the fact, its name, and which instruction would break it.

#include "Check/Forms.h"
#include "ABI/Variables.h"
#include "Markers/Markers.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

template <typename Subject> struct Rule {
  Form Fact;
  StringLiteral Wording;
  bool (*IsBrokenBy)(const Subject &, const StackVMSubtarget &);
};

} // namespace

using Subtarget = const StackVMSubtarget &;

static constexpr Rule<GlobalValue> SymbolRules[] = {
    {Form::Admitted, "only what has a meaning here",
     [](const GlobalValue &Symbol, Subtarget) {
       const auto *F = dyn_cast<Function>(&Symbol);
       return F ? F->hasPrefixData() || F->hasPrologueData()
                : isa<GlobalIFunc>(Symbol);
     }},
    {Form::OneSubtarget, "one set of features",
     [](const GlobalValue &Symbol, Subtarget ST) {
       const auto *F = dyn_cast<Function>(&Symbol);
       return F && !F->isDeclaration() &&
              ST.getTargetLowering()->getTargetMachine().getSubtargetImpl(*F) !=
                  &ST;
     }},
    {Form::NoHooks, "no request for a hook",
     [](const GlobalValue &Symbol, Subtarget) {
       const auto *F = dyn_cast<Function>(&Symbol);
       return F && !F->isDeclarationForLinker() &&
              !F->hasFnAttribute(Attribute::Naked) &&
              (F->hasGC() ||
               F->hasFnAttribute("instrument-function-entry-inlined"));
     }},
    {Form::PlainSymbols, "symbols that the object format has",
     [](const GlobalValue &Symbol, Subtarget) {
       const auto *F = dyn_cast<Function>(&Symbol);
       return F ? F->isDeclaration() && F->isVarArg() &&
                      F->hasFnAttribute("no-prototype")
                : Symbol.hasCommonLinkage();
     }},
    {Form::NoStoredReferences, "no reference in linear memory",
     [](const GlobalValue &Symbol, Subtarget) {
       return isReference(Symbol.getValueType()) &&
              Symbol.getAddressSpace() != VariableSpace;
     }},
    {Form::MachineThreads, "no thread-local variable without threads",
     [](const GlobalValue &Symbol, Subtarget ST) {
       return Symbol.isThreadLocal() &&
              !(ST.hasAtomics() && ST.hasBulkMemory());
     }},
};

static constexpr Rule<Instruction> IRRules[] = {
    {Form::Admitted, "no scalable vector",
     [](const Instruction &I, Subtarget) {
       return I.getType()->isScalableTy();
     }},
    {Form::NoFunclets, "no invoke and no pad",
     [](const Instruction &I, Subtarget) {
       return isa<InvokeInst>(I) || I.isEHPad();
     }},
    {Form::NoHandOvers, "no coroutine that needs a tail call",
     [](const Instruction &I, Subtarget ST) {
       const auto *Call = dyn_cast<CallInst>(&I);
       return Call && Call->isMustTailCall() && !ST.hasTailCall() &&
              Call->getCallingConv() == CallingConv::Fast &&
              Call->getType()->isVoidTy() && Call->arg_size() == 1 &&
              !Call->isByValArgument(0) &&
              !Call->getFunctionType()->isVarArg() &&
              Call->getArgOperand(0)->getType() ==
                  PointerType::getUnqual(I.getContext());
     }},
    {Form::MachineThreads, "only the machine's atomic updates",
     [](const Instruction &I, Subtarget ST) {
       const auto *Update = dyn_cast<AtomicRMWInst>(&I);
       return Update && ST.hasAtomics() &&
              (Update->getOperation() > AtomicRMWInst::Xor ||
               Update->getOperation() == AtomicRMWInst::Nand);
     }},
    {Form::NoConstraints, "no constrained floating point",
     [](const Instruction &I, Subtarget) {
       return isa<ConstrainedFPIntrinsic>(I);
     }},
    {Form::PlainValues, "no va_arg and no indirectbr",
     [](const Instruction &I, Subtarget) {
       return isa<VAArgInst, IndirectBrInst>(I);
     }},
    {Form::MachineVectors, "only the machine's vectors",
     [](const Instruction &I, Subtarget ST) {
       return I.getType()->isVectorTy() &&
              !isa<CallBase, ExtractValueInst>(I) &&
              machineVectorFor(I.getType(), ST) != I.getType();
     }},
    {Form::MachineScalars, "only scalar operations that can be translated",
     [](const Instruction &I, Subtarget) {
       const auto *Call = dyn_cast<CallBase>(&I);
       return Call
                  ? Call->isInlineAsm()
                  : I.isIntDivRem() && I.getType()->getScalarSizeInBits() > 128;
     }},
};

static bool isAnyOf(const MachineInstr &MI, ArrayRef<unsigned> Opcodes) {
  return is_contained(Opcodes, MI.getOpcode());
}

/// Whether \p MI calls a marker that should not have got past \p Reader.
static bool outlives(const MachineInstr &MI, MarkerReader Reader) {
  return MI.isCall() && any_of(MI.operands(), [&](const MachineOperand &Op) {
           std::optional<Marker> Kind =
               Op.isGlobal() ? markerDeclaredBy(*Op.getGlobal()) : std::nullopt;
           return Kind && lastReaderOf(*Kind) <= Reader;
         });
}

static const MachineRegisterInfo &registersOf(const MachineInstr &MI) {
  return MI.getMF()->getRegInfo();
}

static constexpr Rule<MachineInstr> MIRRules[] = {
    {Form::Translated, "no block that falls through",
     [](const MachineInstr &MI, Subtarget) {
       return !MI.getNextNode() && !MI.isBarrier() &&
              !MI.getParent()->succ_empty();
     }},
    {Form::Translated, "no marker for the IRTranslator",
     [](const MachineInstr &MI, Subtarget) {
       return outlives(MI, MarkerReader::IRTranslator);
     }},
    {Form::Widened, "no arithmetic on narrow integers",
     [](const MachineInstr &MI, Subtarget) {
       return isAnyOf(MI, {G_ADD, G_SUB, G_MUL, G_AND, G_OR, G_XOR, G_PHI}) &&
              registersOf(MI)
                      .getType(MI.getOperand(0).getReg())
                      .getSizeInBits() < 32 &&
              registersOf(MI).getType(MI.getOperand(0).getReg()).isScalar();
     }},
    {Form::Legal, "legalized code",
     [](const MachineInstr &MI, Subtarget) {
       return !MI.getMF()->getProperties().hasLegalized();
     }},
    {Form::Banked, "a bank for each register",
     [](const MachineInstr &MI, Subtarget) {
       return any_of(MI.all_defs(), [&](const MachineOperand &Result) {
         return !registersOf(MI).getRegClassOrRegBank(Result.getReg());
       });
     }},
    {Form::Selected, "selected instructions",
     [](const MachineInstr &MI, Subtarget) {
       return MI.isPreISelOpcode() ||
              outlives(MI, MarkerReader::InstructionSelect);
     }},
    {Form::SSA, "values in registers, not in locals",
     [](const MachineInstr &MI, Subtarget) {
       return isAnyOf(MI, {GET, SET, TEE, LOCAL_GET, LOCAL_SET, LOCAL_TEE});
     }},
    {Form::NoFrameObjects, "no stack object",
     [](const MachineInstr &MI, Subtarget) {
       return any_of(MI.operands(), std::mem_fn(&MachineOperand::isFI));
     }},
    {Form::SharedConstants, "constants in the entry block",
     [](const MachineInstr &MI, Subtarget) {
       return MI.isMoveImmediate() && !MI.getParent()->isEntryBlock();
     }},
    {Form::BarePads, "nothing in a pad but its phis, its catch and a jump",
     [](const MachineInstr &MI, Subtarget) {
       return MI.getParent()->isEHPad() &&
              !isAnyOf(MI, {PHI, JUMP, CATCH, CATCH_ALL, CAUGHT, CAUGHT_ALL,
                            CAUGHT_ALL_REF});
     }},
    {Form::StackCode, "operands on the stack",
     [](const MachineInstr &MI, Subtarget) {
       const MachineRegisterInfo &MRI = registersOf(MI);
       return !isAnyOf(MI, {GET, PHI}) &&
              any_of(MI.all_uses(), [&](const MachineOperand &Use) {
                const MachineInstr *Def = MRI.getUniqueVRegDef(Use.getReg());
                return !Def || Def->getParent() != MI.getParent() ||
                       Def->getOpcode() == ARGS ||
                       !MRI.hasOneNonDBGUse(Use.getReg());
              });
     }},
    {Form::NumberedLocals, "numbered locals",
     [](const MachineInstr &MI, Subtarget) {
       return isAnyOf(MI, {GET, SET, TEE, PHI});
     }},
    {Form::Structured, "structured control",
     [](const MachineInstr &MI, Subtarget) {
       return isAnyOf(MI, {JUMP, JUMP_IF, JUMP_TABLE, RETHROW_FROM});
     }},
    {Form::NoMarkers, "no marker",
     [](const MachineInstr &MI, Subtarget) {
       return outlives(MI, MarkerReader::ExpandAsm);
     }},
};

static bool asks(Form Wanted, Form Fact) { return (Wanted & Fact) == Fact; }

template <typename Subject, size_t N>
static StringRef brokenRule(const Rule<Subject> (&Rules)[N], Form Wanted,
                            const Subject &Tested, Subtarget ST) {
  for (const Rule<Subject> &R : Rules)
    if (asks(Wanted, R.Fact) && R.IsBrokenBy(Tested, ST))
      return R.Wording;
  return "";
}

static std::string breach(StringRef Wording, StringRef Function,
                          StringRef Culprit) {
  return (Wording + ", but '" + Function + "' has: " + Culprit.trim()).str();
}

std::string StackVM::findBreach(Form Wanted, const Function &F,
                                const TargetMachine &TM) {
  const auto &ST = TM.getSubtarget<StackVMSubtarget>(F);
  for (const Instruction &I : instructions(F))
    if (StringRef Broken = brokenRule(IRRules, Wanted, I, ST); !Broken.empty())
      return breach(Broken, F.getName(), to_string(I));
  return "";
}

std::string StackVM::findBreach(Form Wanted, const Module &M,
                                const TargetMachine &TM) {
  const StackVMSubtarget &ST = StackVMSubtarget::of(M, TM);
  for (const GlobalValue &Symbol : M.global_values())
    if (StringRef Broken = brokenRule(SymbolRules, Wanted, Symbol, ST);
        !Broken.empty())
      return (Broken + ", but there is '" + Symbol.getName() + "'").str();
  for (const Function &F : M)
    if (!F.isDeclaration())
      if (std::string Breach = findBreach(Wanted, F, TM); !Breach.empty())
        return Breach;
  return "";
}

/// A graph is reducible if each edge that goes backwards in reverse postorder
/// goes to a block that dominates its source.
static const MachineBasicBlock *findSecondEntry(const MachineFunction &MF) {
  auto &Graph = const_cast<MachineFunction &>(MF);
  MachineDominatorTree Dominators(Graph);
  SmallPtrSet<const MachineBasicBlock *, 32> Seen;
  for (MachineBasicBlock *From :
       ReversePostOrderTraversal<MachineFunction *>(&Graph)) {
    Seen.insert(From);
    for (const MachineBasicBlock *To : From->successors())
      if (Seen.contains(To) && !Dominators.dominates(To, From))
        return To;
  }
  return nullptr;
}

std::string StackVM::findBreach(Form Wanted, const MachineFunction &MF) {
  const StackVMSubtarget &ST = StackVMSubtarget::of(MF);
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (!MI.isDebugInstr())
        if (StringRef Broken = brokenRule(MIRRules, Wanted, MI, ST);
            !Broken.empty())
          return breach(Broken, MF.getName(), to_string(MI));
  if (asks(Wanted, Form::Reducible))
    if (const MachineBasicBlock *Entry = findSecondEntry(MF))
      return breach("a reducible graph", MF.getName(),
                    "a cycle that bypasses bb." +
                        to_string(Entry->getNumber()));
  return "";
}
