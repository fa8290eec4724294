#include "explorer/prove/shrinking_ring/shrinking_ring.hpp"

#include <doctest/doctest.h>

#include "explorer/prove/shrinking_ring/checker/checker.hpp"
#include "explorer/prove/shrinking_ring/search.hpp"
#include "verifying.hpp"

namespace ringbound::test::phases {
namespace {

enum class Flaw {
  none,
  all_drop_out,
  silent_when_woken,
  misreads_a_borrowed_id,
  relay_drops_its_own_id,
  relay_drops_the_announcement,
  some_relays_do_not_follow,
  relay_follows_itself,
  last_gives_up_after_two_phases,
  gives_up_after_many_phases,
  reads_the_size,
  drops_an_early_id,
};

struct Sent {
  bool announces;
  Id id;
  bool is_second = false;
  RINGBOUND_FIELDS(announces, id, is_second)
};

bool has(Node<Sent>& node, Flaw flaw) {
  return node.parameter("flaw", 0) == number(flaw);
}

struct OneWay {
  using Message = Sent;
  std::optional<Id> held;
  std::optional<Id> near;
  GrowingInt phase = 0;
  RINGBOUND_FIELDS(held, near, phase)

  void start(Node<Sent>& node) { offer(node, node.id()); }
  void wake(Node<Sent>& node) {
    held = node.id();
    if (!has(node, Flaw::silent_when_woken)) {
      start(node);
    }
  }
  void offer(Node<Sent>& node, Id id) {
    held = id;
    node.send(Port::right, {false, id});
  }

  void receive(Node<Sent>& node, Port /*from*/, const Sent& message) {
    if (!held) {
      relay(node, message);
    } else if (near) {
      end_phase(node, *std::exchange(near, std::nullopt), message.id);
    } else if (message.announces) {
      node.follow(message.id);
      if (node.parameter("outputs", 0) == 1) {
        node.output(message.id);
      }
    } else if (message.id != *held) {
      near = message.id;
      const bool misreads = has(node, Flaw::misreads_a_borrowed_id) && *held != node.id();
      node.send(Port::right, {misreads, message.id, true});
    } else if (!gives_up(node)) {
      node.send(Port::right, {true, *held});
    }
  }

  bool gives_up(Node<Sent>& node) const {
    return (has(node, Flaw::last_gives_up_after_two_phases) && phase == 2) ||
           (has(node, Flaw::gives_up_after_many_phases) && phase == 30) ||
           (has(node, Flaw::reads_the_size) && node.size() == 5);
  }

  void end_phase(Node<Sent>& node, Id first, Id second) {
    const bool is_pair = second == *held;
    if (first > *held && first > second && !(is_pair && has(node, Flaw::all_drop_out))) {
      if (has(node, Flaw::gives_up_after_many_phases) || node.parameter("counts", 0) == 1 ||
          (has(node, Flaw::last_gives_up_after_two_phases) && phase < 2)) {
        ++phase;
      }
      offer(node, first);
    } else {
      held.reset();
    }
  }

  static void relay(Node<Sent>& node, const Sent& message) {
    const bool is_own = message.id == node.id();
    if (message.announces && (is_own || !has(node, Flaw::some_relays_do_not_follow))) {
      node.follow(has(node, Flaw::relay_follows_itself) ? node.id() : message.id);
    }
    const bool drops = (message.announces && has(node, Flaw::relay_drops_the_announcement)) ||
                       (message.is_second && has(node, Flaw::relay_drops_its_own_id));
    if (!is_own || !drops) {
      node.send(Port::right, message);
    }
  }
};

// It keeps one id from each side. That is right in rounds, where no message comes early.
struct TwoWay {
  using Message = Sent;
  bool is_relay = false;
  std::array<std::optional<Id>, 2> heard;
  RINGBOUND_FIELDS(is_relay, heard)

  static void start(Node<Sent>& node) {
    node.send(Port::left, {false, node.id()});
    node.send(Port::right, {false, node.id()});
  }

  void receive(Node<Sent>& node, Port from, const Sent& message) {
    if (is_relay) {
      node.send(opposite(from), message);
    } else if (message.id == node.id()) {
      node.elect();
    } else if (heard.at(number(from))) {
      return;
    } else if (heard.at(number(from)) = message.id; heard[0] && heard[1]) {
      is_relay = std::max(heard[0], heard[1]) > node.id();
      heard = {};
      if (!is_relay) {
        start(node);
      }
    }
  }
};

enum class Slip {
  none,
  sends_the_nearer,
  relay_swallows_its_own_id,
  owner_passes_its_id_on,
  some_relays_drop_the_announcement,
  late_phase_drops_out,
  late_relay_drops,
  count_overflows,
};

// A process wins on seeing its own id. Each message names its phase.
struct Listening {
  struct Message {
    Id id;
    GrowingInt phase;
    bool announces = false;
    RINGBOUND_FIELDS(id, phase, announces)
  };
  std::optional<Id> held;
  std::optional<Id> near;
  GrowingInt phase = 0;
  RINGBOUND_FIELDS(held, near, phase)

  static bool slips(Node<Message>& node, Slip slip) {
    return node.parameter("slip", 0) == number(slip);
  }

  void start(Node<Message>& node) {
    held = node.id();
    node.send(Port::right, {*held, phase});
  }

  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    if (message.id == node.id()) {
      if (!held && slips(node, Slip::relay_swallows_its_own_id)) {
        return;
      }
      node.elect();
      if (!message.announces || slips(node, Slip::owner_passes_its_id_on)) {
        node.send(Port::right, {message.id, 0, true});
      }
    } else if (message.announces) {
      node.follow(message.id);
      if (held || near < node.id() || !slips(node, Slip::some_relays_drop_the_announcement)) {
        node.send(Port::right, message);
      }
    } else if (!held) {
      if (!slips(node, Slip::late_relay_drops) || phase < 100) {
        node.send(Port::right, message);
      }
    } else if (message.phase == phase) {
      take_part(node, message.id);
    }
  }

  void take_part(Node<Message>& node, Id id) {
    if (!near) {
      near = id;
      node.send(Port::right,
                {slips(node, Slip::sends_the_nearer) ? id : std::max(id, *held), phase});
    } else if (near >= held && near >= id &&
               !(slips(node, Slip::late_phase_drops_out) && phase == 100) &&
               !(slips(node, Slip::count_overflows) && (phase << 27) + 1 == phase << 27)) {
      held = std::exchange(near, std::nullopt);
      node.send(Port::right, {*held, ++phase});
    } else {
      held.reset();
    }
  }
};

Setup with_flaw(Flaw flaw) {
  Setup setup = flaw == Flaw::drops_an_early_id ? setup_of<TwoWay>() : setup_of<OneWay>();
  setup.parameters["flaw"].value = number(flaw);
  return setup;
}

Proof proof_of(const Setup& setup, Channels channels = Channels::fifo) {
  Limits limits;
  return prove_by_shrinking_ring({setup, channels}, limits);
}

TEST_CASE("the shrinking ring proves the correct election, and none with a flaw") {
  CHECK(election_rules.is_within(proof_of(with_flaw(Flaw::none)).ruled_out));
  for (int index = 1; index <= number(Flaw::drops_an_early_id); ++index) {
    CAPTURE(index);
    const auto flaw = static_cast<Flaw>(index);
    const Proof proof = proof_of(with_flaw(flaw));
    CHECK(proof.ruled_out.empty());
    CHECK_FALSE(proof.reason.empty());
    // That one shows only on a ring of 2^30.
    if (flaw != Flaw::gives_up_after_many_phases) {
      CHECK(verified(with_flaw(flaw), {{.size = 5}}).violation);
    }
  }
}

TEST_CASE("the shrinking ring allows a counter that nothing tests") {
  Setup setup = with_flaw(Flaw::none);
  setup.parameters["counts"].value = 1;
  CHECK(election_rules.is_within(proof_of(setup).ruled_out));
}

TEST_CASE("the shrinking ring follows owners and counted phases, and refuses each slip in them") {
  for (int slip = 0; slip <= number(Slip::count_overflows); ++slip) {
    CAPTURE(slip);
    Setup setup = setup_of<Listening>();
    setup.parameters["slip"].value = slip;
    const Proof proof = proof_of(setup);
    CHECK((slip == 0 ? election_rules.is_within(proof.ruled_out) : proof.ruled_out.empty()));
    if (slip < number(Slip::late_phase_drops_out)) {
      CHECK(verified(setup, {{.size = 6}}).violation.has_value() == (slip != 0));
    }
  }
}

TEST_CASE("the shrinking ring claims no more than its argument gives") {
  CHECK(proof_of(setup_of("peterson"), Channels::unordered).ruled_out.empty());
  Setup anonymous = setup_of("peterson");
  anonymous.rules.forbidden = {Feature::id};
  CHECK(proof_of(anonymous).ruled_out.empty());
  Setup with_output = with_flaw(Flaw::none);
  with_output.parameters["outputs"].value = 1;
  CHECK(proof_of(with_output).ruled_out.empty());
  // Its phases fit together, but neighbours can both survive, and it is quadratic.
  CHECK_FALSE(proof_of(setup_of("lcr")).bound);
  const auto proves_winner = [](Setup setup, Winner winner) {
    setup.rules.winner = winner;
    return proof_of(setup).ruled_out.has(ViolationKind::wrong_winner);
  };
  CHECK(proves_winner(with_flaw(Flaw::none), Winner::largest));
  CHECK_FALSE(proves_winner(with_flaw(Flaw::none), Winner::smallest));
  CHECK_FALSE(proves_winner(setup_of("peterson"), Winner::largest));
}

TEST_CASE("the checker of the shrinking ring rejects a certificate that is spoilt") {
  using shrinking_ring::Certificate;
  const std::array<void (*)(Certificate&), 7> spoilers{
      [](Certificate& spoilt) { spoilt.relays.clear(); },
      [](Certificate& spoilt) { spoilt.stages[0].actives.pop_back(); },
      [](Certificate& spoilt) { spoilt.stages[0].rows.pop_back(); },
      [](Certificate& spoilt) { spoilt.stages[0].rows[0].survives ^= true; },
      [](Certificate& spoilt) { spoilt.stages[0].taken_over = 0; },
      [](Certificate& spoilt) { spoilt.ports[0] = Port::left; },
      // The process acts as its row says, but no neighbour sends it that message.
      [](Certificate& spoilt) {
        shrinking_ring::Row& row = spoilt.stages[0].rows.at(2);
        row.received.back()[0] = row.received[0].back();
      }};
  for (const char* name : {"peterson", "franklin"}) {
    const Setup setup = setup_of(name);
    proving::Terms terms(*setup.algorithm);
    Stepper stepper(setup, 1, terms);
    const Limits limits;
    const Certificate found = shrinking_ring::find_certificate(setup, {}, stepper, terms, limits);
    CHECK_NOTHROW(shrinking_ring::checker::confirm(found, setup, stepper, terms, limits));
    for (std::size_t index = 0; index < spoilers.size(); ++index) {
      CAPTURE(index);
      Certificate spoilt = found;
      spoilers.at(index)(spoilt);
      CHECK_THROWS_AS(shrinking_ring::checker::confirm(spoilt, setup, stepper, terms, limits),
                      shrinking_ring::NoProof);
    }
  }
}

}  // namespace
}  // namespace ringbound::test::phases
