#include <stdexcept>
#include <string>

static const std::string Prefix = std::to_string(4);

extern "C" int parse(const char *Text) {
  try {
    return std::stoi(Prefix + Text);
  } catch (const std::out_of_range &) {
    return -1;
  }
}
