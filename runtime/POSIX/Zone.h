/// Time zones, of which wasi-libc knows only UTC.

#ifndef STACKVM_RUNTIME_ZONE_H
#define STACKVM_RUNTIME_ZONE_H

#include "POSIX.h"
#include <stddef.h>

/// One of the ways in which a zone's clocks are set.
struct LocalTime {
  /// The seconds east of Greenwich.
  int Offset;
  bool IsSummer;
  const char *Name;
};

/// The local time at which the clocks change each year.
struct Change {
  /// `J` counts days from 1 and never February 29, `D` counts all from 0, and
  /// `M` names a weekday in a week of a month.
  char Form;
  int Month, Week, Day, Seconds;
};

/// What a value of TZ such as `CET-1CEST,M3.5.0,M10.5.0/3` says.
struct ZoneRule {
  struct LocalTime Standard, Summer;
  bool HasSummer;
  struct Change Start, End;
};

/// Reads \p Text into \p Rule, and returns whether it is well formed.
bool __stackvm_parse_zone_rule(const char *Text, struct ZoneRule *Rule);

struct LocalTime __stackvm_apply_zone_rule(const struct ZoneRule *Rule,
                                           long long Time);

/// The rule that TZ, or else the host, gives for the years to come.
struct ZoneRule __stackvm_current_zone_rule(void);

#endif
