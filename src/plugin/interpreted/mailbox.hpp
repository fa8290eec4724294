// Memory that the tool shares with its Python child, through which they take turns to speak. A
// socket would cost more than most steps do. Both sides compile this file.
#pragma once

#include <sched.h>
#include <semaphore.h>
#include <sys/shm.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>

namespace ringbound::python {

class Mailbox {
 public:
  // All that the child sends begins with one of these.
  static constexpr char question = '?';
  static constexpr char result = '.';

  // The tool's side. The memory goes when neither side has it any more.
  Mailbox() : Mailbox(shmget(IPC_PRIVATE, sizeof(Shared), 0600), 0) {
    shmctl(key_, IPC_RMID, nullptr);
    for (Bell& bell : shared_->bells) {
      sem_init(&bell.semaphore, 1, 0);
    }
  }
  // The child's side.
  explicit Mailbox(int key) : Mailbox(key, 1) {}
  Mailbox(const Mailbox&) = delete;
  Mailbox& operator=(const Mailbox&) = delete;
  ~Mailbox() { shmdt(shared_); }

  int key() const { return key_; }

  // Both call `meanwhile` after each `interval` that they have waited. It may throw.
  template <class Meanwhile>
  void send(std::string_view bytes, std::chrono::nanoseconds interval, Meanwhile meanwhile) {
    for (;;) {
      shared_->remaining = bytes.size();
      bytes.remove_prefix(bytes.copy(shared_->bytes.data(), shared_->bytes.size()));
      ring();
      if (bytes.empty()) {
        return;
      }
      wait(interval, meanwhile);
    }
  }

  template <class Meanwhile>
  void receive(std::string& bytes, std::chrono::nanoseconds interval, Meanwhile meanwhile) {
    for (bytes.clear();; ring()) {
      wait(interval, meanwhile);
      const std::size_t remaining = shared_->remaining;
      bytes.append(shared_->bytes.data(), std::min(remaining, shared_->bytes.size()));
      if (remaining <= shared_->bytes.size()) {
        return;
      }
    }
  }

 private:
  struct alignas(64) Bell {
    sem_t semaphore;
  };
  struct Shared {
    std::array<Bell, 2> bells;
    std::uint64_t remaining;
    std::array<char, 1 << 18> bytes;
  };

  Mailbox(int key, int side)
      : key_(key), side_(side), shared_(static_cast<Shared*>(shmat(key, nullptr, 0))) {
    if (reinterpret_cast<std::intptr_t>(shared_) == -1) {
      throw std::system_error(errno, std::generic_category(), "cannot share memory with Python");
    }
  }

  void ring() { sem_post(&shared_->bells.at(1 - side_).semaphore); }

  template <class Meanwhile>
  void wait(std::chrono::nanoseconds interval, Meanwhile meanwhile) {
    sem_t* bell = &shared_->bells.at(side_).semaphore;
    while (!is_rung_soon(bell)) {
      const auto until = (std::chrono::system_clock::now() + interval).time_since_epoch();
      const timespec deadline{until / std::chrono::seconds(1),
                              (until % std::chrono::seconds(1)).count()};
      if (sem_timedwait(bell, &deadline) == 0) {
        return;
      }
      meanwhile();
    }
  }

  // Most replies come sooner than a sleeping core wakes. But on a busy machine a yield gives a
  // whole time slice away, and then it is quicker to sleep.
  bool is_rung_soon(sem_t* bell) {
    if (waits_without_yield_ > 0) {
      --waits_without_yield_;
      return false;
    }
    for (int tries = 0; tries < 200; ++tries) {
      if (sem_trywait(bell) == 0) {
        return true;
      }
      const auto before = std::chrono::steady_clock::now();
      sched_yield();
      if (std::chrono::steady_clock::now() - before > std::chrono::milliseconds(1)) {
        waits_without_yield_ = pause_after_slow_yield_;
        pause_after_slow_yield_ = std::min(2 * pause_after_slow_yield_, 1 << 14);
        break;
      }
      pause_after_slow_yield_ -= pause_after_slow_yield_ > 16 ? 1 : 0;
    }
    return false;
  }

  int key_;
  int side_;
  Shared* shared_;
  int waits_without_yield_ = 0;
  int pause_after_slow_yield_ = 16;
};

}  // namespace ringbound::python
