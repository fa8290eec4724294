#include "explorer/prove/shrinking_ring/checker/table.hpp"

#include <algorithm>

namespace ringbound::shrinking_ring::checker {
namespace {

constexpr const char* malformed = "the table of a phase is incomplete";

// Every order of so many consecutive ids on a ring. On a small ring they repeat.
std::vector<std::vector<RawId>> stretches(std::size_t length, std::size_t smallest_ring) {
  std::vector<std::vector<RawId>> all;
  for (std::size_t size = smallest_ring; size <= length; ++size) {
    std::vector<RawId> ring = arrange_ids(size, IdOrder::increasing);
    do {
      std::vector<RawId>& stretch = all.emplace_back();
      while (stretch.size() < length) {
        stretch.push_back(ring[stretch.size() % size]);
      }
    } while (std::next_permutation(ring.begin(), ring.end()));
  }
  return all;
}

bool have_one_order(std::span<const RawId> first, std::span<const RawId> second) {
  for (std::size_t one = 0; one < first.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      if ((first[one] <=> first[other]) != (second[one] <=> second[other])) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

Streams as_streams(const Exchange& exchange) {
  Streams streams;
  for (const Object& message : exchange) {
    streams.push_back({message});
  }
  return streams;
}

Table::Table(const Certificate& certificate, const Stage& stage, const Handlers& handlers)
    : certificate_(certificate), stage_(stage), handlers_(handlers) {
  check(!stage.rows.empty() && stage.taken_over < certificate.window_size() &&
            stage.next < certificate.stages.size(),
        malformed);
  for (const Row& row : stage.rows) {
    check(row.window.size() == certificate.window_size(), malformed);
    for (const std::vector<Exchange>* rounds : {&row.sent, &row.received}) {
      check(rounds->size() == certificate.rounds, malformed);
      for (const Exchange& exchange : *rounds) {
        check(exchange.size() == certificate.ports.size(), malformed);
      }
    }
  }
}

Row Table::row_for(std::span<const RawId> window) const {
  const auto found = std::ranges::find_if(
      stage_.rows, [&](const Row& row) { return have_one_order(row.window, window); });
  check(found != stage_.rows.end(), malformed);
  Names names;
  for (std::size_t place = 0; place < window.size(); ++place) {
    names[found->window[place]] = window[place];
  }
  Row row{{window.begin(), window.end()}, {}, {}, found->survives};
  for (std::size_t round = 0; round < certificate_.rounds; ++round) {
    row.sent.push_back(handlers_.renamed({.messages = found->sent[round]}, names).messages);
    row.received.push_back(handlers_.renamed({.messages = found->received[round]}, names).messages);
  }
  return row;
}

std::vector<Row> Table::rows() const {
  std::vector<Row> all;
  for (const std::vector<RawId>& window :
       stretches(certificate_.window_size(), certificate_.smallest_ring())) {
    all.push_back(row_for(window));
  }
  return all;
}

Streams Table::opening(RawId held) const {
  const Row& any = stage_.rows[0];
  const Names names{{any.window[certificate_.own_place()], held}};
  return as_streams(handlers_.renamed({.messages = any.sent[0]}, names).messages);
}

bool Table::survives_with(Winner extreme, std::size_t place) const {
  return std::ranges::all_of(stage_.rows, [&](const Row& row) {
    const auto [smallest, largest] = std::ranges::minmax(row.window);
    return row.survives || row.window[place] != (extreme == Winner::largest ? largest : smallest);
  });
}

void Table::check_facts() const {
  const std::size_t size = certificate_.window_size();
  const auto are_equal = [&](const Object& sent, const Object& received) {
    return handlers_.text(Streams{{sent}}) == handlers_.text(Streams{{received}});
  };
  for (const std::vector<RawId>& stretch : stretches(size + 1, certificate_.smallest_ring())) {
    const Row before = row_for(std::span(stretch).first(size));
    const Row after = row_for(std::span(stretch).last(size));
    check(!before.survives || !after.survives, "two neighbours can both stay active in a phase");
    check(handlers_.text(as_streams(after.sent[0])) ==
              handlers_.text(opening(after.window[certificate_.own_place()])),
          malformed);
    for (std::size_t round = 0; round < certificate_.rounds; ++round) {
      check(!certificate_.owners_listen ||
                std::ranges::count(handlers_.ids_in({.messages = after.received[round]}),
                                   after.window.back()) == 0,
            malformed);
      check(are_equal(before.sent[round][0], after.received[round][0]) &&
                (certificate_.ports.size() == 1 ||
                 are_equal(after.sent[round][1], before.received[round][1])),
            "in the table of a phase, a process does not receive what its neighbour sends");
    }
  }
  bool somebody_survives = false;
  for (std::size_t place = 0; place < size; ++place) {
    somebody_survives = somebody_survives || survives_with(Winner::largest, place) ||
                        survives_with(Winner::smallest, place);
  }
  check(somebody_survives, "all the processes may drop out in the same phase");
}

}  // namespace ringbound::shrinking_ring::checker
