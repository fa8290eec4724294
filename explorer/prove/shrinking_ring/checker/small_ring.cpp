#include "explorer/prove/shrinking_ring/checker/small_ring.hpp"

#include <algorithm>
#include <bit>

namespace ringbound::shrinking_ring::checker {
namespace {

constexpr std::size_t most_messages_on_a_link = 16;

using Messages = std::vector<Object>;

// A listed state, with the ring's held ids placed among its own.
struct Actor {
  Process process;
  Names of_held;
};

// A place on the ring: an active process, the owner of a held id, or any other relay.
struct Role {
  std::vector<Actor> actors;
  Messages sent = {};
  std::vector<Messages> answers = {};  // What it sends on receiving each message.
};

class SmallRing {
 public:
  SmallRing(const Certificate& certificate, const Handlers& handlers, std::vector<RawId> held)
      : certificate_(certificate), handlers_(handlers), held_(std::move(held)) {}

  // Bit i of `apart` says that a relay, and not its holder, owns the i-th held id. Returns false if
  // no listed state fits some role, so that the ring never comes about.
  bool cast(const Stage& stage, const Table& table, std::size_t apart) {
    for (std::size_t place = 0; place < held_.size(); ++place) {
      const RawId id = held_[place];
      const bool is_apart = (apart >> place & 1) != 0;
      if (is_apart) {
        roles_.push_back({relays_that_own(id)});
      }
      Role& holder = roles_.emplace_back(Role{.sent = table.opening(id)[0]});
      for (const Active& active : stage.actives) {
        add_actors(active, id, is_apart ? RawId::unset : id, holder.actors);
      }
    }
    return std::ranges::none_of(roles_, [](const Role& role) { return role.actors.empty(); });
  }

  void check_to_the_end(Ending& ending) {
    const RawId leader = run_first_actors();
    ending.note_winner(leader, std::ranges::min(held_), std::ranges::max(held_));
    // These phases are among the lg n that the bound counts anyway.
    const std::size_t counted = certificate_.rounds * (std::bit_width(held_.size()) - 1);
    Role bystander{relays_that_own(RawId::unset)};
    Answers answers;
    for (std::size_t place = 0; place < roles_.size(); ++place) {
      const Messages& stream = stream_into(place);
      ending.most_sent = std::max(ending.most_sent + counted, stream.size()) - counted;
      bystander.answers.clear();
      for (const Object& message : stream) {
        bystander.answers.push_back({message});
      }
      for (const Role* role : {&roles_[place], &bystander}) {
        for (const Actor& actor : role->actors) {
          ending.check_decision(after_acting(actor, *role, stream), actor.of_held.at(leader),
                                answers);
        }
      }
    }
  }

 private:
  // An unset `owned` stands for none of the held ids.
  void add_actors(const Active& listed, RawId holds, RawId owned, std::vector<Actor>& all) const {
    const Values state{{listed.held}, {}, {listed.process}};
    for (const auto& [of_state, of_held] : handlers_.merges(state, {held_})) {
      const RawId own_id = of_state.at(listed.process.id);
      const auto fits = [&](const auto& name) {
        return (name.second == own_id) == (name.first == owned);
      };
      if (std::ranges::all_of(of_held, fits) &&
          (holds == RawId::unset || of_held.at(holds) == of_state.at(listed.held))) {
        all.push_back({handlers_.renamed(state, of_state).processes[0], of_held});
      }
    }
  }

  std::vector<Actor> relays_that_own(RawId owned) const {
    std::vector<Actor> all;
    for (const Process& relay : certificate_.relays) {
      add_actors({relay}, RawId::unset, owned, all);
    }
    return all;
  }

  const Messages& stream_into(std::size_t place) const {
    return roles_[(place + roles_.size() - 1) % roles_.size()].sent;
  }

  // What it sends may have no other ids than the held ones.
  Messages answer(Actor& actor, const Object& message) const {
    Streams sent = handlers_.nothing_sent();
    const Values placed = handlers_.renamed({.messages = {message}}, actor.of_held);
    handlers_.deliver(actor.process, 0, placed.messages[0], sent);
    Names back;
    for (const auto& [id, name] : actor.of_held) {
      back[name] = id;
    }
    return handlers_.renamed({.messages = sent[0]}, back).messages;
  }

  // Writes down what each role sends, and returns the leader's id.
  RawId run_first_actors() {
    std::vector<Actor> ring;
    ring.reserve(roles_.size());
    for (const Role& role : roles_) {
      ring.push_back(role.actors[0]);
    }
    for (bool has_ended = false; !std::exchange(has_ended, true);) {
      for (std::size_t place = 0; place < ring.size(); ++place) {
        Role& role = roles_[place];
        if (role.answers.size() < stream_into(place).size()) {
          has_ended = false;
          const Messages sent = answer(ring[place], stream_into(place)[role.answers.size()]);
          role.answers.push_back(sent);
          role.sent.insert(role.sent.end(), sent.begin(), sent.end());
          check(role.sent.size() <= most_messages_on_a_link,
                "the last few active processes may go on sending");
        }
      }
    }
    for (const Actor& actor : ring) {
      for (const auto& [id, name] : actor.of_held) {
        if (actor.process.is_leader() && actor.process.id == name) {
          return id;
        }
      }
    }
    throw NoProof{"the last few active processes may not elect the owner of an id that they hold"};
  }

  Process after_acting(Actor actor, const Role& role, const Messages& stream) const {
    for (std::size_t turn = 0; turn < stream.size(); ++turn) {
      const std::string answered = handlers_.text(Streams{answer(actor, stream[turn])});
      check(answered == handlers_.text(Streams{role.answers[turn]}),
            "what a process does in the last phases depends on more than the ids that are held");
    }
    return actor.process;
  }

  const Certificate& certificate_;
  const Handlers& handlers_;
  std::vector<RawId> held_;
  std::vector<Role> roles_;
};

}  // namespace

void check_small_rings(const Certificate& certificate, const Stage& stage, const Table& table,
                       const Handlers& handlers, Ending& ending) {
  for (std::size_t size = 1; size < certificate.smallest_ring(); ++size) {
    std::vector<RawId> held = arrange_ids(size, IdOrder::increasing);
    do {
      for (std::size_t apart = 0; apart < std::size_t{1} << size; ++apart) {
        if (SmallRing ring(certificate, handlers, held); ring.cast(stage, table, apart)) {
          ring.check_to_the_end(ending);
        }
      }
    } while (std::next_permutation(held.begin() + 1, held.end()));  // The others are rotations.
  }
}

}  // namespace ringbound::shrinking_ring::checker
