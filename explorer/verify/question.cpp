#include "explorer/verify/question.hpp"

#include <fmt/format.h>

#include <cmath>

#include "explorer/verify/ring_patterns.hpp"
#include "model/schedules/run.hpp"
#include "support/error.hpp"

namespace ringbound {

void check_answerable(const Setup& setup, const Question& question) {
  refuse_if(
      question.ids.empty() && question.size > Question::largest_for_all_rings,
      question.graphs
          ? fmt::format("every order of ids is tried for up to {} processes; give one with --ids "
                        "or --ranks",
                        Question::largest_for_all_rings)
          : fmt::format("-n: verify takes all rings up to n = {}; give a larger one with --ids",
                        Question::largest_for_all_rings));
  refuse_if(question.graphs && question.shard.count > 1,
            "--shard splits the arrangements of a ring, so it does not go with --graph");
  refuse_if(question.graphs && question.graphs->is_class && question.wants_histogram,
            "--histogram counts the orders of ids on one graph; give --graph just one");
  refuse_if(question.graphs && question.engine == Engine::symbolic,
            "--engine symbolic is for rings, so it does not go with --graph");
  refuse_if(question.size > Question::largest_for_one_ring,
            fmt::format("--ids: verify takes up to {} ids", Question::largest_for_one_ring));
  refuse_if(question.unoriented && question.size > Question::largest_unoriented,
            fmt::format("--unoriented takes rings up to n = {}", Question::largest_unoriented));
  refuse_if(question.has_any_initiators && question.size > Question::largest_unoriented,
            fmt::format("--initiators any takes up to {} processes", Question::largest_unoriented));
  question.draw(setup, 0);  // It refuses what does not fit the size.
  const double assignments = std::pow(inputs_to_try(setup, question).size(), question.size);
  refuse_if(
      assignments > Question::most_assignments,
      fmt::format("the task's inputs can be assigned in {:.2g} ways, and up to {:.2g} are tried; "
                  "give one with --inputs",
                  assignments, Question::most_assignments));
  refuse_if(question.is_anonymous && question.shard.count > 1,
            "--shard splits the arrangements, and with --forbid id there is one");
  if (question.in_rounds) {
    require_fifo_in_rounds(question.channels);
  } else {
    require_plain_for_time(setup);
    require_asynchronous(setup, "use --schedule rounds");
  }
}

}  // namespace ringbound
