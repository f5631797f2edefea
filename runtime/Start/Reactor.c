/// The entry point of a module that has only exports.

#include "../Runtime.h"

[[clang::export_name("_initialize")]] void _initialize(void) {
  __stackvm_initialize();
}
