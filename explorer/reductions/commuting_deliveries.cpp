#include "explorer/reductions/commuting_deliveries.hpp"

#include <bit>

#include "explorer/explicit/acyclic.hpp"
#include "explorer/reductions/local_steps.hpp"
#include "explorer/system/task_check.hpp"
#include "model/growth.hpp"

namespace ringbound {
namespace {

// A configuration is the stage of each process, and then the word of the messages to each.
class CommutingSystem {
 public:
  using Index = std::uint32_t;
  static constexpr bool steps_in_rounds = false;

  CommutingSystem(const Search& search, LocalSteps& steps)
      : search_(search),
        steps_(steps),
        words_(search.steps.words()),
        size_(search.ring.size()),
        task_(search, [this](Index stage) {
          return view_of(process(stage), search_.ring, steps_[stage].position);
        }) {}

  std::size_t width() const { return 2 * size_; }
  void write_initial(Index* configuration) const {
    for (Index position = 0; position < size_; ++position) {
      configuration[position] = position;
      configuration[size_ + position] = number(Word::empty);
    }
  }

  template <bool Learns>
  Expansion expand(const Origin<Index>& origin, Successors<Index>& successors) {
    if (!Learns) {
      return Expansion::needs_learning;
    }
    choose(origin.configuration);
    for (const auto& [step, place] : chosen_) {
      if (step->to == nullptr ||
          !search_.rules().allow_messages(std::uint64_t{origin.sent} + step->sent)) {
        return Expansion::fails;
      }
      LocalSteps::note_possible(*step);
      apply(*step, place, successors.draft(origin));
      successors.keep<true>(origin, {.sent = step->sent, .cost = step->cost});
    }
    if (!chosen_.empty()) {
      return Expansion::listed;
    }
    return ends_well(origin.configuration) ? Expansion::ends : Expansion::fails;
  }

  bool has_ended(const Index* configuration) {
    choose(configuration);
    return chosen_.empty();
  }

  void measure(const Index* configuration, FieldSizes& sizes) const {
    for (const Index stage : std::span(configuration, size_)) {
      sizes.add_process(process(stage));
    }
  }

  std::vector<Position> leaders(const Index* configuration) const {
    std::vector<Position> leaders;
    for (const Index stage : std::span(configuration, size_)) {
      if (process(stage).is_leader()) {
        leaders.push_back(steps_[stage].position);
      }
    }
    return leaders;
  }

  Script script_of(std::span<const Turn<Index>> path) {
    Script script;
    LabelledMessages messages(search_.ring);
    for (const Turn<Index>& turn : path) {
      choose(turn.from.configuration);
      if (!chosen_.empty()) {
        const LocalSteps::Step& step = *chosen_[turn.successor].step;
        search_.steps.write_step(step.from->position, step.trigger, step.leaf, messages, script);
      }
    }
    return script;
  }

 private:
  using Set = std::uint64_t;  // Of positions.

  struct Enabled {
    LocalSteps::Step* step;
    std::size_t place = 0;  // Of its message, in the word.
  };

  static Set only(Position position) { return Set{1} << number(position); }
  const Process& process(Index stage) const { return search_.steps.process(steps_[stage].local); }

  void choose(const Index* configuration) {
    chosen_.clear();
    for (Index position = 0; position < size_; ++position) {
      if (configuration[position] == position && process(position).must_start()) {
        chosen_.push_back({&steps_.step(steps_[position], Trigger::start)});
        return;
      }
    }
    for (Index position = 0; position < size_; ++position) {
      const Word waiting{configuration[size_ + position]};
      for (std::size_t place = 0; place < words_.length(waiting); ++place) {
        const std::span<const Letter> letters = words_.letters(waiting);
        if (place > 0 && port_in(letters[place]) == port_in(letters[place - 1])) {
          continue;
        }
        LocalSteps::Step& step =
            steps_.step(steps_[configuration[position]], arrival(letters[place], Port::left));
        if (!step.is_refuted) {
          steps_.note_taken_alone(step);
          chosen_.assign(1, {&step, place});
          return;
        }
        chosen_.push_back({&step, place});
      }
    }
    keep_smallest_closed_set();
  }

  void keep_smallest_closed_set() {
    // By position: the neighbours from which an empty channel leads there.
    feeders_.assign(size_, 0);
    Set receivers = 0;
    auto next = chosen_.begin();
    for (Index index = 0; index < size_; ++index) {
      const Position position{index};
      for (std::uint32_t port = 0; port < search_.ring.degree(position); ++port) {
        if (next != chosen_.end() && next->step->from->position == position &&
            port_in(letter_of(next->step->trigger)) == port_at(port)) {
          receivers |= only(position);
          ++next;
        } else {
          feeders_[index] |= only(search_.ring.graph->wiring().neighbour(position, port_at(port)));
        }
      }
    }

    Set best = ~Set{0};
    for (; receivers != 0; receivers &= receivers - 1) {
      const Set closed = closure_of(std::countr_zero(receivers));
      best = steps_within(closed) < steps_within(best) ? closed : best;
    }
    std::erase_if(chosen_, [&](Enabled one) { return !is_within(best, one); });
  }

  Set closure_of(int position) const {
    Set closed = 0;
    for (Set pending = Set{1} << position; pending != 0; pending &= ~closed) {
      const int next = std::countr_zero(pending);
      closed |= Set{1} << next;
      pending |= feeders_[next];
    }
    return closed;
  }

  static bool is_within(Set set, Enabled one) {
    return (set & only(one.step->from->position)) != 0;
  }
  std::ptrdiff_t steps_within(Set set) const {
    return std::ranges::count_if(chosen_, [&](Enabled one) { return is_within(set, one); });
  }

  void apply(const LocalSteps::Step& step, std::size_t place, Index* configuration) {
    const Index position = number(step.from->position);
    Index* const waiting = configuration + size_;
    configuration[position] = step.to->number;
    if (step.trigger != Trigger::start) {
      waiting[position] = number(words_.without(Word{waiting[position]}, place));
    }
    for (const auto& [receiver, word] : step.posts) {
      waiting[number(receiver)] =
          number(words_.joined(Word{waiting[number(receiver)]}, word, true));
    }
  }

  bool ends_well(const Index* configuration) {
    const std::span stages(configuration, size_);
    Tally tally;
    for (const Index stage : stages) {
      process(stage).add_to(tally);
    }
    return search_.ends_well(tally, search_.order) &&
           (!search_.rules().checks(ViolationKind::at_end) ||
            task_.holds<true>(TaskFunction::at_end, stages) == true);
  }

  const Search& search_;
  LocalSteps& steps_;
  Words& words_;
  std::size_t size_;
  TaskCheck task_;
  std::vector<Enabled> chosen_;
  std::vector<Set> feeders_;
};

}  // namespace

// Most assumptions fail early in a pass, so the first passes are cut short.
std::optional<Finding> search_with_commuting_deliveries(const Search& search) {
  LocalSteps steps(search);
  CommutingSystem system(search, steps);
  for (std::uint64_t most_states = 1024;;) {
    steps.begin_pass();
    std::optional<Finding> found = AcyclicSearch(search, system).run(most_states);
    if (!found || found->fails) {
      search.steps.begin_log();
      return found;
    }
    if (steps.check_commuting() && !found->is_cut) {
      search.steps.begin_log();
      steps.ask_for_possible_steps();
      return found;
    }
    most_states *= found->is_cut ? 2 : 1;
  }
}

}  // namespace ringbound
