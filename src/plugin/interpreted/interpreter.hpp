#pragma once

#include <absl/functional/function_ref.h>

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "plugin/cache.hpp"
#include "plugin/faults.hpp"
#include "plugin/interpreted/mailbox.hpp"
#include "plugin/interpreted/protocol.hpp"
#include "support/child.hpp"

namespace ringbound::python {

// What a reply of the kind `fail` says.
Error fault_in(const Item& failure, std::string_view file);

// A python3 child that has loaded a user's file. After a crash, the next request starts another.
// One thread at a time may use it.
class Interpreter {
 public:
  // Gets each question, and the number of those before it.
  using Answerer = absl::FunctionRef<std::int64_t(const Item&, std::size_t)>;

  Interpreter(std::string file, const PluginOptions& options, Limits& limits);

  bool defines(abi::Handler handler) const { return (handlers_ >> number(handler) & 1) != 0; }
  // Any thread may ask.
  bool is_muted() const { return is_muted_; }
  // Of the file and of the user's modules that it imports, as the child has read them.
  const std::string& source_digest() const { return source_digest_; }

  // What a repeat prints is dropped. A fault of the handler comes back as the last reply; a crash
  // or a timeout is thrown, and so is whatever `answer` throws.
  Conversation converse(std::string_view request, bool is_repeat, Answerer answer);

 private:
  void start();
  void send(std::string_view bytes);
  // Deals with the notices that come before it.
  Reply next_reply();
  void add_source(const Item& source);
  // Throws if the child has ended, or has had its time or its memory.
  void check_child();
  std::uint64_t line_where_stuck();
  void watch_memory();
  [[noreturn]] void give_up(ErrorKind kind, std::uint64_t line, std::string_view text);

  std::string file_;
  Seconds step_timeout_;
  bool refuses_hidden_state_;
  bool is_for_search_;
  std::atomic<bool> is_muted_ = false;
  std::shared_ptr<std::atomic<bool>> may_hide_state_;
  Limits& limits_;
  Cache cache_;
  std::optional<Mailbox> mailbox_;
  std::optional<Child> child_;
  std::optional<Patience> patience_;
  std::string sent_;
  std::string received_;
  std::uint64_t handlers_ = 0;
  std::map<std::string, std::string> digests_by_name_;
  std::string source_digest_;
  std::chrono::steady_clock::time_point memory_seen_at_;
};

}  // namespace ringbound::python
