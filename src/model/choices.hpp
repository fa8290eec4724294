#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "model/ring.hpp"
#include "support/random.hpp"

namespace ringbound {

// Answers what the algorithm leaves open: its coins, and the order of ids that are symbols.
class Choices {
 public:
  virtual ~Choices() = default;
  // `draw` counts the coins that this process has drawn before.
  virtual std::uint64_t coin(Position process, std::uint32_t draw, std::uint64_t sides) = 0;
  // Called for two different symbols, so never on a ring of numbers.
  virtual bool less(RawId first, RawId second) { return first < second; }
  // Called only by one who has made an integer unknown.
  virtual bool test_unknown(std::int64_t /*other*/) {
    throw std::logic_error("an integer has no value");
  }
  // Called only by one who has made a term. Without an answer, the step fails.
  virtual std::optional<abi::Integer> calculate(abi::Calculation /*asked*/) { return std::nullopt; }
};

// A coin is a function of the seed, the process's stream and the draw, so that a process draws the
// same coins under every schedule and in every ring that it is pasted into.
class SeededCoins final : public Choices {
 public:
  // `streams` gives each position's stream; without it, a process's stream is its position.
  explicit SeededCoins(std::uint64_t seed, std::vector<std::uint32_t> streams = {})
      : random_(seed), streams_(std::move(streams)) {}

  std::uint64_t coin(Position process, std::uint32_t draw, std::uint64_t sides) override {
    const std::uint32_t stream = streams_.empty() ? number(process) : streams_[number(process)];
    return random_.fork(stream).fork(draw).below(sides);
  }

 private:
  Random random_;
  std::vector<std::uint32_t> streams_;
};

// Hands out the recorded coins of one step. One that is missing or out of range comes out as 0, so
// the caller should compare the coins that the step drew with the record.
class RecordedCoins final : public Choices {
 public:
  void load(std::span<const std::uint64_t> coins) { coins_ = coins; }

  std::uint64_t coin(Position /*process*/, std::uint32_t /*draw*/, std::uint64_t sides) override {
    if (coins_.empty()) {
      return 0;
    }
    const std::uint64_t value = coins_.front();
    coins_ = coins_.subspan(1);
    return value < sides ? value : 0;
  }

 private:
  std::span<const std::uint64_t> coins_;
};

}  // namespace ringbound
