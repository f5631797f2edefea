/// \file
/// The custom sections that end an object.

#include "Emit/Emit.h"
#include "MCTargetDesc/Encoding.h"
#include "Machine/Function.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSectionWasm.h"

using namespace llvm;
using namespace llvm::StackVM;

static void beginSection(MCStreamer &Out, const Twine &Name) {
  Out.switchSection(Out.getContext().getWasmSection(
      ".custom_section." + Name, SectionKind::getMetadata()));
}

/// The standard section names a branch by its offset, which linking changes.
/// This one names it by its rank among the function's `if` and `br_if`.
constexpr StringLiteral HintSection = "stackvm.branch_hints";

static void emitName(MCStreamer &Out, StringRef Name) {
  Out.emitULEB128IntValue(Name.size());
  Out.emitBytes(Name);
}

static StringRef stringIn(const MDNode &Node, unsigned Index) {
  const auto *String = Index < Node.getNumOperands()
                           ? dyn_cast_or_null<MDString>(Node.getOperand(Index))
                           : nullptr;
  return String ? String->getString() : "";
}

/// Rust's `#[link_section]`.
static void emitRequestedSections(const Module &M, MCStreamer &Out) {
  if (const NamedMDNode *Sections = M.getNamedMetadata("wasm.custom_sections"))
    for (const MDNode *Section : Sections->operands()) {
      beginSection(Out, stringIn(*Section, 0));
      Out.emitBytes(stringIn(*Section, 1));
    }
}

/// For each `annotate` attribute, a section lists the functions that have it.
static void emitAnnotations(const Module &M, MCStreamer &Out, Symbols &Names) {
  const GlobalVariable *List = M.getNamedGlobal("llvm.global.annotations");
  if (!List || !List->hasInitializer())
    return;
  for (const Use &Entry : List->getInitializer()->operands()) {
    const auto &Fields = *cast<Constant>(Entry);
    const auto *F = dyn_cast<Function>(Fields.getAggregateElement(0U));
    StringRef Text;
    if (!F || !getConstantStringInfo(Fields.getAggregateElement(1), Text))
      continue;
    beginSection(Out, "llvm.func_attr.annotate." + Text);
    Out.emitValue(MCSymbolRefExpr::create(&Names.of(*F), SpecFunctionIndex,
                                          Out.getContext()),
                  4);
  }
}

static void emitProducers(const Module &M, const StackVMSubtarget &ST,
                          MCStreamer &Out) {
  using Versions = SmallMapVector<StringRef, StringRef, 4>;
  Versions Languages, Tools;
  for (const DICompileUnit *Unit : M.debug_compile_units()) {
    StringRef Name = dwarf::LanguageString(Unit->getSourceLanguage().getName());
    if (Name.consume_front("DW_LANG_"))
      Languages.try_emplace(Name);
  }
  if (const NamedMDNode *Idents = M.getNamedMetadata("llvm.ident"))
    for (const MDNode *Ident : Idents->operands()) {
      auto [Name, Version] = stringIn(*Ident, 0).split("version");
      Tools.try_emplace(Name.trim(), Version.trim());
    }
  Tools.try_emplace("StackVM", STACKVM_VERSION);
  // The link chooses its libraries by this.
  if (ST.hasMultiValueABI())
    Tools.try_emplace("StackVM multi-value ABI");

  beginSection(Out, "producers");
  Out.emitULEB128IntValue(Languages.empty() ? 1 : 2);
  for (auto [Field, Values] :
       {std::pair("language", &Languages), std::pair("processed-by", &Tools)}) {
    if (Values->empty())
      continue;
    emitName(Out, Field);
    Out.emitULEB128IntValue(Values->size());
    for (auto [Name, Version] : *Values) {
      emitName(Out, Name);
      emitName(Out, Version);
    }
  }
}

/// A module flag `wasm-feature-NAME` overrides what the subtarget says.
static void emitFeatures(const Module &M, const StackVMSubtarget &ST,
                         MCStreamer &Out) {
  SmallVector<std::pair<StringRef, uint64_t>, 16> Entries;
  auto Add = [&](StringRef Name, bool IsUsed) {
    if (auto *Prefix = mdconst::dyn_extract_or_null<ConstantInt>(
            M.getModuleFlag(("wasm-feature-" + Name).str()));
        Prefix && (Prefix->equalsInt(wasm::WASM_FEATURE_PREFIX_USED) ||
                   Prefix->equalsInt(wasm::WASM_FEATURE_PREFIX_DISALLOWED)))
      Entries.emplace_back(Name, Prefix->getZExtValue());
    else if (IsUsed)
      Entries.emplace_back(Name, wasm::WASM_FEATURE_PREFIX_USED);
  };
  for (const SubtargetFeatureKV &Feature : ST.getAllProcessorFeatures())
    Add(Feature.Key, ST.hasFeature(Feature.Value));
  Add("shared-mem", false);
  Add("memory64", ST.addressBits() == 64);
  if (Entries.empty())
    return;

  beginSection(Out, "target_features");
  Out.emitULEB128IntValue(Entries.size());
  for (auto [Name, Prefix] : Entries) {
    Out.emitInt8(Prefix);
    emitName(Out, Name);
  }
}

void StackVM::emitBranchHints(const MachineFunction &MF, MCStreamer &Out,
                              Symbols &Names) {
  if (MF.size() <= 2 || !isOptimized(MF)) // The last holds only the `end`.
    return;
  SmallVector<uint64_t, 16> Hints;
  uint64_t NumBranches = 0;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (MI.getOpcode() == BRANCH_HINT)
        Hints.push_back(NumBranches << 1 | MI.getOperand(0).getImm());
      else if (MI.getOpcode() == IF || MI.getOpcode() == BR_IF)
        ++NumBranches;
  if (Hints.empty())
    return;
  beginSection(Out, HintSection);
  Out.emitValue(MCSymbolRefExpr::create(&Names.of(MF.getFunction()),
                                        SpecFunctionIndex, Out.getContext()),
                4);
  Out.emitULEB128IntValue(NumBranches);
  Out.emitULEB128IntValue(Hints.size());
  for (uint64_t Hint : Hints)
    Out.emitULEB128IntValue(Hint);
}

void StackVM::emitCustomSections(const Module &M, const TargetMachine &TM,
                                 MCStreamer &Out, Symbols &Names) {
  const StackVMSubtarget &ST = StackVMSubtarget::of(M, TM);
  // Even without a hint, the section tells the link that the code is optimised.
  if (TM.getOptLevel() != CodeGenOptLevel::None && takesHints(TM))
    beginSection(Out, HintSection);
  emitRequestedSections(M, Out);
  emitAnnotations(M, Out, Names);
  emitProducers(M, ST, Out);
  emitFeatures(M, ST, Out);
}
