// Duktape, running scripts that throw. Each JavaScript exception is a longjmp.

#include <duktape.c> // NOLINT(bugprone-suspicious-include)

#include "driver.h"

static const char *const Scripts[] = {
    // Caught at several depths, through `finally`.
    "(function () {"
    "  var log = [];"
    "  function dive(n) {"
    "    if (n == 0) throw new RangeError('bottom');"
    "    try { dive(n - 1); } finally { log.push(n); }"
    "  }"
    "  for (var i = 0; i < 200; i++)"
    "    try { dive(i % 9); } catch (e) { log.push(e.name + e.message); }"
    "  return log.join();"
    "})()",

    // Thrown by the engine's own C code, and across it.
    "(function () {"
    "  var tries = ["
    "    function () { null.x; },"
    "    function () { JSON.parse('{\"a\": [1, 2,'); },"
    "    function () { new RegExp('(a'); },"
    "    function () { eval('if ('); },"
    "    function () { [3, 1, 2].sort(function () { throw 'compare'; }); },"
    "    function () { 'abc'.replace(/b/, function (s) { throw s; }); }];"
    "  var log = [];"
    "  for (var i = 0; i < 600; i++)"
    "    try { tries[i % 6](); } catch (e) { log.push(String(e)); }"
    "  return log.join();"
    "})()",

    // Coroutines yield by jumping too.
    "(function () {"
    "  var T = Duktape.Thread, sum = 0;"
    "  var t = new T(function (n) { for (;;) n = T.yield(2 * n); });"
    "  for (var i = 0; i < 500; i++) sum += T.resume(t, i);"
    "  try { T.resume(t, 'stop', true); } catch (e) { return e + sum; }"
    "})()",

    // These two reach the protected call in main.
    "throw new TypeError('nobody catches this')",
    "function (",
};

int main(void) {
  duk_context *Context = duk_create_heap_default();
  require(Context != NULL, "creating the heap");
  for (size_t I = 0; I < sizeof Scripts / sizeof *Scripts; ++I) {
    mix(duk_peval_string(Context, Scripts[I]));
    duk_size_t Size;
    const char *Result = duk_safe_to_lstring(Context, -1, &Size);
    mixBytes(Result, Size);
    duk_pop(Context);
  }
  duk_destroy_heap(Context);
  printChecksum();
  return 0;
}
