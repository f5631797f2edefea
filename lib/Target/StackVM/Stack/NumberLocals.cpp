/// \file
/// Renumbers the locals for size. The most used get the numbers that take one
/// byte, and those of one type are together, since each run of a type is
/// declared once. Parameters keep their numbers.
///
/// Expects numbered locals, and changes only their numbers, in DBG_VALUEs too.

#include "ABI/Signature.h"
#include "Machine/Locals.h"
#include "Stack/Stack.h"
#include "Support/FlowGraph.h"

using namespace llvm;

constexpr unsigned NumShortNumbers = 128;

void StackVM::numberLocals(MachineFunction &MF) {
  SmallVector<LocalUsage, 32> Locals = surveyLocals(MF);
  unsigned NumParams =
      Signature(MF.getFunction(), StackVMSubtarget::of(MF)).Params.size();
  Table<unsigned> Order;
  for (unsigned Number = NumParams; Number < Locals.size(); ++Number)
    if (Locals[Number].Accesses)
      Order.push_back(Number);

  size_t NumShort = NumShortNumbers - std::min(NumParams, NumShortNumbers);
  if (Order.size() > NumShort)
    stable_sort(Order, [&](unsigned A, unsigned B) {
      return Locals[A].Accesses > Locals[B].Accesses;
    });
  // The type that is used most comes first, so that its numbers vary least.
  std::array<int64_t, NumValueTypes> Accesses = {};
  for (unsigned Number : Order)
    Accesses[Locals[Number].Type] += Locals[Number].Accesses;
  auto Key = [&](unsigned Number) {
    unsigned Type = Locals[Number].Type;
    return std::tuple(-Accesses[Type], Type, Number);
  };
  auto ByType = [&](unsigned A, unsigned B) { return Key(A) < Key(B); };
  auto *FirstLong = Order.begin() + std::min(NumShort, Order.size());
  sort(Order.begin(), FirstLong, ByType);
  sort(FirstLong, Order.end(), ByType);
  if (equal(Order, seq<unsigned>(NumParams, NumParams + Order.size())) &&
      !MF.getFunction().getSubprogram())
    return;

  Table<unsigned> NewNumber = numbersBelow(Locals.size());
  for (auto [I, Number] : enumerate(Order))
    NewNumber[Number] = NumParams + I;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MachineOperand *Local = localOperand(MI)) {
        Local->setImm(NewNumber[Local->getImm()]);
      } else if (MachineOperand *Place = debugLocalOperand(MI);
                 Place && Place->getOffset() >= NumParams) {
        auto Number = static_cast<size_t>(Place->getOffset());
        if (Number < Locals.size() && Locals[Number].Accesses)
          Place->setOffset(NewNumber[Number]);
        else
          Place->ChangeToRegister(Register(), /*isDef=*/false);
      }
}
