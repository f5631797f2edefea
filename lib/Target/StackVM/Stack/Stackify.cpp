/// \file
/// Keeps values on the operand stack where their users find them there, and
/// makes every other value go through a local.
///
/// Expects selected SSA with no stack object and with bare pads, and moves no
/// operation. Leaves stack code, in which a register is either a stack value,
/// with one def and one use in one block, last in first out; or a local, which
/// only GET, SET, TEE, PHI, ARGS and IMPLICIT_DEF name. The exception is a
/// constant that phis take, which Locals makes on the edge.
///
///   %q, %r = CALL @divmod, %a, %b       %0 = GET %a
///   %s = I32_SUB %q, %r           =>    %1 = GET %b
///   RETURN %s                           %q, %r = CALL @divmod, %0, %1
///                                       %s = I32_SUB %q, %r
///                                       RETURN %s

#include "Machine/Function.h"
#include "Machine/Subtarget.h"
#include "Stack/BlockReader.h"
#include "Stack/Stack.h"
#include "Stack/StackPlan.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

class Stackifier {
public:
  explicit Stackifier(MachineFunction &MF)
      : MF(MF), MRI(MF.getRegInfo()), TII(*MF.getSubtarget().getInstrInfo()),
        Reader(MRI) {}

  void run();

private:
  MachineInstrBuilder insert(unsigned Opcode);
  Register createLike(Register Reg) {
    return MRI.createVirtualRegister(MRI.getRegClass(Reg));
  }
  void fetch(MachineOperand &Use);
  Register detachResult(unsigned Value);
  void rewrite(MachineBasicBlock &MBB);

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const TargetInstrInfo &TII;
  BlockReader Reader;
  SmallVector<StackStep, 64> Steps;
  SmallVector<MachineInstr *, 32> Constants, Copies;

  /// New instructions go before Next, with the source position of Origin.
  MachineBasicBlock *Block = nullptr;
  MachineBasicBlock::iterator Next;
  const MachineInstr *Origin = nullptr;
  /// By value: what holds it on the stack after a tee.
  Table<Register> Teed;
};

} // namespace

MachineInstrBuilder Stackifier::insert(unsigned Opcode) {
  MachineInstr *MI =
      MF.CreateMachineInstr(TII.get(Opcode), Origin->getDebugLoc());
  Block->insert(Next, MI);
  return {MF, MI};
}

void Stackifier::fetch(MachineOperand &Use) {
  Register Source = Use.getReg(), Pushed = createLike(Source);
  const MachineInstr &Def = *MRI.getVRegDef(Source);
  Origin = Use.getParent();
  if (Def.getDesc().isMoveImmediate())
    insert(Def.getOpcode()).addDef(Pushed).add(Def.getOperand(1));
  else
    insert(GET).addDef(Pushed).addUse(Source);
  Use.setReg(Pushed);
}

/// Has the producer of \p Value push a new register, which it returns, so that
/// the old one can name the local.
Register Stackifier::detachResult(unsigned Value) {
  MachineOperand &Result = *MRI.def_begin(Reader.Registers[Value]);
  Origin = Result.getParent();
  Result.setReg(createLike(Result.getReg()));
  return Result.getReg();
}

void Stackifier::rewrite(MachineBasicBlock &MBB) {
  Reader.read(MBB);
  const Dataflow &Flow = Reader.Block;
  if (Flow.Operations.empty())
    return;
  planStack(Flow, Steps);
  Block = &MBB;
  Next = Reader.Instructions.front();
  Teed.assign(Flow.Values.size(), Register());

  for (auto [Action, Index] : Steps) {
    switch (Action) {
    case StackStep::Run: {
      MachineInstr *MI = Reader.Instructions[Index];
      Next = std::next(MachineBasicBlock::iterator(MI));
      if (MI->isCopy())
        Copies.push_back(MI);
      // An operand that was not fetched takes its value from the stack.
      for (unsigned Operand : Flow.Operations[Index].operands())
        if (unsigned V = Flow.Operands[Operand];
            V != None && Teed[V] &&
            Reader.Uses[Operand]->getReg() == Reader.Registers[V])
          Reader.Uses[Operand]->setReg(Teed[V]);
      break;
    }
    case StackStep::Fetch:
      fetch(*Reader.Uses[Index]);
      break;
    case StackStep::Set: {
      Register Pushed = detachResult(Index);
      insert(SET).addDef(Reader.Registers[Index]).addUse(Pushed);
      break;
    }
    case StackStep::Tee: {
      Register Pushed = detachResult(Index);
      Teed[Index] = createLike(Pushed);
      insert(TEE)
          .addDef(Teed[Index])
          .addDef(Reader.Registers[Index])
          .addUse(Pushed);
      break;
    }
    case StackStep::Drop:
      Origin = Reader.Instructions[Flow.Values[Index].Producer];
      insert(DROP).addUse(Reader.Registers[Index]);
      break;
    }
  }
}

void Stackifier::run() {
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.getDesc().isMoveImmediate())
        Constants.push_back(&MI);
      else if (MI.isImplicitDef() && MI != MBB.getFirstNonPHI())
        // A fetch may go further up than the instruction that it is for.
        MBB.splice(MBB.getFirstNonPHI(), &MBB, MI);
    rewrite(MBB);
  }
  for (MachineInstr *Constant : Constants)
    if (MRI.use_nodbg_empty(Constant->getOperand(0).getReg()))
      eraseDead(*Constant, MRI);
  // On the stack, a copy pops a value and pushes it again.
  for (MachineInstr *Copy : Copies)
    replaceWithValue(*Copy, Copy->getOperand(1).getReg());
}

void StackVM::stackify(MachineFunction &MF) { Stackifier(MF).run(); }
