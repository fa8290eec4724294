#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "model/event.hpp"
#include "support/fifo.hpp"

namespace ringbound {

// Builds bytes that are equal exactly where the processes and messages that went in are equal.
class Key : public abi::FieldWriter {
 public:
  explicit Key(const Algorithm& algorithm) : algorithm_(algorithm) {}
  virtual ~Key() = default;

  void add_process(const Process& process) {
    id(process.id);
    id(process.decision);
    put('p', (process.started ? 1 : 0) + (process.has_timer ? 2 : 0) + (process.crashed ? 4 : 0) +
                 (process.has_lost ? 8 : 0) + (process.is_passive ? 16 : 0) +
                 (process.has_stopped ? 32 : 0));
    algorithm_.write_state(process.state, *this);
    if (process.task) {
      tag(process.task->is_final ? 1 : 0);
      process.task->write_input(*this);
      process.task->write_output(*this);
    }
  }
  void add_message(const Object& body) { algorithm_.write_message(body, *this); }
  void add_number(std::uint64_t value) { put('+', value); }
  // Processes whose messages are all in one queue, with their order in it.
  void add_in_order(std::span<const Process> processes, const Fifo<Envelope>& in_flight) {
    for (const Process& process : processes) {
      add_process(process);
    }
    for (std::size_t place = 0; place < in_flight.size(); ++place) {
      add_number(in_flight[place].channel.key());
      add_message(in_flight[place].body);
    }
  }

  const std::string& bytes() const { return bytes_; }
  void clear() { bytes_.clear(); }

  void null() override { bytes_ += 'n'; }
  void boolean(bool value) override { bytes_ += value ? 't' : 'f'; }
  void integer(bool negative, std::uint64_t magnitude) override {
    put(negative ? '-' : '+', magnitude);
  }
  void unknown_integer(std::int64_t least) override { put('?', least); }
  void text(std::string_view value) override {
    put('"', value.size());
    bytes_ += value;
  }
  // So that all are short: adding one turns an unset id into 0, and a symbol's top bit goes last.
  void id(RawId value) override { put('i', std::rotl(number(value) + 1, 1)); }
  void begin_list() override { bytes_ += '['; }
  void end_list() override { bytes_ += ']'; }
  void begin_record() override { bytes_ += '{'; }
  void key(std::string_view name) override { text(name); }
  void end_record() override { bytes_ += '}'; }
  void tag(std::uint64_t kind) override { put('#', kind); }

 private:
  void put(char kind, std::uint64_t value) {
    bytes_ += kind;
    for (; value >= 0x80; value >>= 7) {
      bytes_ += static_cast<char>(value | 0x80);
    }
    bytes_ += static_cast<char>(value);
  }

  const Algorithm& algorithm_;
  std::string bytes_;
};

}  // namespace ringbound
