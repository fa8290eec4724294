#include "drawing/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "support/platform.hpp"
#include "trace/gaps.hpp"

namespace ringbound {
namespace {

// Steps of one process may stand closer together than the two ends of a message.
constexpr double columns_for_a_step = 0.4;
constexpr double columns_for_a_pause = 0.6;
constexpr double columns_for_a_loss = 0.8;

class Clocks {
 public:
  Clocks(const Trace& trace, EventRange range, std::vector<Gap> gaps)
      : trace_(trace), range_(range), gaps_(std::move(gaps)), clocks_(trace.ring.size()) {
    for (const Gap& gap : gaps_) {
      if (gap.until >= range.first) {
        timeline_.openings[gap.edge];
      }
    }
  }

  void add(const TraceEvent& event, const std::optional<Flight>& message) {
    pause_before(event);
    const bool is_loss = event.kind == ActionKind::lose;
    double& clock = clocks_[number(event.process)];
    double column = is_loss ? floor_ : std::max(clock, floor_);
    if (message) {
      const std::optional<double> sent = column_of(message->sent_at);
      column =
          std::max(column, sent ? *sent + (is_loss ? columns_for_a_loss : 1) : columns_for_a_step);
      timeline_.messages.push_back({*message, sent, column, event.kind, event.index});
    }
    if (!is_loss) {
      clock = column + columns_for_a_step;
    }
    timeline_.last_column = std::max(timeline_.last_column, column);
    timeline_.events.push_back(
        {event.index, event.kind, event.process, event.decision, event.output, column});
  }

  Timeline finish(const std::vector<Flight>& undelivered) {
    for (const Flight& flight : undelivered) {
      if (const std::optional<double> sent = column_of(flight.sent_at)) {
        timeline_.messages.push_back({flight, sent, std::nullopt});
      }
    }
    return std::move(timeline_);
  }

 private:
  std::optional<double> column_of(std::uint64_t event) const {
    return range_.contains(event)
               ? std::optional(timeline_.events[to_size(event - range_.first)].column)
               : std::nullopt;
  }

  void pause_before(const TraceEvent& event) {
    for (auto gap = std::ranges::lower_bound(gaps_, event.index, {}, &Gap::until);
         gap != gaps_.end() && gap->until == event.index; ++gap) {
      timeline_.openings[gap->edge] = gap->name.empty() ? pause_for(*gap) : pause_all(gap->name);
    }
    if (event.index == trace_.loop) {
      pause_all("loop begins");
    }
    if (event.kind == ActionKind::timeout && !timeline_.events.empty()) {
      floor_ = std::max(floor_, timeline_.last_column + columns_for_a_pause);
    }
    if (event.round && std::exchange(round_, event.round) != event.round) {
      pause_all(fmt::format("{}{}", timeline_.events.empty() ? "round " : "", *event.round));
    }
  }

  double pause_for(const Gap& gap) {
    const auto waiting = std::span(clocks_).subspan(number(gap.first), to_size(gap.length));
    double latest = floor_;
    for (const double clock : waiting) {
      latest = std::max(latest, clock);
    }
    std::ranges::fill(waiting, latest + columns_for_a_pause);
    return latest;
  }

  double pause_all(std::string name) {
    if (!timeline_.events.empty()) {
      floor_ = std::max(floor_, timeline_.last_column) + 1;
    }
    const double column = floor_ - columns_for_a_step;
    timeline_.milestones.push_back({column, std::move(name)});
    return column;
  }

  const Trace& trace_;
  EventRange range_;
  std::vector<Gap> gaps_;
  std::vector<double> clocks_;  // The first free column of each process.
  double floor_ = 0;
  std::optional<Round> round_;
  Timeline timeline_;
};

}  // namespace

Timeline lay_out_time(const Trace& trace, EventRange range, Limits& limits) {
  Clocks clocks(trace, range, gaps_of(trace, limits));
  return clocks.finish(
      visit_range(trace, range, limits, [&](const TraceEvent& event, const auto& message) {
        clocks.add(event, message);
        return true;
      }));
}

}  // namespace ringbound
