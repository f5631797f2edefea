/// The choice of a locale. wasi-libc has the data of no country, yet accepts
/// any name, so a program that asks for "de_DE" would believe that it had it.

#include "POSIX.h"
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

char *__real_setlocale(int Category, const char *Name);
locale_t __real_newlocale(int Categories, const char *Name, locale_t Base);

/// Whether \p Name is that of the user's own locale. The C library gives it out
/// for "", so it must take it back.
static bool isFromEnvironment(const char *Name) {
  static const char Variables[][12] = {
      "LANG",        "LC_ALL",      "LC_COLLATE", "LC_CTYPE",
      "LC_MESSAGES", "LC_MONETARY", "LC_NUMERIC", "LC_TIME"};
  for (size_t I = 0; I < sizeof Variables / sizeof *Variables; ++I) {
    const char *Value = getenv(Variables[I]);
    if (Value && strcmp(Value, Name) == 0)
      return true;
  }
  return false;
}

static bool isAvailable(int Categories, const char *Name) {
  // A name with semicolons is one that `setlocale` made of several.
  if (!*Name || strcmp(Name, "C") == 0 || strcmp(Name, "POSIX") == 0 ||
      strchr(Name, ';'))
    return true;
  const char *Encoding = strchrnul(Name, '.');
  bool IsUnicode =
      strcasecmp(Encoding, ".UTF-8") == 0 || strcasecmp(Encoding, ".utf8") == 0;
  // Characters are the same in every country. And programs name the United
  // States for no more than UTF-8, since older systems have no C.UTF-8.
  return IsUnicode &&
         (Categories == LC_CTYPE_MASK || strncmp(Name, "C.", 2) == 0 ||
          strncmp(Name, "en_US.", 6) == 0 || isFromEnvironment(Name));
}

REPLACEABLE char *setlocale(int Category, const char *Name) {
  if (Name &&
      !isAvailable(Category == LC_CTYPE ? LC_CTYPE_MASK : LC_ALL_MASK, Name))
    return nullWith(ENOENT);
  return __real_setlocale(Category, Name);
}

REPLACEABLE locale_t newlocale(int Categories, const char *Name,
                               locale_t Base) {
  if (!isAvailable(Categories, Name))
    return nullWith(ENOENT);
  return __real_newlocale(Categories, Name, Base);
}
