// The lines of a graph's file, and the cells of a line.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ringbound {

struct GraphLine {
  std::string_view text;   // Without its comment and the space round it.
  std::size_t number = 0;  // From 1. It is 0 for what was typed on one line.
  // The one that more of the file's lines have than any other. The others are then part of a name.
  std::string_view separator = {};

  // Throws a usage error that names this line.
  [[noreturn]] void refuse(const std::string& cause) const;
};

// Leaves out the lines that have only a comment or empty cells. A copy reads on by itself.
class GraphLines {
 public:
  explicit GraphLines(std::string_view text);

  std::optional<GraphLine> next();

 private:
  std::string_view rest_;
  std::size_t number_ = 0;
  bool is_one_line_;
  std::string_view separator_;
};

using GraphCells = std::vector<std::string_view>;

// At tabs, semicolons, commas or bars if there are any, so that names may have spaces, and else at
// spaces. Cells keep their quotes, and empty ones at the end are dropped. It fills the caller's
// list, since a file has millions of lines.
void split_cells(std::string_view text, GraphCells& cells, std::string_view usual_separator = {});

std::string_view trimmed(std::string_view text);
std::string_view unquoted(std::string_view cell);
// The first place outside quotes that holds one of these letters.
std::size_t find_unquoted(std::string_view text, std::string_view letters, std::size_t from = 0);
// In quotes, for a message.
std::string cited(std::string_view text);

}  // namespace ringbound
