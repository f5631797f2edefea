/// Chooses the handler at a landing pad.
///
/// The pad puts its index and its function's exception table in
/// __wasm_lpad_context, calls _Unwind_CallPersonality and reads the selector.
/// The table is:
///
///   byte   0xff                 no landing-pad base
///   byte   type encoding        0 for pointers; 0xff omits the next field
///   uleb   distance from the end of this field to the end of the types
///   byte   pad encoding         always uleb
///   uleb   size of the pads
///   pads, in order of index:    uleb index; uleb 1 + offset of an action, or 0
///   actions:                    sleb selector; sleb distance from this field
///                               to the next action, or 0
///   types, last selector first: a type_info pointer, null for `catch (...)`

#include "../Exception.h"

#include <cstdint>
#include <cstring>

using namespace __stackvm;

namespace __stackvm {
/// The virtual functions that libc++abi gives to every std::type_info.
struct MatchableType : std::type_info {
  virtual void unused1() const = 0;
  virtual void unused2() const = 0;
  virtual bool canCatch(const std::type_info *Thrown, void *&Object) const = 0;
};

struct LandingPadContext {
  std::uintptr_t Index;
  const std::uint8_t *Table;
  std::uintptr_t Selector;
};
} // namespace __stackvm

bool __stackvm::matchHandler(const std::type_info *Handler, Header &Exception) {
  void *Object = Exception.object();
  if (Handler && !static_cast<const MatchableType *>(Handler)->canCatch(
                     Exception.Type, Object))
    return false;
  Exception.Adjusted = Object;
  return true;
}

static std::uintptr_t readUnsigned(const std::uint8_t *&Cursor) {
  std::uintptr_t Value = 0;
  for (unsigned Shift = 0;; Shift += 7) {
    std::uintptr_t Byte = *Cursor++;
    Value |= (Byte & 0x7f) << Shift;
    if (Byte < 0x80)
      return Value;
  }
}

static std::intptr_t readSigned(const std::uint8_t *&Cursor) {
  const std::uint8_t *Start = Cursor;
  std::uintptr_t Value = readUnsigned(Cursor);
  std::size_t Bits = 7 * (Cursor - Start);
  if ((Cursor[-1] & 0x40) && Bits < 8 * sizeof(Value))
    Value |= UINTPTR_MAX << Bits;
  return static_cast<std::intptr_t>(Value);
}

/// Returns the selector of the pad's first handler for Exception, or 0.
static std::uintptr_t select(const std::uint8_t *Table, std::uintptr_t Pad,
                             Header &Exception) {
  constexpr std::uint8_t Omitted = 0xff;
  const std::uint8_t *Cursor = Table + 1;
  if (*Cursor++ == Omitted)
    return 0;
  std::uintptr_t TypesDistance = readUnsigned(Cursor);
  const std::uint8_t *TypesEnd = Cursor + TypesDistance;

  ++Cursor;
  std::uintptr_t PadsSize = readUnsigned(Cursor);
  const std::uint8_t *Actions = Cursor + PadsSize;
  std::uintptr_t FirstAction = 0;
  for (std::uintptr_t I = 0; I <= Pad; ++I) {
    readUnsigned(Cursor);
    FirstAction = readUnsigned(Cursor);
  }
  if (FirstAction == 0)
    return 0;

  for (const std::uint8_t *Action = Actions + FirstAction - 1;;) {
    // Zero is a cleanup. A negative one is an exception specification, which
    // clang does not enforce on WebAssembly.
    std::intptr_t Selector = readSigned(Action);
    if (Selector > 0) {
      const std::type_info *Handler;
      std::memcpy(static_cast<void *>(&Handler),
                  TypesEnd - Selector * sizeof(void *), sizeof(void *));
      if (matchHandler(Handler, Exception))
        return Selector;
    }
    Cursor = Action;
    std::intptr_t Distance = readSigned(Cursor);
    if (Distance == 0)
      return 0;
    Action += Distance;
  }
}

extern "C" {

/// Plain data without atomics, here as in landing pads. The two must agree.
thread_local LandingPadContext __wasm_lpad_context;

/// Returns an _Unwind_Reason_Code, which landing pads ignore.
int _Unwind_CallPersonality(void *Thrown) {
  constexpr int HandlerFound = 6, ContinueUnwind = 8;
  LandingPadContext &Context = __wasm_lpad_context;
  Context.Selector =
      select(Context.Table, Context.Index, *static_cast<Header *>(Thrown));
  return Context.Selector ? HandlerFound : ContinueUnwind;
}

} // extern "C"
