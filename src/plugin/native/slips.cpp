#include "plugin/native/slips.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "plugin/run_to_end.hpp"
#include "support/error.hpp"
#include "support/input_file.hpp"

namespace ringbound::native {
namespace {

// An entry of the debugging information.
struct DebugEntry {
  std::string name;
  bool is_field = false;
  std::vector<DebugEntry> children;
};

// An entry begins with a line such as " <2><4d>: Abbrev Number: 5 (DW_TAG_member)".
DebugEntry parse_debug_entries(const std::string& dump) {
  DebugEntry root;
  std::vector<DebugEntry*> path{&root};
  std::istringstream lines(dump);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(" <")) {
      path.resize(std::min<std::size_t>(path.size(), std::stoul(line.substr(2)) + 1));
      path.push_back(&path.back()->children.emplace_back());
    } else if (line.find("DW_AT_name") != std::string::npos) {
      path.back()->name = line.substr(line.rfind(": ") + 2);
    } else if (line.find("DW_AT_data_member_location") != std::string::npos ||
               line.find("DW_AT_data_bit_offset") != std::string::npos) {
      path.back()->is_field = true;
    }
  }
  return root;
}

std::string unlisted_within(const DebugEntry& type) {
  const auto list = std::ranges::find(type.children, "RingboundListed", &DebugEntry::name);
  std::string text;
  for (const DebugEntry& child : type.children) {
    if (list != type.children.end() && child.is_field && !child.name.empty() &&
        std::ranges::count(list->children, child.name, &DebugEntry::name) == 0) {
      text += fmt::format("the field `{}` of {} is missing from its RINGBOUND_FIELDS\n", child.name,
                          type.name);
    }
    text += unlisted_within(child);
  }
  return text;
}

bool has_method(std::string_view object, const std::string& name) {
  return std::ranges::any_of(std::string_view("EIB"), [&](char after_name) {
    return object.find(fmt::format("{}{}{}", name.size(), name, after_name)) != std::string::npos;
  });
}

}  // namespace

std::string unlisted_fields(const Rebuild& rebuild, const Limits& limits) {
  const std::optional<std::string> object =
      rebuild({"-c", "-O0", "-g", "-fno-eliminate-unused-debug-types", "-include",
               "ringbound/abi/list_fields.hpp"});
  try {
    return object ? unlisted_within(
                        parse_debug_entries(run_to_end({"readelf", "--debug-dump=info", *object},
                                                       Seconds(30), limits, unlimited)
                                                .output))
                  : "";
  } catch (const Error&) {
    return "";  // Without binutils, the compiler's message must do.
  }
}

std::optional<std::string> misnamed_handler(std::string_view object, const Rebuild& rebuild) {
  constexpr std::string_view mark = "ringbound-near-name ";
  std::string called;  // With nothing inlined, the linker keeps just the methods that are called.
  for (std::size_t at = 0; (at = object.find(mark, at)) != std::string_view::npos;) {
    at += mark.size();
    std::string method;
    std::string handler;
    std::istringstream(std::string(object.substr(at, 64))) >> method >> handler;
    if (called.empty()) {
      const auto path = rebuild({"-O0", "-g0", "-ffunction-sections", "-Wl,--gc-sections"});
      called = path ? read_file(*path, unlimited) : "";
    }
    if (!has_method(called, method) && !has_method(called, handler)) {
      return fmt::format(
          "nothing calls `{}`, and it is no handler; name it `{}` if it is meant to be that one, "
          "or else remove it",
          method, handler);
    }
  }
  return std::nullopt;
}

}  // namespace ringbound::native
