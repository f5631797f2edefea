// Lua: compiles and interprets scripts. None raises an error or yields, since
// the WebAssembly build cannot longjmp.

// Lua would take these two from the clock and from addresses.
#define luai_makeseed(State) 1
#define l_randomizePivot() 1

#define LUA_CORE
#define LUA_LIB
#include <lprefix.h>
#include <luaconf.h>

// Nothing outside this module calls the internal functions.
#undef LUAI_FUNC
#undef LUAI_DDEC
#undef LUAI_DDEF
#define LUAI_FUNC static
#define LUAI_DDEC(Declaration)
#define LUAI_DDEF static

// NOLINTBEGIN(bugprone-suspicious-include)
// These three define tables, and so come before the tables' users.
#include <lctype.c>
#include <lopcodes.c>
#include <ltm.c>

#include <lapi.c>
#include <lcode.c>
#include <ldebug.c>
#include <ldo.c>
#include <ldump.c>
#include <lfunc.c>
#include <lgc.c>
#include <llex.c>
#include <lmem.c>
#include <lobject.c>
#include <lparser.c>
#include <lstate.c>
#include <lstring.c>
#include <ltable.c>
#include <lundump.c>
#include <lvm.c>
#include <lzio.c>

#include <lauxlib.c>
#include <lbaselib.c>
#include <lcorolib.c>
#include <ldblib.c>
#include <lmathlib.c>
#include <lstrlib.c>
#include <ltablib.c>
#include <lutf8lib.c>
// NOLINTEND(bugprone-suspicious-include)

#include "driver.h"

static const luaL_Reg Libraries[] = {
    {"_G", luaopen_base},       {"coroutine", luaopen_coroutine},
    {"debug", luaopen_debug},   {"math", luaopen_math},
    {"string", luaopen_string}, {"table", luaopen_table},
    {"utf8", luaopen_utf8}};

static const char *const Scripts[] = {
    // Calls and integers.
    "local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end "
    "local sieve, count = {}, 0 "
    "for i = 2, 40000 do "
    "  if not sieve[i] then "
    "    count = count + 1 "
    "    for j = 2 * i, 40000, i do sieve[j] = true end "
    "  end "
    "end "
    "return fib(25) ~ count << 20",

    // Floats, methods and metamethods.
    "local V = {} V.__index = V "
    "local function new(x, y) return setmetatable({ x = x, y = y }, V) end "
    "function V.__add(a, b) return new(a.x + b.x, a.y + b.y) end "
    "function V.__mul(a, k) return new(a.x * k, a.y * k) end "
    "function V:length() "
    "  return math.sqrt(self.x * self.x + self.y * self.y) "
    "end "
    "local at, speed = new(1, 0), new(0, 1.1) "
    "for step = 1, 8000 do "
    "  local r = at:length() "
    "  speed = speed + at * (-0.001 / (r * r * r)) "
    "  at = at + speed * 0.001 "
    "end "
    "return string.format('%.12g %.12g', at.x, at.y)",

    // The garbage collector, closures and sorting.
    "local function tree(d) "
    "  return d == 0 and {} or { tree(d - 1), tree(d - 1) } "
    "end "
    "local function size(t) return t[1] and size(t[1]) + size(t[2]) or 1 end "
    "local leaves, rows = 0, {} "
    "for i = 1, 4 do leaves = leaves + size(tree(11)) end "
    "for i = 1, 2500 do "
    "  rows[i] = { key = i * 7919 % 100003, id = function() return i end } "
    "end "
    "table.sort(rows, function(a, b) return a.key < b.key end) "
    "for i, row in ipairs(rows) do leaves = leaves * 31 + row.id() end "
    "return leaves",

    // Strings, patterns and hash tables.
    "local words, seen, sum = {}, {}, 0 "
    "for i = 1, 2500 do "
    "  words[i] = ('%x=%d%s'):format(i * i % 4099, i, utf8.char(200 + i)) "
    "end "
    "local text = table.concat(words, ' ') "
    "for name, n in text:gmatch('(%x+)=(%d+)') do "
    "  seen[name] = (seen[name] or 0) + tonumber(n) "
    "end "
    "for name, n in pairs(seen) do "
    "  sum = sum + string.unpack('<i4', string.pack('>i4', n)) * #name "
    "end "
    "return sum .. utf8.len(text) .. text:gsub('%l+', string.upper):reverse()",

    // The compiler, and saving and loading its bytecode.
    "local sum = 0 "
    "for i = 1, 50 do "
    "  local lines = { 'local t, n = {}, ...' } "
    "  for j = 1, 30 do "
    "    lines[j + 1] = ('if n %% %d == 0 or t.k%d then t[#t + 1] = \"s%d\" '"
    "      .. 'else for k = 1, 3 do n = n + k * %d // 2 end end')"
    "      :format(j + 1, j, i, i + j) "
    "  end "
    "  local chunk = load(table.concat(lines, '\\n') .. ' return n + #t') "
    "  sum = sum + load(string.dump(chunk))(i) "
    "end "
    "return sum",
};

int main(void) {
  lua_State *State = luaL_newstate();
  require(State != NULL, "creating the state");
  for (size_t I = 0; I < sizeof Libraries / sizeof *Libraries; ++I)
    luaL_requiref(State, Libraries[I].name, Libraries[I].func, 1);
  for (size_t I = 0; I < sizeof Scripts / sizeof *Scripts; ++I) {
    lua_settop(State, 0);
    int Failed = luaL_dostring(State, Scripts[I]);
    size_t Size;
    const char *Result = lua_tolstring(State, 1, &Size);
    require(!Failed, Result);
    mixBytes(Result, Size);
  }
  lua_close(State);
  printChecksum();
  return 0;
}
