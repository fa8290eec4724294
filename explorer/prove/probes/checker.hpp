// Confirms the facts of docs/proof-probes.md. The proof rests on this file and on ../parts/, and on
// no code of the search.
#pragma once

#include "explorer/prove/probes/certificate.hpp"

namespace ringbound::probes {

// A result of a step, which no listed scene or leg stands for.
struct MissingScene {
  Scene scene;
  bool is_first = false;
  bool may_end_lap = false;
  bool has_sent = false;
};

struct MissingLeg {
  Leg leg;
  Term distance;            // In the distance of the step that sends it, as its terms are.
  std::vector<Term> facts;  // What is not negative in that step.
};

struct Confirmed {
  bool b_ends_as_leader = true;
  bool every_run_ends = true;
  bool nobody_follows = true;
  Decided others = Decided::follows;  // At the end.
  // On a ring that the tool can run.
  double most_laps = 0;
};

struct Findings {
  std::vector<MissingScene> scenes;
  std::vector<MissingLeg> legs;
  std::optional<Confirmed> confirmed;  // Only if nothing is missing.
};

// Throws NoProof if a step breaks a rule of the argument, or the Error of a handler.
Findings examine(const Certificate& certificate, const Setup& setup, const Handlers& handlers,
                 Terms& terms);

}  // namespace ringbound::probes
