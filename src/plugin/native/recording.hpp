// A step of a compiled algorithm, written down so that it can be run again.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <exception>
#include <optional>
#include <string>

#include "model/outbox.hpp"
#include "plugin/native/disguise.hpp"
#include "plugin/native/lane.hpp"

namespace ringbound::native {

using Answers = absl::InlinedVector<std::uint64_t, 12>;

struct StepRecord {
  abi::Handler handler = abi::Handler::start;
  Port from = Port::left;
  RawId self = RawId::unset;
  std::uint32_t degree = 2;
  Object state;
  Object message;
  Answers answers;
  std::string deeds;  // Its calls on the host, then its sends and its new state.
};

// Writes down a handler's calls. It passes them on to an engine's host, or answers from a record.
// While it lasts, it is also told of the ids that this thread writes as text.
class RecordingHost final : public Outbox {
 public:
  // Thrown where the handler leaves the record.
  struct Departure : Interruption {};

  // With a record, the engine is asked only for parameters, which are the same in every step.
  RecordingHost(const Algorithm& algorithm, abi::Host& engine, const StepRecord* record = nullptr,
                Disguise disguise = Disguise());
  RecordingHost(const RecordingHost&) = delete;
  RecordingHost& operator=(const RecordingHost&) = delete;
  ~RecordingHost();

  // Throws again what the engine has thrown, since a handler may have caught it.
  void check_no_call_failed() const;
  void add_outcome(const Object& state);
  const std::string& deeds() const { return deeds_.bytes(); }
  const Answers& answers() const { return answers_; }
  // Where the step first turned an id into text that it did not print.
  const std::optional<Backtrace>& id_as_text() const { return id_as_text_; }

  void note_port(Port port) override;
  void follow(RawId leader) override;
  void lose() override;
  void fail_requirement(std::string_view text, abi::SourceLocation location) override;
  void meet_rival(RawId rival) override;
  std::uint64_t size() override;
  std::int64_t weight(Port port) override;
  RawId neighbour(Port port) override;
  std::int64_t coin(std::int64_t sides) override;
  std::uint64_t round() override;
  void alarm(std::uint64_t round) override;
  void count(std::string_view name, std::int64_t amount) override;
  void read_own_id() override;
  std::int64_t input() override;
  void output(abi::AnyValue value, bool is_final) override;
  void set_timer(bool is_set) override;
  std::int64_t parameter(std::string_view name, std::int64_t fallback) override;
  bool less(RawId first, RawId second) override;
  std::uint64_t value(RawId id) override;
  bool test_unknown(std::int64_t other) override;
  void refuse_unknown(std::string_view deed) override;
  abi::Integer calculate(abi::Calculation asked) override;

 private:
  template <class Ask>
  std::uint64_t answer(std::string_view name, std::initializer_list<std::uint64_t> arguments,
                       Ask ask);
  static RawId id_to_write(RawId id, const void* buffer);

  const Algorithm& algorithm_;
  abi::Host& engine_;
  const StepRecord* record_;
  Disguise disguise_;
  RecordingHost* outer_;  // The one that was this thread's newest.
  RevealingKey deeds_;
  std::size_t agreed_ = 0;  // The bytes of the deeds that are known to match the record.
  Answers answers_;
  std::exception_ptr failure_;
  std::optional<Backtrace> id_as_text_;
};

}  // namespace ringbound::native
