#include "explorer/prove/two_arcs/views.hpp"

#include <fmt/format.h>

namespace ringbound::two_arcs {
namespace {

int code_of(Tokens tokens) {
  int code = 0;
  for (const Token token : enumerators<Token>()) {
    code = 2 * code + (tokens.has(token) ? 1 : 0);
  }
  return code;
}

}  // namespace

std::uint32_t Views::add(ProcessView view, const Origin& origin) {
  const auto [entry, is_new] = processes_.try_emplace(
      fmt::format("{},{},{},{},{},{},{},{},{},{}", number(view.zone), view.received[0],
                  view.received[1], view.sent[0], view.sent[1], code_of(view.arrived),
                  code_of(view.launched), view.is_known, number(view.awaited),
                  abstraction_.abstract(view.process)),
      invariant_.processes.size());
  if (is_new) {
    process_ids_.push_back(abstraction_.ids_in(view.process));
    invariant_.processes.push_back(std::move(view));
    process_origins_.push_back(origin);
    items_.push_back({true, entry->second});
  }
  return entry->second;
}

std::uint32_t Views::add(MessageView view, const Origin& origin) {
  const auto [entry, is_new] = messages_.try_emplace(
      fmt::format("{},{},{},{},{},{},{},{}", number(view.arc), number(view.direction), view.before,
                  code_of(view.token), code_of(view.follows), view.is_home, view.is_in_procession,
                  abstraction_.abstract(view)),
      invariant_.messages.size());
  if (is_new) {
    message_ids_.push_back(abstraction_.ids_in(view));
    invariant_.messages.push_back(std::move(view));
    message_origins_.push_back(origin);
    items_.push_back({false, entry->second});
  }
  return entry->second;
}

std::optional<Views::Item> Views::next_new() {
  return handed_out_ < items_.size() ? std::optional(items_[handed_out_++]) : std::nullopt;
}

Origin Views::step_of(std::uint32_t process, std::optional<std::uint32_t> message) const {
  return {process, message,
          process_origins_[process].rests_on_unknown ||
              (message && message_origins_[*message].rests_on_unknown)};
}

Obstacle Views::obstacle_at(const Origin& step, std::string reason) const {
  Obstacle obstacle{std::move(reason), step.rests_on_unknown};
  for (Origin at = step; at.process; at = at.message ? message_origins_[*at.message] : Origin()) {
    const ProcessView& view = invariant_.processes[*at.process];
    const Port from = at.message ? opposite(invariant_.messages[*at.message].direction) : Port();
    obstacle.chain.push_back({view.zone, view.process.id, from});
  }
  for (Origin at = step; at.process; at = process_origins_[*at.process]) {
    ++obstacle.own_steps;
  }
  return obstacle;
}

}  // namespace ringbound::two_arcs
