/// \file
/// Makes C++ functions callable from JavaScript.
///
/// Node-API is a stable C interface, which the running Node provides. The few
/// calls that are used are declared here, so that the build needs no headers of
/// Node's and one library serves every version.

#ifndef STACKVM_RUNNER_NODEAPI_H
#define STACKVM_RUNNER_NODEAPI_H

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace napi {

using Environment = struct OpaqueEnvironment *;
using Value = struct OpaqueValue *;
using CallInfo = struct OpaqueCallInfo *;
using Callback = Value(Environment, CallInfo);

// Each returns 0 on success.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
int napi_get_cb_info(Environment, CallInfo, size_t *Count, Value *Arguments,
                     Value *This, void **Data);
int napi_get_value_int64(Environment, Value, int64_t *Result);
int napi_get_typedarray_info(Environment, Value, int *Type, size_t *Length,
                             void **Data, Value *Buffer, size_t *Offset);
int napi_create_int64(Environment, int64_t, Value *Result);
int napi_create_function(Environment, const char *Name, size_t Length,
                         Callback *, void *Data, Value *Result);
int napi_set_named_property(Environment, Value Object, const char *Name, Value);
}
// NOLINTEND(readability-identifier-naming)

/// A number becomes an integer, and a typed array a pointer to its elements.
template <class T> T convert(Environment Env, Value Argument) {
  if constexpr (std::is_pointer_v<T>) {
    void *Data = nullptr;
    napi_get_typedarray_info(Env, Argument, nullptr, nullptr, &Data, nullptr,
                             nullptr);
    return static_cast<T>(Data);
  } else {
    int64_t Number = 0;
    napi_get_value_int64(Env, Argument, &Number);
    return static_cast<T>(Number);
  }
}

template <class... Parameters, size_t... Index>
Value call(int64_t (*Function)(Parameters...), Environment Env, CallInfo Info,
           std::index_sequence<Index...>) {
  size_t Count = sizeof...(Index);
  Value Arguments[sizeof...(Index) + 1], Result = nullptr;
  napi_get_cb_info(Env, Info, &Count, Arguments, nullptr, nullptr);
  int64_t Number = Function(convert<Parameters>(Env, Arguments[Index])...);
  napi_create_int64(Env, Number < 0 ? -errno : Number, &Result);
  return Result;
}

template <class... Parameters>
constexpr auto indicesOf(int64_t (*)(Parameters...)) {
  return std::index_sequence_for<Parameters...>();
}

/// Adds \p Function to \p Exports. It fails as a system call does, with -1 and
/// `errno`, and JavaScript then gets the negated error.
template <auto Function>
void define(Environment Env, Value Exports, const char *Name) {
  constexpr size_t UpToNull = SIZE_MAX;
  Callback *Entry = [](Environment Env, CallInfo Info) {
    return call(Function, Env, Info, indicesOf(Function));
  };
  Value Created = nullptr;
  napi_create_function(Env, Name, UpToNull, Entry, nullptr, &Created);
  napi_set_named_property(Env, Exports, Name, Created);
}

} // namespace napi

#endif
