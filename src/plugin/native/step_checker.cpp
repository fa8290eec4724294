#include "plugin/native/step_checker.hpp"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <charconv>

#include "support/input_file.hpp"

namespace ringbound::native {
namespace {

constexpr std::string_view hidden_state_text =
    "writes to a global or static variable, which all processes would share; a handler may "
    "remember things only in its fields";
constexpr std::string_view thread_local_text =
    "writes to a thread_local variable, which processes would share; a handler may remember things "
    "only in its fields, and a table must be `static`";
constexpr std::string_view capacity_text =
    "a step depends on the capacity of a vector or a string, which is no part of a state, since a "
    "copy does not keep it; use size(), or a field of your own";
constexpr std::string_view id_as_text_text =
    "turns an id into text, and the step depends on that text; compare ids with each other, or "
    "read value()";
constexpr std::string_view bytes_of_id_text =
    "a step depends on the bytes of an id, through a cast, a union or a function such as memcmp; "
    "compare "
    "ids with each other, or read value()";

// A table that is still growing after so many steps is refused.
constexpr std::size_t most_earlier_steps = 1 << 18;

// The numbers that an id's text is tried as: small ones, one of each length, and the first few that
// the source spells, since a text is most likely compared with those.
std::set<std::uint64_t> texts_to_try(const std::string& file) {
  constexpr std::size_t most_texts = 96;
  std::set<std::uint64_t> texts;
  for (std::uint64_t text = 0; text <= largest_id; text = text < 32 ? text + 1 : 10 * text) {
    texts.insert(text);
  }
  const std::string source = read_file(file, largest_source);
  for (const char *at = source.data(), *end = at + source.size();
       at < end && texts.size() < most_texts; ++at) {
    std::uint64_t text = 0;
    at = std::from_chars(at, end, text).ptr;
    texts.insert(std::min(text, largest_id));
  }
  return texts;
}

}  // namespace

StepChecker::StepChecker(const Guard& guard, const Algorithm& algorithm,
                         const PluginOptions& options)
    : guard_(guard),
      algorithm_(algorithm),
      repeats_(options.repeats),
      is_for_proof_(options.is_for_proof),
      tried_texts_(texts_to_try(guard.library().file())),
      globals_(guard.library().globals()) {
  if (globals_ != nullptr) {
    loaded_ = current_ = globals_->snapshot();
    globals_->protect();
  }
}

void StepChecker::handle(abi::Call call, Object& state, abi::Host& host) {
  std::unique_lock lock(mutex_, std::defer_lock);
  if (globals_ != nullptr) {
    lock.lock();
  }
  const absl::Cleanup undo = [this] { undo_writes(); };
  bool is_checked =
      globals_ == nullptr || !is_sampling(call.handler) || ++steps_ % steps_per_sample == 0;
  StepRecord step{call.handler, call.from, host.self, host.degree};
  RecordingHost recorder(algorithm_, host);
  guard_.run(
      [&] {
        step.state = state;
        step.message = call.handler == Handler::receive ? *call.message : Object();
        algorithm_.handle(call, state, recorder);
        recorder.check_no_call_failed();
        is_checked = is_checked || globals_->is_written();
        if (is_checked) {
          recorder.add_outcome(state);
        }
      },
      &state);
  if (guard_.library().undo_unseen_writes()) {
    throw fault_at(ErrorKind::nondeterministic, guard_.library().file(), 0, thread_local_text);
  }
  if (is_checked) {
    step.answers = recorder.answers();
    step.deeds = recorder.deeds();
    guard_.limits().charge(std::chrono::nanoseconds(1000 + 40 * step.deeds.size()));
    const auto record = std::make_shared<const StepRecord>(std::move(step));
    if (globals_ != nullptr) {
      check_write(*record, host);
      check_as_loaded(record, host);
    }
    check_repeats(record, host, recorder.id_as_text());
  }
  if (is_for_proof_ && recorder.id_as_text()) {
    host.value(host.self);
  }
  abi::current_host = &host;
  for (Send& send : recorder.sends()) {
    host.send(send.port, std::move(send.body));
  }
}

bool StepChecker::repeat(const StepRecord& record, abi::Host& host, Disguise disguise) const {
  const MarkAsRepeat mark;
  RecordingHost replayer(algorithm_, host, &record, disguise);
  Object state;
  Object message;
  try {
    guard_.run(
        [&] {
          state = record.state;
          disguise.hide_in_state(algorithm_, state);
          if (record.handler == Handler::receive) {
            message = record.message;
            disguise.hide_in_message(algorithm_, message);
          }
          algorithm_.handle({record.handler, record.from, &message}, state, replayer);
          replayer.add_outcome(state);
        },
        &state);
  } catch (const RecordingHost::Departure&) {
    return false;
  } catch (const Error& error) {
    if (error.kind != ErrorKind::exception && error.kind != ErrorKind::crash) {
      throw;
    }
    return false;
  }
  return replayer.deeds() == record.deeds;
}

bool StepChecker::agrees(const StepRecord& record, abi::Host& host, Disguise disguise) const {
  const bool is_same = repeat(record, host, disguise);
  undo_writes();
  return is_same;
}

void StepChecker::undo_writes() const {
  if (globals_ != nullptr && globals_->is_written()) {
    globals_->restore(current_);
  }
}

void StepChecker::check_write(const StepRecord& record, abi::Host& host) {
  if (!globals_->is_written()) {
    return;
  }
  const Backtrace write = globals_->first_write();
  const bool is_changed = globals_->snapshot() != current_;
  undo_writes();
  if (!is_changed) {
    return;
  }
  // Once more, so that what the globals now point to is watched with them.
  if (const AllocateInGlobals scope(globals_); !repeat(record, host)) {
    throw hidden_state(write);
  }
  Globals::Snapshot built = globals_->snapshot();
  if (globals_->changes_only_scalars(current_, built)) {
    throw hidden_state(write);
  }
  for (const Disguise::Bytes bytes : {Disguise::Bytes::same, Disguise::Bytes::inverted}) {
    globals_->protect();
    const bool is_same = repeat(record, host, Disguise(bytes));
    const bool writes_again = globals_->is_written() && globals_->snapshot() != built;
    if (writes_again || (!is_same && bytes == Disguise::Bytes::same)) {
      const Backtrace cause = writes_again ? globals_->first_write() : write;
      globals_->restore(current_);
      throw hidden_state(cause);
    }
  }
  globals_->protect();
  std::swap(current_, built);
  if (!earlier_steps_agree(host)) {
    // Other threads go on for a while, and must meet the same error or none.
    current_ = std::move(built);
    globals_->restore(current_);
    throw hidden_state(write);
  }
  last_table_ = write;
}

bool StepChecker::earlier_steps_agree(abi::Host& host) {
  earlier_steps_repeated_ += earlier_.size();
  return earlier_steps_repeated_ < most_earlier_steps &&
         std::ranges::all_of(earlier_, [&](const auto& record) { return agrees(*record, host); });
}

void StepChecker::check_as_loaded(const SharedRecord& record, abi::Host& host) {
  if (earlier_.size() < most_earlier_steps) {
    earlier_.push_back(record);
  }
  if (!last_table_) {
    return;
  }
  const absl::Cleanup undo = [this] { globals_->restore(current_); };
  globals_->restore(loaded_);
  if (const AllocateInGlobals scope(globals_); repeat(*record, host)) {
    return;
  }
  // With no allocation in the way, the first write is the handler's own.
  globals_->restore(loaded_);
  repeat(*record, host);
  throw hidden_state(globals_->is_written() ? globals_->first_write() : *last_table_);
}

void StepChecker::check_repeats(const SharedRecord& record, abi::Host& host,
                                const std::optional<Backtrace>& id_as_text) {
  const auto check = [&](const StepRecord& step, Disguise disguise) {
    if (!agrees(step, host, disguise)) {
      throw cause_of_difference(step, host, id_as_text);
    }
    return true;
  };
  repeater_.confirms(record->handler, record, [&](const StepRecord& step) {
    return check(
        step, Disguise(&step == record.get() ? Disguise::Bytes::inverted : Disguise::Bytes::same));
  });
  check(*record, Disguise(Disguise::Bytes::scrambled).with_spare_room());
  if (id_as_text) {
    for (const std::uint64_t text : tried_texts_) {
      check(*record, Disguise(Disguise::Bytes::same, text));
    }
  }
}

Error StepChecker::cause_of_difference(const StepRecord& record, abi::Host& host,
                                       const std::optional<Backtrace>& id_as_text) const {
  const std::string& file = guard_.library().file();
  for (int count = 0; count < most_repeats; ++count) {
    if (!agrees(record, host)) {
      return fault_at(ErrorKind::nondeterministic, file, 0, differs_text);
    }
  }
  if (!agrees(record, host, Disguise().with_spare_room())) {
    return fault_at(ErrorKind::nondeterministic, file, 0, capacity_text);
  }
  if (id_as_text) {
    return guard_.located(ErrorKind::exception, *id_as_text, id_as_text_text);
  }
  return fault_at(ErrorKind::exception, file, 0, bytes_of_id_text);
}

Error StepChecker::hidden_state(const Backtrace& write) const {
  return guard_.located(ErrorKind::nondeterministic, write, hidden_state_text);
}

}  // namespace ringbound::native
