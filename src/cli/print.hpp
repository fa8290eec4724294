#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "report/report.hpp"

namespace ringbound {

enum class Form { text, json, json_with_text };

// A report in the form in which it is printed.
struct Printout {
  Printout(Report report, std::string_view command, Form form);

  Verdict verdict;
  bool as_json;
  std::string error_text;
  std::string text;
  std::optional<Listing> listing;
};

// Returns the exit code. A signal cuts a listing short.
int print(const Printout& printout, const Limits& limits);

}  // namespace ringbound
