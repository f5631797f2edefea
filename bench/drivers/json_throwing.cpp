// nlohmann-json: parses damaged documents, misuses the others, and catches the
// errors.

#include <cstring>
#include <nlohmann/json.hpp>

#include "driver.h"

using Json = nlohmann::json;

static void note(const Json::exception &Error) {
  mix(Error.id);
  mixBytes(Error.what(), std::strlen(Error.what()));
}

static void query(const Json &Document) {
  try {
    mix(Document.at("rows").at(randomBelow(4)).at("id").get<int>());
  } catch (const Json::out_of_range &Error) {
    note(Error);
    if (randomBelow(2))
      throw;
  }
}

int main() {
  const std::string Whole =
      R"({"rows": [{"id": 1, "tags": ["a", "b\n"]}, {"id": "two"},)"
      R"( {"id": 3, "more": {"x": [true, null, 2.5]}}], "name": "table"})";
  const std::string Damage = "{}[]\",:x0 ";
  for (int I = 0; I < 3000; ++I) {
    std::string Text = Whole;
    uint32_t Place = randomBelow(Text.size());
    if (randomBelow(3))
      Text[Place] = Damage[randomBelow(Damage.size())];
    try {
      query(Json::parse(Text));
    } catch (const Json::parse_error &Error) {
      note(Error);
      mix(Error.byte);
    } catch (const Json::exception &Error) {
      note(Error);
    }
  }
  printChecksum();
}
