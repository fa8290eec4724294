// A question on graphs is answered one graph at a time, those with the fewest edges first.
#pragma once

#include <functional>

#include "explorer/verify/verify.hpp"

namespace ringbound {

// With the limit on messages that a formula gives for this graph.
Setup setup_for(const Setup& setup, const Graph& graph);

using VerifyOne = std::function<Verification(const Setup&, const Question&, Limits&)>;

// `verify_one` is given questions that have one graph. A failure is shown on the smallest graph
// that is soon found to have one.
Verification verify_each_graph(const Setup& setup, const Question& question, Limits& limits,
                               const VerifyOne& verify_one);

}  // namespace ringbound
