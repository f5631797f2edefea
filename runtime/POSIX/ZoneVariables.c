/// tzset, and the variables in which it describes the local time zone.

#include "Zone.h"
#include <time.h>

REPLACEABLE char *tzname[2] = {"UTC", "UTC"};
REPLACEABLE long timezone;
REPLACEABLE int daylight;

void __stackvm_publish_zone(void) {
  struct ZoneRule Rule = __stackvm_current_zone_rule();
  tzname[0] = (char *)Rule.Standard.Name;
  tzname[1] = (char *)Rule.Summer.Name;
  timezone = -Rule.Standard.Offset;
  daylight = Rule.HasSummer;
}

REPLACEABLE void tzset(void) { __stackvm_publish_zone(); }
