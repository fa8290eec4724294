#include "explorer/prove/two_arcs/growth.hpp"

#include <algorithm>
#include <deque>

#include "explorer/prove/two_arcs/field_names.hpp"
#include "model/collections.hpp"
#include "model/stepper.hpp"

namespace ringbound::two_arcs {
namespace {

constexpr std::size_t sample_size = 9;
constexpr std::size_t most_sample_steps = 3 * sample_size * sample_size;
constexpr std::size_t most_members_of_a_closed_collection = 3;

// The values of each field, in the order in which they first came.
using Histories = std::map<std::string, std::vector<std::int64_t>>;

class Historian final : public FieldNames {
 public:
  Historian(const Algorithm& algorithm, Holder holder, Histories& histories)
      : FieldNames(algorithm, holder), histories_(histories) {}

  std::optional<std::int64_t> growing_integer(std::int64_t value) override {
    if (std::vector<std::int64_t>& seen = histories_[name_of_next_integer()];
        std::ranges::count(seen, value) == 0) {
      seen.push_back(value);
    }
    return std::nullopt;
  }

 private:
  Histories& histories_;
};

using Look = std::function<void(Object, Holder)>;

// All start, and then the oldest message is delivered.
void run_sample(const Setup& setup, IdOrder order, Limits& limits, const Look& look) {
  struct Delivery {
    std::size_t to;
    Port from;
    std::optional<Object> message;
  };
  SeededCoins coins(0);
  Stepper stepper(setup, sample_size, coins);
  std::vector<Process> processes;
  std::deque<Delivery> due;
  for (const RawId id : arrange_ids(sample_size, order)) {
    due.push_back({processes.size(), Port::left, std::nullopt});
    processes.push_back(stepper.fresh_process(id));
  }
  for (std::size_t steps = 0; !due.empty() && steps + due.size() < most_sample_steps;
       ++steps, due.pop_front()) {
    limits.throw_if_stopped();
    const auto& [to, from, message] = due.front();
    stepper.step(processes[to], static_cast<Position>(to),
                 message ? abi::Call{Handler::receive, from, &*message} : abi::Call());
    look(processes[to].state, Holder::process);
    for (const Send& send : stepper.sends()) {
      look(send.body, Holder::message);
      due.push_back({(to + (send.port == Port::right ? 1 : sample_size - 1)) % sample_size,
                     opposite(send.port), send.body});
    }
  }
}

}  // namespace

Growth guess_growth(const Setup& setup, Limits& limits) {
  const Algorithm& algorithm = *setup.algorithm;
  Growth growth;
  if (!can_edit_collections(algorithm)) {
    return growth;
  }
  for (const IdOrder order : {IdOrder::decreasing, IdOrder::increasing}) {
    Histories histories;
    try {
      run_sample(setup, order, limits, [&](Object value, Holder holder) {
        edit_collections(algorithm, value, [&](const std::string& field, Collection& collection) {
          const std::size_t size = collection.members.size() + collection.length_of_log;
          if (size > most_members_of_a_closed_collection) {
            growth.collections.insert(collection_name(holder, field));
          }
          if (collection.length_of_log == 0) {
            collection.best = Winner::largest;  // So that its size is written.
          }
        });
        Historian(algorithm, holder, histories).write(value);
      });
    } catch (const Error&) {
      continue;  // The search will meet it too.
    }
    for (const auto& [name, values] : histories) {
      std::int64_t slope = 0;
      if (values.size() > most_values_of_a_field &&
          !__builtin_sub_overflow(values[3], values[2], &slope)) {
        growth.slopes.emplace(name, slope);
      }
    }
  }
  return growth;
}

}  // namespace ringbound::two_arcs
