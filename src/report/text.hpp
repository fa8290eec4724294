// Text for the terminal.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/phrases.hpp"
#include "support/number_text.hpp"
#include "trace/wording.hpp"

namespace ringbound {

// Such as "a, b and c".
std::string listed(std::span<const std::string> items);

// "FIFO" or "unordered".
std::string_view channels_text(Channels channels);

class Table {
 public:
  // `alignment` has a '<' or a '>' for each column.
  Table(std::string alignment, std::vector<std::string> headings);
  void add_row(std::vector<std::string> cells);
  std::string text() const;

 private:
  std::string alignment_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace ringbound
