#pragma once

#include <string>
#include <vector>

#include "trace/json_text.hpp"

namespace ringbound {

// Writes JSON with the members of each object sorted, so that equal values have equal text however
// a file was re-saved.
class SortedText final : public JsonText {
 public:
  explicit SortedText(std::string& out) : JsonText(out) {}

  // Empties the string for the next value.
  void restart();
  // A number that is no integer, as it was spelt.
  void fraction(std::string_view spelling) { put(spelling); }

  void begin_record() override;
  void key(std::string_view name) override;
  void end_record() override;

 private:
  std::vector<std::size_t> member_starts_;  // In the text, for all objects that are open.
  std::vector<std::size_t> first_members_;  // In member_starts_, for each of them.
  std::vector<std::string_view> members_;
  std::string sorted_;
};

}  // namespace ringbound
