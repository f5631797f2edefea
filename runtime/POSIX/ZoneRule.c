/// The rules that POSIX allows in TZ, with the wider times of RFC 8536.

#include "Zone.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { Minute = 60, Hour = 60 * Minute, Day = 24 * Hour };

static bool consume(const char **Text, char Expected) {
  if (**Text != Expected)
    return false;
  ++*Text;
  return true;
}

static bool readNumber(const char **Text, int Least, int Most, int *Value) {
  if (!isdigit(**Text))
    return false;
  for (*Value = 0; isdigit(**Text) && *Value <= Most; ++*Text)
    *Value = *Value * 10 + (**Text - '0');
  return *Value >= Least && *Value <= Most;
}

static bool readTime(const char **Text, int *Time) {
  int Sign = !consume(Text, '+') && consume(Text, '-') ? -1 : 1;
  int Hours, Minutes = 0, Seconds = 0;
  if (!readNumber(Text, 0, 167, &Hours) ||
      (consume(Text, ':') && !readNumber(Text, 0, 59, &Minutes)) ||
      (consume(Text, ':') && !readNumber(Text, 0, 59, &Seconds)))
    return false;
  *Time = Sign * (Hours * Hour + Minutes * Minute + Seconds);
  return true;
}

/// The name is never freed, since any `struct tm` may still point to it.
static bool readName(const char **Text, const char **Name) {
  bool Quoted = consume(Text, '<');
  const char *Start = *Text;
  while (isalpha(**Text) || (Quoted && **Text && **Text != '>'))
    ++*Text;
  size_t Size = *Text - Start;
  if (Size < 3 || (Quoted && !consume(Text, '>')))
    return false;
  *Name = strndup(Start, Size);
  return *Name;
}

static bool readChange(const char **Text, struct Change *When) {
  if (!consume(Text, ','))
    return false;
  When->Form = consume(Text, 'J') ? 'J' : consume(Text, 'M') ? 'M' : 'D';
  When->Seconds = 2 * Hour;
  bool Read = When->Form == 'M'
                  ? readNumber(Text, 1, 12, &When->Month) &&
                        consume(Text, '.') &&
                        readNumber(Text, 1, 5, &When->Week) &&
                        consume(Text, '.') && readNumber(Text, 0, 6, &When->Day)
                  : readNumber(Text, When->Form == 'J', 365, &When->Day);
  return Read && (!consume(Text, '/') || readTime(Text, &When->Seconds));
}

bool __stackvm_parse_zone_rule(const char *Text, struct ZoneRule *Rule) {
  // TZ counts westwards.
  int West;
  if (!readName(&Text, &Rule->Standard.Name) || !readTime(&Text, &West))
    return false;
  Rule->Standard.Offset = -West;
  Rule->Standard.IsSummer = false;
  Rule->Summer = Rule->Standard;
  Rule->HasSummer = *Text;
  if (!Rule->HasSummer)
    return true;
  West -= Hour;
  if (!readName(&Text, &Rule->Summer.Name) ||
      (*Text && *Text != ',' && !readTime(&Text, &West)))
    return false;
  Rule->Summer.Offset = -West;
  Rule->Summer.IsSummer = true;
  // Other systems, too, fall back on the dates of the United States.
  if (!*Text)
    Text = ",M3.2.0,M11.1.0";
  return readChange(&Text, &Rule->Start) && readChange(&Text, &Rule->End) &&
         !*Text;
}

static long long floorDivide(long long Value, int By) {
  return Value / By - (Value % By < 0);
}

/// The days from 1970 to the first of a month, which may be the thirteenth.
static long long firstOf(long long Year, int Month) {
  // With years that start in March, the leap day comes last.
  if (Month < 3) {
    --Year;
    Month += 12;
  }
  return Year * 365 + floorDivide(Year, 4) - floorDivide(Year, 100) +
         floorDivide(Year, 400) + (153 * (Month - 3) + 2) / 5 - 719468;
}

static long long dayOf(const struct Change *When, long long Year) {
  enum { FirstOfMarch = 60, WeekdayOfEpoch = 4 };
  if (When->Form == 'D')
    return firstOf(Year, 1) + When->Day;
  if (When->Form == 'J')
    return When->Day < FirstOfMarch
               ? firstOf(Year, 1) + When->Day - 1
               : firstOf(Year, 3) + When->Day - FirstOfMarch;
  long long First = firstOf(Year, When->Month);
  long long Ahead = When->Day - (First + WeekdayOfEpoch);
  long long Found =
      First + Ahead - 7 * floorDivide(Ahead, 7) + 7 * (When->Week - 1);
  // The fifth week stands for the last.
  return Found < firstOf(Year, When->Month + 1) ? Found : Found - 7;
}

struct LocalTime __stackvm_apply_zone_rule(const struct ZoneRule *Rule,
                                           long long Time) {
  if (!Rule->HasSummer)
    return Rule->Standard;
  // The last change before the time decides. The year is an estimate, and a
  // change may fall into a neighbouring one, so several are tried.
  enum { MeanYear = 31556952 };
  long long Near = 1970 + floorDivide(Time, MeanYear);
  long long LastStart = INT64_MIN, LastEnd = INT64_MIN;
  for (long long Year = Near - 2; Year <= Near + 1; ++Year) {
    long long Start = dayOf(&Rule->Start, Year) * Day + Rule->Start.Seconds -
                      Rule->Standard.Offset;
    long long End =
        dayOf(&Rule->End, Year) * Day + Rule->End.Seconds - Rule->Summer.Offset;
    if (Start <= Time)
      LastStart = Start;
    if (End <= Time)
      LastEnd = End;
  }
  return LastStart >= LastEnd ? Rule->Summer : Rule->Standard;
}
