#include "explorer/explicit/edge_log.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>

namespace ringbound {

// Works out what can still be sent from each state, by a depth-first search that finishes a state
// after all its successors. Most edges lead to a later state, so it begins with the last ones, and
// seldom has to go deep.
class EdgeLog::Analysis {
 public:
  Analysis(std::size_t state_count, const Limits& limits)
      : state_count_(state_count), limits_(limits), headers_(state_count), rests_(state_count + 1) {
    std::fill_n(rests_.data(), state_count, Rest{0, 0});
  }

  void note_headers_of(const EdgeLog& log) {
    for (const Block& block : log.blocks_) {
      limits_.throw_if_stopped();
      const std::uint32_t* const end = &block.words[block.size];
      for (const std::uint32_t* header = block.words.data(); header != end;
           header = end_of(header)) {
        __builtin_prefetch(header + std::min<std::ptrdiff_t>(256, end - header));
        headers_[header[0]] = header;
        rests_[header[0]] = unvisited;
      }
    }
  }

  // Many threads may call it at once. One that meets a state on a path, its own or another's,
  // leaves its path to conclude(). Whatever they finish is right, as it rests only on finished
  // states.
  void finish_most() {
    constexpr std::size_t share = 1 << 12;
    std::vector<Visit> path;
    std::size_t given_up = 0;
    for (std::size_t taken = 0; (taken = taken_.fetch_add(share)) < state_count_;) {
      const std::size_t end = state_count_ - taken;
      for (std::size_t state = end; state-- > end - std::min(end, share);) {
        fetch_ahead_of(state);
        if (rest_of(state) == unvisited && !finish(state, path)) {
          given_up += path.size();
          for (; !path.empty(); path.pop_back()) {
            set_rest(path.back().state, unvisited);
          }
        }
        if (given_up > state_count_ / 8) {
          return;
        }
      }
    }
  }

  std::optional<CostRange> conclude() {
    std::vector<Visit> path;
    for (std::size_t state = state_count_; state-- > 0;) {
      fetch_ahead_of(state);
      if (rest_of(state) == unvisited && !finish(state, path)) {
        return std::nullopt;
      }
    }
    return CostRange{rest_of(0).least, rest_of(0).most};
  }

 private:
  struct alignas(8) Rest {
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

  Rest rest_of(std::size_t state) const {
    return std::atomic_ref(rests_[state]).load(std::memory_order_relaxed);
  }
  void set_rest(std::size_t state, Rest rest) {
    std::atomic_ref(rests_[state]).store(rest, std::memory_order_relaxed);
  }

  // First the edges of a state whose turn will come, and later what they lead to.
  [[gnu::always_inline]] void fetch_ahead_of(std::size_t state) const {
    constexpr std::size_t distance = 8;
    if (state < 2 * distance) {
      return;
    }
    if (rest_of(state - 2 * distance) == unvisited) {
      __builtin_prefetch(headers_[state - 2 * distance]);
    }
    if (rest_of(state - distance) == unvisited) {
      const std::uint32_t* const header = headers_[state - distance];
      for (const std::uint32_t word : std::span(header + header_length, header[1])) {
        __builtin_prefetch(&rests_[std::min<std::size_t>(word >> sent_bits, state_count_)]);
      }
    }
  }

  Visit begin_visit(std::uint32_t state) {
    set_rest(state, on_the_path);
    return {state, headers_[state] + header_length, {~std::uint32_t{0}, 0}};
  }

  // Returns false if it meets a state that is on a path, and then `path` is the way there.
  bool finish(std::uint32_t root, std::vector<Visit>& path) {
    for (Visit visit = begin_visit(root);;) {
      limits_.throw_if_stopped();
      if (const std::optional<std::uint32_t> awaited = take_known_edges(visit)) {
        path.push_back(visit);
        if (rest_of(*awaited) == on_the_path) {
          return false;
        }
        visit = begin_visit(*awaited);
        continue;
      }
      set_rest(visit.state, visit.so_far.is_known() ? visit.so_far : Rest{0, 0});
      if (path.empty()) {
        return true;
      }
      visit = path.back();
      path.pop_back();
    }
  }

  // Stops at an edge to a state that is not finished, and returns that state.
  std::optional<std::uint32_t> take_known_edges(Visit& visit) const {
    for (const std::uint32_t* const end = end_of(headers_[visit.state]); visit.edge != end;) {
      const bool is_long = visit.edge[0] == long_edge;
      const std::uint32_t to = is_long ? visit.edge[1] : visit.edge[0] >> sent_bits;
      const std::uint32_t sent = is_long ? visit.edge[2] : visit.edge[0] & long_edge;
      const Rest rest = rest_of(to);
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
  alignas(64) std::atomic<std::size_t> taken_ = 0;  // States, from the last one down.
};

std::optional<CostRange> EdgeLog::sent_if_acyclic(std::span<const EdgeLog* const> logs,
                                                  std::size_t state_count, Limits& limits) {
  constexpr std::size_t bytes_for_each_state = 16;
  limits.reserve(state_count * bytes_for_each_state);
  Analysis analysis(state_count, limits);
  if (logs.size() == 1) {
    analysis.note_headers_of(*logs[0]);
    return analysis.conclude();
  }
  const auto for_each_log = [&](auto work) {
    tbb::parallel_for(std::size_t{0}, logs.size(), work);
  };
  tbb::this_task_arena::isolate([&] {
    for_each_log([&](std::size_t log) { analysis.note_headers_of(*logs[log]); });
    for_each_log([&](std::size_t /*log*/) { analysis.finish_most(); });
  });
  return analysis.conclude();
}

void EdgeLog::add_block(std::size_t least_room) {
  constexpr std::size_t first_room = 1 << 10;
  constexpr std::size_t most_growths = 6;
  room_ = std::max(least_room, first_room << 2 * std::min(blocks_.size(), most_growths));
  blocks_.push_back({LargeArray<std::uint32_t>(room_)});
}

}  // namespace ringbound
