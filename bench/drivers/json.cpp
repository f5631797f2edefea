// nlohmann-json: builds documents, prints and parses them, takes them through
// two binary formats, and patches one into the next.

#include <nlohmann/json.hpp>

#include "driver.h"

using nlohmann::json;

constexpr int Documents = 6;
constexpr int Records = 150;

static json makeRecord(int Index) {
  json Record;
  Record["id"] = Index;
  Record["name"] = "caf\u00e9 \"" + std::to_string(randomBelow(500)) + "\"\n";
  Record["price"] = randomBelow(100000) / 7.0;
  Record["offset"] = -(int64_t{randomBelow(1000000)} << 24);
  Record["state"] = {{"sold", randomBelow(2) == 0}, {"owner", nullptr}};
  Record["sizes"] = json::array();
  for (uint32_t Left = randomBelow(8); Left != 0; --Left)
    Record["sizes"].push_back(randomBelow(70000));
  return Record;
}

static void mixText(const std::string &Text) {
  mixBytes(Text.data(), Text.size());
}

int main() {
  json Previous = json::array();
  for (int I = 0; I < Documents; ++I) {
    json Document;
    for (int Index = 0; Index < Records; ++Index)
      Document.push_back(makeRecord(Index));

    std::string Text = Document.dump(I % 3, ' ', /*ensure_ascii=*/I % 2 != 0);
    mixText(Text);
    require(json::parse(Text) == Document, "parsing");

    // The library reads bytes only from a string under this libc++.
    std::string Cbor, MessagePack;
    json::to_cbor(Document, Cbor);
    json::to_msgpack(Document, MessagePack);
    require(json::from_cbor(Cbor) == Document, "CBOR");
    require(json::from_msgpack(MessagePack) == Document, "MessagePack");

    json Patch = json::diff(Previous, Document);
    mixText(Patch.dump());
    require(Previous.patch(Patch) == Document, "patching");
    Previous = std::move(Document);
  }
  printChecksum();
  return 0;
}
