/// \file
/// Ends SSA: gives each local a number, and turns phis into copies.
///
/// Expects stack code. Leaves it with LOCAL_GET, LOCAL_SET and LOCAL_TEE, and
/// with no phi and no ARGS. LocalPlan.h decides. The copies of an edge go
/// through the operand stack, all sources pushed before any destination is set,
/// so a swap needs no temporary.
///
///   bb.1: %a = PHI ..., %b, %bb.1       bb.1: ...
///         %b = PHI ..., %a, %bb.1  =>         %0 = LOCAL_GET 1
///         ...                                 %1 = LOCAL_GET 0
///         JUMP %bb.1                          LOCAL_SET 1, %1
///                                             LOCAL_SET 0, %0
///                                             JUMP %bb.1

#include "Machine/Locals.h"
#include "Machine/Blocks.h"
#include "Machine/Function.h"
#include "Machine/Subtarget.h"
#include "Machine/Unwinding.h"
#include "Machine/ValueTypes.h"
#include "Stack/LocalPlan.h"
#include "Stack/Stack.h"
#include "Support/Dominance.h"
#include "Support/Limits.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace llvm::StackVM;

using Origin = LocalProblem::Value::Origin;

/// A copy moves up past no more instructions than this.
constexpr unsigned MaxConditionLength = 16;

static unsigned numPopped(const MachineInstr &MI) {
  return MI.getOpcode() == GET ? 0 : range_size(MI.all_uses());
}

static unsigned numPushed(const MachineInstr &MI) {
  return range_size(MI.all_defs()) - is_contained({SET, TEE}, MI.getOpcode());
}

static bool isZero(const MachineInstr &Constant) {
  const MachineOperand &Bits = Constant.getOperand(1);
  return (Bits.isImm() && Bits.getImm() == 0) ||
         (Bits.isFPImm() && Bits.getFPImm()->isNullValue());
}

/// An order of the blocks in which a loop's values need not outlive the loop.
static Table<unsigned> orderBlocks(const FlowGraph &Graph) {
  for (unsigned From : Graph.reversePostOrder())
    for (unsigned To : Graph.successors(From))
      if (Graph.isRetreating(From, To))
        return LoopNest(Graph, findDominators(Graph)).contiguousOrder(Graph);
  return Table<unsigned>(Graph.reversePostOrder());
}

namespace {

class LocalAssigner {
public:
  explicit LocalAssigner(MachineFunction &MF)
      : MF(MF), MRI(MF.getRegInfo()), TII(*MF.getSubtarget().getInstrInfo()),
        Graph(flowGraphOf(MF)), ValueOf(MRI.getNumVirtRegs(), None) {}

  void run(LocalsObserver Observer);

private:
  using Point = MachineBasicBlock::iterator;

  unsigned &valueOf(Register Reg) { return ValueOf[Reg.virtRegIndex()]; }
  unsigned addValue(Register Reg, Origin Kind, unsigned Block = 0,
                    unsigned Position = 0);
  unsigned valueRead(Register Reg);
  void readBlock(MachineBasicBlock &MBB, unsigned &Position);
  void readPhi(MachineInstr &Phi);
  void readPadPhi(MachineInstr &Phi, unsigned &Position);
  Register buildPush(MachineBasicBlock &MBB, Point At, unsigned Source);
  void buildSet(MachineBasicBlock &MBB, Point At, unsigned Target,
                Register Pushed);
  void buildPadCopies();
  void buildCopies(MachineBasicBlock &MBB, Point At, ArrayRef<unsigned> Inputs);
  bool conflicts(const MachineInstr &MI, const LocalProblem::Input &Copy);
  Point placeBeforeCondition(MachineBasicBlock &MBB,
                             const LocalProblem::Input &Copy);
  void buildCopiesFrom(MachineBasicBlock &From, ArrayRef<unsigned> Inputs);
  void number(MachineInstr &Access);

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const TargetInstrInfo &TII;
  FlowGraph Graph;
  LocalProblem Problem;
  LocalPlan Plan;
  /// By register index, and the reverse.
  SmallVector<unsigned, 256> ValueOf;
  Table<Register> Registers;
  /// By type: one local serves for all undefined values.
  std::array<std::optional<unsigned>, NumValueTypes> Undefined;
  /// The position of the call at which each block unwinds to its pads.
  DenseMap<const MachineBasicBlock *, unsigned> UnwindPositions;

  /// The gets, sets and tees, and what has no place in code with locals.
  Table<MachineInstr *> Accesses, Obsolete;
};

} // namespace

unsigned LocalAssigner::addValue(Register Reg, Origin Kind, unsigned Block,
                                 unsigned Position) {
  Problem.Values.push_back({Kind, typeIndexOf(Reg, MRI), Block, Position});
  Registers.push_back(Reg);
  return valueOf(Reg) = Registers.size() - 1;
}

/// Constants and undefined values become values when they are first read.
unsigned LocalAssigner::valueRead(Register Reg) {
  if (valueOf(Reg) != None)
    return valueOf(Reg);
  MachineInstr &Def = *MRI.getVRegDef(Reg);
  if (Def.isImplicitDef()) {
    std::optional<unsigned> &Shared = Undefined[typeIndexOf(Reg, MRI)];
    if (!Shared)
      Shared = addValue(Reg, Origin::Undefined);
    return valueOf(Reg) = *Shared;
  }
  Obsolete.push_back(&Def);
  return addValue(Reg, isZero(Def) ? Origin::ZeroConstant : Origin::Constant);
}

void LocalAssigner::readBlock(MachineBasicBlock &MBB, unsigned &Position) {
  unsigned Block = MBB.getNumber(), Begin = Position++;
  const MachineInstr *Unwinder =
      MBB.hasEHPadSuccessor() ? lastCallOrThrow(MBB) : nullptr;
  if (MBB.isEHPad())
    Problem.Pads.insert(Block);
  for (MachineInstr &MI : MBB) {
    if (&MI == Unwinder)
      UnwindPositions[&MBB] = Position++;
    switch (MI.getOpcode()) {
    case ARGS:
      for (const MachineOperand &Def : MI.defs()) {
        addValue(Def.getReg(), Origin::Parameter, Block, Begin);
        // A debugger finds a variable in the caller's memory by its parameter.
        Problem.Values.back().IsKept = !isOptimized(MF);
      }
      Obsolete.push_back(&MI);
      break;
    case PHI:
      addValue(MI.getOperand(0).getReg(), Origin::Phi, Block, Begin);
      if (MBB.isEHPad())
        readPadPhi(MI, Position);
      [[fallthrough]];
    case IMPLICIT_DEF:
      Obsolete.push_back(&MI);
      break;
    case GET:
      Problem.Reads.push_back(
          {valueRead(MI.getOperand(1).getReg()), Block, Position++});
      Accesses.push_back(&MI);
      break;
    case SET:
    case TEE:
      addValue(MI.getOperand(MI.getOpcode() == TEE).getReg(), Origin::Written,
               Block, Position++);
      // Debug info names one local as the frame's base.
      Problem.Values.back().IsKept =
          MRI.getVRegDef(MI.getOperand(MI.getNumOperands() - 1).getReg())
              ->getFlag(MachineInstr::FrameSetup);
      Accesses.push_back(&MI);
      break;
    default:
      break;
    }
  }
  Problem.Blocks[Block] = {Begin, ++Position};
}

/// Gives the users of \p Phi a copy of it, since they may still need that when
/// the next call writes the phi.
void LocalAssigner::readPadPhi(MachineInstr &Phi, unsigned &Position) {
  Register Reg = Phi.getOperand(0).getReg();
  unsigned Block = Phi.getParent()->getNumber(), Incoming = valueOf(Reg);
  Problem.Reads.push_back({Incoming, Block, Position++});
  unsigned Copy = addValue(Reg, Origin::Written, Block, Position++);
  Problem.Handovers.push_back({Incoming, Copy});
}

void LocalAssigner::readPhi(MachineInstr &Phi) {
  unsigned Result = valueOf(Phi.getOperand(0).getReg());
  forEachInput(Phi, [&](MachineOperand &Source, MachineBasicBlock &From) {
    if (MRI.getVRegDef(Source.getReg())->isImplicitDef())
      return;
    LocalProblem::Input Input = {Result, valueRead(Source.getReg()),
                                 static_cast<unsigned>(From.getNumber())};
    if (!Phi.getParent()->isEHPad())
      return Problem.Inputs.push_back(Input);
    --Input.Phi; // The copy was added right after the phi itself.
    Problem.UnwindInputs.push_back({Input, UnwindPositions.at(&From)});
  });
}

Register LocalAssigner::buildPush(MachineBasicBlock &MBB, Point At,
                                  unsigned Source) {
  Register Pushed = MRI.cloneVirtualRegister(Registers[Source]);
  if (Problem.isConstant(Source)) {
    const MachineInstr &Def = *MRI.getVRegDef(Registers[Source]);
    BuildMI(MBB, At, DebugLoc(), Def.getDesc(), Pushed).add(Def.getOperand(1));
  } else {
    BuildMI(MBB, At, DebugLoc(), TII.get(LOCAL_GET), Pushed)
        .addImm(Plan.Locals[Source]);
  }
  return Pushed;
}

void LocalAssigner::buildSet(MachineBasicBlock &MBB, Point At, unsigned Target,
                             Register Pushed) {
  BuildMI(MBB, At, DebugLoc(), TII.get(LOCAL_SET))
      .addImm(Plan.Locals[Target])
      .addUse(Pushed);
}

void LocalAssigner::buildPadCopies() {
  auto CopyBefore = [&](MachineBasicBlock &MBB, Point At, unsigned Target,
                        unsigned Source) {
    if (Plan.Locals[Target] != Plan.Locals[Source])
      buildSet(MBB, At, Target, buildPush(MBB, At, Source));
  };
  for (const LocalProblem::UnwindInput &Input : Problem.UnwindInputs) {
    MachineBasicBlock &From = *MF.getBlockNumbered(Input.From);
    CopyBefore(From, lastCallOrThrow(From), Input.Phi, Input.Source);
  }
  for (auto [Phi, Copy] : reverse(Problem.Handovers)) {
    MachineBasicBlock &Pad = *MF.getBlockNumbered(Problem.Values[Phi].Block);
    CopyBefore(Pad, std::next(Point(catchOf(Pad))), Copy, Phi);
  }
}

/// Copies \p Inputs, all at once.
void LocalAssigner::buildCopies(MachineBasicBlock &MBB, Point At,
                                ArrayRef<unsigned> Inputs) {
  SmallVector<Register, 8> Stack;
  for (unsigned I : Inputs)
    Stack.push_back(buildPush(MBB, At, Problem.Inputs[I].Source));
  for (unsigned I : reverse(Inputs))
    buildSet(MBB, At, Problem.Inputs[I].Phi, Stack.pop_back_val());
}

/// Whether \p Copy must stay below \p MI.
bool LocalAssigner::conflicts(const MachineInstr &MI,
                              const LocalProblem::Input &Copy) {
  unsigned Opcode = MI.getOpcode();
  // A pad may read the local that the copy overwrites.
  if (!is_contained({GET, SET, TEE}, Opcode))
    return MI.isCall() && MI.getParent()->hasEHPadSuccessor();
  unsigned Local = Plan.Locals[valueOf(MI.getOperand(Opcode != SET).getReg())];
  return Local == Plan.Locals[Copy.Phi] ||
         (Opcode != GET && Local == Plan.Locals[Copy.Source]);
}

/// Baseline compilers fuse a comparison with its branch only if nothing is
/// between them. So \p Copy goes before all the code of the condition, or else
/// before its last instruction.
LocalAssigner::Point
LocalAssigner::placeBeforeCondition(MachineBasicBlock &MBB,
                                    const LocalProblem::Input &Copy) {
  Point Branch = MBB.getFirstTerminator(), Best = Branch;
  if (Branch->getOpcode() != JUMP_IF)
    return Branch;
  unsigned Wanted = 1, Steps = 0;
  for (MachineInstr &MI : reverse(make_range(MBB.begin(), Branch))) {
    if (MI.isDebugInstr())
      continue;
    if (++Steps > MaxConditionLength || localOperand(MI) || MI.isPHI() ||
        conflicts(MI, Copy))
      break;
    Wanted += numPopped(MI) - numPushed(MI);
    if (Wanted == 0)
      return MI;
    if (Steps == 1)
      Best = MI;
  }
  return Best;
}

/// Builds the copies for \p Inputs, which are those that come \p From a block.
void LocalAssigner::buildCopiesFrom(MachineBasicBlock &From,
                                    ArrayRef<unsigned> Inputs) {
  SmallMapVector<MachineBasicBlock *, SmallVector<unsigned, 4>, 2> Edges;
  for (unsigned I : Inputs) {
    const LocalProblem::Input &Input = Problem.Inputs[I];
    if (Plan.Copies[I] == LocalPlan::Copy::BeforeBranch)
      buildCopies(From, placeBeforeCondition(From, Input), I);
    else
      Edges[MF.getBlockNumbered(Problem.Values[Input.Phi].Block)].push_back(I);
  }
  if (Edges.empty())
    return;
  if (From.succ_size() == 1 || From.getFirstTerminator()->getOpcode() == JUMP)
    return buildCopies(From, From.getFirstTerminator(), Edges.front().second);

  SmallDenseMap<MachineBasicBlock *, MachineBasicBlock *, 2> Detours;
  for (auto &[To, OnEdge] : Edges) {
    MachineBasicBlock &Detour = *(Detours[To] = &appendBlock(MF));
    buildCopies(Detour, Detour.end(), OnEdge);
    appendJump(Detour, *To);
  }
  redirect(From,
           [&](MachineBasicBlock *To) { return Detours.lookup_or(To, To); });
}

void LocalAssigner::number(MachineInstr &Access) {
  unsigned Opcode = Access.getOpcode();
  MachineOperand &Local = Access.getOperand(Opcode == SET ? 0 : 1);
  Local.ChangeToImmediate(Plan.Locals[valueOf(Local.getReg())]);
  Access.setDesc(TII.get(Opcode == GET   ? LOCAL_GET
                         : Opcode == SET ? LOCAL_SET
                                         : LOCAL_TEE));
}

void LocalAssigner::run(LocalsObserver Observer) {
  Problem.Blocks.resize(Graph.size());
  Table<unsigned> Order = orderBlocks(Graph);
  unsigned Position = 0;
  for (unsigned N : Order)
    readBlock(*MF.getBlockNumbered(N), Position);
  for (unsigned N : Order)
    for (MachineInstr &Phi : MF.getBlockNumbered(N)->phis())
      readPhi(Phi);

  Plan = planLocals(Problem, Graph);
  MF.getProperties().setNoPHIs();
  // MakeReducible may add one more, for its label.
  if (Plan.NumLocals >= MaxLocals)
    return refuse(MF, Twine(Plan.NumLocals) +
                          " values are live at once, but engines allow " +
                          Twine(MaxLocals) + " locals; split the function");

  buildPadCopies();
  if (!Problem.Inputs.empty()) {
    Table<unsigned> Sources;
    for (auto [Input, Kind] : zip(Problem.Inputs, Plan.Copies)) {
      bool IsNeeded = Kind != LocalPlan::Copy::NotNeeded &&
                      Plan.Locals[Input.Phi] != Plan.Locals[Input.Source];
      Sources.push_back(IsNeeded ? Input.From : None);
    }
    Lists InputsFrom = Lists::groupBy(Sources, Graph.size());
    for (unsigned N : Order)
      if (!InputsFrom[N].empty())
        buildCopiesFrom(*MF.getBlockNumbered(N), InputsFrom[N]);
  }
  Observer(MF, [&](Register Reg) -> std::optional<unsigned> {
    unsigned V = Reg.virtRegIndex() < ValueOf.size() ? valueOf(Reg) : None;
    if (V == None || Problem.isConstant(V))
      return std::nullopt;
    return Plan.Locals[V];
  });
  for (MachineInstr *Access : Accesses)
    number(*Access);
  for (MachineInstr *MI : Obsolete)
    MI->eraseFromParent();
}

void StackVM::assignLocals(MachineFunction &MF, LocalsObserver Observer) {
  LocalAssigner(MF).run(Observer);
}
