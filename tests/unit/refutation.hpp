// Holds each method of proof against `verify` on small rings and runs on larger ones.
#pragma once

#include <fmt/format.h>

#include <bit>
#include <span>

#include "explorer/prove/probes/probes.hpp"
#include "explorer/prove/shrinking_ring/shrinking_ring.hpp"
#include "explorer/prove/two_arcs/two_arcs.hpp"
#include "explorer/verify/verify.hpp"
#include "support.hpp"
#include "support/allowance.hpp"

namespace ringbound::test::mutants {

using Method = Proof (*)(const Claim&, Limits&);
inline constexpr std::array<Method, 3> methods{prove_by_shrinking_ring, prove_by_probes,
                                               prove_by_two_arcs};

enum class Truth { no_fault_found, wrong, too_costly };

constexpr auto enum_names(Truth) {
  return std::array{"no-fault-found", "wrong", "too-costly"};
}

struct Trial {
  ViolationKinds proved;
  std::string false_proof;  // The execution that refutes a proof, if there is one.
};

class Judge {
 public:
  Judge(Setup setup, Limits& limits, std::size_t largest_run)
      : setup_(std::move(setup)), limits_(limits), largest_run_(largest_run) {
    limits_.keep_time_by_work();
  }

  Truth truth() const {
    // It stands in for a run that grows without end.
    constexpr MessageBound generous{.n_squared = 3, .n = 30};
    const std::string fault = refutation(election_rules, Channels::fifo, generous);
    return fault.empty()                   ? Truth::no_fault_found
           : fault.starts_with("too-many") ? Truth::too_costly
                                           : Truth::wrong;
  }

  // Unlike `prove`, it asks the methods even if a small ring shows a mistake.
  Trial try_methods(std::chrono::milliseconds work = std::chrono::milliseconds(300),
                    std::size_t how_many = methods.size()) const {
    Trial trial;
    for (const Method method : std::span(methods).first(how_many)) {
      Proof proof = proof_by(method, work);
      if (method == prove_by_probes && proof.ruled_out.has(ViolationKind::livelock)) {
        // So that an endless run shows. Even a reach that grows by 1 keeps well within this.
        proof.bound = {.n_squared = 20, .n = 100};
      }
      trial.false_proof += refutation(proof.ruled_out, Channels::fifo, proof.bound);
      trial.false_proof += refutation(proof.ruled_out_unordered, Channels::unordered, {});
      trial.proved.add(proof.ruled_out);
      if (election_rules.is_within(trial.proved)) {
        break;
      }
    }
    return trial;
  }

  Proof proof_by(Method method, std::chrono::milliseconds work) const {
    Allowance allowance(limits_, limits_.now() + work);
    try {
      return method({setup_}, allowance.limits());
    } catch (const Interruption&) {
      return {};
    }
  }

 private:
  static std::uint64_t allowed_by(const std::optional<MessageBound>& bound, std::uint64_t size) {
    return bound ? size * (bound->n_squared * size + bound->n_lg_n * (std::bit_width(size) - 1) +
                           bound->n)
                 : unlimited;
  }

  // Describes an execution that breaks one of these rules or the bound, if it finds one.
  std::string refutation(ViolationKinds kinds, Channels channels,
                         const std::optional<MessageBound>& bound) const {
    if (kinds.empty()) {
      return "";
    }
    Setup setup = setup_;
    setup.rules.checked = kinds.with({ViolationKind::too_many_messages});
    const std::string fault = fault_in_runs(setup, channels, bound);
    return fault.empty() ? fault_on_small_rings(setup, channels, bound) : fault;
  }

  std::string fault_in_runs(Setup setup, Channels channels,
                            const std::optional<MessageBound>& bound) const {
    std::vector<std::pair<std::size_t, IdOrder>> rings;
    for (std::size_t turn = 0; turn < 32; ++turn) {
      rings.emplace_back(1 + turn * turn * largest_run_ / 3000,
                         turn % 2 == 0 ? IdOrder::random : enumerators<IdOrder>().at(turn / 2 % 4));
    }
    rings.emplace_back(std::bit_floor(largest_run_), IdOrder::bit_reversal);
    rings.emplace_back(largest_run_, IdOrder::random);
    rings.emplace_back(largest_run_, IdOrder::decreasing);
    for (std::uint64_t seed = 0; const auto& [size, order] : rings) {
      setup.rules.max_messages = allowed_by(bound, size);
      RunOptions options{
          .schedule = Schedule::random, .seed = ++seed, .has_slow_processes = seed % 3 != 0};
      options.budget = 1000 + (bound ? setup.rules.max_messages : 4 * size * size);
      try {
        const RunResult result = run_on(setup, {arrange_ids(size, order, seed), channels}, options);
        if (result.violation) {
          return fmt::format("{} in run {}", kind_of(result.violation), seed);
        }
      } catch (const Error&) {
        return fmt::format("a handler fails in run {}", seed);
      }
    }
    return "";
  }

  std::string fault_on_small_rings(Setup setup, Channels channels,
                                   const std::optional<MessageBound>& bound) const {
    for (std::size_t size = 1; size <= (channels == Channels::fifo ? 5 : 3); ++size) {
      setup.rules.max_messages = allowed_by(bound, size);
      Allowance allowance(limits_, limits_.now() + std::chrono::milliseconds(50), 5000);
      allowance.limits().threads = 1;
      const Verification result =
          verify(setup, {{.size = size, .channels = channels}}, allowance.limits());
      if (result.violation || result.error) {
        return fmt::format("{} at n = {}", kind_of(result.violation), size);
      }
      if (result.stopped_by != Stop::none) {
        break;
      }
    }
    return "";
  }

  Setup setup_;
  Limits& limits_;
  std::size_t largest_run_;
};

}  // namespace ringbound::test::mutants
