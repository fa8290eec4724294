// Each process's own graph of steps, for commuting deliveries. See commuting_deliveries.hpp.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <deque>
#include <tuple>
#include <vector>

#include "explorer/system/search.hpp"

namespace ringbound {

class LocalSteps {
 public:
  struct Step;

  // A process, with the number of messages that it has had on each port. So its graph has no cycle,
  // and putting steps in other orders leads to only finitely many more.
  struct Stage {
    std::uint32_t number;
    Position position;
    Local local;
    std::uint64_t receipts;  // A few bits for each port. An overflow only makes two stages one.
    absl::InlinedVector<std::pair<Trigger, Step*>, 4> known = {};
    absl::InlinedVector<Step*, 4> possible = {};  // Those that some execution may take.
  };

  struct Step {
    Stage* from;
    Trigger trigger;
    Stage* to = nullptr;  // Null if the step breaks a rule, or its handler fails.
    std::uint32_t leaf = 0;
    std::uint32_t sent = 0;
    std::uint64_t cost = 0;
    Word sends = Word::empty;
    // What it adds to the messages of each receiver.
    absl::InlinedVector<std::pair<Position, Word>, 2> posts = {};
    bool is_refuted = false;  // It has been seen not to commute, and is never again taken alone.

    // The rest is of one pass.
    bool is_possible = false;
    bool must_commute = false;
    std::uint32_t checked = 0;  // Of the steps that are possible after it.
    absl::InlinedVector<Step*, 2> relied_on_by = {};
  };

  explicit LocalSteps(const Search& search);

  Stage& operator[](std::uint32_t number) { return *numbered_[number]; }
  // The first stages, by position, are those of the fresh processes.
  Step& step(Stage& from, Trigger trigger) {
    for (const auto& [known, found] : from.known) {
      if (known == trigger) {
        return *found;
      }
    }
    return learn(from, trigger);
  }

  // Forgets which steps are possible, and which must commute.
  void begin_pass();
  static void note_possible(Step& step);
  void note_taken_alone(Step& step);
  // Whether all that was taken alone commutes. If not, at least one such step is now refuted. If
  // so, the possible steps include all those of every execution that was skipped.
  bool check_commuting();
  // Asks the table of steps for each that is possible, and for none before one that leads to it.
  void ask_for_possible_steps();

 private:
  Stage& stage(Position position, Local local, std::uint64_t receipts);
  Step& learn(Stage& from, Trigger trigger);
  bool check_next_swap(Step& alone, std::vector<Step*>& swapped);
  static void refute(Step& step);

  const Search& search_;
  std::deque<Stage> stages_;
  std::vector<Stage*> numbered_;
  std::deque<Step> steps_;
  absl::flat_hash_map<std::tuple<Position, Local, std::uint64_t>, Stage*> stage_of_;
  std::vector<Step*> must_commute_;
  std::vector<std::uint32_t> leaves_;
};

}  // namespace ringbound
