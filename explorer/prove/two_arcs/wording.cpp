#include "explorer/prove/two_arcs/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "support/number_text.hpp"

namespace ringbound::two_arcs {
namespace {

// Ids other than A's and B's are x1, x2, ... in the order in which they are written.
class ViewText final : public abi::FieldWriter {
 public:
  explicit ViewText(const Invariant& invariant) : invariant_(invariant) {}
  virtual ~ViewText() = default;

  std::string take() {
    constexpr std::size_t longest = 200;
    separator_ = "";
    std::string text = std::exchange(text_, {});
    return text.size() > longest ? text.substr(0, text.rfind(", ", longest)) + ", ..." : text;
  }

  void null() override { add("null"); }
  void boolean(bool value) override { add(value ? "true" : "false"); }
  void integer(bool negative, std::uint64_t magnitude) override {
    add(std::exchange(is_term_, false) ? "?" : fmt::format("{}{}", negative ? "-" : "", magnitude));
  }
  abi::Integer replacement(abi::Integer stored) override {
    is_term_ = stored.is_term;
    return stored;
  }
  void unknown_integer(std::int64_t /*least*/) override { add("?"); }
  void text(std::string_view value) override { add(value); }
  void id(RawId value) override {
    if (value == RawId::unset) {
      return null();
    }
    if (value == invariant_.a || value == invariant_.b) {
      return add(value == invariant_.a ? "A" : "B");
    }
    if (std::ranges::find(others_, value) == others_.end()) {
      others_.push_back(value);
    }
    add(fmt::format("x{}", std::ranges::find(others_, value) - others_.begin() + 1));
  }
  void begin_list() override { open("["); }
  void end_list() override { close("]"); }
  void begin_record() override { open("{"); }
  void key(std::string_view name) override { open(fmt::format("{}=", name)); }
  void end_record() override { close("}"); }

 private:
  void add(std::string_view piece) { text_.append(std::exchange(separator_, ", ")).append(piece); }
  void open(std::string_view piece) {
    add(piece);
    separator_ = "";
  }
  void close(std::string_view piece) {
    separator_ = "";
    add(piece);
  }

  const Invariant& invariant_;
  std::vector<RawId> others_;
  std::string text_;
  std::string_view separator_;
  bool is_term_ = false;  // The integer that is written next.
};

std::string invariant_text(const Certificate& certificate) {
  std::size_t processes = 0;
  std::size_t messages = 0;
  for (const Invariant& invariant : certificate.invariants) {
    processes += invariant.processes.size();
    messages += invariant.messages.size();
  }
  return fmt::format(
      "Call {} B, and pick any other process A. Only the order of the ids matters{}.{} So on a "
      "ring "
      "of any size, a process is always in one of {} and a message is one of {}. Every possible "
      "step with these was tried, and none elects A.",
      description_of_b(certificate.hypothesis),
      certificate.hypothesis.uses_fifo
          ? ", and whether A's id or B's has passed first on each channel"
          : "",
      certificate.open_collections.empty()
          ? ""
          : fmt::format(
                " Of a collection of ids, only its size, its {} id, and whether it has A's or B's.",
                name_of(certificate.hypothesis.winner)),
      counted(processes, "state"), counted(messages, "kind"));
}

std::string_view last_news(const Hypothesis& hypothesis) {
  return hypothesis.has_procession() ? "a message from each of the others"
                                     : "its own first message back";
}

std::string way_to_a_leader(const Certificate& certificate) {
  const Hypothesis& hypothesis = certificate.hypothesis;
  const bool has_second = std::ranges::any_of(
      certificate.invariants.back().processes,
      [](const ProcessView& view) { return view.launched.overlap(second_tokens); });
  const std::string_view second = has_second ? ", or once its next message has been round too" : "";
  if (hypothesis.has_procession()) {
    return fmt::format("gets {}, and B is elected by then{}", last_news(hypothesis), second);
  }
  return fmt::format("passes on B's first message{}, and B is elected when {}{}",
                     hypothesis.both_ways ? " in each direction" : "",
                     hypothesis.both_ways ? "all are back" : "it returns", second);
}

}  // namespace

std::string description_of_b(const Hypothesis& hypothesis) {
  return fmt::format("the {} with the {} id", hypothesis.among_initiators ? "initiator" : "process",
                     name_of(hypothesis.winner));
}

std::string step_text(const Algorithm& algorithm, const Invariant& invariant, bool has_terms,
                      const ProcessView& view, const Object* message) {
  ViewText writer(invariant);
  writer.replaces_integers = has_terms;
  std::string text = view.zone == Zone::a ? "another process A" : "B";
  if (view.zone != Zone::a && view.zone != Zone::b) {
    writer.id(view.process.id);
    text = "a process " + writer.take();
  }
  if (invariant.is_alone()) {
    text += ", alone on its ring,";
  }
  if (message == nullptr) {
    return text + " starts";
  }
  algorithm.write_state(view.process.state, writer);
  if (const std::string fields = writer.take(); view.process.started && fields != "{}") {
    text += " with the fields " + fields;
  }
  algorithm.write_message(*message, writer);
  return text + (view.process.started ? " receives " : " is woken by ") + writer.take();
}

std::string_view deed_against(Fact fact) {
  switch (fact) {
    case Fact::only_b_is_elected:
      return "is elected";
    case Fact::no_rival:
      return "learns of a second leader";
    case Fact::decisions_stay:
      return "changes its decision";
    case Fact::requirements_hold:
      return "fails a requirement";
    case Fact::nothing_is_forbidden:
      return "does what is forbidden";
    case Fact::nobody_follows:
      return "follows";
    case Fact::b_ends_as_leader:
      return "stops B's first message on its way round the ring, before B is elected";
    case Fact::others_end_following_b:
      return "does not both follow B and keep an announcement going round the ring";
    case Fact::every_run_ends:
      return "sends a message in return, again and again for ever";
    case Fact::others_decide_on_first_lap:
      return "does not both decide and keep B's first message going round the ring";
    case Fact::others_end_decided:
      return "may be left without having lost or followed";
  }
  return {};
}

std::string plain_counter_advice(const std::vector<std::string>& fields) {
  return fmt::format(
      "`{}` {} taking new values, and a plain C++ integer cannot be made unknown; declare {} as "
      "GrowingInt",
      fmt::join(fields, "` and `"), fields.size() == 1 ? "keeps" : "keep",
      fields.size() == 1 ? "it" : "them");
}

std::vector<std::string> explanation(const Certificate& certificate, Facts known) {
  const Facts news = certificate.facts.without(known);
  const Hypothesis& hypothesis = certificate.hypothesis;
  const std::string_view channels = hypothesis.uses_fifo ? "On FIFO channels, every" : "Every";
  std::vector<std::string> sentences;
  if (news.has(Fact::only_b_is_elected)) {
    sentences.push_back(invariant_text(certificate));
  }
  if (hypothesis.has_procession()) {
    sentences.push_back(
        "A process passes on one message for each that it receives, so its k-th message comes from "
        "k hops away, and a count of messages reaches n just when its own is back.");
  } else if (hypothesis.counting == Counting::hops) {
    sentences.push_back("A count of hops reaches n just when the message is back where it began.");
  }
  for (const auto& [fact, kind] : facts_of_one_step) {
    if (news.has(fact) && !news.has(Fact::only_b_is_elected)) {
      sentences.push_back(
          fmt::format("A closer look at those states rules out {}.", name_of(kind)));
    }
  }
  if (news.has(Fact::b_ends_as_leader)) {
    sentences.push_back(fmt::format("{} process {}.", channels, way_to_a_leader(certificate)));
  }
  if (news.has(Fact::others_end_following_b) && !certificate.facts.has(Fact::nobody_follows)) {
    sentences.push_back(
        hypothesis.token_owner == Zone::b
            ? fmt::format("{} process then gets B's announcement, and follows B.", channels)
            : fmt::format("{} process gets {}, and then follows B.", channels,
                          last_news(hypothesis)));
  }
  if (news.has(Fact::others_decide_on_first_lap)) {
    sentences.push_back(fmt::format(
        "{} other process has lost or follows once that message has passed it.", channels));
  } else if (news.has(Fact::others_end_decided) && !news.has(Fact::others_end_following_b)) {
    sentences.push_back(
        fmt::format("{} process but B gets {}, and has lost or follows by then.", channels,
                    certificate.hypothesis.token_owner == Zone::b ? "B's announcement"
                                                                  : last_news(hypothesis)));
  }
  if (news.has(Fact::every_run_ends)) {
    sentences.push_back(fmt::format(
        "{} run ends, since a message that kept going would have to go round the ring, and B or "
        "the owner of its id would stop it.",
        channels));
  }
  return sentences;
}

}  // namespace ringbound::two_arcs
