/// \file
/// Replaces jumps between blocks with structured control.
///
/// Expects stack code with numbered locals, on a reducible graph. Leaves no
/// jump: the instructions, read in order across the blocks, are the function's
/// body. StructurePlan.h decides, and this file only writes its steps.
///
/// Blocks and their successors remain. `if` and the branches end a block, and
/// `block`, `loop`, `end` and their kin open the next one. This file calls
/// those markers; they have nothing to do with Markers.def.
///
///   bb.0: JUMP_IF %c, %bb.1             bb.0: IF %c
///         JUMP %bb.2                    bb.1: CALL @f
///   bb.1: CALL @f; JUMP %bb.2     =>    bb.2: END_IF
///   bb.2: CALL @g; RETURN                     CALL @g
///                                       bb.3: END_FUNCTION

#include "ABI/Signature.h"
#include "Control/Control.h"
#include "Control/StructurePlan.h"
#include "Machine/Blocks.h"
#include "Machine/Function.h"
#include "Machine/Unwinding.h"
#include "Machine/ValueTypes.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace llvm::StackVM;

using Step = StructureStep;

/// The bytes that negating \p Condition adds: an `eqz` goes, a comparison is
/// inverted in place, and anything else gets an `eqz`.
static int negationCost(const MachineInstr &Condition) {
  if (Condition.getOpcode() == I32_EQZ)
    return -1;
  return Condition.isCompare() && invertedOpcode(Condition.getOpcode()) ? 0 : 1;
}

static NodeShape shapeOf(MachineBasicBlock &MBB) {
  const MachineFunction &MF = *MBB.getParent();
  auto Last = MBB.getFirstTerminator();
  auto Target = [](const MachineInstr &Jump, unsigned Index) -> unsigned {
    return Jump.getOperand(Index).getMBB()->getNumber();
  };
  NodeShape Shape{NodeShape::Leave};
  switch (Last == MBB.end() ? static_cast<unsigned>(UNREACHABLE)
                            : Last->getOpcode()) {
  case JUMP:
    Shape = {NodeShape::Jump, Target(*Last, 0)};
    break;
  case JUMP_IF:
    Shape = {NodeShape::Branch, Target(*Last, 1), Target(MBB.back(), 0),
             negationCost(
                 *MF.getRegInfo().getVRegDef(Last->getOperand(0).getReg()))};
    break;
  case JUMP_TABLE:
    Shape.End = NodeShape::Table;
    break;
  case RETURN:
    if (Last->getNumOperands() == 0)
      Shape.End = NodeShape::Return;
    break;
  default:
    break;
  }
  Shape.IsEmpty = MBB.getFirstNonDebugInstr() == Last;
  Shape.IsHeavy =
      !MF.getFunction().hasOptSize() &&
      any_of(MBB, [](const MachineInstr &MI) { return MI.getDesc().isCall(); });
  return Shape;
}

namespace {

class StructureWriter {
public:
  explicit StructureWriter(MachineFunction &MF)
      : MF(MF), MRI(MF.getRegInfo()), TII(*MF.getSubtarget().getInstrInfo()) {}

  void write(ArrayRef<Step> Steps, const FlowGraph &Graph);
  void endFunction();

private:
  MachineInstrBuilder terminate(unsigned Opcode) {
    // What was wrapped around the block's calls ends before its branch.
    Current->insert(Current->end(), Markers.begin(), Markers.end());
    Markers.clear();
    return BuildMI(Current, Position, TII.get(Opcode));
  }
  MachineInstrBuilder addMarker(unsigned Opcode);
  int64_t typeOf(Step Opener) const;
  void writeTryTable(ArrayRef<Step> Clauses, Step Opener);
  void placeMarkers(MachineBasicBlock &MBB);
  void beginCode(MachineBasicBlock &MBB);
  void appendEqz();
  void negateCondition();
  void writeIf();
  void writeTable(ArrayRef<Step> Targets, ArrayRef<unsigned> Successors);

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const TargetInstrInfo &TII;
  /// The block whose ending is being written, and what its old one had.
  MachineBasicBlock *Current = nullptr;
  Register Condition;
  DebugLoc Position;
  MachineOperand *Hint = nullptr;
  /// That of the last `return` that running into the function's end replaced.
  DebugLoc EndPosition;
  /// The markers that open the next block.
  SmallVector<MachineInstr *, 8> Markers;
  /// Scratch for writeTable(), by block number.
  Table<unsigned> DepthOf;
};

} // namespace

MachineInstrBuilder StructureWriter::addMarker(unsigned Opcode) {
  auto Marker = BuildMI(MF, DebugLoc(), TII.get(Opcode));
  Markers.push_back(Marker);
  return Marker;
}

/// The result of the construct that \p Opener opens.
int64_t StructureWriter::typeOf(Step Opener) const {
  if (Opener.Action == Step::Block && Opener.Pad != None)
    if (const MachineInstr &Catch = catchOf(*MF.getBlockNumbered(Opener.Pad));
        Catch.getNumOperands() != 0)
      return to_underlying(StackVM::typeOf(Catch.getOperand(0).getReg(), MRI));
  return Opener.YieldsCondition ? wasm::WASM_TYPE_I32
                                : wasm::WASM_TYPE_NORESULT;
}

void StructureWriter::writeTryTable(ArrayRef<Step> Clauses, Step Opener) {
  auto Marker = addMarker(TRY_TABLE).addImm(typeOf(Opener));
  for (Step Clause : Clauses) {
    const MachineInstr &Catch = catchOf(*MF.getBlockNumbered(Clause.Pad));
    if (Catch.getOpcode() == CAUGHT)
      Marker.addImm(wasm::WASM_OPCODE_CATCH).add(Catch.getOperand(1));
    else if (Catch.getOpcode() == CAUGHT_ALL)
      Marker.addImm(wasm::WASM_OPCODE_CATCH_ALL);
    else
      Marker.addImm(wasm::WASM_OPCODE_CATCH_ALL_REF);
    Marker.addImm(Clause.Operand);
  }
}

void StructureWriter::placeMarkers(MachineBasicBlock &MBB) {
  MBB.insert(MBB.begin(), Markers.begin(), Markers.end());
  Markers.clear();
}

/// Moves \p MBB to its place, and takes away the ending that steps replace.
void StructureWriter::beginCode(MachineBasicBlock &MBB) {
  if (Current)
    MBB.moveAfter(Current);
  Current = &MBB;
  Hint = !MBB.empty() && MBB.front().getOpcode() == BRANCH_HINT
             ? &MBB.front().getOperand(0)
             : nullptr;
  placeMarkers(MBB);
  auto Last = MBB.getFirstTerminator();
  if (Last == MBB.end())
    return;
  Position = Last->getDebugLoc();
  bool ReturnsNothing =
      Last->getOpcode() == RETURN && Last->getNumOperands() == 0;
  if (ReturnsNothing)
    EndPosition = Position;
  if (Last->getOpcode() == JUMP_IF)
    Condition = Last->getOperand(0).getReg();
  if (Last->getOpcode() == JUMP || Last->getOpcode() == JUMP_IF ||
      ReturnsNothing)
    MBB.erase(Last, MBB.end());
}

/// This stays inside a wrapper that yields the condition: what writeIf() says
/// of an `if` holds for the end of such a wrapper too.
void StructureWriter::appendEqz() {
  Register Negated = MRI.createVirtualRegister(&I32RegClass);
  BuildMI(Current, Position, TII.get(I32_EQZ), Negated)
      .addUse(std::exchange(Condition, Negated));
}

void StructureWriter::negateCondition() {
  MachineInstr &Def = *MRI.getVRegDef(Condition);
  if (Def.getOpcode() == I32_EQZ) {
    Condition = Def.getOperand(1).getReg();
    eraseDead(Def, MRI);
  } else if (std::optional<unsigned> Inverse =
                 invertedOpcode(Def.getOpcode())) {
    Def.setDesc(TII.get(*Inverse));
  } else {
    appendEqz();
  }
}

/// Binaryen loses its place in DWARF, and aborts, unless the instruction before
/// an `if` pushes the condition and nothing else. Negating twice makes it so.
void StructureWriter::writeIf() {
  const MachineInstr &Def = *MRI.getVRegDef(Condition);
  if (&Def != Current->getLastNonDebugInstr() ||
      !hasSingleElement(Def.defs())) {
    if (!invertedOpcode(Def.getOpcode()))
      appendEqz();
    else
      negateCondition();
    appendEqz();
  }
  terminate(IF).addUse(Condition).addImm(wasm::WASM_TYPE_NORESULT);
}

void StructureWriter::writeTable(ArrayRef<Step> Targets,
                                 ArrayRef<unsigned> Successors) {
  DepthOf.resize(MF.getNumBlockIDs());
  for (auto [Successor, Target] : zip_first(Successors, Targets))
    DepthOf[Successor] = Target.Operand;
  MachineInstr &Table = Current->back();
  for (MachineOperand &Target : drop_begin(Table.operands()))
    Target.ChangeToImmediate(DepthOf[Target.getMBB()->getNumber()]);
  Table.setDesc(TII.get(BR_TABLE));
}

void StructureWriter::write(ArrayRef<Step> Steps, const FlowGraph &Graph) {
  SmallVector<Step, 3> Clauses;
  for (; !Steps.empty(); Steps = Steps.drop_front()) {
    Step S = Steps.front();
    unsigned Operand = S.Operand;
    switch (S.Action) {
    case Step::Block:
      addMarker(BLOCK).addImm(typeOf(S));
      break;
    case Step::Loop:
      addMarker(LOOP).addImm(typeOf(S));
      break;
    case Step::If:
      writeIf();
      break;
    case Step::Else:
      addMarker(ELSE);
      break;
    case Step::EndBlock:
      addMarker(END_BLOCK);
      break;
    case Step::EndLoop:
      addMarker(END_LOOP);
      break;
    case Step::EndIf:
      addMarker(END_IF);
      break;
    case Step::Code:
      beginCode(*MF.getBlockNumbered(Operand));
      if (!Current->empty() && Current->back().getOpcode() == JUMP_TABLE)
        writeTable(Steps.drop_front(), Graph.successors(Operand));
      break;
    case Step::Negate:
      negateCondition();
      if (Hint)
        Hint->setImm(Hint->getImm() ^ 1);
      break;
    case Step::Br:
      terminate(BR).addImm(Operand);
      break;
    case Step::BrIf:
      terminate(BR_IF).addUse(Condition).addImm(Operand);
      break;
    case Step::TableTarget:
    case Step::Catch: // The pad has its instruction.
      break;
    case Step::Return:
      terminate(RETURN);
      break;

    case Step::Try:
      addMarker(TRY).addImm(typeOf(S));
      break;
    case Step::EndTry:
      addMarker(END_TRY);
      break;
    case Step::Delegate:
      addMarker(DELEGATE).addImm(Operand);
      break;
    case Step::Rethrow:
      Current->back().setDesc(TII.get(RETHROW));
      Current->back().getOperand(0).ChangeToImmediate(Operand);
      break;
    case Step::Clause:
      Clauses.push_back(S);
      break;
    case Step::TryTable:
      writeTryTable(std::exchange(Clauses, {}), S);
      break;
    case Step::EndTryTable:
      addMarker(END_TRY_TABLE);
      break;
    case Step::Unreachable:
      addMarker(UNREACHABLE);
      break;
    }
  }
}

void StructureWriter::endFunction() {
  if (!Current)
    beginCode(MF.front());
  // The blocks that are left did nothing but return.
  while (&MF.back() != Current) {
    while (!MF.back().pred_empty())
      (*MF.back().pred_begin())->removeSuccessor(&MF.back());
    EndPosition = MF.back().back().getDebugLoc();
    MF.back().eraseFromParent();
  }

  if (Markers.empty()) {
    if (!Current->empty() && Current->back().getOpcode() == RETURN)
      Current->back().setDesc(TII.get(RETURN_AT_END));
  } else if (!Signature(MF.getFunction(), StackVMSubtarget::of(MF))
                  .Results.empty()) {
    // Control never comes out of the last construct, but validation cannot
    // tell.
    addMarker(UNREACHABLE);
  }
  addMarker(END_FUNCTION)->setDebugLoc(EndPosition);
  placeMarkers(appendBlock(MF));
}

void StackVM::structure(MachineFunction &MF) {
  StructureWriter Writer(MF);
  if (MF.size() > 1) {
    Handlers Exceptions = handlersOf(MF);
    FlowGraph Graph = controlGraphOf(MF, Exceptions);
    Table<NodeShape> Shapes(map_range(MF, shapeOf));
    Writer.write(planStructure(Graph, Shapes, Exceptions), Graph);
  }
  Writer.endFunction();
}
