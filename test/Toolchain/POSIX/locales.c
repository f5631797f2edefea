// A locale whose data is missing is refused, and UTF-8 can be had by the usual
// names.
// RUN: %{build-here} -O2 && env LANG=de_DE.UTF-8 stackvm-run test.wasm

#include "Inputs/expect.h"
#include <locale.h>
#include <string.h>

static int isUnicode(void) { return mblen("\xc3\xa9", 2) == 2; }

int main(void) {
  EXPECT(!setlocale(LC_ALL, "pt_BR") && !setlocale(LC_NUMERIC, "fr_FR.UTF-8"));
  EXPECT(!setlocale(LC_CTYPE, "en_US.ISO-8859-1") && !isUnicode());
  EXPECT(!newlocale(LC_ALL_MASK, "nowhere", NULL) && errno == ENOENT);
  EXPECT(newlocale(LC_ALL_MASK, "C", NULL));

  const char *Unicode[] = {"C.UTF-8", "en_US.utf8", ""};
  for (int I = 0; I < 3; ++I) {
    EXPECT(setlocale(LC_ALL, Unicode[I]) && isUnicode());
    char *Saved = strdup(setlocale(LC_ALL, NULL));
    EXPECT(setlocale(LC_ALL, "POSIX") && !isUnicode());
    EXPECT(setlocale(LC_ALL, Saved) && isUnicode());
    free(Saved);
  }
  setenv("LC_CTYPE", "nowhere", 1);
  EXPECT(!setlocale(LC_CTYPE, "nowhere"));
  EXPECT(setlocale(LC_ALL, "C") && setlocale(LC_CTYPE, "ja_JP.UTF-8") &&
         isUnicode());
}
