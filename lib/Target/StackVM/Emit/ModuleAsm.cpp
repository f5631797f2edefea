/// \file
/// Assembles a module's top-level `asm`. LLVM would do so before any pass has
/// run, when the types of the module's functions are not yet settled.

#include "Emit/Emit.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetLoweringObjectFile.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

void StackVM::emitModuleAsm(AsmPrinter &Printer, StringRef Text) {
  const TargetMachine &TM = Printer.TM;
  MCStreamer &Out = *Printer.OutStreamer;
  Out.switchSection(Printer.getObjFileLowering().getTextSection());
  if (Out.hasRawTextSupport() && !Printer.MAI->useIntegratedAssembler())
    return Out.emitRawText(Text);

  // The context keeps the text, for errors that only the whole object shows.
  Printer.OutContext.initInlineSourceManager();
  SourceMgr &Sources = *Printer.OutContext.getInlineSourceManager();
  Sources.setIncludeDirs(TM.Options.MCOptions.IASSearchPaths);
  unsigned Buffer = Sources.AddNewSourceBuffer(
      MemoryBuffer::getMemBufferCopy(Text, "<inline asm>"), SMLoc());

  std::unique_ptr<MCAsmParser> Generic(createMCAsmParser(
      Sources, Printer.OutContext, Out, *Printer.MAI, Buffer));
  std::unique_ptr<MCTargetAsmParser> Own(TM.getTarget().createMCAsmParser(
      *TM.getMCSubtargetInfo(), *Generic, *TM.getMCInstrInfo(),
      TM.Options.MCOptions));
  Generic->setTargetParser(*Own);
  Generic->Run(/*NoInitialTextSection=*/true, /*NoFinalize=*/true);
}
