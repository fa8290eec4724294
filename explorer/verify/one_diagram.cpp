#include "explorer/verify/one_diagram.hpp"

#include "explorer/reductions/dead_letters.hpp"
#include "explorer/symbolic/started_rings.hpp"
#include "explorer/symbolic/symbolic_search.hpp"

namespace ringbound {
namespace {

class OneDiagram {
 public:
  OneDiagram(const Setup& setup, const Question& question, const SearchPlan& plan, Limits& limits,
             const std::function<void()>& poll)
      : question_(question),
        limits_(limits),
        poll_(poll),
        steps_(setup, question.size, question.channels, plan.assumptions, limits) {}

  // Returns whether all hold.
  bool add(const IdList& id_set) {
    const IdList ids = draw_from(id_set, arrange_ids(question_.size, IdOrder::increasing));
    // One ring shows a cycle, or a start that breaks a rule, far sooner.
    if (fails_on({ids, question_.channels})) {
      return false;
    }
    const Ring parts = parts_for(ids, question_.channels);
    for (;; drops_letters = false) {
      DeadLetters dead(steps_);
      const auto [found, ring] =
          search_all_rings(search_of(parts, false), drops_letters ? &dead : nullptr);
      if (found.fails ? fails_on(ring) : dead.have_all_stayed_dead()) {
        note(found, ring);
        return !found.fails;
      }
      if (!drops_letters) {
        throw std::logic_error("a ring fails among the others, and holds alone");
      }
    }
  }

  Features observed() const { return steps_.observed(); }

  Survey result;
  bool drops_letters = true;

 private:
  Search search_of(const Ring& ring, bool wants_script) {
    return {ring, order_, steps_, limits_, wants_script, unlimited, &poll_};
  }

  bool fails_on(const Ring& ring) {
    Finding found = search_symbolically(search_of(ring, true));
    if (found.fails) {
      result.failure = {ring, false, std::move(found.script)};
    }
    return found.fails;
  }

  void note(const Finding& found, const Ring& shown) {
    if (question_.wants_costliest && !found.fails &&
        (!result.costliest || found.cost.most > result.coverage.cost.most)) {
      result.costliest = shown;
    }
    result.coverage.add({.states = found.states, .cost = found.cost});
  }

  const Question& question_;
  Limits& limits_;
  const std::function<void()>& poll_;
  StepTable steps_;
  LazyOrder order_;
};

}  // namespace

std::optional<Survey> survey_in_one_diagram(const Setup& setup, const Question& question,
                                            SearchPlan& plan, Limits& limits,
                                            const std::function<void()>& poll) {
  OneDiagram diagram(setup, question, plan, limits, poll);
  Survey& result = diagram.result;
  try {
    result.is_complete =
        std::ranges::all_of(plan.lazy_order ? std::vector(1, question.id_set) : plan.id_sets,
                            std::bind_front(&OneDiagram::add, &diagram));
  } catch (const Interruption&) {
    // It is not complete, which says it.
  } catch (const BrokenAssumption& broken) {
    if (broken.which != Assumption::diagram_ends) {
      throw;
    }
    plan.one_diagram = false;
    return std::nullopt;
  }
  result.coverage.rings = result.is_complete ? question.arrangements() : 0;
  result.coverage.observed = diagram.observed();
  plan.method = Method::symbolic;
  plan.lazy_order = plan.lazy_ports = false;
  plan.dead_letters = diagram.drops_letters;
  return std::move(result);
}

}  // namespace ringbound
