#include "plugin/interpreted/interpreter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "embedded/python_support.hpp"

namespace ringbound::python {
namespace {

constexpr std::size_t longest_reply = 64 << 20;
constexpr Seconds start_timeout{60};
// A file's imports can take longer than a tight limit on its steps.
constexpr Seconds least_load_timeout{2};

}  // namespace

Interpreter::Interpreter(std::string file, const PluginOptions& options, Limits& limits)
    : file_(std::move(file)),
      step_timeout_(options.step_timeout),
      refuses_hidden_state_(runs_steps_twice(options.repeats)),
      may_hide_state_(options.may_hide_state),
      limits_(limits) {
  start();
}

void Interpreter::start() {
  received_.clear();
  child_.emplace(std::vector<std::string>{"python3", cache_.unpack(python_support()) / "serve.py",
                                          file_, std::to_string(most_printed_in_step),
                                          std::to_string(most_printed_in_all),
                                          refuses_hidden_state_ ? "refuse" : "allow"},
                 Child::Channel::descriptor_3,
                 // So that sets of strings have one order in every run.
                 std::vector<std::string>{"PYTHONHASHSEED=0"});
  std::shared_ptr<const Reply> reply;
  for (const Seconds timeout : {start_timeout, std::max(step_timeout_, least_load_timeout)}) {
    patience_.emplace(timeout, limits_);
    reply = next_reply(timeout, Request());
  }
  if (reply->kind != Reply::Kind::loaded) {
    give_up(reply->error_kind, reply->line, reply->error_text);
  }
  handlers_ = reply->handlers;
}

Conversation Interpreter::converse(const Request& request, bool is_repeat, const Answerer& answer) {
  if (!child_) {
    start();
  }
  Conversation conversation{request.text, {}, {}};
  patience_.emplace(step_timeout_, limits_);
  child_->send(fmt::format("[{},{}\n", is_repeat, request.text));
  while (conversation.replies.emplace_back(next_reply(step_timeout_, request))->kind ==
         Reply::Kind::ask) {
    try {
      conversation.answers.push_back(
          answer(*conversation.replies.back(), conversation.answers.size()));
    } catch (...) {
      child_->send("null\n");
      next_reply(step_timeout_, request);
      throw;
    }
    child_->send(fmt::format("{}\n", conversation.answers.back()));
  }
  return conversation;
}

std::shared_ptr<const Reply> Interpreter::next_reply(Seconds timeout, const Request& request) {
  for (;;) {
    std::shared_ptr<const Reply> reply = next_line(timeout);
    if (reply->kind == Reply::Kind::numbers) {
      child_->send(request.numbers());
    } else if (reply->kind == Reply::Kind::source) {
      add_source(*reply);
      child_->send("null\n");
    } else if (reply->kind == Reply::Kind::wrote) {
      *may_hide_state_ = true;
      child_->send("null\n");
    } else {
      return reply;
    }
  }
}

void Interpreter::add_source(const Reply& source) {
  const std::string digest = Digest().add(source.source_bytes).hex();
  if (digests_by_name_.emplace(source.source_name, digest).first->second != digest) {
    give_up(ErrorKind::file, 0, "the file or one of its imports was edited while it was in use");
  }
  Digest all;
  for (const auto& [name, each] : digests_by_name_) {
    all.add(name).add(each);
  }
  source_digest_ = all.hex();
}

std::shared_ptr<const Reply> Interpreter::next_line(Seconds timeout) {
  receive_line(timeout);
  const std::size_t end = received_.find('\n');
  std::string line = received_.substr(0, end);
  received_.erase(0, end + 1);
  try {
    return std::make_shared<const Reply>(std::move(line));
  } catch (const std::bad_alloc&) {
    child_.reset();
    throw;
  } catch (const std::exception&) {
    give_up(ErrorKind::crash, 0, "has written to the descriptor that ringbound talks to Python on");
  }
}

void Interpreter::receive_line(Seconds timeout) {
  for (std::size_t searched = 0; received_.find('\n', searched) == std::string::npos;) {
    searched = received_.size();
    if (searched > longest_reply) {
      give_up(ErrorKind::handler_limit, 0,
              fmt::format("one step's state and sends take more than {} MiB", longest_reply >> 20));
    }
    watch_memory();
    const Patience::Verdict verdict = patience_->judge();
    if (verdict == Patience::Verdict::stopped) {
      child_.reset();
      throw Interruption();
    }
    if (verdict == Patience::Verdict::timed_out) {
      give_up(ErrorKind::handler_limit, line_where_stuck(), timeout_text(timeout));
    }
    if (!child_->receive(received_)) {
      give_up(ErrorKind::crash, 0, "python3 " + ending_text(child_->finish()));
    }
  }
}

std::uint64_t Interpreter::line_where_stuck() {
  constexpr std::string_view marker = R"(["stuck",)";
  child_->signal(SIGALRM);
  for (int waits = 0; waits < 50 && child_->receive(received_); ++waits) {
  }
  const std::size_t found = received_.rfind(marker);
  return found == std::string::npos ? 0
                                    : std::strtoull(&received_[found + marker.size()], nullptr, 10);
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
