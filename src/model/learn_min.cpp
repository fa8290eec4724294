#include "model/learn_min.hpp"

#include <array>
#include <utility>

#include "model/outbox.hpp"

namespace ringbound {
namespace {

struct State {
  Object inner;
  bool elected = false;
  RawId lap_origin = RawId::unset;  // The inner leader, once one is known here.
};

enum class Kind { inner, collect, announce };

struct Message {
  Kind kind = Kind::inner;
  Object inner = {};
  RawId origin = RawId::unset;
  RawId smallest = RawId::unset;
};

// Keeps the inner algorithm's decisions from the engine, and wraps its messages.
class InnerHost final : public ForwardingHost {
 public:
  explicit InnerHost(abi::Host& outer) : ForwardingHost(outer), wrapping_(outer) {
    next_send_ = unsent_.data();
    sends_end_ = unsent_.data() + unsent_.size();
  }
  void follow(RawId leader) override { elected = elected || leader == self; }
  void lose() override {}

  void pass_sends_on() {
    for (Send& send : std::span(unsent_.data(), std::exchange(next_send_, unsent_.data()))) {
      wrapping_.send(send.port, Object::of(Message{.inner = std::move(send.body)}));
    }
  }

  bool elected = false;

 private:
  void make_room() override { pass_sends_on(); }

  abi::Host& wrapping_;
  std::array<Send, 2> unsent_;  // The outbox's own slots would be allocated at every step.
};

// Every lap passes every process, so a second inner leader learns of the first, or the first of it.
void note_origin(State& state, RawId origin, abi::Host& host) {
  if (state.elected && origin != host.self) {
    host.meet_rival(origin);
  } else {
    state.lap_origin = origin;
  }
}

void continue_lap(Message lap, Port onward, bool compares, State& state, abi::Host& host) {
  note_origin(state, lap.origin, host);
  const bool is_home = lap.origin == host.self;
  if (lap.kind == Kind::announce && is_home) {
    return;
  }
  if (is_home) {
    lap.kind = Kind::announce;
  }
  if (lap.kind == Kind::announce) {
    host.follow(lap.smallest);
  } else if (compares && host.less(host.self, lap.smallest)) {
    lap.smallest = host.self;
  }
  host.send(onward, Object::of(std::move(lap)));
}

class LearnMin final : public Algorithm {
 public:
  LearnMin(std::shared_ptr<const Algorithm> inner, bool compares)
      : inner_(std::move(inner)), compares_(compares) {}

  std::shared_ptr<const Algorithm> inner() const { return inner_; }

  bool defines(Handler handler) const override { return inner_->defines(handler); }
  std::string_view source_digest() const override { return inner_->source_digest(); }
  Object initial_state() const override { return Object::of(State{inner_->initial_state()}); }

  void handle(abi::Call call, Object& state, abi::Host& host) const override {
    if (call.handler == Handler::receive) {
      const auto& message = call.message->as<Message>();
      if (message.kind != Kind::inner) {
        continue_lap(message, opposite(call.from), compares_, state.as<State>(), host);
        return;
      }
      call.message = &message.inner;
    }
    handle_inner(call, state.as<State>(), host);
  }

  void write_state(const Object& object, abi::FieldWriter& writer) const override {
    const auto& state = object.as<State>();
    writer.begin_record();
    writer.key("inner");
    inner_->write_state(state.inner, writer);
    writer.key("elected");
    writer.boolean(state.elected);
    writer.key("lap_origin");
    writer.stored_id(state.lap_origin);
    writer.end_record();
  }

  void write_message(const Object& object, abi::FieldWriter& writer) const override {
    const auto& message = object.as<Message>();
    writer.begin_record();
    if (message.kind == Kind::inner) {
      writer.key("inner");
      inner_->write_message(message.inner, writer);
    } else {
      writer.key(message.kind == Kind::collect ? "collect" : "announce");
      writer.stored_id(message.smallest);
      writer.key("origin");
      writer.stored_id(message.origin);
    }
    writer.end_record();
  }

  std::uint64_t message_bits(const Object& object, std::uint64_t ring_size) const override {
    const auto& message = object.as<Message>();
    return message.kind == Kind::inner ? inner_->message_bits(message.inner, ring_size)
                                       : 2 * abi::bits_in(ring_size);
  }

 private:
  void handle_inner(abi::Call call, State& state, abi::Host& host) const {
    InnerHost inner_host(host);
    inner_->handle(call, state.inner, inner_host);
    inner_host.pass_sends_on();
    if (!inner_host.elected || std::exchange(state.elected, true)) {
      return;
    }
    if (state.lap_origin != RawId::unset) {
      host.meet_rival(state.lap_origin);
    }
    host.send(Port::right, Object::of(Message{Kind::collect, {}, host.self, host.self}));
  }

  std::shared_ptr<const Algorithm> inner_;
  bool compares_;
};

std::shared_ptr<const Algorithm> inner_algorithm(const Setup& setup) {
  return dynamic_cast<const LearnMin&>(*setup.algorithm).inner();
}

}  // namespace

Setup with_learn_min(Setup setup) {
  setup.algorithm = std::make_shared<LearnMin>(std::move(setup.algorithm), true);
  setup.learn_min = true;
  return setup;
}

Setup without_learn_min(Setup setup) {
  setup.algorithm = inner_algorithm(setup);
  setup.learn_min = false;
  return setup;
}

Setup with_laps_that_compare_nothing(Setup setup) {
  setup.algorithm = std::make_shared<LearnMin>(inner_algorithm(setup), false);
  return setup;
}

}  // namespace ringbound
