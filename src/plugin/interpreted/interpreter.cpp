#include "plugin/interpreted/interpreter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "embedded/python_support.hpp"

namespace ringbound::python {
namespace {

constexpr std::size_t longest_reply = 64 << 20;
constexpr std::size_t questions_per_check = 256;
constexpr Seconds start_timeout{60};
// A file's imports can take longer than a tight limit on its steps.
constexpr Seconds least_load_timeout{2};

}  // namespace

Error fault_in(const Item& failure, std::string_view file) {
  const auto [kind, text] = failure.halves();
  return fault_at(enumerator_named<ErrorKind>(kind).value_or(ErrorKind::exception), file,
                  failure.line, text);
}

Interpreter::Interpreter(std::string file, const PluginOptions& options, Limits& limits)
    : file_(std::move(file)),
      step_timeout_(options.step_timeout),
      refuses_hidden_state_(runs_steps_twice(options.repeats)),
      is_for_search_(options.is_for_search),
      may_hide_state_(options.may_hide_state),
      limits_(limits) {
  start();
}

void Interpreter::start() {
  mailbox_.emplace();
  child_.emplace(
      std::vector<std::string>{
          "python3", cache_.unpack(python_support()) / "serve.py", file_,
          std::to_string(mailbox_->key()), std::to_string(most_printed_in_step),
          std::to_string(is_for_search_ ? most_printed_in_search : most_printed_in_all),
          is_for_search_ ? "mute" : "fail", refuses_hidden_state_ ? "refuse" : "allow"},
      Child::Channel::descriptor_3,
      // So that sets of strings have one order in every run.
      std::vector<std::string>{"PYTHONHASHSEED=0"});
  patience_.emplace(start_timeout, limits_);
  next_reply();
  patience_.emplace(std::max(step_timeout_, least_load_timeout), limits_);
  send({});
  const Reply reply = next_reply();
  if (reply.last.kind != ItemKind::loaded) {
    child_.reset();
    throw fault_in(reply.last, file_);
  }
  handlers_ = reply.last.number;
}

Conversation Interpreter::converse(std::string_view request, bool is_repeat, Answerer answer) {
  if (!child_) {
    start();
  }
  Conversation conversation;
  patience_.emplace(step_timeout_, limits_);
  watch_memory();
  send(sent_.assign(1, is_repeat ? 1 : 0).append(request));
  while (conversation.replies.emplace_back(next_reply()).last.is_question()) {
    try {
      conversation.answers.push_back(
          answer(conversation.replies.back().last, conversation.answers.size()));
    } catch (...) {
      send({});
      next_reply();
      throw;
    }
    sent_.clear();
    put_number(sent_, conversation.answers.back());
    if (conversation.answers.size() % questions_per_check == 0) {
      check_child();
    }
    send(sent_);
  }
  return conversation;
}

void Interpreter::send(std::string_view bytes) {
  mailbox_->send(bytes, Patience::interval, [this] { check_child(); });
}

Reply Interpreter::next_reply() try {
  for (;; send({})) {
    if (!mailbox_->receive(received_, longest_reply, Patience::interval,
                           [this] { check_child(); })) {
      give_up(ErrorKind::handler_limit, 0,
              fmt::format("one step's state and sends take more than {} MiB", longest_reply >> 20));
    }
    Reply reply(received_);
    if (reply.last.kind == ItemKind::source) {
      add_source(reply.last);
    } else if (reply.last.kind == ItemKind::wrote) {
      *may_hide_state_ = true;
    } else if (reply.last.kind == ItemKind::muted) {
      is_muted_ = true;
      announce_muting();
    } else {
      return reply;
    }
    check_child();
  }
} catch (const std::bad_alloc&) {
  child_.reset();
  throw;
} catch (const std::out_of_range&) {
  give_up(ErrorKind::crash, 0, "has written to the memory that ringbound shares with Python");
}

void Interpreter::add_source(const Item& source) {
  const auto [name_of_file, bytes] = source.halves();
  const std::string digest = Digest().add(bytes).hex();
  if (digests_by_name_.emplace(name_of_file, digest).first->second != digest) {
    give_up(ErrorKind::file, 0, "the file or one of its imports was edited while it was in use");
  }
  Digest all;
  for (const auto& [name, each] : digests_by_name_) {
    all.add(name).add(each);
  }
  source_digest_ = all.hex();
}

void Interpreter::check_child() {
  if (child_->has_ended()) {
    give_up(ErrorKind::crash, 0, "python3 " + ending_text(child_->finish()));
  }
  watch_memory();
  const Patience::Verdict verdict = patience_->judge();
  if (verdict == Patience::Verdict::stopped) {
    child_.reset();
    throw Interruption();
  }
  if (verdict == Patience::Verdict::timed_out) {
    give_up(ErrorKind::handler_limit, line_where_stuck(), timeout_text(patience_->timeout()));
  }
}

// The child's last words come by its socket, since it may be stuck halfway through a reply.
std::uint64_t Interpreter::line_where_stuck() {
  constexpr std::string_view marker = "stuck at ";
  child_->signal(SIGALRM);
  std::string words;
  for (int waits = 0; waits < 50 && child_->receive(words); ++waits) {
  }
  const std::size_t found = words.rfind(marker);
  return found == std::string::npos ? 0 : std::strtoull(&words[found + marker.size()], nullptr, 10);
}

void Interpreter::watch_memory() {
  const auto now = std::chrono::steady_clock::now();
  if (now - memory_seen_at_ >= Patience::interval) {
    memory_seen_at_ = now;
    if (!limits_.has_room_for(child_->resident_bytes())) {
      limits_.stop(Stop::memory);
    }
  }
}

void Interpreter::give_up(ErrorKind kind, std::uint64_t line, std::string_view text) {
  child_.reset();
  throw fault_at(kind, file_, line, text);
}

}  // namespace ringbound::python
