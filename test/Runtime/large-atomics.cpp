// RUN: %each-build %s %t -Wno-atomic-alignment | FileCheck %s
// RUN: %each-build %s %t -Wno-atomic-alignment -matomics | FileCheck %s
// CHECK: main: exit status 0

#include "Inputs/expect.h"
#include <atomic>

namespace {

struct Row {
  int Cells[9];
};

using LooseInt [[gnu::aligned(1)]] = int;

} // namespace

static std::atomic<Row> Shared;
static std::atomic<unsigned __int128> Counter;
alignas(4) static char Bytes[20];

int main() {
  Shared = Row{{1, 2, 3, 4, 5, 6, 7, 8, 9}};
  EXPECT(!Shared.is_lock_free() && Shared.load().Cells[8] == 9);
  Row Expected{};
  EXPECT(!Shared.compare_exchange_strong(Expected, Row{{7}}));
  EXPECT(Expected.Cells[8] == 9);
  EXPECT(Shared.compare_exchange_strong(Expected, Row{{7}}));
  EXPECT(Shared.exchange(Row{{8}}).Cells[0] == 7);
  EXPECT(Shared.load().Cells[0] == 8);

  Counter = UINT64_MAX;
  EXPECT(++Counter >> 64 == 1);
  EXPECT((Counter |= 6) >> 64 == 1 && (Counter &= 12) == 4);
  EXPECT((Counter ^= 5) == 1 && (Counter -= 2) >> 127 == 1);
  EXPECT(Counter.exchange(3) + 1 == 0 && Counter == 3);

  // The first of these happens to be aligned.
  for (int Offset = 0; Offset != 20; Offset += 5) {
    LooseInt *Count = reinterpret_cast<LooseInt *>(Bytes + Offset);
    EXPECT(__atomic_fetch_add(Count, 5, __ATOMIC_SEQ_CST) == 0);
    EXPECT(__atomic_load_n(Count, __ATOMIC_SEQ_CST) == 5);
  }
}
