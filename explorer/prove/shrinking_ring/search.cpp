#include "explorer/prove/shrinking_ring/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "model/renaming.hpp"

namespace ringbound::shrinking_ring {
namespace {

constexpr std::size_t most_rounds = 4;
constexpr std::size_t most_stages = 16;
constexpr std::size_t most_states = 1500;
constexpr std::size_t most_ids_in_a_state = 6;
// A lap is two phases, so that the proof knows which are even.
constexpr std::size_t phases_in_a_lap = 2;
// A smaller integer in a relay may name a mode.
constexpr std::int64_t least_forgotten = 4;
constexpr std::size_t group_of_relays = 1000;
// Ids are multiples of this, so that others fit between them.
constexpr std::uint64_t spacing = 100;

// Every way to put the increasing ids `from` among the multiples of `spacing` up to `last`.
std::vector<std::map<RawId, RawId>> placements(const std::set<RawId>& from, std::uint64_t last) {
  std::vector<std::map<RawId, RawId>> ways(1);
  for (const RawId id : from) {
    for (const auto& way : std::exchange(ways, {})) {
      const std::uint64_t before = way.empty() ? 0 : number(way.rbegin()->second);
      for (std::uint64_t place = before + 1; place <= std::max(last, before) + 1; ++place) {
        if (place == before + 1 || place % spacing <= 1) {
          ways.emplace_back(way).emplace(id, RawId{place});
        }
      }
    }
  }
  return ways;
}

class CertificateSearch {
 public:
  CertificateSearch(const Setup& setup, Approach approach, Stepper& stepper, Terms& terms,
                    const Limits& limits)
      : algorithm_(*setup.algorithm),
        exact_phases_(approach.exact_phases),
        stepper_(stepper),
        terms_(terms),
        limits_(limits) {
    found_.owners_listen = approach.owners_listen;
  }

  Certificate run() && {
    Model first{{stepper_.fresh_process(RawId{spacing}), RawId{spacing}}};
    stepper_.step(first.active.process, Position{}, {Handler::start});
    for (const Port port : {Port::right, Port::left}) {
      if (std::ranges::count(stepper_.sends(), port, &Send::port) > 0) {
        found_.ports.push_back(port);
      }
    }
    first.opening = last_sends();
    if (found_.ports.empty() || first.opening.empty()) {
      throw NoProof{"a process does not start by sending one message, or one each way"};
    }
    if (found_.owners_listen && found_.ports.size() == 2) {
      throw NoProof{"no id moves from holder to holder on a two-way ring"};
    }
    count_rounds(first);
    exact_phases_ == 0 ? tabulate_until_alike(first) : tabulate_with_terms(first);
    add_active(first.active, 0);
    if (algorithm_.defines(Handler::wake)) {
      Active woken{stepper_.fresh_process(first.active.held), first.active.held};
      stepper_.step(woken.process, Position{}, {Handler::wake});
      add_active(std::move(woken), 0);
    }
    while (!unexplored_.empty()) {
      const auto [active, stage] = unexplored_.back();
      unexplored_.pop_back();
      explore_active(active, found_.stages[stage]);
    }
    // NOLINTNEXTLINE(modernize-loop-convert): exploring one relay may add another.
    for (std::size_t relay = 0; relay < found_.relays.size(); ++relay) {
      explore_relay({found_.relays[relay]});
    }
    return std::move(found_);
  }

 private:
  // An active process that has just begun a phase, and is taken to act as all others of its stage.
  struct Model {
    Active active;
    Exchange opening = {};  // Empty if it has not sent one message on each port.
  };
  struct Phase {
    Row row;
    Model after;
  };

  Exchange last_sends() {
    Exchange sent;
    for (const Port port : found_.ports) {
      const auto send = std::ranges::find(stepper_.sends(), port, &Send::port);
      if (send == stepper_.sends().end() || stepper_.sends().size() != found_.ports.size()) {
        return {};
      }
      sent.push_back(send->body);
    }
    return sent;
  }

  void deliver(Process& process, std::size_t port, const Object& message) {
    limits_.charge(std::chrono::microseconds(3));
    limits_.throw_if_stopped();
    stepper_.step(process, Position{}, {Handler::receive, opposite(found_.ports[port]), &message});
  }

  std::set<RawId> ids_in(Model model) const {
    std::set<RawId> ids;
    rename(model, [&](RawId id) { return *ids.insert(id).first; });
    return ids;
  }

  // Returns the key of the result.
  std::string rename(Model& model, const std::function<RawId(RawId)>& change) const {
    Renamer writer(algorithm_, change);
    writer.rename(model.active.held);
    if (model.active.process.started) {
      writer.rename(model.active.process);
    }
    for (Object& message : model.opening) {
      writer.rename(message);
    }
    return writer.bytes();
  }

  // Its other ids are put right beside the one that it holds.
  Model holding(Model model, RawId held) const {
    const std::set<RawId> ids = ids_in(model);
    const auto rank = [&](RawId id) { return std::distance(ids.begin(), ids.find(id)); };
    const std::uint64_t lowest = number(held) - rank(model.active.held);
    rename(model, [&](RawId id) { return RawId{lowest + rank(id)}; });
    return model;
  }

  Phase run_phase(const Model& model, const std::vector<RawId>& held) {
    const std::size_t size = held.size();
    const std::size_t own = found_.own_place() % size;
    std::vector<Model> ring;
    Row row;
    ring.reserve(size);
    for (const RawId id : held) {
      ring.push_back(holding(model, id));
    }
    for (std::size_t place = 0; place < found_.window_size(); ++place) {
      row.window.push_back(held[place % size]);
    }
    for (std::size_t round = 0; round < found_.rounds; ++round) {
      const std::vector<Model> before = ring;
      if (std::ranges::any_of(before, [](const Model& any) { return any.opening.empty(); })) {
        throw NoProof{"the active processes do not all send equally many messages in a phase"};
      }
      row.sent.push_back(before[own].opening);
      Exchange& received = row.received.emplace_back();
      for (std::size_t place = 0; place < size; ++place) {
        for (std::size_t port = 0; port < found_.ports.size(); ++port) {
          const Object& message = before[(place + (port == 0 ? size - 1 : 1)) % size].opening[port];
          deliver(ring[place].active.process, port, message);
          if (place == own) {
            received.push_back(message);
            row.survives = !stepper_.sends().empty() || ring[own].active.process.is_leader();
          }
        }
        ring[place].opening = last_sends();
      }
    }
    return {std::move(row), std::move(ring[own])};
  }

  // The longest rings come last.
  std::vector<Phase> run_phases(const Model& model) {
    std::vector<Phase> phases;
    for (std::vector held{RawId{spacing}}; held.size() < found_.window_size();) {
      held.push_back(RawId{spacing * (held.size() + 1)});
      for (bool is_new = held.size() >= found_.smallest_ring(); is_new;
           is_new = std::ranges::next_permutation(held).found) {
        phases.push_back(run_phase(model, held));
      }
    }
    return phases;
  }

  // A phase ends with the first round in which a process may send nothing.
  void count_rounds(const Model& first) {
    const auto survives = [](const Phase& phase) { return phase.row.survives; };
    while (std::ranges::all_of(run_phases(first), survives)) {
      if (++found_.rounds > (found_.ports.size() == 1 ? most_rounds : 1)) {
        throw NoProof{fmt::format("no process drops out within the first {} that it receives",
                                  found_.ports.size() == 1 ? "four messages" : "two messages")};
      }
    }
  }

  // Fills in the stage, and returns a survivor.
  Model tabulate(const Model& model, Stage& stage) {
    std::optional<Phase> survived;
    for (Phase& phase : run_phases(model)) {
      stage.rows.push_back(phase.row);
      if (!phase.after.opening.empty()) {
        survived = std::move(phase);
      }
    }
    if (!survived) {
      throw NoProof{"the algorithm does not work in phases that each begin as the first did"};
    }
    const std::set<RawId> sent = ids_in({{}, survived->after.opening});
    const std::vector<RawId>& window = survived->row.window;
    stage.taken_over = std::ranges::find_first_of(window, sent) - window.begin();
    if (sent.size() != 1 || stage.taken_over == window.size()) {
      throw NoProof{"a phase does not begin with a message that carries just one id"};
    }
    survived->after.active.held = window[stage.taken_over];
    return survived->after;
  }

  void tabulate_until_alike(Model model) {
    std::map<std::string, std::size_t> known;
    const auto stage_of = [&](Model copy) {
      const std::string without_ids = rename(copy, [](RawId /*id*/) { return RawId{}; });
      return known.emplace(without_ids, known.size()).first->second;
    };
    while (stage_of(model) == found_.stages.size()) {
      if (found_.stages.size() == most_stages) {
        throw NoProof{std::string(never_alike)};
      }
      Stage& stage = found_.stages.emplace_back();
      model = tabulate(model, stage);
      stage.next = stage_of(model);
    }
  }

  void tabulate_with_terms(Model model) {
    found_.relays_forget_from = least_forgotten;
    while (found_.stages.size() < exact_phases_ + phases_in_a_lap) {
      Stage& stage = found_.stages.emplace_back();
      model = tabulate(model, stage);
      stage.next = found_.stages.size();
      if (stage.next == exact_phases_) {
        stage.next_lap = NextLap::first;
        measure_growth(model);
        model = in_next_lap(model, stage.next_lap);
      }
    }
    found_.stages.back().next = exact_phases_;
    found_.stages.back().next_lap = NextLap::next;
  }

  void measure_growth(const Model& model) {
    Model later = model;
    for (std::size_t phase = 0; phase < phases_in_a_lap; ++phase) {
      Stage unused;
      later = tabulate(later, unused);
    }
    const auto growth = [&](const Values& before, const Values& after) {
      std::vector<Term> differences = terms_.integers_in(after);
      const std::vector<Term> earlier = terms_.integers_in(before);
      check(earlier.size() == differences.size(), "a process keeps more with each phase");
      std::ranges::transform(differences, earlier, differences.begin(), std::minus());
      return differences;
    };
    growth_in_state_ =
        growth({.processes = {model.active.process}}, {.processes = {later.active.process}});
    growth_in_opening_ = growth({.messages = model.opening}, {.messages = later.opening});
  }

  Model in_next_lap(Model model, NextLap lap) {
    const auto moved = [&](const Values& values, const std::vector<Term>& growth) {
      std::size_t index = 0;
      return terms_.changed(values, [&](const Term& term) {
        if (lap == NextLap::next) {
          return term.at_previous_lap();
        }
        return index < growth.size() ? term + growth[index++] * Symbol::lap : term;
      });
    };
    if (lap != NextLap::same) {
      Process& process = model.active.process;
      process = moved({.processes = {process}}, growth_in_state_).processes[0];
      model.opening = moved({.messages = model.opening}, growth_in_opening_).messages;
    }
    return model;
  }

  // Gives it the ids that stand for their order, and returns its key.
  std::string by_rank(Model& state) const {
    const std::set<RawId> ids = ids_in(state);
    return rename(state, [&](RawId id) {
      return RawId{spacing * (1 + std::distance(ids.begin(), ids.find(id)))};
    });
  }

  bool is_new(Model& state, std::size_t group) {
    if (ids_in(state).size() > most_ids_in_a_state || seen_.size() > most_states) {
      throw NoProof{"a process can be in too many states, as when a field keeps growing"};
    }
    return seen_.emplace(group, by_rank(state)).second;
  }

  void add_active(Active active, std::size_t stage) {
    if (Model state{std::move(active)}; is_new(state, stage)) {
      found_.stages[stage].actives.push_back(state.active);
      unexplored_.emplace_back(std::move(state.active), stage);
    }
  }

  void add_relay(Process process) {
    const auto forget = [](const Term& term) {
      const std::int64_t constant = term.as_constant().value_or(least_forgotten);
      return std::abs(constant) < least_forgotten ? term : Term::open();
    };
    if (found_.relays_forget_from) {
      process = terms_.changed({.processes = {process}}, forget).processes[0];
    }
    if (Model state{{std::move(process)}}; is_new(state, group_of_relays)) {
      found_.relays.push_back(std::move(state.active.process));
    }
  }

  Object placed(Object message, const std::map<RawId, RawId>& places) const {
    Renamer(algorithm_, [&](RawId id) {
      if (!places.contains(id)) {
        throw NoProof{"a message carries an id that no active process holds"};
      }
      return places.at(id);
    }).rename(message);
    return message;
  }

  void explore_active(const Active& active, const Stage& stage) {
    const std::uint64_t last = spacing * ids_in({active}).size();
    for (const Row& row : stage.rows) {
      for (const auto& places : placements({row.window.begin(), row.window.end()}, last)) {
        const auto is_owned = [&](const auto& place) {
          return place.second == active.process.id && place.second != active.held;
        };
        if (places.at(row.window[found_.own_place()]) != active.held ||
            (found_.owners_listen && std::ranges::any_of(places, is_owned))) {
          continue;
        }
        for (std::size_t first_port = 0; first_port < found_.ports.size(); ++first_port) {
          Process process = after_phase(active.process, row, places, first_port);
          if (!row.survives) {
            add_relay(std::move(process));
            if (found_.ports.size() == 2) {
              drop_out_after_early_message(active, stage, row, places, first_port);
            }
          } else if (!found_.leaves_one(row)) {
            const Active survivor{std::move(process), places.at(row.window[stage.taken_over])};
            add_active(in_next_lap({survivor}, stage.next_lap).active, stage.next);
          }
        }
      }
    }
  }

  Process after_phase(Process process, const Row& row, const std::map<RawId, RawId>& places,
                      std::size_t first_port) {
    for (const Exchange& received : row.received) {
      for (std::size_t turn = 0; turn < received.size(); ++turn) {
        const std::size_t port = (first_port + turn) % received.size();
        deliver(process, port, placed(received[port], places));
      }
    }
    return process;
  }

  // It may not clear away the message that it has kept.
  void drop_out_after_early_message(const Active& active, const Stage& stage, const Row& row,
                                    const std::map<RawId, RawId>& places, std::size_t side) {
    Model waiting{active, {placed(row.received[0][1 - side], places)}};
    deliver(waiting.active.process, side, placed(row.received[0][side], places));
    by_rank(waiting);
    Values early{.messages = {found_.stages[stage.next].rows[0].sent[0][side]}};
    if (stage.next_lap != NextLap::same) {
      early = terms_.changed(early, [&](const Term& term) {
        return stage.next_lap == NextLap::first ? term.at_lap(0) : term.at_next_lap();
      });
    }
    for (const auto& place :
         placements(ids_in({{}, early.messages}), spacing * ids_in(waiting).size())) {
      if (!place.empty() && place.begin()->second != waiting.active.process.id) {
        Process process = waiting.active.process;
        deliver(process, side, placed(early.messages[0], place));
        deliver(process, 1 - side, waiting.opening[0]);
        add_relay(std::move(process));
      }
    }
  }

  // What is sent on a port in a phase, once in each form.
  const std::vector<std::pair<std::size_t, std::vector<Object>>>& phase_messages() {
    if (!messages_.empty()) {
      return messages_;
    }
    for (const Stage& stage : found_.stages) {
      for (const Row& row : stage.rows) {
        for (std::size_t port = 0; port < found_.ports.size(); ++port) {
          Model stream;
          for (const Exchange& sent : row.sent) {
            stream.opening.push_back(sent[port]);
          }
          if (is_new(stream, group_of_relays + 1 + port)) {
            messages_.emplace_back(port, stream.opening);
          }
        }
      }
    }
    return messages_;
  }

  void explore_relay(const Active& relay) {
    const bool ids_move = std::ranges::any_of(
        found_.stages, [&](const Stage& stage) { return stage.taken_over != found_.own_place(); });
    const std::uint64_t last = spacing * ids_in({relay}).size();
    const auto is_own = [&](const auto& place) { return place.second == relay.process.id; };
    for (const auto& sent : phase_messages()) {
      for (const auto& places : placements(ids_in({{}, sent.second}), last)) {
        if ((ids_move && !found_.owners_listen) || std::ranges::none_of(places, is_own)) {
          terms_.for_each_way({}, [&] {
            Process process = relay.process;
            for (const Object& message : sent.second) {
              deliver(process, sent.first, placed(message, places));
            }
            add_relay(std::move(process));
          });
        }
      }
    }
  }

  const Algorithm& algorithm_;
  std::size_t exact_phases_;
  Stepper& stepper_;
  Terms& terms_;
  const Limits& limits_;
  Certificate found_;
  // How much each integer grows in a lap.
  std::vector<Term> growth_in_state_;
  std::vector<Term> growth_in_opening_;
  std::set<std::pair<std::size_t, std::string>> seen_;
  std::vector<std::pair<Active, std::size_t>> unexplored_;
  std::vector<std::pair<std::size_t, std::vector<Object>>> messages_;
};

}  // namespace

Certificate find_certificate(const Setup& setup, Approach approach, Stepper& stepper, Terms& terms,
                             const Limits& limits) {
  return CertificateSearch(setup, approach, stepper, terms, limits).run();
}

}  // namespace ringbound::shrinking_ring
