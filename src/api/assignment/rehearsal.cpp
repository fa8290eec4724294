#include "api/assignment/rehearsal.hpp"

#include "api/request.hpp"
#include "support/allowance.hpp"

namespace ringbound {
namespace {

class StandIn final : public Algorithm {
 public:
  // It has `start`, `receive` and this handler.
  StandIn(Handler further, const Limits& limits) : further_(further), limits_(limits) {}

  bool defines(Handler handler) const override {
    return handler == Handler::start || handler == Handler::receive || handler == further_;
  }
  Object initial_state() const override { end_rehearsal(); }
  void handle(abi::Call, Object&, abi::Host&) const override { end_rehearsal(); }
  void write_state(const Object&, abi::FieldWriter&) const override {}
  void write_message(const Object&, abi::FieldWriter&) const override {}

 private:
  [[noreturn]] void end_rehearsal() const {
    limits_.stop(Stop::budget);
    throw Interruption();
  }

  Handler further_;
  const Limits& limits_;
};

void rehearse(const Json& json, Handler further, const Limits& limits) try {
  Allowance allowance(limits, Instant::max());
  Request request = read_request(json);
  const auto put_stand_in = [&]<class Command>(Command& command) {
    if constexpr (std::is_same_v<Command, SweepRequest>) {
      command.algorithms.clear();
    } else if constexpr (requires { command.algorithm.stand_in; }) {
      command.algorithm.stand_in = std::make_shared<StandIn>(further, allowance.limits());
    }
  };
  std::visit(put_stand_in, request);
  answer_request(request, allowance.limits());
} catch (const Interruption&) {
  limits.throw_if_stopped();
}

}  // namespace

std::optional<Error> mistake_in(Json request, const Limits& limits) {
  request["algorithm"] = "submission.py";
  std::optional<Error> first;
  for (const Handler further : {Handler::start, Handler::timeout, Handler::tick, Handler::wake}) {
    try {
      rehearse(request, further, limits);
      return std::nullopt;
    } catch (const Error& error) {
      first = first.value_or(error);
      if (error.kind != ErrorKind::usage) {
        return error;
      }
    }
  }
  return first;
}

}  // namespace ringbound
