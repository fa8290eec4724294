#include "explorer/prove/probes/checker.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace ringbound::probes {
namespace {

constexpr std::size_t most_probes_out = 6;
constexpr const char* follows_early = "a process may follow before the leader has told it to";

// Values with their integers taken out.
struct Outline {
  std::string shape;
  std::vector<Term> integers;

  bool stands_for(const Outline& other, const Terms::Change& change) const {
    return shape == other.shape &&
           std::ranges::equal(integers, other.integers, [&](const Term& listed, const Term& met) {
             return listed.is_open() || (!met.is_open() && change(listed) == met);
           });
  }
};

Term unchanged(const Term& term) {
  return term;
}

Terms::Change open_if_it_has(Symbol symbol) {
  return [=](const Term& term) { return term.has_any({symbol}) ? Term::open() : term; };
}

Term without_other_lap(const Term& term) {
  return term.has_any({Symbol::other_lap, Symbol::other_power}) ? Term::open() : term;
}

std::set<std::size_t> reached_from(std::size_t first,
                                   const std::vector<std::set<std::size_t>>& next) {
  std::set<std::size_t> reached{first};
  for (std::vector unexplored{first}; !unexplored.empty();) {
    const std::size_t from = unexplored.back();
    unexplored.pop_back();
    for (const std::size_t to : next[from]) {
      if (reached.insert(to).second) {
        unexplored.push_back(to);
      }
    }
  }
  return reached;
}

class Checker {
 public:
  Checker(const Certificate& certificate, const Handlers& handlers, Terms& terms)
      : certificate_(certificate),
        handlers_(handlers),
        terms_(terms),
        next_legs_(certificate.legs.size()),
        fates_(certificate.legs.size()),
        next_scenes_(certificate.scenes.size()) {
    for (const Scene& scene : certificate.scenes) {
      scenes_.push_back(outline_of(scene));
    }
    for (const Leg& leg : certificate.legs) {
      check(!leg.reach || leg.reach->grows_with_the_lap(), "a probe's reach does not grow");
      legs_.push_back(outline_of(leg));
    }
  }

  Findings run(bool can_be_woken) && {
    check_first_step(Handler::start);
    if (can_be_woken) {
      check_first_step(Handler::wake);
    }
    for (std::size_t scene = 0; scene < scenes_.size(); ++scene) {
      for (std::size_t leg = 0; leg < legs_.size(); ++leg) {
        check_passing(scene, leg);
      }
    }
    for (std::size_t leg = 0; leg < legs_.size(); ++leg) {
      only_announcements_recruit_ &= !may_recruit(leg) || is_announcement(leg);
    }
    for (std::size_t scene = 0; scene < scenes_.size(); ++scene) {
      for (std::size_t which = 0; which < certificate_.scenes[scene].out.size(); ++which) {
        check_ends_of_journey(scene, which);
      }
    }
    if (found_.scenes.empty() && found_.legs.empty()) {
      found_.confirmed = conclusion();
    }
    return std::move(found_);
  }

 private:
  // What the other processes may do with a leg.
  struct Fate {
    bool is_swallowed_by_a_follower = false;
    bool is_swallowed_by_another = false;
    bool recruits = false;  // A process other than B begins to follow.
    // Each process passes it outwards and then follows, or has followed before and swallows it.
    bool announces = true;
    Decided by_passing_it_on = Decided::follows;
  };

  bool may_recruit(std::size_t first) const {
    return std::ranges::any_of(reached_from(first, next_legs_),
                               [&](std::size_t leg) { return fates_[leg].recruits; });
  }

  bool is_announcement(std::size_t first) const {
    return std::ranges::all_of(reached_from(first, next_legs_),
                               [&](std::size_t leg) { return fates_[leg].announces; });
  }

  bool beats(RawId first, RawId second) const {
    return certificate_.winner == Winner::largest ? first > second : first < second;
  }

  Outline outline_of(const std::string& flags, const Values& values) const {
    const Values blank = terms_.changed(values, [](const Term& /*term*/) { return Term(); });
    return {flags + ':' + handlers_.form(blank), terms_.integers_in(values)};
  }

  Outline outline_of(const Leg& leg) const {
    const std::string flags{leg.probe.port == 0 ? 'r' : 'l', leg.is_of_b ? 'b' : 'a',
                            leg.has_turned ? 't' : 'o'};
    return outline_of(flags, {{owner_name}, {leg.probe.body}});
  }

  Outline outline_of(const Scene& scene) const {
    std::string flags = std::to_string(number(scene.others));
    Values values{{scene.b}, {}, {scene.process}};
    for (const Probe& probe : scene.out) {
      flags += probe.port == 0 ? 'r' : 'l';
      values.messages.push_back(with_owner(probe.body, owner_name, scene.process.id));
    }
    return outline_of(flags, values);
  }

  Object with_owner(const Object& body, RawId from, RawId to) const {
    const Values message{.messages = {body}};
    check(std::ranges::all_of(handlers_.ids_in(message), [&](RawId id) { return id == from; }),
          "a message carries another id than that of the process that has set it off");
    return handlers_.renamed(message, {{from, to}}).messages[0];
  }

  std::vector<Probe> probes_in(const Streams& sent, RawId owner, const Terms::Change& change) {
    std::vector<Probe> probes;
    for (std::size_t port = 0; port < sent.size(); ++port) {
      for (const Object& body : terms_.changed({.messages = sent[port]}, change).messages) {
        probes.push_back({port, with_owner(body, owner, owner_name)});
      }
    }
    return probes;
  }

  std::optional<std::size_t> find(const Scene& scene, const Terms::Change& change) const {
    check(scene.process.decision == RawId::unset || scene.process.decision == scene.b,
          "a process may be elected or followed whose id is not the best");
    check(scene.out.size() <= most_probes_out, "a process may have many messages on their way");
    const Outline met = outline_of(scene);
    for (std::size_t index = 0; index < scenes_.size(); ++index) {
      const std::optional<SizeFact>& size = certificate_.scenes[index].size;
      if (scenes_[index].stands_for(met, change) &&
          (!size || SizeFact{change(size->reach), size->is_passed} == scene.size)) {
        return index;
      }
    }
    return std::nullopt;
  }

  std::optional<std::size_t> add_step(std::size_t from, const Scene& scene) {
    const std::optional<std::size_t> to = find(scene, unchanged);
    if (to) {
      next_scenes_[from].insert(*to);
    } else {
      found_.scenes.push_back({scene});
    }
    return to;
  }

  // On the way back, `leg.reach` is a distance that it has reached.
  std::optional<std::size_t> find(const Leg& leg, const Term& distance) {
    const Outline met = outline_of(leg);
    const auto placed = [&](const Term& term) { return term.with(Symbol::distance, distance); };
    for (std::size_t index = 0; index < legs_.size(); ++index) {
      const std::optional<Term>& reach = certificate_.legs[index].reach;
      const auto has_its_reach = [&] {
        return terms_.is_never_negative(leg.has_turned ? leg.reach.value_or(Term::open()) - *reach
                                                       : *reach - distance);
      };
      if (legs_[index].stands_for(met, placed) && (!reach || has_its_reach())) {
        return index;
      }
    }
    found_.legs.push_back({leg, distance, terms_.facts()});
    return std::nullopt;
  }

  // Fact 1.
  void check_first_step(Handler handler) {
    constexpr RawId own{2};
    for (const RawId b : {own, RawId{certificate_.winner == Winner::largest ? 3U : 1U}}) {
      Streams sent = handlers_.nothing_sent();
      Scene scene{handlers_.start(own, handler, sent), b};
      check(!scene.is_follower(), follows_early);
      scene.out = probes_in(sent, own, unchanged);
      if (!find(scene, [](const Term& term) { return term.at_lap(0); })) {
        found_.scenes.push_back({.scene = scene, .is_first = true});
      }
    }
  }

  static std::vector<Term> facts_of(const Leg& leg) {
    return leg.reach && !leg.has_turned ? std::vector{*leg.reach - Symbol::distance}
                                        : std::vector<Term>{};
  }

  // Fact 2.
  void check_passing(std::size_t scene_index, std::size_t leg_index) {
    const Scene& listed = certificate_.scenes[scene_index];
    const Leg& leg = certificate_.legs[leg_index];
    const Values state =
        terms_.changed({{listed.b}, {}, {listed.process}}, &Term::with_laps_exchanged);
    for (const auto& [of_state, of_owner] : handlers_.merges(state, {{owner_name}})) {
      const RawId owner = of_owner.at(owner_name);
      Scene scene = listed;
      scene.b = of_state.at(listed.b);
      scene.process = handlers_.renamed(state, of_state).processes[0];
      if (owner != scene.process.id && (leg.is_of_b ? owner == scene.b : beats(scene.b, owner))) {
        terms_.for_each_way(facts_of(leg), [&] { pass(scene_index, scene, leg_index, owner); });
      }
    }
  }

  void pass(std::size_t scene_index, Scene scene, std::size_t leg_index, RawId owner) {
    const Leg& leg = certificate_.legs[leg_index];
    const bool has_followed = scene.is_follower();
    Streams streams = handlers_.nothing_sent();
    handlers_.deliver(scene.process, leg.probe.port, with_owner(leg.probe.body, owner_name, owner),
                      streams);
    const auto in_its_own_lap = [](const Term& term) {
      return without_other_lap(open_if_it_has(Symbol::distance)(term).with_laps_exchanged());
    };
    scene.process = terms_.changed({.processes = {scene.process}}, in_its_own_lap).processes[0];
    add_step(scene_index, scene);

    const std::vector<Probe> sent = probes_in(streams, owner, without_other_lap);
    check(sent.size() <= 1, "a process may send several messages for one of another's");
    Fate& fate = fates_[leg_index];
    fate.recruits |= !has_followed && scene.is_follower();
    if (sent.empty()) {
      (has_followed ? fate.is_swallowed_by_a_follower : fate.is_swallowed_by_another) = true;
      fate.announces &= has_followed;
      return;
    }
    const bool turns = sent[0].port != leg.probe.port;
    check(!turns || !leg.has_turned, "a message may turn back twice before it is home");
    const bool goes_out = !turns && !leg.has_turned;
    fate.announces &= goes_out && scene.is_follower();
    if (goes_out) {
      check(!scene.is_of_b(), "the process with the best id may let another's probe pass");
      const Decided decided = scene.is_follower()      ? Decided::follows
                              : scene.process.has_lost ? Decided::lost_or_follows
                                                       : Decided::nothing;
      fate.by_passing_it_on = std::min(fate.by_passing_it_on, decided);
    }
    const Leg after{sent[0], leg.is_of_b, !goes_out, turns ? Term(Symbol::distance) : leg.reach};
    if (const auto next = find(after, Term(Symbol::distance) + (goes_out ? 1 : -1))) {
      next_legs_[leg_index].insert(*next);
    }
  }

  // Fact 3.
  void check_ends_of_journey(std::size_t scene_index, std::size_t which) {
    Scene rest = certificate_.scenes[scene_index];
    const std::optional<std::size_t> first = find({rest.out[which], rest.is_of_b()}, 1);
    if (!first) {
      return;
    }
    rest.out.erase(rest.out.begin() + static_cast<std::ptrdiff_t>(which));
    const bool is_elected = rest.process.is_leader();
    check(is_elected || !may_recruit(*first), follows_early);
    const std::set<std::size_t> journey = reached_from(*first, next_legs_);
    Decided by_going_round = Decided::follows;
    for (const std::size_t leg : journey) {
      by_going_round = std::min(by_going_round, fates_[leg].by_passing_it_on);
    }
    for (const std::size_t index : journey) {
      const Leg& leg = certificate_.legs[index];
      if (fates_[index].is_swallowed_by_another) {
        add_step(scene_index, rest);
      }
      if (fates_[index].is_swallowed_by_a_follower && (is_elected || !rest.is_of_b())) {
        Scene scene = rest;
        if (is_elected && only_announcements_recruit_ && is_announcement(*first)) {
          scene.others = Decided::follows;
        }
        add_step(scene_index, scene);
      }
      const bool is_ruled_out = leg.reach && rest.size == SizeFact{*leg.reach, !leg.has_turned};
      if (is_ruled_out || (!leg.has_turned && !leg.is_of_b)) {
        continue;
      }
      Scene scene = rest;
      scene.others = leg.has_turned ? rest.others : std::max(rest.others, by_going_round);
      scene.size = leg.reach ? SizeFact{*leg.reach, leg.has_turned} : rest.size;
      terms_.for_each_way(facts_of(leg), [&] { come_home(scene_index, scene, leg); });
    }
  }

  void come_home(std::size_t scene_index, Scene scene, const Leg& leg) {
    const auto at_home = [&](const Term& term) {
      return leg.has_turned ? term.with(Symbol::distance, 0) : term;
    };
    const Object body = with_owner(leg.probe.body, owner_name, scene.process.id);
    Streams sent = handlers_.nothing_sent();
    handlers_.deliver(scene.process, leg.probe.port,
                      terms_.changed({.messages = {body}}, at_home).messages[0], sent);
    check(scene.is_follower() == certificate_.scenes[scene_index].is_follower(), follows_early);
    const Terms::Change forget = open_if_it_has(Symbol::distance);
    scene.process = terms_.changed({.processes = {scene.process}}, forget).processes[0];
    for (Probe& probe : probes_in(sent, scene.process.id, forget)) {
      scene.out.push_back(std::move(probe));
    }
    const bool may_end_lap = leg.has_turned && leg.reach;
    if (const std::optional<std::size_t> next = find(scene, unchanged)) {
      next_scenes_[scene_index].insert(*next);
      homecomings_.emplace(scene_index, *next);
    } else if (may_end_lap && find(scene, &Term::at_next_lap)) {
      reaches_.insert(*leg.reach);
    } else {
      found_.scenes.push_back({.scene = scene,
                               .may_end_lap = may_end_lap,
                               .has_sent = !sent[0].empty() || !sent[1].empty()});
    }
  }

  // A lap ends only if its reach is less than n.
  static double laps_until_it_passes_every_ring(const Term& reach) {
    const auto per_lap = static_cast<double>(reach.factor(Symbol::lap));
    const double behind = reach.at_lap(0).largest_magnitude(0, 0);
    const double way = static_cast<double>(largest_ring) + behind;
    return reach.at_lap(0).is_open()        ? HUGE_VAL
           : reach.has_any({Symbol::power}) ? std::ceil(std::log2(way + 1))
                                            : std::ceil(way / per_lap);
  }

  // Facts 4 and 5.
  Confirmed conclusion() const {
    Confirmed confirmed;
    for (const Scene& scene : certificate_.scenes) {
      confirmed.nobody_follows &= !scene.is_follower();
      if (scene.is_of_b() && scene.out.empty()) {
        confirmed.b_ends_as_leader &= scene.process.is_leader();
        confirmed.others = std::min(confirmed.others, scene.others);
      }
    }
    for (const auto& [from, to] : homecomings_) {
      confirmed.every_run_ends &= !reached_from(to, next_scenes_).contains(from);
    }
    for (const Term& reach : reaches_) {
      confirmed.most_laps = std::max(confirmed.most_laps, laps_until_it_passes_every_ring(reach));
    }
    return confirmed;
  }

  const Certificate& certificate_;
  const Handlers& handlers_;
  Terms& terms_;
  std::vector<Outline> scenes_;
  std::vector<Outline> legs_;
  std::vector<std::set<std::size_t>> next_legs_;
  std::vector<Fate> fates_;
  bool only_announcements_recruit_ = true;
  // The steps within a lap, and those of them in which a process receives a probe of its own.
  std::vector<std::set<std::size_t>> next_scenes_;
  std::set<std::pair<std::size_t, std::size_t>> homecomings_;
  std::set<Term> reaches_;  // Of the probes that end a lap.
  Findings found_;
};

}  // namespace

Findings examine(const Certificate& certificate, const Setup& setup, const Handlers& handlers,
                 Terms& terms) {
  return Checker(certificate, handlers, terms).run(setup.can_be_woken());
}

}  // namespace ringbound::probes
