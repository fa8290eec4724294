// How a search uses all cores. The threads expand a wave of states with the tables as they stand,
// which takes no lock. What needs a new move, a larger store or a verdict is put aside for one
// thread, after the wave.
#pragma once

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <deque>

#include "explorer/explicit/state_space.hpp"

namespace ringbound {

// `Notes` is what else a search keeps for each thread.
template <NextState System, class Notes>
class Waves {
 public:
  using Index = typename System::Index;

  static constexpr std::size_t size = 1 << 14;
  static constexpr std::size_t least_shared = 1 << 9;

  struct Listed {
    State state;
    std::uint32_t sent;
    std::size_t end;  // Of its successors.
  };
  struct alignas(64) Worker : Notes {
    Successors<Index> successors;
    StateStore::Cursor& cursor;
    std::vector<Listed> listed = {};
    std::vector<State> found = {};
    std::vector<State> put_aside = {};
  };

  Waves(System& system, StateSpace<System>& space) : system_(system), space_(space) {}

  // Call it before share(), which does not let the store grow.
  void make_room(std::span<const State> wave) {
    while (space_.store.room() < 2 * wave.size()) {
      space_.store.grow();
    }
  }

  // Calls `work(part, worker)` on all cores, and then `learn(states)` for those put aside.
  template <class Work, class Learn>
  void share(std::span<const State> wave, Work work, Learn learn) {
    while (std::ssize(workers) < tbb::this_task_arena::max_concurrency()) {
      workers.push_back({{}, Successors<Index>(space_.layout), space_.store.add_cursor()});
    }
    // Isolated, or a waiting thread could take up another search, with the same StepTable.
    tbb::this_task_arena::isolate([&] {
      tbb::parallel_for(tbb::blocked_range<std::size_t>(0, wave.size(), least_shared / 4),
                        [&](const tbb::blocked_range<std::size_t>& part) {
                          work(wave.subspan(part.begin(), part.size()),
                               workers[tbb::this_task_arena::current_thread_index()]);
                        });
    });
    for (Worker& worker : workers) {
      learn(worker.put_aside);
      worker.put_aside.clear();
    }
  }

  // Calls `stored()` after each batch, whose successors are then the states of the worker's cursor.
  // `listed` is filled only if it is wanted.
  template <class Stored>
  void expand_known(std::span<const State> states, Worker& worker, bool wants_listed,
                    Stored stored) {
    Successors<Index>& successors = worker.successors;
    for (auto first = states.begin(); first != states.end();) {
      successors.clear();
      worker.listed.clear();
      const std::size_t put_aside_before = worker.put_aside.size();
      auto last = first;
      for (; last != states.end() && successors.size() < batch_size; ++last) {
        const std::size_t before = successors.size();
        const Origin<Index> origin = space_.origin(*last);
        if (system_.template expand<false>(origin, successors) != Expansion::listed) {
          successors.truncate(before);
          worker.put_aside.push_back(*last);
        } else if (wants_listed) {
          worker.listed.push_back({*last, origin.sent, successors.size()});
        }
      }
      if (space_.store.insert_all(successors.data(), successors.size(), worker.cursor,
                                  worker.found)) {
        stored();
      } else {
        worker.put_aside.resize(put_aside_before);
        worker.put_aside.insert(worker.put_aside.end(), first, last);
      }
      first = last;
    }
  }

  // Moves the states that the threads have found to the end of `states`.
  void collect_found(std::vector<State>& states) {
    for (Worker& worker : workers) {
      states.insert(states.end(), worker.found.begin(), worker.found.end());
      worker.found.clear();
    }
  }

  std::deque<Worker> workers;

 private:
  // The slots of this many successors are fetched from memory at the same time.
  static constexpr std::size_t batch_size = 128;

  System& system_;
  StateSpace<System>& space_;
};

}  // namespace ringbound
