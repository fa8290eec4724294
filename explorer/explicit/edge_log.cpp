#include "explorer/explicit/edge_log.hpp"

#include <algorithm>

namespace ringbound {

// Works out what can still be sent from each state, by a depth-first search that finishes a state
// after all its successors. Most edges lead to a later state, so it begins with the last ones, and
// seldom has to go deep.
class EdgeLog::Analysis {
 public:
  Analysis(std::span<const EdgeLog* const> logs, std::size_t state_count, Limits& limits)
      : state_count_(state_count), limits_(limits), headers_(state_count), rests_(state_count + 1) {
    std::fill_n(rests_.data(), state_count, Rest{0, 0});
    for (const EdgeLog* log : logs) {
      for (const Block& block : log->blocks_) {
        limits.throw_if_stopped();
        const std::uint32_t* const end = &block.words[block.size];
        for (const std::uint32_t* header = block.words.data(); header != end;
             header = end_of(header)) {
          __builtin_prefetch(header + std::min<std::ptrdiff_t>(256, end - header));
          headers_[header[0]] = header;
          rests_[header[0]] = unvisited;
        }
      }
    }
  }

  std::optional<CostRange> run() {
    for (std::size_t state = state_count_; state-- > 0;) {
      fetch_ahead_of(state);
      if (rests_[state] == unvisited && !finish(state)) {
        return std::nullopt;
      }
    }
    return CostRange{rests_[0].least, rests_[0].most};
  }

 private:
  struct Rest {
    std::uint32_t least;
    std::uint32_t most;

    bool is_known() const { return least <= most; }
    bool operator==(const Rest&) const = default;
  };
  struct Visit {
    std::uint32_t state;
    const std::uint32_t* edge;
    Rest so_far;
  };
  static constexpr Rest unvisited{1, 0};
  static constexpr Rest on_the_path{2, 0};

  static const std::uint32_t* end_of(const std::uint32_t* header) {
    return header + header_length + header[1];
  }

  // First the edges of a state whose turn will come, and later what they lead to.
  [[gnu::always_inline]] void fetch_ahead_of(std::size_t state) const {
    constexpr std::size_t distance = 8;
    if (state < 2 * distance) {
      return;
    }
    if (rests_[state - 2 * distance] == unvisited) {
      __builtin_prefetch(headers_[state - 2 * distance]);
    }
    if (rests_[state - distance] == unvisited) {
      const std::uint32_t* const header = headers_[state - distance];
      for (const std::uint32_t word : std::span(header + header_length, header[1])) {
        __builtin_prefetch(&rests_[std::min<std::size_t>(word >> sent_bits, state_count_)]);
      }
    }
  }

  Visit begin_visit(std::uint32_t state) {
    rests_[state] = on_the_path;
    return {state, headers_[state] + header_length, {~std::uint32_t{0}, 0}};
  }

  // Returns false if it meets a cycle.
  bool finish(std::uint32_t root) {
    for (Visit visit = begin_visit(root);;) {
      limits_.throw_if_stopped();
      if (const std::optional<std::uint32_t> awaited = take_known_edges(visit)) {
        if (rests_[*awaited] == on_the_path) {
          return false;
        }
        path_.push_back(std::exchange(visit, begin_visit(*awaited)));
        continue;
      }
      rests_[visit.state] = visit.so_far.is_known() ? visit.so_far : Rest{0, 0};
      if (path_.empty()) {
        return true;
      }
      visit = path_.back();
      path_.pop_back();
    }
  }

  // Stops at an edge to a state that is not finished, and returns that state.
  std::optional<std::uint32_t> take_known_edges(Visit& visit) const {
    for (const std::uint32_t* const end = end_of(headers_[visit.state]); visit.edge != end;) {
      const bool is_long = visit.edge[0] == long_edge;
      const std::uint32_t to = is_long ? visit.edge[1] : visit.edge[0] >> sent_bits;
      const std::uint32_t sent = is_long ? visit.edge[2] : visit.edge[0] & long_edge;
      const Rest rest = rests_[to];
      if (!rest.is_known()) {
        return to;
      }
      visit.so_far = {std::min(visit.so_far.least, sent + rest.least),
                      std::max(visit.so_far.most, sent + rest.most)};
      visit.edge += is_long ? long_edge_length : 1;
    }
    return std::nullopt;
  }

  std::size_t state_count_;
  const Limits& limits_;
  LargeArray<const std::uint32_t*> headers_;
  LargeArray<Rest> rests_;
  std::vector<Visit> path_;
};

std::optional<CostRange> EdgeLog::sent_if_acyclic(std::span<const EdgeLog* const> logs,
                                                  std::size_t state_count, Limits& limits) {
  constexpr std::size_t bytes_for_each_state = 16;
  limits.reserve(state_count * bytes_for_each_state);
  return Analysis(logs, state_count, limits).run();
}

void EdgeLog::add_block(std::size_t least_room) {
  constexpr std::size_t first_room = 1 << 10;
  constexpr std::size_t most_growths = 6;
  room_ = std::max(least_room, first_room << 2 * std::min(blocks_.size(), most_growths));
  blocks_.push_back({LargeArray<std::uint32_t>(room_)});
}

}  // namespace ringbound
