#include "graphs/files/lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/error.hpp"

namespace ringbound {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

constexpr bool is_among(char letter, std::string_view letters) {
  for (const char other : letters) {
    if (letter == other) {
      return true;
    }
  }
  return false;
}

// A sign begins a comment at the start of a line or after a space, so C# is a name.
std::string_view before_comment(std::string_view line) {
  constexpr std::string_view signs = "#%/";
  for (std::size_t at = find_unquoted(line, signs); at != nowhere;
       at = find_unquoted(line, signs, at + 1)) {
    const std::string_view rest = line.substr(at);
    // What a spreadsheet saves for a cell that it cannot work out.
    const bool is_a_cell = rest.starts_with("#N/A") || rest.starts_with("#REF!") ||
                           rest.starts_with("#VALUE!") || rest.starts_with("#DIV/0!");
    const bool stands_apart = at == 0 || is_among(line[at - 1], " \t") ||
                              (rest.starts_with("# ") && is_among(line[at - 1], "0123456789"));
    if (stands_apart && !is_a_cell && (line[at] != '/' || rest.starts_with("//"))) {
      return line.substr(0, at);
    }
  }
  return line;
}

std::string_view separators_of(std::string_view text, std::string_view usual) {
  const std::size_t first = find_unquoted(text, "\t;,|");
  if (first == nowhere) {
    return " ";
  }
  if (find_unquoted(text, usual, first) != nowhere) {
    return usual;
  }
  const std::size_t tab = find_unquoted(text, "\t", first);
  // A tab beside a comma only aligns the cells.
  if (tab != nowhere && !is_among(trimmed(text.substr(0, tab + 1)).back(), ",;|") &&
      !is_among(trimmed(text.substr(tab)).front(), ",;|")) {
    return "\t";
  }
  for (const std::string_view separator : {";", ","}) {
    if (find_unquoted(text, separator, first) != nowhere) {
      return separator;
    }
  }
  return "|";
}

std::string_view usual_separator_in(GraphLines lines) {
  constexpr int sampled = 200;
  std::array<std::pair<int, std::string_view>, 4> counts{{{0, "\t"}, {0, ";"}, {0, ","}, {0, "|"}}};
  std::optional<GraphLine> line;
  for (int read = 0; read < sampled && (line = lines.next()); ++read) {
    for (auto& [count, separator] : counts) {
      count += find_unquoted(line->text, separator) != nowhere ? 1 : 0;
    }
  }
  std::ranges::sort(counts, std::greater());
  // Tabs come first anyway, unless they only align.
  return counts[0].first > counts[1].first && counts[0].second != "\t" ? counts[0].second : "";
}

}  // namespace

void GraphLine::refuse(const std::string& cause) const {
  throw Error(ErrorKind::usage, number == 0 ? cause : fmt::format("line {}: {}", number, cause));
}

GraphLines::GraphLines(std::string_view text)
    : rest_(text), is_one_line_(text.find_first_of("\r\n") == nowhere) {
  separator_ = usual_separator_in(*this);
}

std::optional<GraphLine> GraphLines::next() {
  while (!rest_.empty()) {
    const std::size_t length =
        std::ranges::find_if(rest_, [](char letter) { return letter == '\n' || letter == '\r'; }) -
        rest_.begin();
    const std::string_view line = trimmed(before_comment(rest_.substr(0, length)));
    rest_.remove_prefix(length);
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
    ++number_;
    const bool is_note_for_excel = number_ == 1 && line.starts_with("sep=") && line.size() <= 5;
    if (line.find_first_not_of(",;|\t\" ") != nowhere && !is_note_for_excel) {
      return GraphLine{line, is_one_line_ ? 0 : number_, separator_};
    }
  }
  return std::nullopt;
}

void split_cells(std::string_view text, GraphCells& cells, std::string_view usual_separator) {
  cells.clear();
  text = trimmed(text);
  while (!text.empty() && is_among(text.back(), ",;| \t")) {
    text.remove_suffix(1);
  }
  const std::string_view separator = separators_of(text, usual_separator);
  const bool is_space = separator == " " || separator == "\t";
  for (std::size_t from = 0; from < text.size();) {
    const std::size_t end = std::min(find_unquoted(text, separator, from), text.size());
    const std::string_view cell = trimmed(text.substr(from, end - from));
    if (!cell.empty() || !is_space) {
      cells.push_back(cell);
    }
    from = end + 1;
  }
  while (!cells.empty() && unquoted(cells.back()).empty()) {
    cells.pop_back();
  }
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  constexpr std::string_view no_break_space = "\xC2\xA0";
  while (!text.empty() && (is_among(text.front(), spaces) || text.starts_with(no_break_space))) {
    text.remove_prefix(text.starts_with(no_break_space) ? 2 : 1);
  }
  while (!text.empty() && (is_among(text.back(), spaces) || text.ends_with(no_break_space))) {
    text.remove_suffix(text.ends_with(no_break_space) ? 2 : 1);
  }
  return text;
}

std::string_view unquoted(std::string_view cell) {
  const bool is_quoted = cell.size() > 1 && is_among(cell.front(), "\"'") && cell.back() == cell[0];
  return is_quoted ? trimmed(cell.substr(1, cell.size() - 2)) : cell;
}

std::size_t find_unquoted(std::string_view text, std::string_view letters, std::size_t from) {
  for (std::size_t at = from; at < text.size(); ++at) {
    if (is_among(text[at], letters)) {
      return at;
    }
    // The apostrophe of O'Hare opens nothing.
    if (text[at] == '"' || (text[at] == '\'' && (at == 0 || is_among(text[at - 1], " \t,;|")))) {
      const std::size_t end = text.find(text[at], at + 1);
      at = end == nowhere ? at : end;
    }
  }
  return nowhere;
}

std::string cited(std::string_view text) {
  constexpr std::size_t shown = 40;
  std::size_t length = std::min(text.size(), shown);
  while (length < text.size() && length > 0 && (text[length] & 0xC0) == 0x80) {
    --length;  // It would end in the middle of a character.
  }
  return fmt::format("'{}{}'", text.substr(0, length), length < text.size() ? "..." : "");
}

}  // namespace ringbound
