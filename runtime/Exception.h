/// Exception objects, and the stack of throws that are not yet finished.

#ifndef STACKVM_RUNTIME_EXCEPTION_H
#define STACKVM_RUNTIME_EXCEPTION_H

#include <cstddef>
#include <typeinfo>

namespace __stackvm {

/// Precedes each exception object. Its address is the value that is thrown.
struct alignas(std::max_align_t) Header {
  std::type_info *Type;
  void *(*Destructor)(void *);
  /// One for each Throw and each std::exception_ptr.
  std::size_t References;
  /// What the handler that matched last binds to: the object, one of its bases,
  /// or the value of a thrown pointer.
  void *Adjusted;
  char Padding[16];

  static Header *of(void *Object) { return static_cast<Header *>(Object) - 1; }
  void *object() { return this + 1; }
  /// Drops a reference, and destroys the exception with the last one.
  void release();
};

// For `catch (int *&)`, clang finds the object by adding 32 to the thrown
// value.
static_assert(sizeof(Header) == 32);

/// One throw, from its start to the end of the handler that catches it. A
/// rethrow is a new Throw of the same object, so each is caught exactly once.
struct Throw {
  Header *Exception;
  Throw *Older;
  bool Caught;
};

extern Throw *NewestThrow;
extern unsigned UncaughtThrows;

/// Returns the exception of the innermost running handler, or null.
Header *currentException();

/// Allocates from the heap or, if that is full, from a small reserve. Ends the
/// program if both fail.
void *allocate(std::size_t Size);
void deallocate(void *Memory);

/// Tells whether a handler for the type Handler catches Exception, and if so
/// sets its Adjusted.
bool matchHandler(const std::type_info *Handler, Header &Exception);

} // namespace __stackvm

#endif
