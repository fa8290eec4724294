#include "explorer/prove/probes/probes.hpp"

#include <doctest/doctest.h>

#include "explorer/prove/probes/checker.hpp"
#include "explorer/prove/probes/search.hpp"
#include "support.hpp"

namespace ringbound::test::turning {
namespace {

// All but the last show only once a probe has made `far` hops, or has that reach.
enum class Flaw {
  none,
  lets_a_smaller_probe_pass,
  swallows_a_larger_probe,
  reach_stops_growing,
  turns_early,
  bounces_a_reply,
  sends_a_probe_twice,
  probes_one_side,
  wins_on_its_replies,
  follows_a_probe,
  drops_the_announcement,
  passes_the_announcement_unheard,
  overflows,
  silent_when_woken,
};

constexpr int far = 16;

// A process that has decided takes no more part.
struct Probing {
  enum class Kind { out, back, won };
  struct Message {
    Kind kind;
    Id id;
    GrowingInt hops = 1;
    GrowingInt reach = 0;
    RINGBOUND_FIELDS(kind, id, hops, reach)
  };
  bool has_one_reply = false;
  bool is_done = false;
  RINGBOUND_FIELDS(has_one_reply, is_done)

  static bool shows(Node<Message>& node, Flaw flaw, GrowingInt measure = far) {
    return node.parameter("flaw", 0) == number(flaw) && measure >= far;
  }

  static void start(Node<Message>& node) { probe(node, 1); }
  static void wake(Node<Message>& node) {
    if (!shows(node, Flaw::silent_when_woken)) {
      start(node);
    }
  }

  static void probe(Node<Message>& node, GrowingInt reach) {
    node.send(Port::right, {Kind::out, node.id(), 1, reach});
    if (!shows(node, Flaw::probes_one_side, reach)) {
      node.send(Port::left, {Kind::out, node.id(), 1, reach});
    }
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    if (is_done) {
      return;
    }
    if (message.id == node.id()) {
      come_home(node, message);
    } else if (message.kind == Kind::out) {
      pass_outwards(node, from, message);
    } else if (message.kind == Kind::back) {
      const bool bounces = shows(node, Flaw::bounces_a_reply, message.reach);
      node.send(bounces ? from : opposite(from), message);
    } else if (!shows(node, Flaw::drops_the_announcement, message.hops)) {
      if (!shows(node, Flaw::passes_the_announcement_unheard, message.hops)) {
        is_done = true;
        node.follow(message.id);
      }
      node.send(opposite(from), {Kind::won, message.id, message.hops + 1});
    }
  }

  static void pass_outwards(Node<Message>& node, Port from, const Message& probe) {
    if (probe.id < node.id() ? !shows(node, Flaw::lets_a_smaller_probe_pass, probe.reach)
                             : shows(node, Flaw::swallows_a_larger_probe, probe.hops)) {
      return;
    }
    if (shows(node, Flaw::follows_a_probe, probe.hops)) {
      node.follow(probe.id);
    }
    const int scale = shows(node, Flaw::overflows) ? 1 << 27 : 1;
    if (probe.hops >= probe.reach * scale / scale || shows(node, Flaw::turns_early, probe.hops)) {
      node.send(from, {Kind::back, probe.id, 0, probe.reach});
      return;
    }
    for (int copy = shows(node, Flaw::sends_a_probe_twice, probe.hops) ? 2 : 1; copy > 0; --copy) {
      node.send(opposite(from), {Kind::out, probe.id, probe.hops + 1, probe.reach});
    }
  }

  void come_home(Node<Message>& node, const Message& message) {
    if (message.kind == Kind::out || shows(node, Flaw::wins_on_its_replies, message.reach)) {
      is_done = true;
      node.elect();
      node.send(Port::right, {Kind::won, node.id()});
    } else if (std::exchange(has_one_reply, !has_one_reply)) {
      probe(node, message.reach * (shows(node, Flaw::reach_stops_growing, message.reach) ? 1 : 2));
    }
  }
};

Setup with_flaw(Flaw flaw) {
  Setup setup = setup_of<Probing>();
  setup.parameters["flaw"].value = number(flaw);
  return setup;
}

Proof proof_of(const Setup& setup, Channels channels = Channels::fifo) {
  Limits limits;
  return prove_by_probes({setup, channels}, limits);
}

TEST_CASE("the proof by probes proves the correct election, and no rule that a flaw breaks") {
  CHECK(election_rules.is_within(proof_of(with_flaw(Flaw::none)).ruled_out_unordered));
  using enum ViolationKind;
  for (const auto& [flaw, kind] : {std::pair{Flaw::lets_a_smaller_probe_pass, two_leaders},
                                   {Flaw::swallows_a_larger_probe, no_leader},
                                   {Flaw::reach_stops_growing, livelock},
                                   {Flaw::turns_early, livelock},
                                   {Flaw::bounces_a_reply, livelock},
                                   {Flaw::sends_a_probe_twice, livelock},
                                   {Flaw::probes_one_side, no_leader},
                                   {Flaw::wins_on_its_replies, two_leaders},
                                   {Flaw::follows_a_probe, disagreement},
                                   {Flaw::drops_the_announcement, disagreement},
                                   {Flaw::passes_the_announcement_unheard, disagreement},
                                   {Flaw::overflows, livelock},
                                   {Flaw::silent_when_woken, no_leader}}) {
    const Setup setup = with_flaw(flaw);
    const Proof proof = proof_of(setup);
    const int shown = number(flaw);
    CAPTURE(shown);
    CHECK_FALSE(proof.ruled_out.has(kind));
    CHECK_FALSE(proof.reason.empty());
    CHECK((flaw == Flaw::bounces_a_reply) == (proof.reason.find("twice") != std::string::npos));
    if (flaw != Flaw::silent_when_woken) {
      CHECK_FALSE(run_on(setup, {arrange_ids(far / 2, IdOrder::random)}).violation);
    }
  }
}

TEST_CASE("the proof by probes claims no more than its argument gives") {
  const auto proves = [](const char* name, ViolationKind kind, Specification rules) {
    Setup setup = name == nullptr ? with_flaw(Flaw::none) : setup_of(name);
    setup.rules = std::move(rules);
    return proof_of(setup).ruled_out.has(kind);
  };
  CHECK(proves("hs", ViolationKind::wrong_winner, {.winner = Winner::largest}));
  CHECK_FALSE(proves("hs", ViolationKind::wrong_winner, {.winner = Winner::smallest}));
  CHECK_FALSE(proves("hs", ViolationKind::forbidden, {.forbidden = {Feature::left}}));
  CHECK_FALSE(proves("hs", ViolationKind::undecided, {.everyone = Everyone::decides}));
  CHECK(proves(nullptr, ViolationKind::undecided, {.everyone = Everyone::follows}));
}

TEST_CASE("the checker of probes rejects a certificate that is spoilt") {
  const Setup setup = setup_of("hs");
  proving::Terms terms(*setup.algorithm);
  Stepper stepper(setup, 1, terms);
  const Limits limits;
  const proving::Handlers handlers(*setup.algorithm, stepper, {Port::right, Port::left}, limits);
  const probes::Certificate found = probes::find_certificate(setup, handlers, terms);
  const auto is_confirmed = [&](const probes::Certificate& certificate) {
    return probes::examine(certificate, setup, handlers, terms).confirmed.has_value();
  };
  CHECK(is_confirmed(found));
  for (std::size_t index = 0; index < found.scenes.size(); ++index) {
    probes::Certificate spoilt = found;
    spoilt.scenes.erase(spoilt.scenes.begin() + static_cast<std::ptrdiff_t>(index));
    CHECK_FALSE(is_confirmed(spoilt));
  }
  for (std::size_t index = 0; index < found.legs.size(); ++index) {
    probes::Certificate spoilt = found;
    probes::Leg& leg = spoilt.legs[index];
    leg.reach = leg.reach.value_or(0) + (leg.has_turned ? 1 : -1);
    CHECK_FALSE(is_confirmed(spoilt));
  }
}

}  // namespace
}  // namespace ringbound::test::turning
