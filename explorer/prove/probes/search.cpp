#include "explorer/prove/probes/search.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "explorer/prove/probes/checker.hpp"

namespace ringbound::probes {
namespace {

constexpr std::size_t most_scenes = 300;
constexpr std::size_t most_legs = 80;
constexpr std::size_t most_hops_in_the_first_laps = 32;
constexpr std::size_t most_terms_in_a_field = 4;

std::vector<Probe> as_probes(const Streams& sent) {
  std::vector<Probe> probes;
  for (std::size_t port = 0; port < sent.size(); ++port) {
    for (const Object& body : sent[port]) {
      probes.push_back({port, body});
    }
  }
  return probes;
}

Values values_of(const Process& process, const std::vector<Probe>& out) {
  Values values{.processes = {process}};
  for (const Probe& probe : out) {
    values.messages.push_back(probe.body);
  }
  return values;
}

// A term with these values in the first three laps.
Term fitted(const Term& first, const Term& second, const Term& third) {
  const Term step = second - first;
  if (third - second == step) {
    return first + step * Symbol::lap;
  }
  return third - second == step * 2 ? first + step * (Term(Symbol::power) - 1) : Term::open();
}

// The greatest distance that the facts show to be reached.
std::optional<Term> reach_from(const std::vector<Term>& facts) {
  std::optional<Term> best;
  for (const Term& fact : facts) {
    const Term reach = Term(Symbol::distance) - fact;
    if (reach.grows_with_the_lap() && (!best || (reach - *best).is_never_negative())) {
      best = reach;
    }
  }
  return best;
}

class CertificateSearch {
 public:
  CertificateSearch(const Setup& setup, const Handlers& handlers, Terms& terms)
      : setup_(setup), handlers_(handlers), terms_(terms) {}

  Certificate run() && {
    check(watch_first_laps(Winner::largest) || watch_first_laps(Winner::smallest),
          "no process sends probes that turn back and make it send others");
    check(std::ranges::any_of(first_scene_, [](const Term& term) { return !term.as_constant(); }),
          "no integer grows from one probe to the next (in C++, it must be a GrowingInt)");
    while (true) {
      const Findings findings = examine(found_, setup_, handlers_, terms_);
      if (findings.confirmed) {
        return std::move(found_);
      }
      const std::size_t before = found_.scenes.size() + found_.legs.size();
      std::ranges::for_each(findings.legs, [&](const MissingLeg& leg) { add(leg); });
      std::ranges::for_each(findings.scenes, [&](const MissingScene& scene) { add(scene); });
      check(found_.scenes.size() + found_.legs.size() > before,
            "an integer grows in a way that the proof cannot follow");
      check(found_.scenes.size() <= most_scenes && found_.legs.size() <= most_legs,
            "a process or a probe can be in too many states, as when a field keeps growing");
    }
  }

 private:
  // What a process with a worse id, which has only started, does with it.
  std::vector<Probe> passed(const Probe& probe) const {
    Process process = stranger_;
    Streams sent = handlers_.nothing_sent();
    handlers_.deliver(process, probe.port, probe.body, sent);
    return as_probes(sent);
  }

  std::optional<Probe> reply_to(Probe probe) const {
    const std::size_t out = probe.port;
    for (std::size_t distance = 1; distance > 0;) {
      const std::vector<Probe> sent = passed(probe);
      if (sent.size() != 1 || distance == most_hops_in_the_first_laps ||
          (probe.port != out && sent[0].port == out)) {
        return std::nullopt;
      }
      probe = sent[0];
      distance = probe.port == out ? distance + 1 : distance - 1;
    }
    return probe;
  }

  bool watch_first_laps(Winner winner) {
    found_.winner = winner;
    Streams sent = handlers_.nothing_sent();
    stranger_ = handlers_.start(RawId{winner == Winner::largest ? 0U : 2U}, Handler::start, sent);
    sent = handlers_.nothing_sent();
    Process b = handlers_.start(owner_name, Handler::start, sent);
    std::array<std::vector<Term>, 3> laps;
    for (std::vector<Term>& integers : laps) {
      const std::vector<Probe> out = as_probes(std::exchange(sent, handlers_.nothing_sent()));
      integers = terms_.integers_in(values_of(b, out));
      if (out.empty() || integers.size() != laps[0].size()) {
        return false;
      }
      for (const Probe& probe : out) {
        const std::optional<Probe> reply = reply_to(probe);
        if (!reply) {
          return false;
        }
        handlers_.deliver(b, reply->port, reply->body, sent);
      }
    }
    for (std::size_t index = 0; index < laps[0].size(); ++index) {
      first_scene_.push_back(fitted(laps[0][index], laps[1][index], laps[2][index]));
    }
    return true;
  }

  void change(Object& body, const Terms::Change& how) {
    body = terms_.changed({.messages = {body}}, how).messages[0];
  }

  void change(Scene& scene, const Terms::Change& how) {
    for (Probe& probe : scene.out) {
      change(probe.body, how);
    }
    scene.process = terms_.changed({.processes = {scene.process}}, how).processes[0];
  }

  // Leaves open each integer that has been many terms in values of this shape.
  Values widened(const Values& values, char group) {
    proving::Names alike;
    for (const RawId id : handlers_.ids_in(values)) {
      alike[id] = owner_name;
    }
    const Values blank = terms_.changed(values, [](const Term& /*term*/) { return Term(); });
    auto& fields = met_[group + handlers_.text(handlers_.renamed(blank, alike))];
    std::size_t index = 0;
    return terms_.changed(values, [&](const Term& term) {
      std::set<Term>& field = fields[index++];
      field.insert(term);
      return field.size() > most_terms_in_a_field ? Term::open() : term;
    });
  }

  void add(const MissingScene& missing) {
    Scene scene = missing.scene;
    if (missing.is_first) {
      std::size_t index = 0;
      change(scene, [&](const Term& term) {
        const Term guess = index < first_scene_.size() ? first_scene_[index++] : term;
        return guess.is_open() || guess.at_lap(0) == term ? guess : term;
      });
    } else if (missing.may_end_lap && missing.has_sent) {
      change(scene, &Term::at_previous_lap);
      scene.size.reset();
    }
    if (!scene.is_of_b()) {
      scene.size.reset();  // None of its probes goes round, so this would rule nothing out.
    }
    scene.process = widened({.processes = {scene.process}}, 'p').processes[0];
    std::string key = handlers_.form({{scene.b}, {}, {scene.process}});
    for (const Probe& probe : scene.out) {
      key += std::to_string(probe.port) + handlers_.text(Streams{{probe.body}});
    }
    const int size = scene.size ? 1 + static_cast<int>(scene.size->is_passed) : 0;
    if (known_.emplace(key, 3 * number(scene.others) + size, scene.size.value_or(SizeFact{}).reach)
            .second) {
      found_.scenes.push_back(std::move(scene));
    }
  }

  // Calls `see` for each message that a stranger may send for it.
  void try_passing(const Probe& probe, const std::function<void(const Probe&)>& see) {
    terms_.for_each_way({}, [&] {
      try {
        std::ranges::for_each(passed(probe), see);
      } catch (const Error&) {
        // It may fail only beyond its reach, which is not known yet.
      } catch (const NoProof&) {
        // The same.
      }
    });
  }

  // From a probe on its first link to the same probe at any distance.
  void extend(Leg& leg) {
    const Probe first = leg.probe;
    try_passing(first, [&](const Probe& next) {
      const std::vector<Term> after = terms_.integers_in({.messages = {next.body}});
      std::size_t index = 0;
      if (next.port == first.port) {
        leg.probe = first;
        change(leg.probe.body, [&](const Term& term) {
          const Term step = index < after.size() ? after[index++] - term : 0;
          return term + step * (Term(Symbol::distance) - 1);
        });
      }
    });
    try_passing(leg.probe, [&](const Probe& next) {
      const std::optional<Term> reach = reach_from(terms_.facts());
      if (next.port != first.port && reach && (*reach - 1).is_never_negative()) {
        leg.reach = reach;
      }
    });
  }

  void add(const MissingLeg& missing) {
    Leg leg = missing.leg;
    if (missing.distance == Term(1)) {
      extend(leg);
    } else {
      const Term before = Term(Symbol::distance) * 2 - missing.distance;
      change(leg.probe.body, [&](const Term& term) { return term.with(Symbol::distance, before); });
      if (!leg.has_turned) {
        leg.reach.reset();
      } else if (leg.reach == Term(Symbol::distance)) {
        leg.reach = reach_from(missing.facts);
      }
    }
    leg.probe.body =
        widened({.messages = {leg.probe.body}}, leg.has_turned ? 't' : 'o').messages[0];
    const int flags = -1 - (leg.is_of_b ? 1 : 0) - (leg.has_turned ? 2 : 0);
    const std::string key =
        std::to_string(leg.probe.port) + handlers_.text(Streams{{leg.probe.body}});
    if (known_.emplace(key, flags, leg.reach.value_or(0)).second) {
      found_.legs.push_back(std::move(leg));
    }
  }

  const Setup& setup_;
  const Handlers& handlers_;
  Terms& terms_;
  Certificate found_;
  Process stranger_;
  std::vector<Term> first_scene_;  // Its integers.
  std::map<std::string, std::map<std::size_t, std::set<Term>>> met_;
  std::set<std::tuple<std::string, int, Term>> known_;
};

}  // namespace

Certificate find_certificate(const Setup& setup, const Handlers& handlers, Terms& terms) {
  return CertificateSearch(setup, handlers, terms).run();
}

}  // namespace ringbound::probes
