/// \file
/// Finds an instruction in the code generator's tables, by its mnemonic or by
/// its encoding.

#include "AsmParser/AsmParser.h"
#include "MCTargetDesc/Encoding.h"
#include "MCTargetDesc/InstPrinter.h"
#include "MCTargetDesc/MCTargetDesc.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Whatever the printer prints can be read.
static StringMap<unsigned> readMnemonics(const MCContext &Context,
                                         const MCInstrInfo &MII) {
  StackVMInstPrinter Printer(*Context.getAsmInfo(), MII,
                             *Context.getRegisterInfo());
  StringMap<unsigned> Opcodes;
  MCInst MI;
  for (unsigned Opcode : seq(MII.getNumOpcodes())) {
    MI.setOpcode(Opcode);
    if (const char *Mnemonic = Printer.getMnemonic(MI).first;
        Mnemonic && !MII.get(Opcode).isPseudo())
      Opcodes.try_emplace(Mnemonic, Opcode);
  }
  return Opcodes;
}

const StringMap<unsigned> &StackVM::mnemonics(const MCContext &Context,
                                              const MCInstrInfo &MII) {
  static const StringMap<unsigned> Opcodes = readMnemonics(Context, MII);
  return Opcodes;
}

SmallVector<unsigned, 1> StackVM::opcodesStartingWith(uint8_t Byte,
                                                      const MCContext &Context,
                                                      const MCInstrInfo &MII) {
  SmallVector<unsigned, 1> Found;
  for (const auto &Entry : mnemonics(Context, MII))
    if (Encoding Code(MII.get(Entry.second));
        Byte == (Code.prefix() ? Code.prefix() : Code.opcode()))
      Found.push_back(Entry.second);
  return Found;
}
