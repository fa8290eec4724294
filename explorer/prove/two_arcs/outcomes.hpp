#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "explorer/prove/two_arcs/counters.hpp"
#include "model/choices.hpp"

namespace ringbound::two_arcs {

// Goes through every way in which one step's coins and its tests of unknown integers can fall. Take
// the step, and take it again for as long as advance() is true.
class Outcomes final : public Choices {
 public:
  explicit Outcomes(Counters& counters) : counters_(counters) {}

  std::uint64_t coin(Position process, std::uint32_t draw, std::uint64_t sides) override;
  bool test_unknown(std::int64_t other) override;
  std::optional<abi::Integer> calculate(abi::Calculation asked) override {
    return counters_.calculate(asked, *this);
  }

  // Once it is false, the next step may begin. Throws GiveUp if there are too many ways.
  bool advance();
  // Forgets a run that will not be followed by advance().
  void rewind() { next_ = 0; }

  bool has_tested_unknown() const { return has_tested_unknown_; }
  // What unknown integers have been compared with, in all steps so far.
  const std::set<std::int64_t>& thresholds() const { return thresholds_; }

 private:
  struct Choice {
    std::uint64_t taken;
    std::uint64_t count;
  };

  std::uint64_t choose(std::uint64_t count);

  Counters& counters_;
  std::vector<Choice> choices_;
  std::size_t next_ = 0;
  std::uint64_t ways_ = 0;
  bool has_tested_unknown_ = false;
  bool is_too_deep_ = false;
  std::set<std::int64_t> thresholds_;
};

}  // namespace ringbound::two_arcs
