#include "Link/BranchHints.h"
#include "Link/Body.h"
#include "Process.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include <map>

using namespace llvm;
using namespace llvm::StackVM;

BranchHints::BranchHints(LinkedModule &Module) {
  auto Section = find_if(Module.Sections, [](const ModuleSection &Candidate) {
    return Candidate.Name == HintRecordsName;
  });
  if (Section == Module.Sections.end())
    return;
  uint32_t First = Module.countImports(wasm::WASM_EXTERNAL_FUNCTION);
  uint64_t End = First + Module.bodies().size();
  for (Reader In{Section->Content}; !In.atEnd();) {
    StringRef Index = In.raw(sizeof(uint32_t));
    Record Next{0, In.number(), std::vector<uint64_t>(In.count())};
    uint64_t Least = 0;
    for (uint64_t &Hint : Next.Hints) {
      Hint = In.number();
      In.HasFailed |= Hint / 2 < Least || Hint / 2 >= Next.Branches;
      Least = Hint / 2 + 1;
    }
    if (In.HasFailed)
      fail("an object's section '" + HintRecordsName +
           "' is damaged; compile the objects again");
    Next.Function = support::endian::read32le(Index.data());
    // wasm-ld writes 0 for a function that it has left out.
    if (Next.Function >= std::max(First, 1U) && Next.Function < End &&
        !Next.Hints.empty())
      Records.push_back(std::move(Next));
  }
  Module.Sections.erase(Section);
}

void BranchHints::renumber(ArrayRef<uint32_t> NewIndex) {
  for (Record &Next : Records)
    Next.Function = NewIndex[Next.Function];
}

void BranchHints::addTo(LinkedModule &Module) {
  uint32_t First = Module.countImports(wasm::WASM_EXTERNAL_FUNCTION);
  std::vector<StringRef> Bodies = Module.bodies();
  std::map<uint32_t, SmallVector<const Record *, 1>> ByFunction;
  for (const Record &Next : Records)
    ByFunction[Next.Function].push_back(&Next);
  Bytes Entries;
  uint32_t Count = 0;
  for (const auto &[Function, Candidates] : ByFunction) {
    std::optional<Body> Code = Body::decode(Bodies[Function - First]);
    if (!Code)
      continue;
    // The record of a weak definition that lost names the one that won, whose
    // code may differ. So may code that has inline assembly.
    const auto *Fitting = find_if(Candidates, [&](const Record *Candidate) {
      return Candidate->Branches == Code->Branches.size();
    });
    if (Fitting == Candidates.end())
      continue;
    ++Count;
    Entries.number(Function).number((*Fitting)->Hints.size());
    for (uint64_t Hint : (*Fitting)->Hints)
      Entries.number(Code->Branches[Hint / 2]).number(1).byte(Hint % 2);
  }
  if (Count == 0)
    return;
  // DWARF counts from the start of the code section, so it stays true.
  Module.Sections.insert(find_if(Module.Sections,
                                 [](const ModuleSection &Section) {
                                   return Section.Id == wasm::WASM_SEC_CODE;
                                 }),
                         {wasm::WASM_SEC_CUSTOM, HintsName.str(),
                          Bytes().number(Count).raw(Entries.Data).Data});
}
