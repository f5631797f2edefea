/// \file
/// Gives each stack object its offset from the lowest address of the frame.

#include "MCTargetDesc/MCTargetDesc.h"
#include "SSA/SSA.h"
#include "Support/FlowGraph.h"
#include "Support/RangeSet.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;
using namespace llvm::StackVM;

/// These bound the time that one object takes. Past them it shares no slot.
constexpr unsigned MaxLiveBlocks = 512, MaxSlotsTried = 64;

constexpr Range Always = {0, None};

namespace {

/// Finds the positions at which each object may hold a value.
class Lifetimes {
public:
  explicit Lifetimes(MachineFunction &MF);

  RangeSet of(unsigned Object);

private:
  struct Marker {
    unsigned Position;
    const MachineBasicBlock *Block;
    bool IsStart;
  };

  /// By block number.
  Table<Range> Blocks;
  Table<unsigned> LastVisitor;
  /// By object, in order.
  SmallVector<SmallVector<Marker, 2>, 8> Markers;
};

struct Slot {
  SmallVector<int, 2> Objects;
  RangeSet Live;
  uint64_t Size = 0, Uses = 0;
  Align Alignment;
};

} // namespace

Lifetimes::Lifetimes(MachineFunction &MF)
    : Blocks(MF.getNumBlockIDs()), LastVisitor(MF.getNumBlockIDs(), None),
      Markers(MF.getFrameInfo().getNumObjects()) {
  unsigned Position = 0;
  for (const MachineBasicBlock &MBB : MF) {
    unsigned Begin = Position++;
    for (const MachineInstr &MI : MBB)
      if (MI.isLifetimeMarker())
        Markers[MI.getOperand(0).getIndex()].push_back(
            {Position++, &MBB, MI.getOpcode() == LIFETIME_START});
    Blocks[MBB.getNumber()] = {Begin, Position};
  }
}

/// Follows every path from a start until it meets the object's next marker.
RangeSet Lifetimes::of(unsigned Object) {
  ArrayRef<Marker> Own = Markers[Object];
  SmallVector<std::pair<const MachineBasicBlock *, unsigned>, 8> Work;
  for (const Marker &M : Own)
    if (M.IsStart)
      Work.emplace_back(M.Block, M.Position);

  SmallVector<Range, 8> Live;
  while (!Work.empty() && Live.size() < MaxLiveBlocks + Own.size()) {
    auto [Block, Begin] = Work.pop_back_val();
    const Marker *Next = partition_point(
        Own, [&](const Marker &M) { return M.Position <= Begin; });
    if (Next != Own.end() && Next->Block == Block) {
      Live.push_back({Begin, Next->Position});
      continue;
    }
    Live.push_back({Begin, Blocks[Block->getNumber()].End});
    for (const MachineBasicBlock *Successor : Block->successors())
      if (std::exchange(LastVisitor[Successor->getNumber()], Object) != Object)
        Work.emplace_back(Successor, Blocks[Successor->getNumber()].Begin);
  }
  if (Live.empty() || !Work.empty())
    Live = {Always};
  return RangeSet(Live);
}

static SmallVector<Slot, 8>
assignSlots(MachineFunction &MF, ArrayRef<unsigned> Uses, bool MayShare) {
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  SmallVector<int, 16> Objects;
  for (auto [Object, Count] : enumerate(Uses))
    if (Count)
      Objects.push_back(static_cast<int>(Object));

  std::optional<Lifetimes> Lives;
  if (MayShare && Objects.size() > 1) {
    Lives.emplace(MF);
    stable_sort(Objects, [&](int A, int B) {
      return MFI.getObjectSize(A) > MFI.getObjectSize(B);
    });
  }

  SmallVector<Slot, 8> Slots;
  for (int Object : Objects) {
    Slot *Home = Slots.end();
    RangeSet Live;
    if (Lives) {
      Live = Lives->of(Object);
      Home = find_if(MutableArrayRef(Slots).take_back(MaxSlotsTried),
                     [&](const Slot &S) { return !S.Live.overlaps(Live); });
    }
    if (Home == Slots.end())
      Home = &Slots.emplace_back();
    Home->Objects.push_back(Object);
    Home->Live.insert(Live);
    Home->Size = std::max<uint64_t>(Home->Size, MFI.getObjectSize(Object));
    Home->Alignment = std::max(Home->Alignment, MFI.getObjectAlign(Object));
    Home->Uses += Uses[Object];
  }
  return Slots;
}

void StackVM::layOutFrame(MachineFunction &MF, ArrayRef<unsigned> Uses,
                          bool HasMarkers) {
  MachineFrameInfo &MFI = MF.getFrameInfo();
  SmallVector<Slot, 8> Slots =
      assignSlots(MF, Uses, HasMarkers && !MF.exposesReturnsTwice());

  // Small offsets are shorter, so they go to what is most used for its size.
  stable_sort(Slots, [](const Slot &A, const Slot &B) {
    return A.Uses * B.Size > B.Uses * A.Size;
  });
  // Buffers overflow upwards, into the canary.
  if (MFI.hasStackProtectorIndex())
    std::ranges::stable_partition(Slots, [&](const Slot &S) {
      return !is_contained(S.Objects, MFI.getStackProtectorIndex());
    });
  uint64_t End = 0;
  for (const Slot &S : Slots) {
    End = alignTo(End, S.Alignment);
    for (int Object : S.Objects)
      MFI.setObjectOffset(Object, static_cast<int64_t>(End));
    End += S.Size;
  }
  MFI.setStackSize(alignTo(End, 16));
}
