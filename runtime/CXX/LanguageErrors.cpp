/// What dynamic_cast, typeid and new[] call when they fail. Replaces
/// cxa_aux_runtime.cpp.o, which only terminates.

#include "../Hooks.h"

#include <cxxabi.h>
#include <exception>

using namespace __stackvm;

[[noreturn]] static void throwOrTerminate(void (*Hook)()) {
  if (Hook)
    Hook();
  std::terminate();
}

void __cxxabiv1::__cxa_bad_cast() { throwOrTerminate(throwBadCast); }

void __cxxabiv1::__cxa_bad_typeid() { throwOrTerminate(throwBadTypeid); }

void __cxxabiv1::__cxa_throw_bad_array_new_length() {
  throwOrTerminate(throwBadArrayNewLength);
}
