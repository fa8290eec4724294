#pragma once

#include <fmt/format.h>

#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "api/answer.hpp"
#include "trace/error_json.hpp"

namespace ringbound {

// A list that may be too long to hold. It is printed last, piece by piece.
struct Listing {
  // Returns false once nothing more can be written.
  using Write = std::function<bool(std::string_view)>;

  std::string key;  // In the JSON.
  // Writes the text for people, or the items of a JSON list with the commas between them.
  std::function<void(bool as_json, const Write&)> produce;
};

// What a command has to say, to scripts and to people. Only one of the two is printed.
struct Report {
  Verdict verdict = Verdict::holds;
  Json json = Json::object();  // `command` and `verdict` are added when it is printed.
  std::string text = {};
  // Whether the text is the command's product, such as a figure, to be printed byte for byte.
  bool text_is_data = false;
  std::optional<Listing> listing = {};
  // Whether an error spoils only a part of the text, which then stays on standard output.
  bool error_is_partial = false;

  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text += fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
  }

  // Sets `algorithm` and `rules`.
  void describe(const Setup& setup);
  // Sets `graph` and adds lines on it, if the network is one. Call it before the next.
  void describe_graph(const Network& network, Features observed);
  // Sets `observed`, and adds a line on it.
  void describe(Features observed);
  // Sets `argument`, and adds its claim and its steps, if there is one. conclude() does so.
  void describe(const Argument& argument);
  // Sets `grows`, and adds a line on it.
  void describe_growth(const std::optional<std::string>& what);
  // Sets `loop`, and adds a line on it, for an execution that may go on for ever and does.
  void describe_loop(std::optional<std::uint64_t> loop);

  // These two go by `rules`. The second is "a correct election", or says which rules are kept.
  bool checks_all_rules() const;
  std::string correctness() const;
  // Under --only: adds the kinds to `covers`, and a line on them. conclude() does so.
  void describe_chosen_rules();
  // The same for what `timers` says was assumed, if there is that key.
  void describe_timers();
  void add_to_covers(const std::string& clause);

  // Sets the key, and adds a line on it, if that file has been written.
  void describe_file(const std::string& key, const std::optional<std::string>& file);

  // Sets the verdict and the conclusion's keys, and adds the line that gives it. `holds` says what
  // holds, if that is the verdict.
  void conclude(const Conclusion& conclusion, std::string_view holds);
};

// As braced_text(), with braces only round a value that has fields.
std::string value_text(const RecordedFields& value);
// Such as ", with the inputs 0,1,1". Empty for an oriented ring with none.
std::string ring_details_text(const Ring& ring);

// Such as "0-1,0-2" or "a-b,a-c", cut short if it is long.
std::string edges_text(const Graph& graph);

// The network without the inputs of a root, if neither the algorithm nor a task reads them.
Network as_observed(Network network, const Setup& setup, Features observed);

}  // namespace ringbound
