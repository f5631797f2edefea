// Duktape: compiles and interprets JavaScript. No script throws, since the
// WebAssembly build cannot longjmp.

#include <duktape.c> // NOLINT(bugprone-suspicious-include)

#include "driver.h"

static const char *const Scripts[] = {
    // Calls and arithmetic.
    "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); } fib(22)",

    // Loops over a typed array.
    "(function () {"
    "  var sieve = new Uint8Array(30000), count = 0;"
    "  for (var i = 2; i < sieve.length; i++) {"
    "    if (sieve[i]) continue;"
    "    count++;"
    "    for (var j = 2 * i; j < sieve.length; j += i) sieve[j] = 1;"
    "  }"
    "  return count;"
    "})()",

    // Objects, closures, sorting and JSON.
    "(function () {"
    "  var rows = [];"
    "  for (var i = 0; i < 600; i++)"
    "    rows.push({ id: i, key: i * 7919 % 10007, tags: ['t' + i, i / 8] });"
    "  rows.sort(function (a, b) { return a.key - b.key; });"
    "  return JSON.stringify(JSON.parse(JSON.stringify(rows))"
    "    .filter(function (row) { return row.id % 3 == 0; }));"
    "})()",

    // Strings, regular expressions and the formatting of numbers.
    "(function () {"
    "  var words = [];"
    "  for (var i = 1; i < 700; i++)"
    "    words.push(i.toString(36) + '=' + Math.sqrt(i).toFixed(5));"
    "  return words.join(' ').replace(/([a-z]+)=(\\d+)/g,"
    "    function (all, name, n) { return n + name.toUpperCase(); });"
    "})()",
};

int main(void) {
  duk_context *Context = duk_create_heap_default();
  require(Context != NULL, "creating the heap");
  for (size_t I = 0; I < sizeof Scripts / sizeof *Scripts; ++I) {
    duk_eval_string(Context, Scripts[I]);
    duk_size_t Size;
    const char *Result = duk_to_lstring(Context, -1, &Size);
    mixBytes(Result, Size);
    duk_pop(Context);
  }
  duk_destroy_heap(Context);
  printChecksum();
  return 0;
}
