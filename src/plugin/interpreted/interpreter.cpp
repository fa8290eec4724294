#include "plugin/interpreted/interpreter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>

#include "plugin/cache.hpp"
#include "plugin/faults.hpp"

namespace ringbound::python {
namespace {

constexpr std::size_t longest_reply = 64 << 20;
// A file's imports can take longer than a tight limit on its steps.
constexpr Seconds least_load_timeout{2};

Reply reply_in(std::string_view bytes) try {
  if (bytes.size() > longest_reply) {
    throw Lost{
        ErrorKind::handler_limit, 0,
        fmt::format("one step's state and sends take more than {} MiB", longest_reply >> 20)};
  }
  return Reply(bytes);
} catch (const std::out_of_range&) {
  throw Lost{ErrorKind::crash, 0, "has written to the memory that ringbound shares with Python"};
}

}  // namespace

Error fault_in(const Item& failure, std::string_view file) {
  const auto [kind, text] = failure.halves();
  return fault_at(enumerator_named<ErrorKind>(kind).value_or(ErrorKind::exception), file,
                  failure.line, text);
}

Interpreter::Interpreter(std::string file, PluginOptions options, Limits& limits)
    : file_(std::move(file)), options_(std::move(options)), limits_(limits) {
  start();
}

void Interpreter::start() {
  const Reply reply = call({}, std::max(options_.step_timeout, least_load_timeout),
                           [](const Reply&) { return std::string(); });
  if (reply.last.kind != ItemKind::loaded) {
    transport_.reset();
    throw fault_in(reply.last, file_);
  }
  handlers_ = reply.last.number;
}

Conversation Interpreter::converse(std::string_view request, bool is_repeat, Answerer answer) {
  if (!transport_) {
    start();
  }
  Conversation conversation;
  std::exception_ptr refusal;
  const auto answer_in_bytes = [&](const Reply& question) {
    std::string bytes;
    try {
      const std::int64_t given = answer(question.last, conversation.answers.size());
      conversation.replies.push_back(question);
      put_number(bytes, conversation.answers.emplace_back(given));
    } catch (...) {
      refusal = std::current_exception();  // An empty answer gives the step up.
    }
    return bytes;
  };
  Reply last = call(sent_.assign(1, is_repeat ? 1 : 0).append(request), options_.step_timeout,
                    answer_in_bytes);
  if (refusal) {
    std::rethrow_exception(refusal);
  }
  conversation.replies.push_back(std::move(last));
  return conversation;
}

Reply Interpreter::call(std::string_view request, Seconds timeout,
                        absl::FunctionRef<std::string(const Reply&)> answer) try {
  if (!transport_) {
    const char* const hidden_state = runs_steps_twice(options_.repeats) ? "refuse " : "allow ";
    transport_ = connect_to("_server", file_, hidden_state + options_.class_name, limits_);
  }
  printed_in_step_ = 0;
  return reply_in(transport_->call(request, timeout, [&](std::string_view bytes) {
    const Reply reply = reply_in(bytes);
    if (reply.last.kind == ItemKind::source) {
      add_source(reply.last);
    } else if (reply.last.kind == ItemKind::wrote) {
      *options_.may_hide_state = true;
    } else if (reply.last.kind == ItemKind::print) {
      print(reply.last);
    }
    return reply.last.is_question() ? answer(reply) : std::string();
  }));
} catch (const Lost& lost) {
  transport_.reset();
  throw fault_at(lost.kind, file_, lost.line, lost.text);
} catch (...) {
  transport_.reset();
  throw;
}

void Interpreter::print(const Item& printed) {
  printed_in_step_ += printed.text.size();
  if (const auto flood = printer_.print(printed.text, printed_in_step_, options_.is_for_search)) {
    throw Lost{ErrorKind::handler_limit, printed.line, flood_text(*flood)};
  }
}

void Interpreter::add_source(const Item& source) {
  const auto [name_of_file, bytes] = source.halves();
  const std::string digest = Digest().add(bytes).hex();
  if (digests_by_name_.emplace(name_of_file, digest).first->second != digest) {
    throw Lost{ErrorKind::file, 0, "the file or one of its imports was edited while it was in use"};
  }
  Digest all;
  for (const auto& [name, each] : digests_by_name_) {
    all.add(name).add(each);
  }
  source_digest_ = all.hex();
}

}  // namespace ringbound::python
