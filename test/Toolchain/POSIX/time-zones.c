// Local time is what the host's own C library makes it, for rules and for named
// zones.
// RUN: %{build-here} -O2 && clang-22 %s -o native
// DEFINE: %{zones} = UTC0 '' '<+0545>-5:45' CET-1CEST,M3.5.0,M10.5.0/3 \
// DEFINE:   AEST-10AEDT,M10.1.0,M4.1.0/3 AAA3BBB1,J60/-1,300/25:30 \
// DEFINE:   Europe/Paris :America/New_York Australia/Lord_Howe Europe/Dublin Asia/Kolkata
// RUN: ./native %{zones} > expected && stackvm-run test.wasm %{zones} > got
// RUN: diff expected got && FileCheck %s < got
// CHECK: Europe/Paris
// CHECK: CEST +0200

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void printChanges(time_t Start) {
  long Offset = -1;
  for (time_t Time = Start; Time < Start + 2 * 366 * 86400; Time += 1800) {
    struct tm Local = *localtime(&Time);
    if (Local.tm_gmtoff == Offset)
      continue;
    Offset = Local.tm_gmtoff;
    char Text[64];
    strftime(Text, sizeof Text, "%F %T %Z %z", &Local);
    printf("%lld %s %d", (long long)Time, Text, Local.tm_isdst);
    printf(" %lld", (long long)mktime(&Local));
    Local.tm_mday += 20;
    Local.tm_isdst = -1;
    printf(" %lld\n", (long long)mktime(&Local));
  }
}

int main(int Count, char **Zones) {
  for (int I = 0; I < Count; ++I) {
    if (I)
      setenv("TZ", Zones[I], 1);
    tzset();
    printf("%s %ld\n", I ? Zones[I] : "the host's", timezone);
    // The first years are in a zone's table, and the last follow its rule.
    printChanges(315532800);
    printChanges(1700000000);
    printChanges(4102444800);
  }
}
