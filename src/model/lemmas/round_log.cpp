#include "model/lemmas/round_log.hpp"

#include <utility>

namespace ringbound {

void RoundLog::record(const Event& event) {
  RoundEffects& all = effects_[number(event.process)];
  if (!std::exchange(all.stepped, true)) {
    stepped_.push_back(event.process);
  }
  const Effects& effects = event.effects;
  all.sends.insert(all.sends.end(), event.sends.begin(), event.sends.end());
  all.coins.insert(all.coins.end(), effects.coins.begin(), effects.coins.end());
  all.alarms.insert(all.alarms.end(), effects.alarms.begin(), effects.alarms.end());
  all.decided = all.decided || effects.decided;
  all.lost = all.lost || effects.lost;
}

void RoundLog::clear() {
  for (const Position position : stepped_) {
    RoundEffects& all = effects_[number(position)];
    all.sends.clear();
    all.coins.clear();
    all.alarms.clear();
    all.decided = false;
    all.lost = false;
    all.stepped = false;
  }
  stepped_.clear();
}

}  // namespace ringbound
