#pragma once

#include "api/answer.hpp"
#include "api/options/instance_options.hpp"
#include "explorer/verify/verify.hpp"

namespace ringbound {

struct VerifyRequest {
  static constexpr CommandInfo info{"verify",
                                    "Check every ring of a size, under every schedule and coin",
                                    "peterson -n 2..8 --channels unordered"};
  void declare(Options& options);

  AlgorithmOptions algorithm;
  std::vector<std::size_t> sizes;
  Instances instances;
  std::optional<bool> in_rounds;
  std::optional<bool> reduces;
  Engine engine = Engine::automatic;
  bool is_verbose = false;
  std::uint64_t depth = unlimited;
  bool wants_histogram = false;
  std::optional<Shard> shard;
  TraceOptions trace;
};

struct VerifiedSize {
  Question question;
  Verification result;
};

// Its conclusion and its trace are those of the decisive size.
struct VerifyAnswer : Answer {
  bool is_range = false;
  bool is_verbose = false;
  std::vector<VerifiedSize> sizes = {};  // As far as the search went.
  std::size_t decisive = 0;  // The first that fails, or else is not settled, or else the last.
  std::optional<std::string> fingerprint = {};  // Of a shard.
};

VerifyAnswer answer(const VerifyRequest& request, Limits& limits);

Conclusion conclusion_of(const Verification& result);
Conclusion conclusion_of(const Question& question, const Verification& result);

// About every execution on those instances. It is in rounds if the algorithm has `tick`, unless
// `in_rounds` says otherwise.
Question question_on(const Instances& instances, const Setup& setup, std::optional<bool> in_rounds);

void declare_reduction(Options& options, std::optional<bool>& reduces);

}  // namespace ringbound
