/// \file
/// The standard encoding. A pad follows a `block` like any merge, and each run
/// of code that unwinds to it is wrapped in a `try_table` that branches there.
/// These are never nested, so other code unwinds to the caller by itself:
///
///   block (result exnref)
///     try_table (catch_all_ref 0)
///       call f
///     end
///     call g
///     return
///   end
///   ...                    the pad

#include "Control/Exceptions/Exceptions.h"
#include "Control/Exceptions/Runs.h"

using namespace llvm;
using namespace llvm::StackVM;

using Step = StructureStep;

namespace {

class TryTableWrapper final : public RunWrapper {
public:
  using RunWrapper::RunWrapper;

private:
  unsigned nearestHandler() const override { return None; }

  Step openWrapper(unsigned Target) override {
    for (unsigned Pad = Target; Pad != None; Pad = Exceptions.Nodes[Pad].Pad)
      Result.push_back({Step::Clause, constructOf(Pad), Pad});
    Result.push_back({Step::TryTable});
    return {Step::EndTryTable};
  }

  void append(Step S) override {
    // Control never runs into a pad, but after an `end` validation cannot tell,
    // and asks for the block's result.
    if (S.Action == Step::EndBlock && S.Pad != None &&
        Exceptions.Nodes[S.Pad].ReceivesValue && Result.back().closes())
      Result.push_back({Step::Unreachable});
    Result.push_back(S);
  }
};

} // namespace

Table<Step> StackVM::addTryTables(ArrayRef<Step> Steps,
                                  const Handlers &Exceptions) {
  return TryTableWrapper(Steps, Exceptions).run();
}
