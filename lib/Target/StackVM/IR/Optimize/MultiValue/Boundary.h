/// \file
/// The values that will cross calls, while the functions still have their old
/// types, and the steps that work on them.

#ifndef STACKVM_IR_OPTIMIZE_MULTIVALUE_BOUNDARY_H
#define STACKVM_IR_OPTIMIZE_MULTIVALUE_BOUNDARY_H

#include "IR/Optimize/MultiValue/Plan.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/ValueHandle.h"
#include <deque>

namespace llvm::StackVM::MultiValue {

/// A future parameter or result. Until the types change, its ends are `freeze`
/// instructions: an inlet has the value that goes in as its operand, and an
/// outlet stands for the value that comes out.
struct Channel {
  Type *Ty;
  /// Whether a constant is no reason to keep it. A struct's declared members
  /// stay, so that a function's type does not hang on the values in its body.
  bool MayBeConstant;
  bool IsClosed = false;
  /// By the call, return or function that each belongs to.
  SmallMapVector<Value *, Instruction *, 2> Inlets = {}, Outlets = {};
};

using Channels = SmallVector<Channel *, 4>;

/// How one function changes.
struct Boundary {
  Function *F;
  const Candidate *Facts;
  /// What takes the place of a pointer, by its position.
  SmallMapVector<unsigned, Channels, 2> Parameters = {};
  /// What takes the place of the return value. Functions that tail calls join
  /// have the same channels.
  std::optional<Channels> Results = {};
  /// The returns that feed them.
  SmallVector<ReturnInst *, 2> Returns = {};
};

/// Remembers what it builds, much of which later turns out trivial or dead.
class GlueBuilder
    : public IRBuilder<ConstantFolder, IRBuilderCallbackInserter> {
public:
  explicit GlueBuilder(LLVMContext &Context)
      : IRBuilder(Context, ConstantFolder(),
                  IRBuilderCallbackInserter(
                      [this](Instruction *I) { Glue.emplace_back(I); })) {}

  Value *load(Value *Pointer, Align Alignment, const Field &F);
  void store(Value *V, Value *Pointer, Align Alignment, const Field &F);

  SmallVector<WeakVH, 32> Glue;

private:
  Value *address(Value *Pointer, unsigned Offset);
};

struct Boundaries {
  explicit Boundaries(LLVMContext &Context) : Builder(Context) {}

  std::vector<Boundary> Functions;
  std::deque<Channel> AllChannels;
  /// The calls whose results are their callers', with the returns after them.
  /// Neither has any end of those channels.
  DenseMap<CallBase *, ReturnInst *> TailReturns;
  GlueBuilder Builder;
};

// The steps, in order.

/// Turns each copy and fill of an object that leaves memory into loads and
/// stores. In Promote.cpp.
void expandCopies(const Plan &P, GlueBuilder &B);

/// Leads what crosses a call through channels, which leaves an object only
/// loads and stores. In Boundary.cpp.
void openBoundaries(const Candidates &Functions, const Plan &P,
                    Boundaries &All);

/// Turns those loads and stores into SSA values. In Promote.cpp.
void promoteObjects(const Plan &P, GlueBuilder &B);

/// Closes the channels that carry nothing new or that nobody reads. In
/// Prune.cpp.
void closeIdleChannels(Boundaries &All);

/// Makes parameters and results of the other channels. In Rewrite.cpp.
void rewriteSignatures(Boundaries &All);

} // namespace llvm::StackVM::MultiValue

#endif
