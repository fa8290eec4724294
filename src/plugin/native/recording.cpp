#include "plugin/native/recording.hpp"

#include <bit>
#include <type_traits>
#include <utility>

#include "plugin/native/streams.hpp"

namespace ringbound::native {
namespace {

thread_local constinit RecordingHost* newest_recorder = nullptr;

}  // namespace

RecordingHost::RecordingHost(const Algorithm& algorithm, abi::Host& engine,
                             const StepRecord* record, Disguise disguise)
    : algorithm_(algorithm),
      engine_(engine),
      record_(record),
      disguise_(disguise),
      outer_(std::exchange(newest_recorder, this)),
      deeds_(algorithm, disguise) {
  self = disguise.hide(record != nullptr ? record->self : engine.self);
  stand_in_for(engine);
  degree = record != nullptr ? record->degree : degree;
  abi::id_to_write = id_to_write;
}

RecordingHost::~RecordingHost() {
  newest_recorder = outer_;
}

RawId RecordingHost::id_to_write(RawId id, const void* buffer) {
  RecordingHost* host = newest_recorder;
  if (host == nullptr || is_only_printed(buffer)) {
    return id;
  }
  if (host->record_ == nullptr && !host->id_as_text_) {
    host->id_as_text_.emplace().take();
  }
  return host->disguise_.text_of(id);
}

template <class Ask>
std::uint64_t RecordingHost::answer(std::string_view name,
                                    std::initializer_list<std::uint64_t> arguments, Ask ask) {
  // A handler that asks without end must not fill the memory before its time is up.
  constexpr std::size_t most_calls = 1 << 24;
  if (answers_.size() == most_calls) {
    throw Error(ErrorKind::handler_limit,
                "one step makes more than " + std::to_string(most_calls) + " calls on its node");
  }
  deeds_.text(name);
  for (const std::uint64_t argument : arguments) {
    deeds_.add_number(std::rotl(argument, 1));  // A symbol's top bit would make it ten bytes.
  }
  if (record_ != nullptr) {
    const std::string_view news = std::string_view(deeds()).substr(agreed_);
    if (answers_.size() == record_->answers.size() ||
        record_->deeds.compare(agreed_, news.size(), news) != 0) {
      throw Departure();
    }
    agreed_ += news.size();
    return answers_.emplace_back(record_->answers[answers_.size()]);
  }
  try {
    if constexpr (std::is_void_v<decltype(ask())>) {
      ask();
      return answers_.emplace_back(0);
    } else {
      return answers_.emplace_back(ask());
    }
  } catch (...) {
    failure_ = std::current_exception();
    throw;
  }
}

void RecordingHost::check_no_call_failed() const {
  if (failure_) {
    std::rethrow_exception(failure_);
  }
}

void RecordingHost::add_outcome(const Object& state) {
  for (const Send& send : sends()) {
    deeds_.tag(number(send.port));
    deeds_.add_message(send.body);
  }
  deeds_.null();
  algorithm_.write_state(state, deeds_);
}

void RecordingHost::note_port(Port port) {
  if (record_ == nullptr) {
    engine_.note_port(port);
  }
}

void RecordingHost::follow(RawId leader) {
  // A number that value() gave has no disguise.
  leader = abi::is_number(leader) ? leader : disguise_.reveal(leader);
  answer("f", {number(leader)}, [&] { engine_.follow(leader); });
}

void RecordingHost::lose() {
  answer("x", {}, [&] { engine_.lose(); });
}

void RecordingHost::fail_requirement(std::string_view text, abi::SourceLocation location) {
  answer("q", {location.line}, [&] { engine_.fail_requirement(text, location); });
}

void RecordingHost::meet_rival(RawId rival) {
  answer("m", {number(rival)}, [&] { engine_.meet_rival(rival); });
}

std::uint64_t RecordingHost::size() {
  return answer("s", {}, [&] { return engine_.size(); });
}

std::int64_t RecordingHost::weight(Port port) {
  return answer("w", {number(port)}, [&] { return engine_.weight(port); });
}

RawId RecordingHost::neighbour(Port port) {
  return disguise_.hide(
      RawId{answer("b", {number(port)}, [&] { return number(engine_.neighbour(port)); })});
}

std::int64_t RecordingHost::coin(std::int64_t sides) {
  return answer("c", {static_cast<std::uint64_t>(sides)}, [&] { return engine_.coin(sides); });
}

std::uint64_t RecordingHost::round() {
  return answer("r", {}, [&] { return engine_.round(); });
}

void RecordingHost::alarm(std::uint64_t round) {
  answer("a", {round}, [&] { engine_.alarm(round); });
}

void RecordingHost::count(std::string_view name, std::int64_t amount) {
  deeds_.text(name);
  answer("n", {static_cast<std::uint64_t>(amount)}, [&] { engine_.count(name, amount); });
}

void RecordingHost::read_own_id() {
  answer("d", {}, [&] { engine_.read_own_id(); });
}

std::int64_t RecordingHost::input() {
  return answer("i", {}, [&] { return engine_.input(); });
}

void RecordingHost::output(abi::AnyValue value, bool is_final) {
  value.write(value.value, deeds_);
  answer("o", {is_final ? 1U : 0U}, [&] { engine_.output(value, is_final); });
}

void RecordingHost::set_timer(bool is_set) {
  answer("t", {is_set ? 1U : 0U}, [&] { engine_.set_timer(is_set); });
}

std::int64_t RecordingHost::parameter(std::string_view name, std::int64_t fallback) {
  return engine_.parameter(name, fallback);
}

bool RecordingHost::less(RawId first, RawId second) {
  first = disguise_.reveal(first);
  second = disguise_.reveal(second);
  if (abi::is_number(first) && abi::is_number(second)) {
    return first < second;  // With no disguise, the host is not asked.
  }
  return answer("l", {number(first), number(second)},
                [&] { return engine_.less(first, second); }) != 0;
}

std::uint64_t RecordingHost::value(RawId id) {
  return answer("v", {number(disguise_.reveal(id))}, [&] { return engine_.value(id); });
}

bool RecordingHost::test_unknown(std::int64_t other) {
  return answer("u", {static_cast<std::uint64_t>(other)},
                [&] { return engine_.test_unknown(other); }) != 0;
}

void RecordingHost::refuse_unknown(std::string_view deed) {
  answer("z", {}, [&] { engine_.refuse_unknown(deed); });
}

abi::Integer RecordingHost::calculate(abi::Calculation asked) {
  const auto bits = [](abi::Integer any) { return static_cast<std::uint64_t>(any.packed()); };
  return abi::Integer::unpacked(static_cast<std::int64_t>(
      answer("=", {number(asked.operation), bits(asked.first), bits(asked.second)},
             [&] { return bits(engine_.calculate(asked)); })));
}

}  // namespace ringbound::native
