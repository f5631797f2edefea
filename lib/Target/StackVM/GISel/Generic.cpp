#include "GISel/Generic.h"
#include "MCTargetDesc/MCTargetDesc.h"

using namespace llvm;

bool StackVM::isPlainCopy(const MachineInstr &MI,
                          const MachineRegisterInfo &MRI) {
  if (!MI.isCopy() && MI.getOpcode() != G_CONSTANT_FOLD_BARRIER &&
      MI.getOpcode() != G_ASSERT_ALIGN)
    return false;
  auto [To, From] = MI.getFirst2Regs();
  return To.isVirtual() && From.isVirtual() && MRI.getType(To).isValid() &&
         MRI.getType(To) == MRI.getType(From);
}

std::string StackVM::describe(const MachineInstr &MI) {
  std::string Text;
  raw_string_ostream OS(Text);
  MI.print(OS, /*IsStandalone=*/true, /*SkipOpers=*/false,
           /*SkipDebugLoc=*/true, /*AddNewLine=*/false);
  return Text;
}
