// RUN: %each-build %s %t --case errors --case assertion | FileCheck %s

#include "Inputs/expect.h"

#include <locale>
#include <memory_resource>
#include <mutex>
#include <sstream>
#include <string>
#include <system_error>
#include <typeinfo>
#include <unordered_set>
#include <vector>

#define SHOW(Error, ...)                                                       \
  try {                                                                        \
    (void)(__VA_ARGS__);                                                       \
    puts("no exception");                                                      \
  } catch (const Error &E) {                                                   \
    EXPECT(typeid(E) == typeid(Error));                                        \
    printf("%s: %s\n", #Error, E.what());                                      \
  }

struct Base {
  virtual ~Base() = default;
};
struct Derived : Base {};
struct Facet : std::locale::facet {
  static inline std::locale::id id; // NOLINT(readability-identifier-naming)
};

static volatile size_t Huge = 0xfffffff0;
static void *volatile Sink;

int main(int, char **Arguments) {
  if (std::string(Arguments[1]) == "assertion")
    std::__libcpp_verbose_abort("%s\n", "out_of_range is only a word here");

  // CHECK: std::out_of_range: basic_string
  SHOW(std::out_of_range, std::string("abc").at(3));
  // CHECK-NEXT: std::out_of_range: basic_string
  SHOW(std::out_of_range, std::string("abc").insert(4, "d"));
  // CHECK-NEXT: std::length_error: basic_string
  SHOW(std::length_error, std::string().reserve(Huge + 15));
  // CHECK-NEXT: std::invalid_argument: stoi: no conversion
  SHOW(std::invalid_argument, std::stoi("x"));
  // CHECK-NEXT: std::out_of_range: stod: out of range
  SHOW(std::out_of_range, std::stod("1e999"));
  // CHECK-NEXT: std::out_of_range: vector
  SHOW(std::out_of_range, std::vector<int>().at(0));
  // CHECK-NEXT: std::overflow_error: __next_prime overflow
  SHOW(std::overflow_error, std::unordered_set<int>().rehash(Huge + 15));
  // CHECK-NEXT: std::runtime_error: {{.*}}locale
  SHOW(std::runtime_error, std::locale(static_cast<const char *>(nullptr)));
  // CHECK-NEXT: std::bad_cast: std::bad_cast
  SHOW(std::bad_cast, std::use_facet<Facet>(std::locale()));
  // CHECK-NEXT: std::system_error: call: Invalid argument
  SHOW(std::system_error, std::__throw_system_error(EINVAL, "call"));
  // CHECK-NEXT: std::bad_alloc: std::bad_alloc
  SHOW(std::bad_alloc, Sink = std::pmr::null_memory_resource()->allocate(1));
  // CHECK-NEXT: std::bad_alloc: std::bad_alloc
  SHOW(std::bad_alloc, Sink = new char[Huge]);

  std::istringstream Input("x");
  Input.exceptions(std::ios::failbit);
  int Number = 0;
  // CHECK-NEXT: std::ios::failure: ios_base::clear
  SHOW(std::ios::failure, Input >> Number);

  Base Object, *volatile Pointer = &Object;
  // CHECK-NEXT: std::bad_cast: std::bad_cast
  SHOW(std::bad_cast, dynamic_cast<Derived &>(*Pointer));
  Base *Null = static_cast<Base *>(Sink);
  // CHECK-NEXT: std::bad_typeid: std::bad_typeid
  SHOW(std::bad_typeid, typeid(*Null));

  std::once_flag Once;
  EXPECT(throws<int>([&] { std::call_once(Once, [] { throw 1; }); }));
  for (int I = 0; I < 2; ++I)
    std::call_once(Once, [&] { ++Number; });
  EXPECT(Number == 1);
  // CHECK-NEXT: errors: exit status 0
}

// CHECK-NEXT: out_of_range is only a word here
// CHECK-NEXT: assertion: exit status 134
