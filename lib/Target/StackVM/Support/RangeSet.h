/// \file
/// The positions in a function at which something is live.

#ifndef STACKVM_SUPPORT_RANGESET_H
#define STACKVM_SUPPORT_RANGESET_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm::StackVM {

/// The positions from Begin up to, but not with, End.
struct Range {
  unsigned Begin, End;
};

class RangeSet {
public:
  RangeSet() = default;

  /// The union of \p Parts, which this sorts.
  explicit RangeSet(MutableArrayRef<Range> Parts) {
    sort(Parts, [](Range A, Range B) { return A.Begin < B.Begin; });
    for (Range R : Parts)
      if (!empty() && R.Begin <= Ranges.back().End)
        Ranges.back().End = std::max(Ranges.back().End, R.End);
      else
        Ranges.push_back(R);
  }

  bool empty() const { return Ranges.empty(); }
  unsigned size() const { return Ranges.size(); }
  ArrayRef<Range> ranges() const { return Ranges; }
  Range hull() const { return {Ranges.front().Begin, Ranges.back().End}; }

  bool overlaps(Range R) const {
    const Range *Next = firstEndingAfter(R.Begin);
    return Next != Ranges.end() && Next->Begin < R.End;
  }
  /// Takes time by the size of \p Other.
  bool overlaps(const RangeSet &Other) const {
    return any_of(Other.Ranges, [&](Range R) { return overlaps(R); });
  }

  /// Adds positions of which the set has none.
  void insert(Range R) {
    Ranges.insert(Ranges.begin() + (firstEndingAfter(R.Begin) - Ranges.begin()),
                  R);
  }
  void insert(const RangeSet &Other) {
    for (Range R : Other.Ranges)
      insert(R);
  }

private:
  const Range *firstEndingAfter(unsigned Position) const {
    return partition_point(Ranges, [&](Range R) { return R.End <= Position; });
  }

  SmallVector<Range, 2> Ranges;
};

} // namespace llvm::StackVM

#endif
