#include "explorer/system/cell_table.hpp"

#include <algorithm>

#include "explorer/reductions/dead_letters.hpp"

namespace ringbound {

CellTable::CellTable(const Search& search, bool counts_sent, DeadLetters* dead)
    : ring_(search.ring),
      sides_(Ring{ring_.ids}.wiring()),
      steps_(search.steps),
      order_(search.order),
      dead_(dead),
      counts_sent_(counts_sent),
      is_plain_(search.setup().is_plain()),
      starts_are_due_(Clock::starts_are_due(search.setup().can_be_woken())),
      enabled_(search.setup(), ring_.channels) {
  // There is a table for each class of arrangements, and growing would be much of its work.
  const std::size_t usual_size = std::min<std::size_t>(64 * ring_.size(), 1024);
  cells_.reserve(usual_size);
  entries_.reserve(usual_size);
  for (std::size_t index = 0; index < ring_.size(); ++index) {
    initial_.push_back(
        intern({.local = steps_.fresh_local(ring_, position_at(index))}, position_at(index), 0));
  }
}

Cell CellTable::intern(CellContents contents, Position position, std::uint32_t age) {
  contents.is_swapped = ring_.is_swapped(position) ? 1 : 0;
  if (dead_ != nullptr) [[unlikely]] {
    for (const Port side : {Port::left, Port::right}) {
      Word& waiting = contents.waiting[number(side)];
      waiting = dead_->alive(contents.local, ring_.side_of(position, side), waiting);
    }
  }
  const auto [entry, is_new] = cells_.try_emplace(contents, static_cast<Cell>(entries_.size()));
  if (is_new) {
    const Readiness process = readiness(contents, position);
    entries_.push_back({contents, position, age, process.started, enabled_.count(process) == 0});
    first_appends_.emplace_back();
    if (!is_plain_) {
      readiness_.push_back(process);
    }
  }
  return entry->second;
}

// On a graph it leaves out those that are empty. `visit` may make new words.
template <class Visit>
void CellTable::for_each_queue(const CellContents& contents, Position position, Visit visit) const {
  if (!is_on_graph_) {
    for (const Port side : {Port::left, Port::right}) {
      const auto messages = static_cast<std::uint32_t>(length(contents.waiting[number(side)]));
      visit(Queue{ring_.side_of(position, side), side, 0, messages});
    }
    return;
  }
  for (std::uint32_t first = 0; first < length(contents.waiting[0]);) {
    const std::span<const Letter> rest = steps_.words().letters(contents.waiting[0]).subspan(first);
    const Port port = port_in(rest[0]);
    const auto messages = static_cast<std::uint32_t>(std::ranges::count(rest, port, port_in));
    visit(Queue{port, Port::left, first, messages});
    first += messages;
  }
}

Readiness CellTable::readiness(const CellContents& contents, Position position) const {
  Inbox inbox;
  for_each_queue(contents, position, [&](Queue queue) { inbox.add_channel(queue.length); });
  return steps_.process(contents.local).readiness(inbox);
}

std::size_t CellTable::waiting_at(Cell cell, Port port) const {
  std::size_t messages = 0;
  for_each_queue((*this)[cell].contents, (*this)[cell].position,
                 [&](Queue queue) { messages += queue.port == port ? queue.length : 0; });
  return messages;
}

void CellTable::add_postings(Position sender, Word sends) {
  first_postings_.resize(std::max<std::size_t>(first_postings_.size(), 1));
  for_each_queue({.waiting = {sends}}, sender, [&](Queue queue) {
    const Channel channel = ring_.channel_from(sender, queue.port);
    Words::Letters letters;
    for (const Letter letter : steps_.words().letters(sends).subspan(queue.first, queue.length)) {
      letters.push_back(on_port(without_port(letter), port_of(channel)));
    }
    postings_.push_back({channel, steps_.words().intern(std::move(letters))});
  });
  first_postings_.push_back(postings_.size());
}

void CellTable::work_out_moves(Cell cell) {
  const Entry from = (*this)[cell];
  const Readiness process = readiness(from.contents, from.position);
  const std::size_t first_move = moves_.size();
  for (const ActionKind kind : enumerators<ActionKind>()) {
    if (!is_plain_ || kind == ActionKind::start || kind == ActionKind::deliver) {
      add_moves_of_kind(from, process, kind);
    }
  }
  for (std::size_t move = first_move; is_on_graph_ && move < moves_.size(); ++move) {
    add_postings(from.position, moves_[move].words[0]);
  }
  Entry& entry = entries_[number(cell)];
  entry.has_moves = true;
  entry.first_move = first_move;
  entry.move_count = moves_.size() - first_move;
}

Word CellTable::without_one(Word word, Letter letter) {
  const std::span<const Letter> letters = steps_.words().letters(word);
  const auto found = std::ranges::find(letters, letter);
  return found == letters.end() ? word : steps_.words().without(word, found - letters.begin());
}

void CellTable::add_moves_of_kind(const Entry& from, const Readiness& process, ActionKind kind) {
  if (!names_a_message(kind)) {
    if (enabled_.offered(kind, process) > 0) {
      add_moves(from, kind, kind == ActionKind::start ? Trigger::start : Trigger::timeout,
                from.contents);
    }
    return;
  }
  for_each_queue(from.contents, from.position, [&](Queue queue) {
    const std::size_t side = number(queue.side);
    const Word waiting = from.contents.waiting[side];
    const std::size_t places = enabled_.offered(kind, process, queue.length);
    for (std::uint32_t place = 0; place < places; ++place) {
      const std::span<const Letter> letters = steps_.words().letters(waiting).subspan(queue.first);
      if (place > 0 && letters[place] == letters[place - 1]) {
        continue;
      }
      const Trigger trigger = arrival(letters[place], is_on_graph_ ? Port::left : queue.port);
      CellContents rest = from.contents;
      if (removes_a_message(kind)) {
        rest.waiting[side] = steps_.words().without(waiting, queue.first + place);
        // Of two equal messages the old one goes first, which leaves the most time.
        rest.old[side] = without_one(rest.old[side], letter_of(trigger));
      }
      add_moves(from, kind, trigger, rest);
      if (kind == ActionKind::lose) {
        moves_.back().leaf = place;
      }
    }
  });
}

void CellTable::add_move_without_handler(const Entry& from, Move move, CellContents rest) {
  if (ends_a_process(move.kind)) {
    rest.local = steps_.ended(rest.local, move.kind);
    rest.waiting = move.kind == ActionKind::stop ? std::array<Word, 2>{} : rest.waiting;
  } else if (move.kind == ActionKind::pass) {
    const Port onward = ring_.side_of(from.position, opposite(port_of(move.trigger)));
    move.words[number(onward)] = steps_.words().intern({letter_of(move.trigger)});
  }
  move.next = intern(rest, from.position, from.age + 1);
  moves_.push_back(move);
}

void CellTable::add_moves(const Entry& from, ActionKind kind, Trigger trigger, CellContents rest) {
  if (!runs_a_handler(kind)) {
    return add_move_without_handler(from, {.trigger = trigger, .kind = kind, .begins_action = true},
                                    rest);
  }
  leaves_.clear();
  steps_.find_leaves(from.contents.local, trigger, order_, leaves_);
  for (const std::uint32_t leaf : leaves_) {
    const StepOutcome outcome = steps_.node(leaf).outcome;
    const std::uint32_t count = counts_sent_ ? from.contents.sent + outcome.sent : 0;
    Move move{.sent = outcome.sent,
              .trigger = trigger,
              .leaf = leaf,
              .kind = kind,
              .begins_action = leaf == leaves_.front(),
              .broken = outcome.broken || !steps_.setup().rules.allow_messages(count)};
    for (const Port side : {Port::left, Port::right}) {
      move.words[number(side)] = outcome.words[number(ring_.side_of(from.position, side))];
    }
    if (!move.broken) {
      if (dead_ != nullptr) {
        dead_->note_step(from.contents.local, outcome.next);
      }
      rest.local = outcome.next;
      rest.sent = count;
      rest.cost = counts_sent_ ? from.contents.cost + steps_.weights(leaf).cost : 0;
      move.next = intern(rest, from.position, from.age + 1);
      move.elects = outcome.decided && steps_.process(outcome.next).is_leader();
      move.decides = steps_.setup().rules.asks_for_agreement() &&
                     steps_.process(outcome.next).has_decided_a_value() &&
                     !steps_.process(from.contents.local).has_decided_a_value();
    }
    moves_.push_back(move);
  }
}

Cell CellTable::work_out_append(Cell cell, Port side, Word word) {
  Entry longer = (*this)[cell];
  Word& waiting = longer.contents.waiting[is_on_graph_ ? 0 : number(side)];
  waiting =
      process(cell).has_stopped ? waiting : steps_.words().joined(waiting, word, is_on_graph_);
  const Cell result =
      intern(longer.contents, longer.position, longer.age + steps_.words().letters(word).size());
  if (FirstAppend& first = first_appends_[number(cell)][number(side)]; first.word == Word::empty) {
    first = {word, result};
  } else {
    later_appends_[number(side)].emplace(pair_key(cell, word), result);
  }
  return result;
}

std::optional<Cell> CellTable::later_append(Cell cell, Port side, Word word) const {
  const auto& appends = later_appends_[number(side)];
  const auto found = appends.find(pair_key(cell, word));
  return found == appends.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::pair<std::uint64_t, Cell>> CellTable::known_appends(Port side) const {
  const auto& later = later_appends_[number(side)];
  std::vector<std::pair<std::uint64_t, Cell>> appends(later.begin(), later.end());
  for (std::size_t cell = 0; cell < size(); ++cell) {
    if (const FirstAppend first = first_appends_[cell][number(side)]; first.word != Word::empty) {
      appends.emplace_back(pair_key(cell, first.word), first.longer);
    }
  }
  return appends;
}

Cell CellTable::without_count(Cell cell) {
  Entry plain = (*this)[cell];
  plain.contents.sent = 0;
  plain.contents.cost = 0;
  return intern(plain.contents, plain.position, plain.age);
}

Cell CellTable::with_all_old(Cell cell) {
  if (const std::optional<Cell> known = known_with_all_old(cell)) {
    return *known;
  }
  Entry marked = (*this)[cell];
  marked.contents.old = marked.contents.waiting;
  return with_all_old_[cell] = intern(marked.contents, marked.position, marked.age);
}

std::optional<Cell> CellTable::known_with_all_old(Cell cell) const {
  if ((*this)[cell].contents.old == (*this)[cell].contents.waiting) {
    return cell;
  }
  const auto found = with_all_old_.find(cell);
  return found == with_all_old_.end() ? std::nullopt : std::optional(found->second);
}

Cell CellTable::with_none_old(Cell cell) {
  Entry plain = (*this)[cell];
  plain.contents.old = {};
  return intern(plain.contents, plain.position, plain.age);
}

void CellTable::measure(Cell cell, FieldSizes& sizes) const {
  sizes.add_process(process(cell));
  for (const Word word : (*this)[cell].contents.waiting) {
    sizes.add_channel({.parts = steps_.words().length(word)});
    for (const Letter letter : steps_.words().letters(word)) {
      sizes.add_message(steps_.message(letter));
    }
  }
}

ProcessView CellTable::view(Cell cell) const {
  const Entry& entry = (*this)[cell];
  ProcessView view = view_of(process(cell), ring_, entry.position);
  for_each_queue(entry.contents, entry.position, [&](Queue queue) {
    const Word word = entry.contents.waiting[number(queue.side)];
    for (const Letter letter : steps_.words().letters(word).subspan(queue.first, queue.length)) {
      view.incoming[number(queue.port)].push_back(&steps_.message(letter));
    }
  });
  return view;
}

Script CellTable::script_of(std::span<const CellMove> path, LabelledMessages messages) const {
  Script script;
  for (const auto& [position, move] : path) {
    if (runs_a_handler(move.kind)) {
      steps_.write_step(position, move.trigger, move.leaf, messages, script, move.kind);
    } else if (ends_a_process(move.kind)) {
      script.steps.push_back({{move.kind, position}});
    } else {
      const Port port = steps_.arrival_port(move.trigger);
      const std::uint64_t label = number(steps_.plain(letter_of(move.trigger)));
      script.steps.push_back(
          {messages.take(move.kind, channel_into(position, port), label, move.leaf)});
      if (move.kind == ActionKind::pass) {
        messages.send(position, opposite(port), label);
      }
    }
  }
  return script;
}

}  // namespace ringbound
