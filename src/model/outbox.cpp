#include "model/outbox.hpp"

#include <fmt/format.h>

#include "support/error.hpp"

namespace ringbound {

void Outbox::make_room() {
  const std::size_t used = slots_.size();
  if (used >= most_sends && used / 4 >= degree) {
    throw Error(ErrorKind::handler_limit,
                fmt::format("one step sends more than {} messages", used));
  }
  slots_.resize(used == 0 ? 4 : 2 * used);
  next_send_ = slots_.data() + used;
  sends_end_ = slots_.data() + slots_.size();
}

}  // namespace ringbound
