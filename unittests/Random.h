/// \file
/// Seeded blocks and graphs for the tests of the algorithms.

#ifndef STACKVM_UNITTESTS_RANDOM_H
#define STACKVM_UNITTESTS_RANDOM_H

#include "Stack/Dataflow.h"
#include "llvm/ADT/STLExtras.h"
#include <random>
#include <vector>

namespace llvm::StackVM {

using Edges = std::vector<std::vector<unsigned>>;

inline FlowGraph graphOf(const Edges &Successors) {
  Lists L;
  for (const auto &Targets : Successors) {
    L.open();
    for (unsigned To : Targets)
      L.add(To);
  }
  return FlowGraph(std::move(L));
}

class Random {
public:
  explicit Random(unsigned Seed) : Engine(Seed) {}

  unsigned below(size_t Limit) { return Engine() % Limit; }

  /// A block of operations with up to three operands and three results.
  Dataflow block() {
    Dataflow Block;
    for (unsigned I = 0, N = 1 + below(12); I != N; ++I) {
      unsigned NumOperands = below(4), Known = Block.Values.size();
      Block.addOperation(static_cast<Effect>(below(3))).Commutes =
          NumOperands == 2 && below(2);
      for (unsigned J = 0; J != NumOperands; ++J)
        Block.addOperand(Known == 0 || below(5) == 0
                             ? None
                             : Known - 1 - below(std::min(Known, 4U)));
      for (unsigned J = 0, NumResults = below(4); J != NumResults; ++J) {
        Dataflow::Value &Result = Block.addResult();
        Result.Escapes = below(5) == 0;
        Result.FeedsPhi = Result.Escapes && below(2);
      }
    }
    return Block;
  }

  /// A graph whose entry reaches every node and has no edge into it.
  Edges graph() {
    Edges Successors(2 + below(12));
    for (unsigned N = 1; N != Successors.size(); ++N)
      Successors[N - 1 - below(std::min(N, 3U))].push_back(N);
    for (auto &Targets : Successors)
      for (unsigned I = below(3); I != 0; --I)
        if (unsigned To = 1 + below(Successors.size() - 1);
            !is_contained(Targets, To))
          Targets.push_back(To);
    return Successors;
  }

private:
  std::mt19937 Engine;
};

/// Whether a path from \p From to \p To avoids \p Avoid.
inline bool reaches(const Edges &Successors, unsigned From, unsigned To,
                    unsigned Avoid = None) {
  std::vector<bool> Seen(Successors.size());
  std::vector<unsigned> Work = {From};
  while (!Work.empty()) {
    unsigned N = Work.back();
    Work.pop_back();
    if (N == Avoid || Seen[N])
      continue;
    Seen[N] = true;
    append_range(Work, Successors[N]);
  }
  return Seen[To];
}

inline bool dominates(const Edges &Successors, unsigned A, unsigned B) {
  return !reaches(Successors, 0, B, A);
}

inline bool isReducible(const Edges &Successors) {
  FlowGraph Graph = graphOf(Successors);
  for (unsigned From : Graph.reversePostOrder())
    for (unsigned To : Successors[From])
      if (Graph.isRetreating(From, To) && !dominates(Successors, To, From))
        return false;
  return true;
}

} // namespace llvm::StackVM

#endif
