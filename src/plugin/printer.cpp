#include "plugin/printer.hpp"

#include <fmt/format.h>

#include "support/descriptor.hpp"
#include "support/error.hpp"

namespace ringbound {

std::string flood_text(Flood flood) {
  return flood == Flood::in_step
             ? fmt::format("one step prints more than {} MiB", Printer::most_in_step >> 20)
             : fmt::format("prints more than {} MiB in all", Printer::most_in_all >> 20);
}

std::optional<Flood> Printer::print(std::string_view text, std::uint64_t in_step,
                                    bool is_for_search) try {
  static constexpr std::string_view muting =
      "\nringbound: the algorithm has printed 256 KiB, and the rest is not shown; `run` and "
      "`replay` show all that one execution prints\n";
  if (in_step > most_in_step) {
    return Flood::in_step;
  }
  const std::uint64_t most = is_for_search ? most_in_search : most_in_all;
  const std::uint64_t before = total_.fetch_add(text.size());
  if (before + text.size() <= most) {
    write_all(STDERR_FILENO, text);
  } else if (!is_for_search) {
    return Flood::in_all;
  } else if (before <= most) {
    write_all(STDERR_FILENO, muting);
  }
  return std::nullopt;
} catch (const Interruption&) {
  return std::nullopt;  // Nobody reads it, and the command is ending anyway.
}

}  // namespace ringbound
