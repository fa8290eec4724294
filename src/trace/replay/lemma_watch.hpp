// Judges the trace of a lemma check afresh: at the end of each round, the processes of a class must
// have acted alike.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "model/execution.hpp"
#include "model/order_equivalence.hpp"
#include "trace/trace.hpp"

namespace ringbound {

class LemmaWatch {
 public:
  // Throws Illegal if the trace is not in rounds, or its classes are no equivalence on its ring.
  LemmaWatch(const Trace& trace, const Execution& execution);

  // After each step, which has been matched with the event.
  void follow(const TraceEvent& event, bool round_is_over);
  // The first asymmetry or dissimilarity.
  const std::optional<Violation>& parting() const { return parting_; }

 private:
  // What a process did in one round. Similarity sees only the ports and the way it decided.
  struct Conduct {
    std::array<std::uint64_t, 2> sent{};
    bool elects = false;
    bool follows = false;
    std::string details;

    bool operator==(const Conduct&) const = default;
  };

  void end_round(const TraceEvent& last);
  bool act_alike(Position first, Position second) const;
  void report(Position first, Position second, const TraceEvent& last);

  const Execution& execution_;
  std::optional<Neighbourhoods> neighbourhoods_;  // For order equivalence, not for symmetry.
  std::vector<Position> twins_;
  std::map<Position, Conduct> conducts_;
  std::vector<Position> stepped_;
  bool round_is_active_ = false;
  std::optional<Violation> parting_;
};

}  // namespace ringbound
