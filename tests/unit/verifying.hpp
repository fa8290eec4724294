#include <chrono> //DEBUG
#pragma once

#include "explorer/verify.hpp"
#include "support.hpp"

namespace ringbound::test {

inline Verification verified(const Setup& setup, const Question& question, unsigned threads = 1) {
  Limits limits;
  limits.threads = threads;
  auto t=std::chrono::steady_clock::now(); auto r= verify(setup, question, limits); double d=std::chrono::duration<double>(std::chrono::steady_clock::now()-t).count(); if(d>0.15) fprintf(stderr,"%s seed %ld n %zu ch %d un %d eng %d red %d: %.2f states %s %s\n",setup.name.c_str(), setup.parameters.count("seed")?setup.parameters.at("seed").value:-1,question.size,(int)question.channels,question.unoriented,(int)question.engine,question.reduces,d,r.coverage.states.str().c_str(),kind_of(r.violation).c_str()); return r; //DEBUG
}

inline Question on_ring(const Ring& ring) {
  return {ring.size(), ring.ids, ring.channels};
}

inline Question by(Engine engine, Question question) {
  question.engine = engine;
  return question;
}

inline Question unreduced(Question question) {
  question.reduces = false;
  return by(Engine::explicit_search, question);
}

// What no engine and no reduction may change.
inline std::string answer_of(const Verification& result) {
  if (result.violation || result.stopped_by != Stop::none) {
    return result.violation ? "violated" : "inconclusive";
  }
  std::string answer =
      std::to_string(result.coverage.fewest) + ".." + std::to_string(result.coverage.most);
  for (const auto& [most, rings] : result.coverage.histogram) {
    answer += " " + std::to_string(most) + ":" + std::to_string(static_cast<std::uint64_t>(rings));
  }
  return answer;
}

}  // namespace ringbound::test
