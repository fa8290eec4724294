// No thread watches any of these limits.
#include "support/limits.hpp"

#include <doctest/doctest.h>

#include "support/allowance.hpp"

namespace ringbound {
namespace {

// As an engine would ask.
Stop reason_after_polls(const Limits& limits) {
  for (int poll = 0; poll < 100 && !limits.stopped(); ++poll) {
  }
  return limits.reason();
}

TEST_CASE("limits stop themselves at the deadline, and not before") {
  Limits limits;
  limits.deadline = instant_after(Seconds(3600));
  CHECK(reason_after_polls(limits) == Stop::none);
  limits.deadline = instant_after(Seconds(0));
  CHECK(reason_after_polls(limits) == Stop::time);
}

TEST_CASE("limits stop themselves when the memory is full") {
  Limits limits;
  limits.memory_bytes = 1;
  CHECK(reason_after_polls(limits) == Stop::memory);
}

TEST_CASE("the deadline stops only a search that has taken it over") {
  Limits limits;
  const Limits& search = limits.hand_over_time_limit();
  limits.deadline = instant_after(Seconds(0));
  CHECK(reason_after_polls(search) == Stop::time);
  CHECK(reason_after_polls(limits) == Stop::none);
}

TEST_CASE("an allowance stops with its command, but not the other way round") {
  Limits limits;
  Allowance by_work(limits, Instant::max(), 10);
  by_work.limits().add_work(10);
  CHECK(reason_after_polls(by_work.limits()) == Stop::none);
  by_work.limits().add_work(1);
  CHECK(by_work.limits().stopped());
  CHECK(Allowance(limits, instant_after(Seconds(0))).limits().stopped());
  CHECK(reason_after_polls(limits) == Stop::none);

  Allowance endless(limits, Instant::max());
  limits.stop(Stop::signal);
  CHECK(endless.limits().reason() == Stop::signal);
}

}  // namespace
}  // namespace ringbound
