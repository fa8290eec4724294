#include "api/options/formula.hpp"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <cctype>
#include <cmath>
#include <map>
#include <mutex>

#include "api/options/parse.hpp"
#include "support/error.hpp"

namespace ringbound {
namespace {

using Tokens = std::vector<std::string>;

constexpr std::size_t longest_formula = 400;

// Floating point must not make 2 of ln(8) / ln(2).
double without_noise(double value) {
  const double nearest = std::round(value);
  return std::abs(value - nearest) <= 1e-14 * std::max(1.0, std::abs(value)) ? nearest : value;
}

struct FormulaFunction {
  std::string_view name;
  double (*apply)(double);
};

constexpr std::array formula_functions{
    FormulaFunction{"lg", [](double value) { return std::log2(value); }},
    FormulaFunction{"log10", [](double value) { return std::log10(value); }},
    FormulaFunction{"ln", [](double value) { return std::log(value); }},
    FormulaFunction{"sqrt", [](double value) { return std::sqrt(value); }},
    FormulaFunction{"ceil", [](double value) { return std::ceil(without_noise(value)); }},
    FormulaFunction{"floor", [](double value) { return std::floor(without_noise(value)); }},
};

[[noreturn]] void reject_formula(std::string_view text, std::string_view why) {
  throw Error(ErrorKind::usage, fmt::format("'{}' {}", text, why));
}

bool is_numeral(std::string_view token) {
  return token.find_first_of("0123456789.") == 0;
}
bool is_variable(std::string_view token) {
  return token == "n" || token == "m" || token == "M";
}
bool is_function(std::string_view token) {
  return !is_variable(token) && std::isalpha(static_cast<unsigned char>(token.front())) != 0;
}

// The length of the token that `rest` begins with, or 0.
std::size_t token_length(std::string_view rest) {
  const auto end_of = [&](const char* letters, std::size_t from) {
    return std::min(rest.find_first_not_of(letters, from), rest.size());
  };
  if (is_numeral(rest)) {
    const std::size_t end = end_of("0123456789.", 0);
    return rest.substr(end).starts_with('e') ? end_of("0123456789", end + 1) : end;
  }
  for (const FormulaFunction& function : formula_functions) {
    if (rest.starts_with(function.name)) {
      return function.name.size();
    }
  }
  if (rest.starts_with("min") || rest.starts_with("max")) {
    return 3;
  }
  return rest.find_first_of("nmM+-*/^(),") == 0 ? 1 : 0;
}

Tokens tokens_of(std::string_view text) {
  static const std::map<std::string, std::string> spellings{
      {"**", "^"},     {"log2", "lg"}, {"log_2", "lg"}, {"log₂", "lg"}, {"²", "^2 "},
      {"³", "^3 "},    {"×", "*"},     {"·", "*"},      {"−", "-"},     {"⌈", "ceil("},
      {"⌊", "floor("}, {"⌉", ")"},     {"⌋", ")"}};
  std::string plain = boost::to_lower_copy(std::string(text), std::locale::classic());
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == 'M' && plain.compare(at, 3, "min") != 0 && plain.compare(at, 3, "max") != 0) {
      plain[at] = 'M';
    }
  }
  for (const auto& [spelling, meaning] : spellings) {
    boost::replace_all(plain, spelling, meaning);
  }
  Tokens tokens;
  for (std::size_t at = 0; (at = plain.find_first_not_of(" \t", at)) != std::string::npos;) {
    const std::string_view rest = std::string_view(plain).substr(at);
    const std::size_t length = token_length(rest);
    if (length == 0) {
      reject_formula(text,
                     rest.starts_with("log")
                         ? "does not give the base of `log`; write lg or log2, ln, or log10"
                         : "is not a number or a formula in n, such as 2*n*lg(n)+n. A formula "
                           "has + - * / ^, lg, ln, log10, sqrt, ceil, floor, min and max");
    }
    if (rest.starts_with(',') && at > 0 && rest.size() > 1 && is_numeral(plain.substr(at - 1)) &&
        is_numeral(rest.substr(1))) {
      reject_formula(text,
                     "has a comma between two digits; write 1000 and 2.5, not 1,000 or 2,5, and "
                     "put a space after a comma in min or max");
    }
    tokens.emplace_back(rest.substr(0, length));
    at += length;
  }
  return tokens;
}

// Puts in the signs and brackets that people leave out, as in 3n lg n.
std::string written_in_full(std::string_view text) {
  const Tokens tokens = tokens_of(text);
  std::string full;
  std::size_t unbracketed = 0;  // The functions that wait for a bare n.
  std::string signs{'+'};       // In each open bracket, the last of + - * / and comma.
  bool follows_a_value = false;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const std::string& token = tokens[index];
    const std::string next = index + 1 < tokens.size() ? tokens[index + 1] : "+";
    if (follows_a_value && (is_variable(token) || token == "(" || is_function(token))) {
      if (signs.back() == '/') {
        reject_formula(text, "is not clear about what it divides by; add brackets or a *");
      }
      full += '*';
    } else if (follows_a_value && is_numeral(token)) {
      reject_formula(text, fmt::format("needs a sign such as * or ^ before {}", token));
    }
    full += token;
    follows_a_value = is_variable(token) || token == ")" || is_numeral(token);
    if (is_function(token) && next != "(") {
      full += '(';
      ++unbracketed;
    } else if (unbracketed > 0) {
      if (!is_variable(token) || next == "^") {
        reject_formula(text, "is not clear about what a function applies to; write it as lg(n)");
      }
      full.append(std::exchange(unbracketed, 0), ')');
    } else if (token == "(") {
      signs += '+';
    } else if (token == ")" && signs.size() > 1) {
      signs.pop_back();
    } else if (token.find_first_of("+-*/,") == 0) {
      signs.back() = token.front();
    }
  }
  return full;
}

// If the formula is a sum of products of whole numbers, n and lg n, its terms in n^2, n lg n and n.
// No other such term is negative, so the formula gives no less.
MessageBound terms_within(std::string full) {
  for (const auto& [spelling, meaning] :
       {std::pair{"floor(lg(n))", "L"}, {"ceil(lg(n))", "L"}, {"lg(n)", "L"}, {"n^2", "n*n"}}) {
    boost::replace_all(full, spelling, meaning);
  }
  constexpr std::uint64_t largest_factor = 1'000'000;
  MessageBound within;
  Tokens terms;
  Tokens factors;
  for (const std::string& term : boost::split(terms, full, boost::is_any_of("+"))) {
    std::uint64_t constant = 1;
    std::string powers;
    for (const std::string& factor : boost::split(factors, term, boost::is_any_of("*"))) {
      if (factor == "n" || factor == "m" || factor == "L") {
        powers += factor == "L" ? "L" : "n";  // A ring has n edges.
      } else if (!factor.empty() && factor.size() < 10 &&
                 boost::all(factor, boost::is_from_range('0', '9'))) {
        constant = std::min<std::uint64_t>(constant * std::stoull(factor), largest_factor);
      } else {
        return {};
      }
    }
    within.n_squared += powers == "nn" ? constant : 0;
    within.n_lg_n += powers == "nL" || powers == "Ln" ? constant : 0;
    within.n += powers == "n" ? constant : 0;
  }
  return within;
}

class ParsedFormula final : public MessageFormula {
 public:
  ParsedFormula(std::string_view text, std::optional<std::uint64_t> max_id)
      : text_(text), full_(written_in_full(text)) {
    try {
      for (const FormulaFunction& function : formula_functions) {
        parser_.DefineFun(std::string(function.name), function.apply);
      }
      parser_.DefineVar("n", &size_);
      parser_.DefineVar("m", &edges_);
      if (max_id) {
        parser_.DefineConst("M", static_cast<double>(*max_id));
      } else if (full_.find('M') != std::string::npos) {
        reject_formula(text, "has M, the largest id; give that with --max-id");
      }
      parser_.EnableOptimizer(false);  // It would change the order of the operations.
      parser_.SetExpr(full_);
      parser_.Eval();
      if (parser_.GetNumResults() != 1) {
        reject_formula(text, "has a comma; write 1000 and 2.5, not 1,000 or 2,5");
      }
      depends_on_size_ = !parser_.GetUsedVar().empty();
    } catch (const mu::ParserError& error) {
      reject_formula(text, error.GetCode() == mu::ecMISSING_PARENS
                               ? "leaves a bracket open"
                               : "is not a whole formula, such as 2*n*lg(n)+n");
    }
  }

  const std::string& text() const override { return text_; }
  bool depends_on_size() const { return depends_on_size_; }

  std::uint64_t at(std::size_t size, std::size_t edges) const override {
    const std::scoped_lock lock(mutex_);
    size_ = static_cast<double>(size);
    edges_ = static_cast<double>(edges);
    const double value = without_noise(parser_.Eval());
    if (!std::isfinite(value) || value < 0) {
      const std::string fault = std::isnan(value)   ? "has no value"
                                : std::isinf(value) ? "is infinite"
                                                    : fmt::format("is negative ({:g})", value);
      throw Error(ErrorKind::usage,
                  depends_on_size_
                      ? fmt::format("--max-messages: '{}' {} at n = {}", text_, fault, size)
                      : fmt::format("'{}' {}", text_, fault));
    }
    return value < static_cast<double>(largest_id) ? static_cast<std::uint64_t>(value) : largest_id;
  }

  // What is left over of the term in n^2 can stand for either of the others.
  bool allows(const MessageBound& bound) const override {
    const MessageBound own = terms_within(full_);
    const auto lack = [](std::uint64_t needed, std::uint64_t has) {
      return needed - std::min(needed, has);
    };
    return own.n_squared >= bound.n_squared + lack(bound.n_lg_n, own.n_lg_n) + lack(bound.n, own.n);
  }

 private:
  std::string text_;
  std::string full_;
  bool depends_on_size_ = false;
  mutable std::mutex mutex_;
  mutable double size_ = 1;
  mutable double edges_ = 1;
  mu::Parser parser_;
};

}  // namespace

void set_message_limit(Specification& rules, std::string_view text,
                       std::optional<std::uint64_t> max_id) {
  rules.message_formula.reset();
  // A double would round a long number.
  if (text.find_first_not_of("0123456789.") == std::string_view::npos) {
    rules.max_messages = parse_integer(text, 0, largest_id);
    return;
  }
  if (text.size() > longest_formula) {
    throw Error(ErrorKind::usage,
                fmt::format("a formula has at most {} characters", longest_formula));
  }
  auto formula = std::make_shared<const ParsedFormula>(text, max_id);
  rules.max_messages = formula->depends_on_size() ? 0 : formula->at(1, 1);
  if (formula->depends_on_size()) {
    rules.message_formula = std::move(formula);
  }
}

}  // namespace ringbound
