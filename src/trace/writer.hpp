#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "model/argument.hpp"
#include "model/event.hpp"
#include "support/output_file.hpp"
#include "trace/json.hpp"

namespace ringbound {

inline constexpr std::string_view trace_format = "ringbound-trace";
inline constexpr int trace_version = 3;  // The latest.

// Streams one execution to a file, one event a line.
class TraceWriter final : public EventSink {
 public:
  // Events that would take the file past `byte_limit` are left out, and the trace says so.
  TraceWriter(const std::filesystem::path& path, const Setup& setup, std::uint64_t byte_limit);

  void begin(const Ring& ring) override;
  void record(const Event& event) override;
  // Adds the keys of `closing`, the argument and the counts, and puts the file in its place.
  void finish(const Json& closing, const Argument& argument = {});

  bool has_begun() const { return bytes_ > 0; }
  bool truncated() const override { return truncated_; }
  std::uint64_t events() const { return events_; }
  const std::filesystem::path& path() const { return file_.path(); }

 private:
  void write(std::string_view text);

  OutputFile file_;
  const Setup& setup_;
  std::uint64_t byte_limit_;
  std::uint64_t bytes_ = 0;
  std::uint64_t events_ = 0;
  std::uint64_t sent_ = 0;
  std::uint64_t delivered_ = 0;
  std::uint64_t bits_ = 0;
  std::size_t ring_size_ = 0;
  bool truncated_ = false;
  std::string line_;
};

}  // namespace ringbound
