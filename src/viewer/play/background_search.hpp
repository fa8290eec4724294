#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <future>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "support/allowance.hpp"
#include "trace/json.hpp"

namespace ringbound {

// A search under limits of its own, so that it can be cancelled alone. It has a thread of its own
// too, but for the browser: there each poll starts it afresh, with more time than the last.
template <class Result>
class BackgroundSearch {
 public:
  BackgroundSearch(const Limits& outer, std::function<Result(Limits&)> search)
      : search_(std::move(search)) {
    // The rest of the memory is the margin that keeps the server itself within its limit.
    limits_.memory_bytes = std::min(outer.memory_bytes / 2, most_bytes);
    limits_.threads = outer.threads;
    if constexpr (!is_in_browser) {
      future_ = std::async(std::launch::async, search_, std::ref(limits_));
    }
  }
  BackgroundSearch(const BackgroundSearch&) = delete;
  BackgroundSearch& operator=(const BackgroundSearch&) = delete;
  ~BackgroundSearch() { limits_.stop(Stop::signal); }

  // Call it often. It waits that long for the search to end.
  void poll(std::chrono::milliseconds wait = {}) {
    if (result_ || failure_) {
      return;
    }
    if (!limits_.has_room_for(0)) {
      limits_.stop(Stop::memory);
    }
    try {
      if constexpr (is_in_browser) {
        take_a_turn();
      } else if (future_.wait_for(wait) == std::future_status::ready) {
        result_ = future_.get();
      }
    } catch (const Interruption&) {
      failure_ = "it needs too much memory";
    } catch (const std::bad_alloc&) {
      failure_ = "it needs too much memory";
    } catch (const std::exception& error) {
      failure_ = error.what();
    }
  }

  const std::optional<Result>& result() const { return result_; }
  // For as long as there is no result.
  Json progress() const {
    return failure_ ? Json{{"failure", *failure_}}
                    : Json{{"work", limits_.work()}, {"unit", limits_.unit()}};
  }

 private:
  static constexpr std::uint64_t most_bytes = std::uint64_t{2} << 30;
  static constexpr Seconds longest_turn{3};

  void take_a_turn() {
    Allowance turn(limits_, instant_after(turn_));
    const auto is_cut_short = [&] { return turn.limits().reason() == Stop::time; };
    try {
      Result found = search_(turn.limits());
      if (!is_cut_short()) {
        result_ = std::move(found);
        return;
      }
    } catch (const Interruption&) {
      if (!is_cut_short()) {
        throw;
      }
    }
    if ((turn_ *= 5) > longest_turn) {
      failure_ = "it takes too long for the browser";
    }
  }

  std::function<Result(Limits&)> search_;
  Seconds turn_{0.1};
  Limits limits_;
  std::future<Result> future_;  // Its destructor waits for the thread.
  std::optional<Result> result_;
  std::optional<std::string> failure_;
};

}  // namespace ringbound
