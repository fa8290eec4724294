// Six correct elections, in several forms, of which `mutation` changes one line.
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
  GrowingInt phase = 0;
  RINGBOUND_FIELDS(held, near, far, is_waiting, is_relay, has_won, was_woken, queues, count, phase)

  void start(Node<Note>& node) {
    held = near = far = node.id();
    MutatedStep step(node, {held, held, held, held, held}, 0, was_woken);
    offer(step, mutation.family == Family::hirschberg_sinclair ? 1 : 0);
  }

  void offer(MutatedStep& step, GrowingInt reach) const {
    const bool probes = mutation.family == Family::hirschberg_sinclair;
    const GrowingInt hops = !probes ? 0 : step.integer(mutation.is_other_form ? 1 : reach);
    const Note note{Kind::first, held, hops, reach};
    step.send(Port::right, note);
    if (probes || mutation.family == Family::franklin || mutation.family == Family::both_ways) {
      step.send(Port::left, note);
    }
  }

  void receive(Node<Note>& node, Port port, const Note& note) {
    const Port from = mutation.is_mirrored ? opposite(port) : port;
    if (mutation.measure == Measure::received && note.kind != Kind::rogue) {
      MutatedStep::count_up(count);
    }
    const bool is_bare = note.kind == Kind::announcement && announces_no_id();
    MutatedStep step(node, {node.id(), held, near, far, is_bare ? held : note.id},
                     mutation.measure == Measure::hops ? note.hops : count, was_woken);
    if (mutation.late_flaw && shows_late_flaw(node, step, note)) {
      return;
    }
    if (note.kind == Kind::announcement) {
      hear_announcement(step, from, note, is_bare ? held : note.id);
    } else if (mutation.family == Family::chang_roberts) {
      chang_roberts(step, note);
    } else if (mutation.family == Family::le_lann) {
      le_lann(step, note);
    } else if (mutation.family == Family::both_ways) {
      both_ways(step, from, note);
    } else if (mutation.family == Family::hirschberg_sinclair) {
      hirschberg_sinclair(step, from, note);
    } else if (mutation.family == Family::peterson) {
      peterson(step, note);
    } else {
      franklin(step, from, note);
    }
  }

  static bool announces_no_id() {
    return mutation.family == Family::chang_roberts && mutation.is_other_form;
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
      step.send(Port::right, {Kind::announcement, announces_no_id() ? Id() : leader});
    }
    step.extra();
  }

  void hear_announcement(MutatedStep& step, Port from, const Note& note, Id leader) const {
    if (mutation.owner_wins ? step.test(has_won) : step.same(leader, step.own())) {
      step.extra();
      return;
    }
    step.follow(leader);
    step.send(opposite(from), note);
    step.extra();
  }

  void chang_roberts(MutatedStep& step, const Note& note) {
    if (step.same(note.id, step.own())) {
      win(step, step.own());
    } else if (step.beats(note.id, held)) {
      held = step.id(mutation.keeps_stale_ids || announces_no_id() ? note.id : held);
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

  void both_ways(MutatedStep& step, Port from, const Note& note) {
    if (step.same(note.id, step.own())) {
      if (step.test(std::exchange(is_waiting, true))) {
        win(step, step.own());
      }
    } else if (step.beats(note.id, step.own())) {
      step.send(opposite(from), note);
    }
    step.extra();
  }

  void hirschberg_sinclair(MutatedStep& step, Port from, Note note) {
    const bool is_home = step.same(note.id, step.own());
    if (note.kind == Kind::second && !is_home) {
      step.send(opposite(from), note);
    } else if (note.kind == Kind::second) {
      if (step.test(std::exchange(is_waiting, !is_waiting))) {
        count_phase();
        offer(step, step.integer(2 * note.reach));
      }
    } else if (is_home) {
      win(step, step.own());
    } else if (step.beats(note.id, step.own())) {
      const bool is_up = mutation.is_other_form;
      const bool turns = !step.less(is_up ? note.hops : 1, is_up ? note.reach : note.hops);
      note.hops = step.integer(turns ? 0 : note.hops + (is_up ? 1 : -1));
      step.send(turns ? from : opposite(from),
                {turns ? Kind::second : Kind::first, note.id, note.hops, step.integer(note.reach)});
    }
    step.extra();
  }

  void count_phase() {
    if (mutation.measure == Measure::phases) {
      MutatedStep::count_up(count);
    }
  }

  void end_phase(MutatedStep& step, bool survives) {
    is_relay = !survives;
    if (survives) {
      count_phase();
    }
    if (mutation.family == Family::franklin && mutation.is_other_form) {
      phase = step.integer(phase + 1);
    }
    if (!mutation.keeps_stale_ids) {
      near = far = held = survives ? held : step.own();
    }
    if (survives) {
      offer(step, phase);
      step.extra();
    } else {
      step.extra();
    }
  }

  void peterson(MutatedStep& step, const Note& note) {
    const bool sees_own_id = mutation.is_other_form;
    if (sees_own_id && step.same(note.id, step.own())) {
      win(step, step.own());
    } else if (step.test(is_relay)) {
      step.send(Port::right, note);
      step.extra();
    } else if (step.test(std::exchange(is_waiting, !is_waiting))) {
      far = step.id(note.id);
      bool survives = step.beats(near, held);
      survives = (sees_own_id ? !step.beats(far, near) : step.beats(near, far)) && survives;
      held = step.id(survives ? near : held);
      end_phase(step, survives);
    } else if (!sees_own_id && step.same(note.id, held)) {
      win(step, mutation.owner_wins ? held : step.own());
    } else {
      near = step.id(note.id);
      step.send(Port::right, {Kind::second, sees_own_id && step.beats(held, near) ? held : near});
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
    } else if (mutation.is_other_form ? !step.less(phase, note.reach) : queue.empty()) {
      queue.push_back(step.id(note.id));
      compare_sides(step);
    } else if (step.test(true)) {
      queue.insert(step.test(true) ? queue.end() : queue.begin(), note.id);
      step.extra();
    } else {
      queue.assign(1, note.id);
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
        step.send(opposite(port), {Kind::first, queue.front(), 0, step.integer(phase)});
      }
    }
  }
};

struct WakingMutant : Mutant {
  RINGBOUND_FIELDS(held, near, far, is_waiting, is_relay, has_won, was_woken, queues, count, phase)

  void wake(Node<Note>& node) {
    was_woken = mutation.when == When::woken;
    start(node);
  }
};

// Makes it the mutation that is in force.
inline Setup setup_with(const Mutation& chosen) {
  mutation = chosen;
  change_was_reached = false;
  parts_used = {};
  return chosen.wakes ? setup_of<WakingMutant>() : setup_of<Mutant>();
}

inline Mutation unchanged_form(Random& random) {
  const auto toss = [&] { return random.below(2) == 0; };
  constexpr std::array families{Family::chang_roberts,
                                Family::le_lann,
                                Family::both_ways,
                                Family::hirschberg_sinclair,
                                Family::hirschberg_sinclair,
                                Family::peterson,
                                Family::peterson,
                                Family::franklin,
                                Family::franklin};
  Mutation form{families.at(random.below(families.size())), toss(), toss(), toss()};
  form.is_other_form = form.family != Family::le_lann && form.family != Family::both_ways &&
                       (form.announces || form.family != Family::chang_roberts) && toss();
  form.owner_wins =
      form.family == Family::peterson && form.announces && !form.is_other_form && toss();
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
  if (chosen.when == When::order) {
    chosen.compared = {random.below(5), random.below(5)};
  }
  chosen.wakes = chosen.wakes || chosen.when == When::woken;
  if (chosen.when == When::measure) {
    const Measure own = chosen.family >= Family::peterson ? Measure::phases : Measure::hops;
    const Measure second = chosen.family == Family::hirschberg_sinclair ? Measure::phases : own;
    chosen.measure = std::array{own, second, Measure::received, Measure::size}.at(random.below(4));
    const std::uint64_t most = chosen.measure == Measure::phases ? 6
                               : random.below(3) == 0            ? 90
                                                                 : 12;
    chosen.threshold = 1 + static_cast<int>(random.below(most));
    chosen.stops_counting = random.below(2) == 0;
  }
  return chosen;
}

}  // namespace ringbound::test::mutants
