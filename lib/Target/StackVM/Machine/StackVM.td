// The WebAssembly stack machine, as TableGen describes a target.

include "llvm/Target/Target.td"

include "Features.td"
include "Values.td"
include "Instr/Formats.td"
include "Instr/Generic.td"
include "Instr/Control.td"
include "Instr/Variable.td"
include "Instr/Integer.td"
include "Instr/Float.td"
include "Instr/Conversion.td"
include "Instr/Memory.td"
include "Instr/Atomic.td"
include "Instr/Reference.td"
include "Instr/Exception.td"
include "Instr/Vector.td"

defm : RemapAllTargetPseudoPointerOperands<I32>;

def StackVMInstrInfo : InstrInfo;

def StackVM : Target { let InstructionSet = StackVMInstrInfo; }
