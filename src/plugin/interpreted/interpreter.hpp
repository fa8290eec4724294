#pragma once

#include <absl/functional/function_ref.h>

#include <map>
#include <memory>
#include <string>

#include "plugin/interpreted/protocol.hpp"
#include "plugin/interpreted/transport.hpp"
#include "plugin/printer.hpp"

namespace ringbound::python {

// What a reply of the kind `fail` says.
Error fault_in(const Item& failure, std::string_view file);

// A Python that has loaded a user's algorithm. After a crash, the next request starts another.
// One thread at a time may use it.
class Interpreter {
 public:
  // Gets each question, and the number of those before it.
  using Answerer = absl::FunctionRef<std::int64_t(const Item&, std::size_t)>;

  Interpreter(std::string file, PluginOptions options, Limits& limits);

  bool defines(abi::Handler handler) const { return (handlers_ >> number(handler) & 1) != 0; }
  // Any thread may ask.
  bool is_muted() const { return options_.is_for_search && printer_.is_past_share_of_search(); }
  // Of the file and of the user's modules that it imports, as the child has read them.
  const std::string& source_digest() const { return source_digest_; }

  // What a repeat prints is dropped. A fault of the handler comes back as the last reply; a crash
  // or a timeout is thrown, and so is whatever `answer` throws.
  Conversation converse(std::string_view request, bool is_repeat, Answerer answer);

 private:
  void start();
  // Deals with the notices by itself. If it throws, the transport is gone.
  Reply call(std::string_view request, Seconds timeout,
             absl::FunctionRef<std::string(const Reply&)> answer);
  void print(const Item& printed);
  void add_source(const Item& source);

  std::string file_;
  PluginOptions options_;
  Limits& limits_;
  std::unique_ptr<Transport> transport_;
  Printer printer_;
  std::uint64_t printed_in_step_ = 0;
  std::string sent_;
  std::uint64_t handlers_ = 0;
  std::map<std::string, std::string> digests_by_name_;
  std::string source_digest_;
};

}  // namespace ringbound::python
