/// The local time zone. This takes the place of wasi-libc's `__tz.o`, through
/// which `localtime`, `mktime` and `strftime` learn of it.
///
/// TZ is the name of a zone, or a rule. For a name, and for the host's own zone
/// when TZ is not set, stackvm-run supplies the zone's file, whose format is
/// that of RFC 8536. What cannot be found or read is UTC, as on other systems.

#include "Zone.h"
#include <stdlib.h>
#include <string.h>
#include <time.h>

/// A zone: its past changes, in the file's own encoding, and then a rule. None
/// is ever freed, since any `struct tm` may still point to one of its names.
struct Zone {
  /// The value of TZ, which may be null.
  const char *Setting;
  struct Zone *Next;
  size_t ChangeCount, NamesSize;
  const uint8_t *Times, *KindOfChange, *Kinds;
  const char *Names;
  struct ZoneRule Rule;
};

enum { HeaderSize = 44, TimeSize = 8, KindSize = 6, LargestFile = 1 << 20 };

REPLACEABLE const char __utc[] = "UTC";
static const struct Zone Universal = {
    .Rule = {.Standard.Name = __utc, .Summer.Name = __utc}};

static uint64_t bigEndian(const uint8_t *Bytes, int Size) {
  uint64_t Value = 0;
  while (Size--)
    Value = Value << 8 | *Bytes++;
  return Value;
}

static struct LocalTime kindOfTime(const struct Zone *Zone, size_t Index) {
  const uint8_t *Kind = Zone->Kinds + Index * KindSize;
  return (struct LocalTime){(int32_t)bigEndian(Kind, 4), Kind[4],
                            Zone->Names + Kind[5]};
}

/// The counts in a header, in their order there.
enum {
  UniversalFlags,
  StandardFlags,
  Leaps,
  Changes,
  Kinds,
  NameBytes,
  CountCount
};

/// Reads the header at \p Start. Returns where its block ends, or null.
static char *readBlock(char *Start, char *End, int BytesOfTime,
                       size_t Counts[CountCount]) {
  if (End - Start < HeaderSize || memcmp(Start, "TZif", 4) != 0)
    return nullptr;
  const int Sizes[] = {1, 1, BytesOfTime + 4, BytesOfTime + 1, KindSize, 1};
  uint64_t Size = HeaderSize;
  for (int I = 0; I < CountCount; ++I) {
    Counts[I] = bigEndian((uint8_t *)Start + 20 + 4 * I, 4);
    Size += (uint64_t)Counts[I] * Sizes[I];
  }
  return Size < (size_t)(End - Start) ? Start + Size : nullptr;
}

/// \p End points to a zero that follows the file.
static bool parseFile(char *File, char *End, struct Zone *Zone) {
  // A first block, with 32-bit times, is there for older readers.
  size_t Counts[CountCount];
  char *Block = readBlock(File, End, 4, Counts);
  char *Footer = Block ? readBlock(Block, End, TimeSize, Counts) : nullptr;
  if (!Footer || !Counts[Kinds])
    return false;
  Zone->ChangeCount = Counts[Changes];
  Zone->NamesSize = Counts[NameBytes];
  Zone->Times = (uint8_t *)Block + HeaderSize;
  Zone->KindOfChange = Zone->Times + Counts[Changes] * TimeSize;
  Zone->Kinds = Zone->KindOfChange + Counts[Changes];
  Zone->Names = (const char *)Zone->Kinds + Counts[Kinds] * KindSize;
  for (size_t I = 0; I < Counts[Changes]; ++I)
    if (Zone->KindOfChange[I] >= Counts[Kinds])
      return false;
  for (size_t I = 0; I < Counts[Kinds]; ++I)
    if (Zone->Kinds[I * KindSize + 5] >= Counts[NameBytes])
      return false;
  // The rule stands between two line feeds. Without one, the last change holds.
  End[-1] = '\0';
  if (!__stackvm_parse_zone_rule(Footer + 1, &Zone->Rule)) {
    struct LocalTime Last = kindOfTime(
        Zone, Counts[Changes] ? Zone->KindOfChange[Counts[Changes] - 1] : 0);
    Zone->Rule = (struct ZoneRule){.Standard = Last, .Summer = Last};
  }
  return true;
}

static bool loadFile(const char *Name, struct Zone *Zone) {
  long Size = __stackvm_ask_host(HostTimeZone, (intptr_t)Name, 0, 0, 0);
  char *File = Size > 0 && Size < LargestFile ? calloc(Size + 1, 1) : nullptr;
  if (File &&
      __stackvm_ask_host(HostTimeZone, (intptr_t)Name, (intptr_t)File, Size,
                         0) == Size &&
      parseFile(File, File + Size, Zone))
    return true;
  free(File);
  return false;
}

static struct Zone *loadZone(const char *Setting) {
  struct Zone *Zone = calloc(1, sizeof *Zone);
  if (!Zone)
    return nullptr;
  const char *Name = Setting && *Setting == ':' ? Setting + 1 : Setting;
  if ((Name && !*Name) || !loadFile(Name, Zone)) {
    *Zone = (struct Zone){};
    if (!Name || !__stackvm_parse_zone_rule(Name, &Zone->Rule))
      *Zone = Universal;
  }
  if (Setting && !(Zone->Setting = strdup(Setting))) {
    free(Zone);
    return nullptr;
  }
  return Zone;
}

static bool isSameSetting(const char *A, const char *B) {
  return A && B ? strcmp(A, B) == 0 : A == B;
}

static const struct Zone *currentZone(void) {
  static pthread_mutex_t Lock = PTHREAD_MUTEX_INITIALIZER;
  static struct Zone *Loaded;
  int Saved = errno;
  const char *Setting = getenv("TZ");
  lock(&Lock);
  struct Zone *Zone = Loaded;
  while (Zone && !isSameSetting(Zone->Setting, Setting))
    Zone = Zone->Next;
  if (!Zone && (Zone = loadZone(Setting))) {
    Zone->Next = Loaded;
    Loaded = Zone;
  }
  unlock(&Lock);
  errno = Saved;
  return Zone ? Zone : &Universal;
}

static struct LocalTime localTimeAt(const struct Zone *Zone, long long Time) {
  // Count the changes that have happened.
  size_t Low = 0, High = Zone->ChangeCount;
  while (Low < High) {
    size_t Middle = (Low + High) / 2;
    if ((int64_t)bigEndian(Zone->Times + Middle * TimeSize, TimeSize) <= Time)
      Low = Middle + 1;
    else
      High = Middle;
  }
  if (Low == Zone->ChangeCount)
    return __stackvm_apply_zone_rule(&Zone->Rule, Time);
  return kindOfTime(Zone, Low ? Zone->KindOfChange[Low - 1] : 0);
}

/// The local time whose clocks show \p Shown. Of two that do, it is the
/// earlier. If the clocks skipped that reading, it is the one before they did.
static struct LocalTime localTimeShowing(const struct Zone *Zone,
                                         long long Shown) {
  enum { Day = 24 * 3600 };
  struct LocalTime Before = localTimeAt(Zone, Shown - Day);
  struct LocalTime Then = localTimeAt(Zone, Shown - Before.Offset);
  return localTimeAt(Zone, Shown - Then.Offset).Offset == Then.Offset ? Then
                                                                      : Before;
}

/// The offset of the nearest time that is summer if \p Now is not, or the
/// reverse. `mktime` needs it when it is told the other season.
static int offsetOfOtherSeason(const struct Zone *Zone, long long Time,
                               struct LocalTime Now) {
  enum { Week = 7 * 24 * 3600 };
  for (int Weeks = 1; Weeks <= 52; ++Weeks)
    for (int Sign = -1; Sign <= 1; Sign += 2) {
      struct LocalTime Near = localTimeAt(Zone, Time + Sign * Weeks * Week);
      if (Near.IsSummer != Now.IsSummer)
        return Near.Offset;
    }
  return Now.Offset;
}

struct ZoneRule __stackvm_current_zone_rule(void) {
  return currentZone()->Rule;
}

/// Sets `tzname` and its kin. It is linked only if the program uses one.
__attribute__((weak)) void __stackvm_publish_zone(void);

REPLACEABLE void __secs_to_zone(long long Time, int IsLocal, int *IsSummer,
                                int *Offset, long *OtherOffset,
                                const char **Name) {
  const struct Zone *Zone = currentZone();
  struct LocalTime Now =
      IsLocal ? localTimeShowing(Zone, Time) : localTimeAt(Zone, Time);
  *IsSummer = Now.IsSummer;
  *Offset = Now.Offset;
  *Name = Now.Name;
  if (OtherOffset)
    *OtherOffset = IsLocal ? offsetOfOtherSeason(Zone, Time, Now) : Now.Offset;
  if (__stackvm_publish_zone)
    __stackvm_publish_zone();
}

/// The name for `%Z`. A program that filled \p Time itself may have left any
/// value in its pointer, so only one that the C library gave out is followed.
REPLACEABLE const char *__tm_to_tzname(const struct tm *Time) {
  uintptr_t Name = (uintptr_t)Time->tm_zone;
  if (Time->tm_zone == __utc)
    return __utc;
  const struct Zone *Zone = currentZone();
  const struct ZoneRule *Rule = &Zone->Rule;
  if (Time->tm_zone == Rule->Standard.Name ||
      Time->tm_zone == Rule->Summer.Name ||
      Name - (uintptr_t)Zone->Names < Zone->NamesSize)
    return Time->tm_zone;
  if (Time->tm_isdst < 0)
    return "";
  return Time->tm_isdst ? Rule->Summer.Name : Rule->Standard.Name;
}
