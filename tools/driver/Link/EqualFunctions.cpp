#include "Link/EqualFunctions.h"
#include "Link/Binary.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

/// Classes that can be split in a time that depends only on what leaves them.
class Partition {
  /// The function's index among the members of its class.
  std::vector<uint32_t> Place;

  void move(uint32_t Function, uint32_t Class);

public:
  std::vector<uint32_t> ClassOf;
  std::vector<std::vector<uint32_t>> Members;

  /// Adds the next function to \p Class, which may be the next class.
  void add(uint32_t Class);
  /// Parts \p Chosen from the other members of their classes. The smaller half
  /// of each becomes a new class.
  void split(ArrayRef<uint32_t> Chosen);
};

/// A call, as its callee sees it.
struct Call {
  uint32_t Caller;
  /// Its index among the caller's references.
  uint32_t Position;
};

} // namespace

void Partition::add(uint32_t Class) {
  if (Class == Members.size())
    Members.emplace_back();
  Place.push_back(Members[Class].size());
  Members[Class].push_back(ClassOf.size());
  ClassOf.push_back(Class);
}

void Partition::move(uint32_t Function, uint32_t Class) {
  std::vector<uint32_t> &Old = Members[ClassOf[Function]];
  Place[Old.back()] = Place[Function];
  Old[Place[Function]] = Old.back();
  Old.pop_back();
  Place[Function] = Members[Class].size();
  Members[Class].push_back(Function);
  ClassOf[Function] = Class;
}

void Partition::split(ArrayRef<uint32_t> Chosen) {
  SmallMapVector<uint32_t, SmallVector<uint32_t>, 4> ByClass;
  for (uint32_t Function : Chosen)
    ByClass[ClassOf[Function]].push_back(Function);
  for (const auto &[Old, Leaving] : ByClass) {
    if (Leaving.size() == Members[Old].size())
      continue;
    uint32_t New = Members.size();
    Members.emplace_back();
    for (uint32_t Function : Leaving)
      move(Function, New);
    if (Members[New].size() <= Members[Old].size())
      continue;
    std::swap(Members[New], Members[Old]);
    for (uint32_t Class : {Old, New})
      for (uint32_t Function : Members[Class])
        ClassOf[Function] = Class;
  }
}

/// Whether \p F equals no other function, whatever its code.
static bool isUnique(const LinkedFunction &F) {
  // This is no locals, then `unreachable`. The name of such a function, which
  // the linker may have written, is all that tells the cause of its trap.
  constexpr StringRef TrapsAtOnce("\0\0", 2);
  return F.Decoded.Code.empty() || F.Decoded.Code.starts_with(TrapsAtOnce);
}

static Partition classifyByCode(ArrayRef<LinkedFunction> Functions) {
  Partition Classes;
  StringMap<uint32_t> Known;
  for (const LinkedFunction &F : Functions) {
    Bytes Key = Bytes().number(F.Type).sized(F.Decoded.Code);
    // References to two equal functions can still be told apart.
    for (const Body::Reference &Use : F.Decoded.References)
      if (!Use.IsCall)
        Key.number(Use.Function);
    uint32_t Next = Classes.Members.size();
    Classes.add(isUnique(F) ? Next
                            : Known.try_emplace(Key.Data, Next).first->second);
  }
  return Classes;
}

std::vector<uint32_t>
StackVM::classifyFunctions(ArrayRef<LinkedFunction> Functions) {
  Partition Classes = classifyByCode(Functions);
  std::vector<std::vector<Call>> CallsOf(Functions.size());
  for (auto [Caller, F] : enumerate(Functions))
    if (Classes.Members[Classes.ClassOf[Caller]].size() > 1)
      for (auto [Position, Use] : enumerate(F.Decoded.References))
        CallsOf[Use.Function].push_back(
            {static_cast<uint32_t>(Caller), static_cast<uint32_t>(Position)});

  // A new class comes last, and so gets its turn.
  for (uint32_t Class = 0; Class != Classes.Members.size(); ++Class) {
    SmallMapVector<uint32_t, SmallVector<uint32_t>, 4> CallersAt;
    for (uint32_t Callee : Classes.Members[Class])
      for (auto [Caller, Position] : CallsOf[Callee])
        CallersAt[Position].push_back(Caller);
    for (const auto &[Position, Callers] : CallersAt)
      Classes.split(Callers);
  }
  return std::move(Classes.ClassOf);
}
