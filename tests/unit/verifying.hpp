#pragma once

#include <doctest/doctest.h>

#include "explorer/verify/verify.hpp"
#include "support.hpp"

namespace ringbound::test {

inline Verification verified(const Setup& setup, const Question& question, unsigned threads = 1) {
  Limits limits;
  limits.threads = threads;
  return verify(setup, question, limits);
}

inline Question on_ring(const Ring& ring) {
  return {{.size = ring.size(), .ids = ring.ids, .channels = ring.channels}};
}

inline Question by(Engine engine, Question question) {
  question.engine = engine;
  return question;
}

inline Question unreduced(Question question) {
  question.reduces = false;
  return by(Engine::explicit_search, question);
}

// What no engine and no reduction may change. No answer is a failure, so two never count as equal.
inline std::string answer_of(const Verification& result) {
  REQUIRE(name_of(result.stopped_by) == "none");
  if (result.violation) {
    return "violated";
  }
  std::string answer =
      std::to_string(result.coverage.cost.least) + ".." + std::to_string(result.coverage.cost.most);
  for (const auto& [most, rings] : result.coverage.histogram) {
    answer += " " + std::to_string(most) + ":" + std::to_string(static_cast<std::uint64_t>(rings));
  }
  return answer;
}

}  // namespace ringbound::test
