/// \file
/// Decides which structs leave memory, to be SSA values that cross calls as
/// parameters and results. Plan.cpp explains how.

#ifndef STACKVM_IR_OPTIMIZE_MULTIVALUE_PLAN_H
#define STACKVM_IR_OPTIMIZE_MULTIVALUE_PLAN_H

#include "IR/Optimize/MultiValue/Candidates.h"
#include "IR/Optimize/MultiValue/Uses.h"

namespace llvm::StackVM::MultiValue {

struct Object;

/// A call hands a pointer to a parameter that may leave memory.
struct Handover {
  CallBase *Call;
  /// What the pointer points into, or null if that is not followed.
  Object *From;
  unsigned Offset;
  Object *To;
  /// Whether a tail call passes on its caller's result pointer.
  bool IsTail = false;
};

/// The memory behind a result pointer or a `byval` parameter, or a local
/// variable that is handed to one.
struct Object {
  enum Kind : uint8_t { Result, Copy, Local };

  Object(Kind Is, Value &Pointer, Function &Home)
      : Is(Is), Pointer(&Pointer), Home(&Home) {}

  Kind Is;
  Value *Pointer;
  Function *Home;
  /// Its obstacle is whatever keeps the object in memory.
  Uses Used;
  /// The calls that pass it on, and for a parameter those that pass it in.
  SmallVector<Handover *, 2> Given, Received;

  // These include what the callees that it is given to do.
  Layout Shape;
  Bytes Written = 0;
  /// What may be read before it is written.
  Bytes Read = 0;
  /// What has been written whenever the function returns.
  Bytes Settled = 0;

  /// The declared type's members, if it has any but bytes.
  Bytes Declared = 0;

  bool leavesMemory() const { return !Used.Obstacle; }
  Argument &parameter() const { return *cast<Argument>(Pointer); }
  /// What the callee needs of the caller's memory. It hands back the old value
  /// of a field that it sometimes leaves unwritten.
  Bytes input() const;
  /// What the callee hands back.
  Bytes output() const { return Is == Result ? Written : 0; }
  Fields divide(Bytes Wanted) const {
    return Shape.divide(Wanted, Pointer->getContext());
  }
};

struct Plan {
  /// By their pointers. Parameters come first, in the order of the module.
  MapVector<Value *, std::unique_ptr<Object>> Objects;
  std::vector<std::unique_ptr<Handover>> Handovers;

  auto objects() const {
    return make_pointee_range(make_second_range(Objects));
  }
  Object *find(Value *Pointer) const {
    const auto *Found = Objects.find(Pointer);
    return Found == Objects.end() ? nullptr : Found->second.get();
  }
};

Plan planObjects(Module &M, const Candidates &Functions);

/// Finds the shape of each object that may leave memory, and what is read and
/// written in it. Gives an obstacle to one that turns out too large. In
/// Summary.cpp.
void summarize(Plan &P);

} // namespace llvm::StackVM::MultiValue

#endif
