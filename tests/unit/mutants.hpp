// Five correct elections, in several forms, of which `mutation` changes one line.
#pragma once

#include "mutation.hpp"

namespace ringbound::test::mutants {

struct Mutant {
  using Message = Note;
  Id held;
  Id near;
  Id far;
  bool is_waiting = false;  // For a second message or a second reply.
  bool is_relay = false;
  bool has_won = false;
  bool was_woken = false;
  std::array<std::vector<Id>, 2> queues;
  GrowingInt count = 0;
  RINGBOUND_FIELDS(held, near, far, is_waiting, is_relay, has_won, was_woken, queues, count)

  void start(Node<Note>& node) {
    held = near = far = node.id();
    MutatedStep step(node, {held, held, held, held, held}, 0, was_woken);
    offer(step, 1);
  }

  void offer(MutatedStep& step, GrowingInt reach) const {
    const bool probes = mutation.family == Family::hirschberg_sinclair;
    const Note note{Kind::first, held, probes ? reach : 0, probes ? reach : 0};
    step.send(Port::right, note);
    if (probes || mutation.family == Family::franklin) {
      step.send(Port::left, note);
    }
  }

  void receive(Node<Note>& node, Port port, const Note& note) {
    const Port from = mutation.is_mirrored ? opposite(port) : port;
    if (mutation.measure == Measure::received && note.kind != Kind::rogue) {
      MutatedStep::count_up(count);
    }
    MutatedStep step(node, {node.id(), held, near, far, note.id},
                     mutation.measure == Measure::hops ? note.hops : count, was_woken);
    if (mutation.late_flaw && shows_late_flaw(node, step, note)) {
      return;
    }
    if (note.kind == Kind::announcement) {
      hear_announcement(step, from, note);
    } else if (mutation.family == Family::chang_roberts) {
      chang_roberts(step, note);
    } else if (mutation.family == Family::le_lann) {
      le_lann(step, note);
    } else if (mutation.family == Family::hirschberg_sinclair) {
      hirschberg_sinclair(step, from, note);
    } else if (mutation.family == Family::peterson) {
      peterson(step, note);
    } else {
      franklin(step, from, note);
    }
  }

  // The process that notices has its neighbour help it to break the rule.
  bool shows_late_flaw(Node<Note>& node, const MutatedStep& step, const Note& note) const {
    const ViolationKind flaw = *mutation.late_flaw;
    if (note.kind != Kind::rogue && !step.is_late()) {
      return false;
    }
    node.require(flaw != ViolationKind::property, "the ring is small");
    if (flaw == ViolationKind::two_leaders || flaw == ViolationKind::decision_changed ||
        flaw == ViolationKind::wrong_winner) {
      node.elect();
    }
    if (flaw == ViolationKind::forbidden) {
      node.coin(1);
    }
    if (note.kind == Kind::rogue &&
        (flaw == ViolationKind::decision_changed || flaw == ViolationKind::disagreement)) {
      node.follow(note.id);
    }
    if (note.kind != Kind::rogue || flaw == ViolationKind::livelock) {
      node.send(Port::right, {Kind::rogue, node.id()});
    }
    return true;
  }

  void win(MutatedStep& step, Id leader) {
    if (step.test(has_won)) {
      return;
    }
    has_won = true;
    step.follow(leader);
    if (mutation.announces) {
      step.send(Port::right, {Kind::announcement, leader});
    }
    step.extra();
  }

  void hear_announcement(MutatedStep& step, Port from, const Note& note) const {
    if (mutation.owner_wins ? step.test(has_won) : step.same(note.id, step.own())) {
      step.extra();
      return;
    }
    step.follow(note.id);
    step.send(opposite(from), note);
    step.extra();
  }

  void chang_roberts(MutatedStep& step, const Note& note) {
    if (step.same(note.id, step.own())) {
      win(step, step.own());
    } else if (step.beats(note.id, held)) {
      held = step.id(mutation.keeps_stale_ids ? note.id : held);
      step.send(Port::right, note);
      step.extra();
    } else {
      step.extra();
    }
  }

  void le_lann(MutatedStep& step, const Note& note) {
    if (step.beats(note.id, held)) {
      held = step.id(note.id);
    }
    if (!step.same(note.id, step.own())) {
      step.send(Port::right, note);
    } else if (step.same(held, step.own())) {
      win(step, step.own());
    }
    step.extra();
  }

  void hirschberg_sinclair(MutatedStep& step, Port from, Note note) {
    const bool is_home = step.same(note.id, step.own());
    if (note.kind == Kind::second && !is_home) {
      step.send(opposite(from), note);
    } else if (note.kind == Kind::second) {
      if (step.test(std::exchange(is_waiting, !is_waiting))) {
        offer(step, 2 * note.reach);
      }
    } else if (is_home) {
      win(step, step.own());
    } else if (step.beats(note.id, step.own())) {
      const bool turns = step.test(note.hops-- <= 1);
      step.send(turns ? from : opposite(from),
                {turns ? Kind::second : Kind::first, note.id, note.hops, note.reach});
    }
    step.extra();
  }

  void end_phase(MutatedStep& step, bool survives) {
    is_relay = !survives;
    if (survives && mutation.measure == Measure::phases) {
      MutatedStep::count_up(count);
    }
    if (!mutation.keeps_stale_ids) {
      near = far = held = survives ? held : step.own();
    }
    if (survives) {
      offer(step, 0);
      step.extra();
    } else {
      step.extra();
    }
  }

  void peterson(MutatedStep& step, const Note& note) {
    if (step.test(is_relay)) {
      step.send(Port::right, note);
      step.extra();
    } else if (step.test(std::exchange(is_waiting, !is_waiting))) {
      far = step.id(note.id);
      bool survives = step.beats(near, held);
      survives = step.beats(near, far) && survives;
      held = step.id(survives ? near : held);
      end_phase(step, survives);
    } else if (step.same(note.id, held)) {
      win(step, mutation.owner_wins ? held : step.own());
    } else {
      near = step.id(note.id);
      step.send(Port::right, {Kind::second, near});
      step.extra();
    }
  }

  void franklin(MutatedStep& step, Port from, const Note& note) {
    std::vector<Id>& queue = queues.at(number(from));
    if (step.same(note.id, step.own())) {
      win(step, step.own());
    } else if (step.test(is_relay)) {
      step.send(opposite(from), note);
      step.extra();
    } else if (queue.empty()) {
      queue.push_back(step.id(note.id));
      compare_sides(step);
    } else if (step.test(true)) {
      queue.insert(step.test(true) ? queue.end() : queue.begin(), note.id);
      step.extra();
    } else {
      queue.back() = note.id;
    }
  }

  void compare_sides(MutatedStep& step) {
    if (queues[0].empty() || queues[1].empty()) {
      step.extra();
      return;
    }
    near = step.id(queues[0].front());
    far = step.id(queues[1].front());
    bool survives = step.beats(held, near);
    survives = step.beats(held, far) && survives;
    end_phase(step, survives);
    for (const Port port : {Port::left, Port::right}) {
      std::vector<Id>& queue = queues.at(number(port));
      queue.erase(queue.begin());
      for (; !survives && !queue.empty(); queue.erase(queue.begin())) {
        step.send(opposite(port), {Kind::first, queue.front()});
      }
    }
  }
};

struct WakingMutant : Mutant {
  RINGBOUND_FIELDS(held, near, far, is_waiting, is_relay, has_won, was_woken, queues, count)

  void wake(Node<Note>& node) {
    was_woken = mutation.when == When::woken;
    start(node);
  }
};

// Makes it the mutation that is in force.
inline Setup setup_with(const Mutation& chosen) {
  mutation = chosen;
  change_was_reached = false;
  return chosen.wakes ? setup_of<WakingMutant>() : setup_of<Mutant>();
}

inline Mutation unchanged_form(Random& random) {
  const auto toss = [&] { return random.below(2) == 0; };
  constexpr std::array families{
      Family::chang_roberts, Family::le_lann,  Family::hirschberg_sinclair,
      Family::peterson,      Family::peterson, Family::franklin,
      Family::franklin};
  Mutation form{families.at(random.below(families.size())), toss(), toss(), toss()};
  form.owner_wins = form.family == Family::peterson && form.announces && toss();
  form.keeps_stale_ids = toss();
  const bool may_wake = toss();
  form.wakes = may_wake && toss();
  return form;
}

inline Mutation mutation_from(std::uint64_t seed) {
  Random random(seed);
  Mutation chosen = unchanged_form(random);
  lines_met.clear();
  for (std::uint64_t schedule = 0; schedule < 3; ++schedule) {
    run_on(setup_with(chosen), {arrange_ids(12, IdOrder::bit_reversal)},
           {.schedule = Schedule::random, .seed = schedule, .has_slow_processes = true});
  }
  chosen.line = *std::next(lines_met.begin(), random.below(lines_met.size()));
  chosen.how = random.below(150);
  chosen.when = std::array{When::always, When::order,   When::order,   When::order,
                           When::coin,   When::measure, When::measure, When::woken}
                    .at(random.below(8));
  chosen.compared = {random.below(5), random.below(5)};
  chosen.wakes = chosen.wakes || chosen.when == When::woken;
  if (chosen.when == When::measure) {
    const bool has_phases = chosen.family >= Family::peterson;
    const Measure own = has_phases                                     ? Measure::phases
                        : chosen.family == Family::hirschberg_sinclair ? Measure::received
                                                                       : Measure::hops;
    chosen.measure = std::array{own, own, Measure::received, Measure::size}.at(random.below(4));
    chosen.threshold =
        1 + static_cast<int>(random.below(chosen.measure == Measure::phases ? 4 : 12));
    chosen.stops_counting = random.below(2) == 0;
  }
  return chosen;
}

}  // namespace ringbound::test::mutants
