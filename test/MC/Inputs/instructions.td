// Prints a line for each instruction of the tables.

include "StackVM.td"

foreach inst = !instances<Inst>() in
  if !not(inst.isPseudo) then
    dump "INSTRUCTION "#inst.AsmString#" "#!cast<int>(inst.TSFlags{27...24});
