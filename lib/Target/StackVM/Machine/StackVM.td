// The WebAssembly stack machine, as TableGen describes a target.

include "llvm/Target/Target.td"

include "Features.td"
include "Values.td"
include "InstrFormats.td"
include "InstrGeneric.td"
include "InstrControl.td"
include "InstrVariable.td"
include "InstrInteger.td"
include "InstrFloat.td"
include "InstrConversion.td"
include "InstrMemory.td"
include "InstrAtomic.td"
include "InstrReference.td"
include "InstrException.td"
include "InstrVector.td"

defm : RemapAllTargetPseudoPointerOperands<I32>;

def StackVMInstrInfo : InstrInfo;

def StackVM : Target { let InstructionSet = StackVMInstrInfo; }
