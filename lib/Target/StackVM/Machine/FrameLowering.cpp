#include "Machine/FrameLowering.h"
#include "Machine/Locals.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;
using namespace llvm::StackVM;

TargetFrameLowering::DwarfFrameBase
StackVMFrameLowering::getDwarfFrameBase(const MachineFunction &MF) const {
  DwarfFrameBase Base{DwarfFrameBase::WasmFrameBase, {}};
  // LLVM takes the global to be the stack pointer.
  Base.Location.WasmLoc = {InRelocatedGlobal, 0};
  if (std::optional<unsigned> Local = frameBaseLocal(MF))
    Base.Location.WasmLoc = {InLocal, *Local};
  return Base;
}

StackOffset StackVMFrameLowering::getFrameIndexReference(
    const MachineFunction &MF, int Object, Register &FrameRegister) const {
  FrameRegister = MF.getSubtarget().getRegisterInfo()->getFrameRegister(MF);
  return StackOffset::getFixed(MF.getFrameInfo().getObjectOffset(Object));
}
