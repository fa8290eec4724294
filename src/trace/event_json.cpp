#include "trace/event_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "trace/json.hpp"

namespace ringbound {
namespace {

class JsonText final : public abi::FieldWriter {
 public:
  explicit JsonText(std::string& out) : out_(out) {}

  void null() override { put("null"); }
  void boolean(bool value) override { put(value ? "true" : "false"); }
  void integer(bool negative, std::uint64_t magnitude) override {
    const std::string_view quote = magnitude > largest_id ? "\"" : "";
    const fmt::format_int digits(magnitude);
    put(quote);
    out_.append(negative ? "-" : "").append(digits.data(), digits.size()).append(quote);
  }
  void text(std::string_view value) override {
    const auto is_plain = [](char letter) {
      return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
    };
    if (std::ranges::all_of(value, is_plain)) {
      put("\"");
      out_.append(value) += '"';
    } else {
      put(dump(value));
    }
  }
  void id(RawId value) override { value == RawId::unset ? null() : integer(false, number(value)); }
  void begin_list() override { open("["); }
  void end_list() override { close(']'); }
  void begin_record() override { open("{"); }
  void key(std::string_view name) override {
    text(name);
    out_ += ": ";
    needs_comma_ = false;
  }
  void end_record() override { close('}'); }

  void count(std::string_view name, std::uint64_t value) {
    key(name);
    integer(false, value);
  }
  void word(std::string_view name, std::string_view value) {
    key(name);
    text(value);
  }
  void counts_if_any(std::string_view name, std::span<const std::uint64_t> values) {
    if (values.empty()) {
      return;
    }
    key(name);
    begin_list();
    for (const std::uint64_t value : values) {
      integer(false, value);
    }
    end_list();
  }

 private:
  void put(std::string_view token) {
    if (std::exchange(needs_comma_, true)) {
      out_ += ", ";
    }
    out_ += token;
  }
  void open(std::string_view bracket) {
    put(bracket);
    needs_comma_ = false;
  }
  void close(char bracket) {
    out_ += bracket;
    needs_comma_ = true;
  }

  std::string& out_;
  bool needs_comma_ = false;
};

void write_sends(JsonText& json, const Algorithm& algorithm, const Event& event) {
  json.key("sends");
  json.begin_list();
  std::uint64_t message = number(event.first_send);
  for (const Send& send : event.sends) {
    json.begin_record();
    json.count("message", message++);
    json.word("port", name_of(send.port));
    json.key("body");
    algorithm.write_message(send.body, json);
    json.end_record();
  }
  json.end_list();
}

void write_decision(JsonText& json, const Process& process) {
  json.word("decision", process.is_leader() ? "leader" : "follower");
  if (!process.is_leader()) {
    json.count("leader", number(process.decision));
  }
}

}  // namespace

void append_state(std::string& out, const Algorithm& algorithm, const Object& state) {
  JsonText json(out);
  algorithm.write_state(state, json);
}

void append_message(std::string& out, const Algorithm& algorithm, const Object& message) {
  JsonText json(out);
  algorithm.write_message(message, json);
}

void append_event(std::string& out, const Algorithm& algorithm, const Event& event) {
  JsonText json(out);
  json.begin_record();
  json.word("kind", name_of(event.kind));
  json.count("process", number(event.process));
  if (event.round) {
    json.count("round", *event.round);
  }
  if (event.delivered != nullptr) {
    json.count("message", number(event.delivered->number));
  }
  if (event.effects.woken) {
    json.key("woken");
    json.boolean(true);
  }
  json.counts_if_any("coins", event.effects.coins);
  json.counts_if_any("alarms", event.effects.alarms);
  write_sends(json, algorithm, event);
  json.key("state");
  algorithm.write_state(event.after.state, json);
  if (event.effects.decided) {
    write_decision(json, event.after);
  }
  json.end_record();
}

}  // namespace ringbound
