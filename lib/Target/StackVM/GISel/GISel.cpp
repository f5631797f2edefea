#include "GISel/GISel.h"
#include "GISel/Legalize/LegalizerInfo.h"
#include "GISel/RegBank/RegisterBankInfo.h"
#include "GISel/Select/Select.h"
#include "GISel/Translate/CallLowering.h"

using namespace llvm;
using namespace llvm::StackVM;

StackVMSubtarget::GlobalISel
StackVM::createGlobalISel(const StackVMSubtarget &ST) {
  auto Banks = std::make_unique<StackVMRegisterBankInfo>();
  auto Selector = createInstructionSelector(ST, *Banks);
  return {std::make_unique<StackVMCallLowering>(ST),
          std::make_unique<StackVMLegalizerInfo>(ST), std::move(Banks),
          std::move(Selector)};
}
