#include "model/phrases.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ringbound {
namespace {

std::string finale_text(const Finale& finale, std::span<const RawId> ids) {
  if (!finale.violation) {
    return finale.stopped_by != Stop::none ? "a limit ends the execution early"
           : finale.leaders.size() == 1    ? process_text(ids, finale.leaders[0]) + " is the leader"
                                           : "none of the rules that are checked is broken";
  }
  const Violation& violation = *finale.violation;
  // The message of a livelock counts events, and the others may hold a user's own words.
  switch (violation.kind) {
    case ViolationKind::livelock:
      return "the execution is where it was before, so it can repeat for ever";
    case ViolationKind::no_leader:
      return "all is quiet, and no process is the leader";
    case ViolationKind::two_leaders:
    case ViolationKind::disagreement:
    case ViolationKind::undecided:
    case ViolationKind::invalid:
      return violation.message;
    default:
      return fmt::format("the execution has the violation `{}`", name_of(violation.kind));
  }
}

}  // namespace

std::string ids_text(std::span<const RawId> ids) {
  constexpr std::size_t longest_whole = 32;
  constexpr std::size_t shown_of_longer = 12;
  std::vector<std::uint64_t> shown;
  for (const RawId id : ids.size() > longest_whole ? ids.first(shown_of_longer) : ids) {
    shown.push_back(number(id));
  }
  return fmt::format("{}{}", fmt::join(shown, ","), shown.size() < ids.size() ? ",..." : "");
}

std::string process_text(std::span<const RawId> ids, Position position) {
  return fmt::format("process {} (id {})", number(position), number(ids[number(position)]));
}

std::string processes_text(Interval processes) {
  const auto [from, to] = processes;
  return to - from == 1
             ? fmt::format("process {}", from)
             : fmt::format("processes {} {} {}", from, to - from == 2 ? "and" : "to", to - 1);
}

ArgumentStep final_step(const std::string& before, const Finale& finale,
                        std::span<const RawId> ids) {
  return {
      fmt::format("{} After step {}, {}.", before, grouped(finale.steps), finale_text(finale, ids)),
      {{finale.steps}}};
}

}  // namespace ringbound
