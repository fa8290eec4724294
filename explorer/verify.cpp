#include "explorer/verify.hpp"

#include "explorer/explicit/stored_search.hpp"
#include "explorer/survey.hpp"

namespace ringbound {
namespace {

// What a search without reductions may spend on finding the shortest counterexample of all.
constexpr std::uint64_t states_for_the_shortest = 100'000;

struct Attempt {
  Plan plan;
  Survey survey;
  std::string_view why_undecided;
};

class Verifier {
 public:
  Verifier(const Setup& setup, Limits& limits) : setup_(setup), limits_(limits) {}

  Verification run(const Question& question) {
    Attempt attempt = answer(question, limits_.threads);
    const Plan& plan = attempt.plan;
    Verification result{.coverage = attempt.survey.coverage,
                        .why_undecided = attempt.why_undecided,
                        .is_symbolic = plan.method == Method::symbolic,
                        .reductions = plan.reductions()};
    result.coverage.observed.add(lessons_.observed);
    if (result.coverage.observed.has(Feature::value)) {
      result.id_sets = plan.id_sets;
    }
    if (attempt.survey.failure) {
      present(question, std::move(*attempt.survey.failure), result);
    } else if (!attempt.survey.is_complete) {
      result.stopped_by = result.why_undecided.empty() ? limits_.reason() : Stop::engine;
    } else if (attempt.survey.costliest) {
      result.witness = costliest_on(*attempt.survey.costliest, question, plan);
    }
    return result;
  }

 private:
  // Drops one assumption after another, until a plan fits.
  Attempt answer(const Question& question, unsigned threads) {
    Attempt attempt;
    for (;;) {
      try {
        attempt.plan = make_plan(setup_, question, lessons_, limits_);
        limits_.count_work_in(attempt.plan.method == Method::symbolic ? "diagram nodes" : "states");
        attempt.survey = survey(setup_, question, attempt.plan, threads, limits_);
        return attempt;
      } catch (const Surprise& surprise) {
        lessons_.observed.add(surprise.observed);
      } catch (const Unsuited& unsuited) {
        if (question.engine == Engine::symbolic) {
          attempt.why_undecided = unsuited.reason;
          return attempt;
        }
        (attempt.plan.method == Method::symbolic ? lessons_.symbolic_fails : lessons_.runs_long) =
            true;
      } catch (const Interruption&) {
        return attempt;
      }
    }
  }

  // A failing handler is reported as it was met, since each try may cost a whole timeout.
  void present(const Question& question, Witness failure, Verification& result) {
    if (!failure.script.error) {
      failure = shortest_on_its_ring(on_smallest_ring(question, std::move(failure)));
    }
    result.witness = without_needless_steps(setup_, std::move(failure));
    if (!result.witness->script.error) {
      result.violation = perform(setup_, *result.witness).violation.value();
    }
  }

  // Which failure comes first depends on the threads, so the one shown is found by a single thread.
  // If the limits cut this short, the one at hand is as true.
  Witness on_smallest_ring(const Question& question, Witness failure) {
    Question smaller = question;
    smaller.shard = {};
    smaller.wants_histogram = false;
    smaller.wants_costliest = false;
    const Question* failing = &question;
    for (smaller.size = 2;
         question.ids.empty() && smaller.size < question.size &&
         factorial(smaller.size - 1) <= question.shard.arrangements(question.size);
         ++smaller.size) {
      const std::optional<Witness> found = answer(smaller, limits_.threads).survey.failure;
      if (found && !found->script.error) {
        failure = *found;
        failing = &smaller;
        break;
      }
    }
    lessons_ = {};
    return answer(*failing, 1).survey.failure.value_or(failure);
  }

  Witness shortest_on_its_ring(Witness failure) {
    if (failure.in_rounds || failure.script.error) {
      return failure;
    }
    try {
      StepTable steps(setup_, failure.ring.size(), failure.ring.channels, {}, limits_);
      LazyOrder order;
      Finding found = search_stored({failure.ring, order, steps, {}, limits_, true},
                                    {.most_states = states_for_the_shortest});
      if (found.fails && !found.script.error) {
        failure.script = std::move(found.script);
      }
    } catch (const Unsuited&) {
      // The ring is too large for that.
    } catch (const Interruption&) {
      // There is no time for that.
    }
    return failure;
  }

  std::optional<Witness> costliest_on(const Ring& ring, const Question& question,
                                      const Plan& plan) {
    try {
      StepTable steps(setup_, ring.size(), ring.channels, plan.assumptions, limits_);
      LazyOrder order;
      Features observed;
      return Witness{
          ring, question.in_rounds,
          plan.search({ring, order, steps, plan.assumptions, limits_, true}, 0, observed).script};
    } catch (const Interruption&) {
      return std::nullopt;  // The verdict stands without it.
    }
  }

  const Setup& setup_;
  Limits& limits_;
  Lessons lessons_;
};

}  // namespace

Verification verify(const Setup& setup, const Question& question, Limits& limits) {
  return Verifier(setup, limits).run(question);
}

}  // namespace ringbound
