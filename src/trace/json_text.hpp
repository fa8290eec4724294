#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <utility>

#include "trace/json.hpp"

namespace ringbound {

// Appends one value to a string as JSON.
class JsonText : public abi::FieldWriter {
 public:
  explicit JsonText(std::string& out) : out_(out) {}
  virtual ~JsonText() = default;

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
      put(quoted_json(value));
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

 protected:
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

}  // namespace ringbound
