#pragma once

#include <cstdint>
#include <string_view>

#include "support/limits.hpp"
#include "support/output_file.hpp"
#include "trace/trace.hpp"

namespace ringbound {

// A browser holds the whole trace in memory, and passes over all events and processes at each step.
inline constexpr std::uint64_t most_page_events = 1'000'000;
inline constexpr std::uint64_t most_page_processes = 300'000;
inline constexpr std::uint64_t most_page_edges = 600'000;
inline constexpr std::uint64_t most_page_bytes = 256U << 20U;

// What to do with a trace that is past one of these limits.
inline constexpr std::string_view page_remedy =
    "a page cannot hold that. Read a part with `inspect --events FROM..TO` or `export --events "
    "FROM..TO`, or record it again with a smaller ring or with --trace-limit 50M";

// Writes one HTML file that shows a coherent trace and needs no other file, and returns its size.
// Throws a file error if the trace is too large. The caller commits the file.
std::uint64_t write_page(const Trace& trace, OutputFile& file, Limits& limits);

}  // namespace ringbound
