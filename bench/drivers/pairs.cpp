// Recursive functions that return std::pair and std::optional: a parser, an
// evaluator with checked arithmetic, and walks of a tree.

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "driver.h"

namespace {

constexpr int Expressions = 400;
constexpr int Rounds = 24;

/// An operator with two operands, a number, or the variable `x`.
struct Node {
  char Kind;
  int32_t Left, Right;
};

std::vector<Node> Nodes;

/// A node, and the text that follows it.
using Parsed = std::optional<std::pair<int32_t, const char *>>;

void print(std::string &Text, uint32_t Depth) {
  if (Depth == 0 || randomBelow(12) == 0) {
    Text += randomBelow(3) ? std::to_string(1 + randomBelow(40)) : "x";
    return;
  }
  Text += '(';
  print(Text, Depth - 1);
  Text += "+++--*/"[randomBelow(7)];
  print(Text, Depth - 1);
  Text += ')';
}

int32_t addNode(char Kind, int32_t Left, int32_t Right) {
  Nodes.push_back({Kind, Left, Right});
  return static_cast<int32_t>(Nodes.size() - 1);
}

Parsed parse(const char *Text) {
  if (*Text == 'x')
    return {{addNode('x', 0, 0), Text + 1}};
  if (*Text >= '0' && *Text <= '9') {
    int32_t Value = 0;
    for (; *Text >= '0' && *Text <= '9'; ++Text)
      Value = 10 * Value + (*Text - '0');
    return {{addNode('n', Value, 0), Text}};
  }
  Parsed Left = *Text == '(' ? parse(Text + 1) : std::nullopt;
  if (!Left || !*Left->second)
    return std::nullopt;
  Parsed Right = parse(Left->second + 1);
  if (!Right || *Right->second != ')')
    return std::nullopt;
  return {
      {addNode(*Left->second, Left->first, Right->first), Right->second + 1}};
}

/// Gives nothing on overflow.
std::optional<int32_t> evaluate(int32_t Index, int32_t X) {
  const Node &N = Nodes[Index];
  if (N.Kind == 'x' || N.Kind == 'n')
    return N.Kind == 'x' ? X : N.Left;
  std::optional<int32_t> Left = evaluate(N.Left, X);
  if (!Left)
    return std::nullopt;
  std::optional<int32_t> Right = evaluate(N.Right, X);
  if (!Right)
    return std::nullopt;
  int64_t A = *Left, B = *Right;
  int64_t Result = N.Kind == '+'   ? A + B
                   : N.Kind == '-' ? A - B
                   : N.Kind == '*' ? A * B
                                   : A / (B | 1);
  if (Result != static_cast<int32_t>(Result))
    return std::nullopt;
  return static_cast<int32_t>(Result);
}

/// The value at \p X and the derivative there, with `/` taken as `+`.
std::pair<uint32_t, uint32_t> differentiate(int32_t Index, uint32_t X) {
  const Node &N = Nodes[Index];
  if (N.Kind == 'x')
    return {X, 1};
  if (N.Kind == 'n')
    return {N.Left, 0};
  auto [A, SlopeA] = differentiate(N.Left, X);
  auto [B, SlopeB] = differentiate(N.Right, X);
  if (N.Kind == '*')
    return {A * B, A * SlopeB + B * SlopeA};
  if (N.Kind == '-')
    return {A - B, SlopeA - SlopeB};
  return {A + B, SlopeA + SlopeB};
}

/// The height of a tree and the length of its longest path.
std::pair<int32_t, int32_t> measure(int32_t Index) {
  const Node &N = Nodes[Index];
  if (N.Kind == 'x' || N.Kind == 'n')
    return {1, 0};
  auto [LeftHeight, LeftPath] = measure(N.Left);
  auto [RightHeight, RightPath] = measure(N.Right);
  return {1 + std::max(LeftHeight, RightHeight),
          std::max({LeftPath, RightPath, LeftHeight + RightHeight})};
}

} // namespace

int main() {
  for (int I = 0; I < Expressions; ++I) {
    std::string Text;
    print(Text, 7);
    require(!parse(Text.substr(0, Text.size() / 2).c_str()) || Text[0] != '(',
            "refusing half an expression");
    for (int Round = 0; Round < Rounds; ++Round) {
      Nodes.clear();
      Parsed Root = parse(Text.c_str());
      require(Root.has_value(), "parsing");
      for (int X = Round; X < Round + 3; ++X) {
        mix(evaluate(Root->first, X).value_or(-1));
        auto [Value, Slope] = differentiate(Root->first, X);
        mix(Value ^ Slope);
      }
      mix(measure(Root->first).second);
    }
  }
  printChecksum();
  return 0;
}
