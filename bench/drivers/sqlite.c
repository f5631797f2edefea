// SQLite: fills a database in memory, then queries and changes it.

// The driver stands in for the operating system, so both builds are alike.
#define SQLITE_OS_OTHER 1
#define SQLITE_TEMP_STORE 3
#define SQLITE_THREADSAFE 0
#define SQLITE_OMIT_LOAD_EXTENSION
#define SQLITE_OMIT_WAL
#define LONGDOUBLE_TYPE double
#include <sqlite3.c> // NOLINT(bugprone-suspicious-include)

#include "driver.h"

enum { Customers = 250, Sales = 2000 };

static const char Tables[] =
    "CREATE TABLE customer(id INTEGER PRIMARY KEY, name TEXT UNIQUE, city);"
    "CREATE TABLE sale(id INTEGER PRIMARY KEY, customer REFERENCES customer,"
    "  cents INTEGER CHECK (cents >= 0), day TEXT, note TEXT);"
    "CREATE TABLE history(sale, before, after);"
    "CREATE INDEX by_customer ON sale(customer, day);"
    "CREATE TRIGGER audit AFTER UPDATE OF cents ON sale BEGIN"
    "  INSERT INTO history VALUES (old.id, old.cents, new.cents); END;"
    "PRAGMA foreign_keys = ON;";

static const char *const Statements[] = {
    // Joins, groups and sorting.
    "SELECT city, count(*), sum(cents), max(day) FROM sale"
    "  JOIN customer ON customer.id = customer GROUP BY 1 ORDER BY 3, 1",
    "SELECT name, (SELECT count(DISTINCT substr(day, 1, 7)) FROM sale"
    "  WHERE customer = customer.id) FROM customer ORDER BY name DESC",
    "CREATE INDEX by_note ON sale(note COLLATE NOCASE)",

    // Text, dates and JSON.
    "SELECT upper(note), strftime('%j %w', day), printf('%.2f', cents / 100.0)"
    "  FROM sale WHERE note LIKE '%a_e%' OR note GLOB '*[x-z]q*' ORDER BY id",
    "SELECT sum(value ->> 'cents') FROM json_each((SELECT json_group_array("
    "  json_object('cents', cents, 'note', note)) FROM sale WHERE id % 3 = 0))",

    // Windows and recursion.
    "SELECT rank() OVER w, sum(cents) OVER w FROM sale WHERE id % 4 = 0"
    "  WINDOW w AS (PARTITION BY customer % 50 ORDER BY day, id)",
    "WITH RECURSIVE walk(n, steps) AS ("
    "  SELECT id, 0 FROM customer WHERE id < 100"
    "  UNION ALL SELECT iif(n % 2, 3 * n + 1, n / 2), steps + 1 FROM walk"
    "  WHERE n > 1) SELECT max(n), max(steps), count(*) FROM walk",

    // Changes, and taking one back.
    "UPDATE sale SET cents = cents * 9 / 10, note = note || '!'"
    "  WHERE id % 5 = 0",
    "BEGIN; DELETE FROM sale WHERE cents % 3 = 0; ROLLBACK",
    "DELETE FROM sale"
    "  WHERE customer IN (SELECT id FROM customer WHERE city < 8)",
    "ANALYZE; SELECT count(*), sum(before - after) FROM history"
    "  LEFT JOIN sale ON sale.id = sale WHERE day IS NULL",
    "PRAGMA integrity_check",
};

static int fillRandomly(sqlite3_vfs *System, int Size, char *Bytes) {
  for (int I = 0; I < Size; ++I)
    Bytes[I] = (char)randomBelow(128);
  return Size;
}

int sqlite3_os_init(void) {
  static sqlite3_vfs System = {.iVersion = 1,
                               .mxPathname = 64,
                               .zName = "none",
                               .xRandomness = fillRandomly};
  return sqlite3_vfs_register(&System, 1);
}

int sqlite3_os_end(void) { return SQLITE_OK; }

static int mixRow(void *Unused, int Count, char **Values, char **Names) {
  for (int I = 0; I < Count; ++I)
    if (Values[I])
      mixBytes(Values[I], strlen(Values[I]));
  return 0;
}

static void execute(sqlite3 *Database, const char *Text) {
  int Status = sqlite3_exec(Database, Text, mixRow, NULL, NULL);
  require(Status == SQLITE_OK, sqlite3_errmsg(Database));
}

static void makeWord(char *Word, uint32_t Length) {
  for (uint32_t I = 0; I < Length; ++I)
    Word[I] = (char)('a' + randomBelow(26));
  Word[Length] = 0;
}

/// Each customer has a statement of its own, which gives the parser work.
static void addCustomers(sqlite3 *Database) {
  for (int I = 1; I <= Customers; ++I) {
    char Name[16], Text[96];
    makeWord(Name, 12);
    sqlite3_snprintf(sizeof Text, Text,
                     "INSERT INTO customer VALUES (%d, %Q, %d)", I, Name,
                     (int)randomBelow(40));
    execute(Database, Text);
  }
}

static void addSales(sqlite3 *Database) {
  sqlite3_stmt *Insert;
  sqlite3_prepare_v2(Database,
                     "INSERT INTO sale VALUES (NULL, ?, ?, date(?), ?)", -1,
                     &Insert, NULL);
  for (int I = 0; I < Sales; ++I) {
    char Note[48];
    makeWord(Note, 8 + randomBelow(32));
    sqlite3_bind_int(Insert, 1, 1 + (int)randomBelow(Customers));
    sqlite3_bind_int(Insert, 2, (int)randomBelow(100000));
    sqlite3_bind_int(Insert, 3, 2460000 + (int)randomBelow(1000));
    sqlite3_bind_text(Insert, 4, Note, -1, SQLITE_STATIC);
    require(sqlite3_step(Insert) == SQLITE_DONE, "adding a sale");
    sqlite3_reset(Insert);
  }
  sqlite3_finalize(Insert);
}

int main(void) {
  sqlite3 *Database;
  require(sqlite3_open(":memory:", &Database) == SQLITE_OK, "opening");
  execute(Database, Tables);
  execute(Database, "BEGIN");
  addCustomers(Database);
  addSales(Database);
  execute(Database, "COMMIT");
  for (size_t I = 0; I < sizeof Statements / sizeof *Statements; ++I)
    execute(Database, Statements[I]);
  require(sqlite3_close(Database) == SQLITE_OK, "closing");
  printChecksum();
  return 0;
}
