#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/descriptor.hpp"

namespace ringbound {

// Another program, with one channel to this one. It and all that it
// starts are killed when this object goes, or when this process ends in any way.
class Child {
 public:
  enum class Channel {
    output,        // Its standard output and error.
    report,        // Its standard input and output. Its standard error is dropped.
    descriptor_3,  // All that it prints goes to standard error.
  };

  static constexpr std::chrono::milliseconds longest_wait{10};

  // Throws a file error if the program cannot be run. `settings` are NAME=VALUE.
  Child(std::vector<std::string> command, Channel channel, std::vector<std::string> settings = {});
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // A child that has gone shows in receive().
  void send(std::string_view bytes) const;
  void end_input() const;
  // Appends what comes within `longest_wait`. Returns false once no more can come.
  bool receive(std::string& bytes);
  pid_t process_id() const { return pid_; }
  void signal(int number) const;
  std::uint64_t resident_bytes() const;
  bool has_ended() const;
  // Kills what is left. Returns the status, as waitpid gives it.
  int finish();

 private:
  static void connect(Descriptor& ours, Descriptor& theirs);

  pid_t pid_ = 0;
  Descriptor channel_;
  Descriptor lifeline_;
  std::optional<int> status_;
};

// Such as "signal 11 (Segmentation fault)".
std::string signal_text(int signal);
// Of a status from waitpid: "exited with code 0", or "was ended by" a signal.
std::string ending_text(int status);

}  // namespace ringbound
