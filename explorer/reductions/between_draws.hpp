// The steps of one schedule with coins. From one draw to the next, it takes every step that has a
// single outcome. A start counts as a draw, even if it has only one.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "explorer/system/search.hpp"

namespace ringbound {

class BetweenDraws {
 public:
  // A process with its queue, which is a part of the tape. It has one only while it waits to draw.
  struct Member {
    Local local{};
    std::uint32_t draw = 0;  // 0 if it does not wait to.
    std::uint32_t head = 0;
    std::uint32_t tail = 0;
  };

  // A copy shares the tape, so it may be used only until an earlier configuration is.
  struct Configuration {
    std::vector<Member> members;  // In the order in which messages pass them.
    std::uint32_t tape_end = 0;
    std::uint32_t waiting_draws = 0;
    bool has_new_draw = false;  // Whether the last draw has led to one.
    std::uint64_t cost = 0;

    bool has_ended() const { return waiting_draws == 0; }
  };

  // Equal for configurations that are taken for one.
  using Row = std::vector<std::uint32_t>;

  explicit BetweenDraws(const Search& search);

  Configuration initial();
  void write_row(const Configuration& configuration, Row& row);
  void read_row(const Row& row, std::uint64_t cost, Configuration& configuration);

  std::uint32_t outcomes_of_next_draw(const Configuration& configuration) const {
    return draws_[configuration.members[next_to_draw(configuration)].draw].leaves.size();
  }
  // Whether all the draws that wait have more outcomes together.
  bool has_more_outcomes(const Configuration& configuration, std::uint64_t than) const;

  // Makes the next draw, and goes on as far as it can. Returns false if a rule is broken.
  bool draw(Configuration& configuration, std::uint32_t outcome);

  // The draws begin at the initial configuration, and the last may fail. `loop` may be empty.
  Script script_of(std::span<const std::uint32_t> way, std::span<const std::uint32_t> loop);

  std::uint64_t steps_taken() const { return steps_taken_; }

 private:
  static constexpr std::uint32_t sleep = 0;  // No leaf has this index.

  struct Draw {
    Local local{};
    Trigger trigger{};
    std::vector<std::uint32_t> leaves = {};
    std::uint32_t representative = 0;  // The first that was seen to have the same outcomes.
  };

  static std::uint32_t next_to_draw(const Configuration& configuration);
  std::uint32_t draw_of(Local local, Trigger trigger, bool may_sleep);
  static void wait_for(std::uint32_t draw, Configuration& configuration, Member& member);
  bool take_queue(Configuration& configuration, std::uint32_t process);
  bool take_step(Configuration& configuration, std::uint32_t process, Trigger trigger,
                 std::uint32_t leaf);
  void attend_to(Configuration& configuration, std::uint32_t process, Trigger trigger,
                 std::uint32_t leaf);
  void add_to_queue(Configuration& configuration, Member& member, std::uint32_t first);
  void add_to_tape(Configuration& configuration, std::span<const Letter> letters);
  bool finish(Configuration& configuration);
  Tally tally_of(const Configuration& configuration) const;

  const Search& search_;
  StepTable& steps_;
  std::uint32_t size_;
  Port direction_;
  bool attends_to_every_step_;
  std::vector<Letter> tape_;
  std::vector<Draw> draws_{1};
  absl::flat_hash_map<std::pair<std::uint32_t, bool>, std::uint32_t> draws_by_root_;
  absl::flat_hash_map<std::vector<std::uint64_t>, std::uint32_t> draws_by_outcomes_;
  std::vector<std::size_t> member_begins_;  // In the row that is being written.
  Row turned_;
  std::uint64_t steps_taken_ = 0;
  std::optional<LabelledMessages> scripted_messages_;
  Script script_;
};

}  // namespace ringbound
