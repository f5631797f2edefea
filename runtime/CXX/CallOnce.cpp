/// The core of std::call_once. Replaces call_once.cpp.o, which would never call
/// again after a call that threw.

#include <mutex>

void std::__call_once(volatile once_flag::_State_type &State, void *Argument,
                      void (*Function)(void *)) {
  if (State != once_flag::_Unset)
    return;
  Function(Argument);
  State = once_flag::_Complete;
}
