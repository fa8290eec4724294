#include "trace/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/locale/utf.hpp>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

namespace ringbound {
namespace {

bool is_word(std::string_view text) {
  const auto is_letter = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
  };
  return !text.empty() && std::ranges::all_of(text, is_letter);
}

void append_word(std::string& out, const std::string& text) {
  out += is_word(text) ? text : nlohmann::json(text).dump();
}

void append_value(std::string& out, const nlohmann::json& value);

void append_items(std::string& out, const nlohmann::json& items) {
  for (auto item = items.begin(); item != items.end(); ++item) {
    out += item == items.begin() ? "" : items.is_array() ? "," : " ";
    if (items.is_object()) {
      append_word(out, item.key());
      out += '=';
    }
    append_value(out, *item);
  }
}

void append_value(std::string& out, const nlohmann::json& value) {
  if (value.is_structured()) {
    out += value.is_array() ? '[' : '{';
    append_items(out, value);
    out += value.is_array() ? ']' : '}';
  } else if (value.is_string()) {
    append_word(out, value.get_ref<const std::string&>());
  } else {
    out += value.dump();
  }
}

// A trace keeps no order of fields, so a name of a kind goes first, then the id, and flags last.
int prominence(const std::string& name, const nlohmann::json& value) {
  if (value.is_string()) {
    return 2;
  }
  return value.is_boolean() ? -1 : static_cast<int>(name == "id");
}

std::string brief(const nlohmann::json& value);

std::string brief_field(const std::string& name, const nlohmann::json& value, bool is_alone) {
  if (value.is_boolean() || (value.is_null() && !is_alone)) {
    return value == true ? name : "";
  }
  std::string text = brief(value);
  if (value.is_object()) {
    return text.empty() ? name : name + ' ' + text;
  }
  if (is_alone || prominence(name, value) > 0) {
    return text;
  }
  const char* after_initial = name.data();
  boost::locale::utf::utf_traits<char>::decode(after_initial, name.data() + name.size());
  return name.substr(0, after_initial - name.data()) + '=' + text;
}

std::string brief(const nlohmann::json& value) {
  std::vector<std::string> words;
  if (value.is_array()) {
    std::ranges::transform(value, std::back_inserter(words), brief);
    return fmt::format("[{}]", fmt::join(words, " "));
  }
  if (!value.is_object()) {
    std::string text;
    append_value(text, value);
    return value.is_null() ? "none" : text;
  }
  for (const int rank : {2, 1, 0, -1}) {
    for (const auto& [name, field] : value.items()) {
      if (prominence(name, field) == rank) {
        words.push_back(brief_field(name, field, value.size() == 1));
      }
    }
  }
  std::erase(words, "");
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace

std::string printable(std::string_view text, std::string_view kept) {
  std::string result;
  result.reserve(text.size());
  for (std::size_t index = 0; index < text.size(); ++index) {
    const auto byte = static_cast<unsigned char>(text[index]);
    // U+0080 to U+009F are controls too; in UTF-8 they begin with the byte C2.
    const bool is_wide_control = byte == 0xc2 && index + 1 < text.size() &&
                                 (static_cast<unsigned char>(text[index + 1]) & 0xe0U) == 0x80;
    const char* after = &text[index];
    const auto letter =
        boost::locale::utf::utf_traits<char>::decode(after, text.data() + text.size());
    // XML has no way to write U+FFFE and U+FFFF.
    if (const std::string_view next = text.substr(index, 3); next == "\ufffe" || next == "\uffff") {
      result += next == "\ufffe" ? "\\ufffe" : "\\uffff";
      index += next.size() - 1;
    } else if (is_wide_control) {
      result += fmt::format("\\u{:04x}", static_cast<unsigned char>(text[++index]));
    } else if (!boost::locale::utf::is_valid_codepoint(letter) ||
               ((byte < ' ' || byte == 0x7f) && kept.find(text[index]) == std::string_view::npos)) {
      result += fmt::format("\\x{:02x}", byte);
    } else {
      result.append(&text[index], after);
      index = after - text.data() - 1;
    }
  }
  return result;
}

std::string shortened(std::string_view text, std::size_t most) {
  constexpr std::string_view dots = "...";
  std::size_t characters = 0;
  std::size_t cut = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const bool continues_a_character = (static_cast<unsigned char>(text[index]) & 0xc0U) == 0x80;
    if (continues_a_character) {
      continue;
    }
    if (characters + dots.size() == most) {
      cut = index;
    }
    if (characters++ == most) {
      return fmt::format("{}{}", text.substr(0, cut), dots);
    }
  }
  return std::string(text);
}

std::string_view verb_for_message(ActionKind kind) {
  if (kind == ActionKind::lose) {
    return "loses";
  }
  return kind == ActionKind::pass ? "passes on" : "delivers";
}

std::string decision_text(const Decision& decision) {
  if (decision.follows) {
    return fmt::format("follows {}", number(*decision.follows));
  }
  if (decision.loses) {
    return "has lost";
  }
  return decision.elects ? "leader" : "undecided";
}

std::string fields_text(std::string_view json) {
  const nlohmann::json value = nlohmann::json::parse(json);
  std::string text;
  value.is_object() ? append_items(text, value) : append_value(text, value);
  return text;
}

std::string brief_text(std::string_view json) {
  return brief(nlohmann::json::parse(json));
}

std::string value_text(std::string_view json) {
  std::string text;
  append_value(text, nlohmann::json::parse(json));
  return text;
}

}  // namespace ringbound
