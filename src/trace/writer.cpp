#include "trace/writer.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "trace/argument_json.hpp"
#include "trace/event_json.hpp"

namespace ringbound {
namespace {

std::string member(const std::string& key, const Json& value) {
  return fmt::format(",\n {}: {}", dump(key), dump(value));
}

// The oldest whose readers, which ignore unknown keys, would not misread the trace.
int trace_version_for(const Setup& setup, const Ring& ring) {
  if (ring.is_graph() || setup.faults.allows(Fault::stop) || setup.rules.asks_for_agreement() ||
      (setup.is_synchronous() && !setup.faults.empty()) || setup.rules.asks_of_everyone() ||
      !ring.passive.empty()) {
    return 3;
  }
  const bool is_plain_election =
      setup.is_plain() && !setup.task && !setup.is_anonymous() && ring.inputs.empty();
  return setup.rules.is_partial || !is_plain_election ? 2 : 1;
}

}  // namespace

TraceWriter::TraceWriter(const std::filesystem::path& path, const Setup& setup,
                         std::uint64_t byte_limit)
    : file_(path), setup_(setup), byte_limit_(byte_limit) {}

void TraceWriter::begin(const Ring& ring) {
  write(fmt::format(R"({{"format": "{}", "version": {})", trace_format,
                    trace_version_for(setup_, ring)));
  write(member("algorithm", algorithm_json(setup_)));
  Specification on_this_ring = setup_.rules.on(ring);
  on_this_ring.limit_messages_to(on_this_ring.max_messages);
  if (const Json rules = rules_json(on_this_ring); !rules.empty()) {
    write(member("rules", rules));
  }
  if (setup_.can_be_woken()) {
    write(member("wake", true));
  }
  ring_size_ = ring.size();
  for (const Json model = model_json(setup_); const auto& [key, value] : model.items()) {
    write(member(key, value));
  }
  write(member("ring", ring_json(ring)));
  if (ring.graph) {
    write(member("graph", graph_json(*ring.graph)));
  }
  write(",\n \"events\": [");
}

void TraceWriter::record(const Event& event) {
  if (truncated_) {
    return;
  }
  line_ = events_ == 0 ? "\n  " : ",\n  ";
  append_event(line_, *setup_.algorithm, event);
  truncated_ = bytes_ + line_.size() > byte_limit_;
  if (!truncated_) {
    write(line_);
    ++events_;
    for (const Send& send :
         event.sends.first(runs_a_handler(event.kind) ? event.sends.size() : 0)) {
      ++sent_;
      bits_ += setup_.algorithm->message_bits(send.body, ring_size_);
    }
    delivered_ += gives_a_message(event.kind) ? 1 : 0;
  }
}

void TraceWriter::finish(const Json& closing, const Argument& argument) {
  write("\n ]");
  write(member("counts", {{"events", events_}, {"sent", sent_}, {"delivered", delivered_}}));
  write(member("bits", bits_));
  if (truncated_) {
    write(member("truncated", true));
  }
  for (const auto& [key, value] : closing.items()) {
    write(member(key, value));
  }
  if (!argument.claim.empty()) {
    const std::uint64_t room = truncated_ ? 0 : byte_limit_ - std::min(byte_limit_, bytes_);
    write(member("argument", traced_argument_json(argument, *setup_.algorithm, room)));
  }
  write("}\n");
  file_.commit();
}

void TraceWriter::write(std::string_view text) {
  file_.write(text);
  bytes_ += text.size();
}

}  // namespace ringbound
