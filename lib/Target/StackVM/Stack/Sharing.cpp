/// \file
/// Decides which live ranges share a local.
///
/// A third of a module's bytes access locals, and their numbers are what
/// compresses worst. So the aim is that equal code has equal numbers wherever
/// it stands, and that a few numbers take most accesses.
///
/// Hence the tenants choose in turn, those first that are read most often for
/// their length, and each takes the lowest local of its type that is free at
/// all its positions. A temporary then gets the same local no matter how many
/// long-lived values surround it, as it would not in a scan from the top:
///
///                       from the top    in turn
///   %a  ------------         0             1
///   %t    --                 1             0
///   %b       -------         1             2
///   %u         --            2             0
///
/// One word of bits says which locals are taken at a position, so only the
/// first 64 are given out this way. The tenants that are left share further
/// locals by a scan, which takes no account of the gaps in their ranges.

#include "Stack/Sharing.h"
#include <queue>

using namespace llvm;
using namespace llvm::StackVM;

/// A bit for each of the first locals.
using LocalSet = uint64_t;
constexpr unsigned NumPreferred = std::numeric_limits<LocalSet>::digits;

namespace {

/// Which locals are taken where. It is a segment tree, whose leaves are the
/// positions, so that a range takes time by the logarithm of its length.
class Occupancy {
public:
  explicit Occupancy(unsigned NumPositions)
      : NumLeaves(NumPositions), Nodes(2 * size_t{NumPositions}) {}

  LocalSet takenDuring(Range R) {
    LocalSet Taken = 0;
    forEachNode(
        R, [&](Node &Inside) { Taken |= Inside.Somewhere; },
        [&](Node &Across) { Taken |= Across.Throughout; });
    return Taken;
  }

  void take(Range R, LocalSet Local) {
    forEachNode(
        R,
        [&](Node &Inside) {
          Inside.Throughout |= Local;
          Inside.Somewhere |= Local;
        },
        [&](Node &Across) { Across.Somewhere |= Local; });
  }

private:
  struct Node {
    LocalSet Somewhere = 0, Throughout = 0;
  };

  /// Visits the nodes that make up \p R, and those above its two ends.
  void forEachNode(Range R, auto Inside, auto Across) {
    unsigned Begin = NumLeaves + R.Begin,
             End = NumLeaves + std::min(R.End, NumLeaves);
    for (unsigned First = Begin, Last = End - 1; Last != 0;
         First /= 2, Last /= 2) {
      Across(Nodes[First]);
      Across(Nodes[Last]);
    }
    for (; Begin < End; Begin /= 2, End /= 2) {
      if (Begin % 2 != 0)
        Inside(Nodes[Begin++]);
      if (End % 2 != 0)
        Inside(Nodes[--End]);
    }
  }

  unsigned NumLeaves;
  SmallVector<Node, 128> Nodes;
};

} // namespace

/// The numbers of \p Tenants, in the order in which they choose.
static Table<unsigned> orderByUse(ArrayRef<Tenant> Tenants,
                                  unsigned NumPositions) {
  Table<uint64_t> Keys;
  for (auto [I, T] : enumerate(Tenants)) {
    uint64_t Length = 0;
    for (Range R : T.Live.ranges())
      Length += std::min(R.End, NumPositions) - R.Begin;
    // In sixteenths. The parameters come before all others.
    uint64_t PerRead =
        T.Local != None ? 0 : 1 + 16 * Length / std::max(T.NumReads, 1U);
    Keys.push_back(Make_64(std::min<uint64_t>(PerRead, UINT32_MAX), I));
  }
  std::ranges::sort(Keys);
  return Table<unsigned>(map_range(Keys, Lo_32));
}

/// Gives out the first locals, and returns how many there are then.
static unsigned chooseInTurn(MutableArrayRef<Tenant> Tenants,
                             unsigned NumLocals, unsigned NumPositions) {
  Occupancy Places(NumPositions);
  SmallVector<LocalSet, 8> OfType;
  for (unsigned I : orderByUse(Tenants, NumPositions)) {
    Tenant &T = Tenants[I];
    OfType.resize(std::max<size_t>(OfType.size(), T.Type + 1));
    if (T.Local == None) {
      LocalSet Free = OfType[T.Type];
      for (Range R : T.Live.ranges())
        Free &= ~Places.takenDuring(R);
      if (Free != 0)
        T.Local = countr_zero(Free);
      else if (NumLocals < NumPreferred)
        T.Local = NumLocals++;
    }
    if (T.Local >= NumPreferred)
      continue;
    OfType[T.Type] |= LocalSet{1} << T.Local;
    for (Range R : T.Live.ranges())
      Places.take(R, LocalSet{1} << T.Local);
  }
  return NumLocals;
}

template <typename T>
using MinQueue = std::priority_queue<T, SmallVector<T, 8>, std::greater<>>;

/// Gives locals from \p NumLocals on to the tenants that have none, and returns
/// how many there are then.
static unsigned scan(MutableArrayRef<Tenant> Tenants, unsigned NumLocals) {
  Table<std::pair<unsigned, Tenant *>> Starts;
  for (Tenant &T : Tenants)
    if (T.Local == None)
      Starts.emplace_back(T.Live.hull().Begin, &T);
  sort(Starts);

  MinQueue<std::pair<unsigned, Tenant *>> Ends;
  SmallVector<MinQueue<unsigned>, 4> Free; // By type.
  for (auto [Begin, T] : Starts) {
    for (; !Ends.empty() && Ends.top().first <= Begin; Ends.pop())
      Free[Ends.top().second->Type].push(Ends.top().second->Local);
    Free.resize(std::max<size_t>(Free.size(), T->Type + 1));
    if (Free[T->Type].empty())
      Free[T->Type].push(NumLocals++);
    T->Local = Free[T->Type].top();
    Free[T->Type].pop();
    Ends.emplace(T->Live.hull().End, T);
  }
  return NumLocals;
}

unsigned StackVM::shareLocals(MutableArrayRef<Tenant> Tenants,
                              unsigned NumParams, unsigned NumPositions) {
  if (Tenants.size() == NumParams)
    return NumParams;
  return scan(Tenants, chooseInTurn(Tenants, NumParams, NumPositions));
}
