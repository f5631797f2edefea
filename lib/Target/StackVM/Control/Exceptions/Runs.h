/// \file
/// Finds the runs of steps whose exceptions all go to one place, so that an
/// encoding can wrap each in one construct. Runs.cpp explains how.

#ifndef STACKVM_CONTROL_EXCEPTIONS_RUNS_H
#define STACKVM_CONTROL_EXCEPTIONS_RUNS_H

#include "Control/StructurePlan.h"
#include <optional>

namespace llvm::StackVM {

/// Each encoding derives from this, and says what a wrapper looks like. A
/// target is a pad, or None for the caller.
class RunWrapper {
public:
  RunWrapper(ArrayRef<StructureStep> Steps, const Handlers &Exceptions);
  virtual ~RunWrapper() = default;

  /// Returns the steps with the wrappers added. It can be called once.
  Table<StructureStep> run();

protected:
  /// Where an exception goes from here if nothing is wrapped around it.
  virtual unsigned nearestHandler() const = 0;
  /// Appends the steps that open a wrapper, and returns the one that closes it.
  virtual StructureStep openWrapper(unsigned Target) = 0;
  /// Appends a step that lies in no wrapper.
  virtual void append(StructureStep Step) = 0;

  /// The construct behind which \p Target lies.
  unsigned constructOf(unsigned Target) const {
    return Target == None ? 0 : Constructs[Target];
  }

  const Handlers &Exceptions;
  Table<StructureStep> Result;

private:
  /// What some steps ask for: a target, or one of these.
  static constexpr unsigned Nothing = None - 1, Several = None - 2;
  /// Steps that can be wrapped as one, and where they end.
  struct Span {
    unsigned Need = Nothing, End = 0;
    void include(unsigned Other);
  };

  unsigned needOf(StructureStep Step) const;
  Span spanAt(unsigned First) const;
  void require(unsigned Target);
  void endRun();

  ArrayRef<StructureStep> Steps;
  /// By the step that opens a construct.
  Table<Span> Spans;
  /// By pad: the number of the construct that it follows.
  Table<unsigned> Constructs;

  /// A wrapper whose closing step is not yet in Result.
  struct Run {
    unsigned Target;
    /// Its opening step's place in Result, and the first where it can close.
    unsigned Begin, End;
    StructureStep Closer;
  };
  std::optional<Run> Open;
};

} // namespace llvm::StackVM

#endif
