// A cell is one process with its incoming channels, interned. A configuration is a cell for
// each position, and a step is a move of one cell with an append at each neighbour. The explicit
// and the symbolic search both work on cells, so neither knows anything of steps.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "explorer/system/search.hpp"
#include "model/growth.hpp"
#include "model/task.hpp"

namespace ringbound {

class DeadLetters;

enum class Cell : std::uint32_t {};

// Here `left` and `right` are sides of the ring, whatever a process calls its ports. On a graph,
// the word at `left` has the messages of all the ports, and the other is empty.
struct Move {
  Cell next;
  std::array<Word, 2> words;  // By the side that they go to.
  std::uint32_t sent;
  Trigger trigger;
  std::uint32_t leaf;  // Of a loss: the message's place.
  ActionKind kind;
  bool begins_action;  // False for a further outcome of the coins of the move before.
  bool elects : 1;
  bool decides : 1;  // A value, under a built-in task.
  bool broken;
};

struct CellContents {
  Local local;
  std::array<Word, 2> waiting;  // By the side that they come from.
  // `sent` and `cost` are this process's so far, and always 0 unless the table counts.
  std::uint32_t sent : 31;
  std::uint32_t is_swapped : 1;  // Its ports. The table sets it.
  std::uint64_t cost;
  std::array<Word, 2> old;  // Those of the waiting messages that Clock would call old.

  bool operator==(const CellContents&) const = default;
  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const CellContents& cell) {
    return Hash::combine(std::move(hash), pair_key(cell.local, cell.sent * 2U + cell.is_swapped),
                         pair_key(cell.waiting[0], cell.waiting[1]),
                         cell.cost ^ pair_key(cell.old[0], cell.old[1]));
  }
};

// On a graph, what one move puts into one channel. Its letters have the receiver's port.
struct Posting {
  Channel channel;
  Word word;
};

struct CellMove {
  Position position;
  Move move;
};

// Made for one search. Its const members may be called from many threads while no other is.
class CellTable {
 public:
  struct Entry {
    CellContents contents;
    Position position;
    // Rises with each move and append that led to the cell when it was first seen.
    std::uint32_t age;
    bool started;
    bool is_idle;            // Whether it has started and has no message.
    bool has_moves = false;  // Whether they have been worked out.
    std::uint32_t first_move = 0;
    std::uint32_t move_count = 0;

    bool awaits(Port side) const { return contents.waiting[number(side)] != Word::empty; }
    bool awaits_any() const { return awaits(Port::left) || awaits(Port::right); }
  };

  CellTable(const Search& search, bool counts_sent, DeadLetters* dead = nullptr);

  std::size_t size() const { return entries_.size(); }
  const Entry& operator[](Cell cell) const { return entries_[number(cell)]; }
  const Process& process(Cell cell) const { return steps_.process((*this)[cell].contents.local); }
  bool is_idle(Cell cell) const { return (*this)[cell].is_idle; }
  bool is_plain() const { return is_plain_; }
  const EnabledActions& enabled() const { return enabled_; }
  // Where a word that is sent to that side arrives. Its port is a side too.
  Channel destination(Position sender, Port side) const {
    return sides_.channel_from(sender, side);
  }
  const Readiness& readiness(Cell cell) const { return readiness_[number(cell)]; }
  // The messages on their way to that port.
  std::size_t waiting_at(Cell cell, Port port) const;
  ProcessView view(Cell cell) const;
  std::size_t length(Word word) const { return steps_.words().length(word); }
  void measure(Cell cell, FieldSizes& sizes) const;
  Cell initial(Position position) const { return initial_[number(position)]; }

  // All that the process offers: the rest of the ring may not allow some. The span lasts until the
  // next call of moves().
  std::span<const Move> moves(Cell cell) {
    if (!(*this)[cell].has_moves) [[unlikely]] {
      work_out_moves(cell);
    }
    return known_moves(cell);
  }
  std::span<const Move> known_moves(Cell cell) const {
    return {moves_.data() + (*this)[cell].first_move, (*this)[cell].move_count};
  }

  bool is_on_graph() const { return is_on_graph_; }
  // Of a move in the span that moves() has given.
  std::span<const Posting> postings(const Move& move) const {
    const std::uint32_t* first = &first_postings_[&move - moves_.data()];
    return {postings_.data() + first[0], first[1] - first[0]};
  }

  // The cell with a word more from that side. On a graph the side only spreads the words over two
  // caches.
  Cell appended(Cell cell, Port side, Word word) {
    const std::optional<Cell> known = known_append(cell, side, word);
    return known ? *known : work_out_append(cell, side, word);
  }
  std::optional<Cell> known_append(Cell cell, Port side, Word word) const {
    if (word == Word::empty) {
      return cell;
    }
    const FirstAppend first = first_appends_[number(cell)][number(side)];
    if (first.word == word) {
      return first.longer;
    }
    return first.word == Word::empty ? std::nullopt : later_append(cell, side, word);
  }
  // Each is pair_key(cell, word), and the longer cell.
  std::vector<std::pair<std::uint64_t, Cell>> known_appends(Port side) const;

  Cell without_count(Cell cell);

  // For time. Whether the cell has an old message, or a start that is due.
  bool has_anything_old(Cell cell) const {
    const Entry& entry = (*this)[cell];
    return entry.contents.old != std::array<Word, 2>{} || (!entry.started && starts_are_due_);
  }
  // The cell with all of its messages old, or with none.
  Cell with_all_old(Cell cell);
  std::optional<Cell> known_with_all_old(Cell cell) const;
  Cell with_none_old(Cell cell);

  // The same steps, in the terms of the plain model. They must lead from the initial configuration,
  // or from one with these messages in flight, labelled by their letters.
  Script script_of(std::span<const CellMove> path) const {
    return script_of(path, LabelledMessages(ring_));
  }
  Script script_of(std::span<const CellMove> path, LabelledMessages messages) const;

  Cell intern(CellContents contents, Position position, std::uint32_t age);

 private:
  // Most cells meet only one word from a side, and that one is kept out of the hash map.
  struct FirstAppend {
    Word word = Word::empty;
    Cell longer{};
  };

  // One channel, as a stretch of one of a cell's words.
  struct Queue {
    Port port;
    Port side;
    std::uint32_t first;
    std::uint32_t length;
  };

  template <class Visit>
  void for_each_queue(const CellContents& contents, Position position, Visit visit) const;
  void add_postings(Position sender, Word sends);
  std::optional<Cell> later_append(Cell cell, Port side, Word word) const;
  Readiness readiness(const CellContents& contents, Position position) const;
  void work_out_moves(Cell cell);
  void add_moves_of_kind(const Entry& from, const Readiness& process, ActionKind kind);
  void add_moves(const Entry& from, ActionKind kind, Trigger trigger, CellContents rest);
  void add_move_without_handler(const Entry& from, Move move, CellContents rest);
  Word without_one(Word word, Letter letter);
  Cell work_out_append(Cell cell, Port side, Word word);

  const Ring& ring_;
  Wiring sides_;
  StepTable& steps_;
  LazyOrder& order_;
  DeadLetters* dead_;
  bool is_on_graph_ = ring_.is_graph();
  bool counts_sent_;
  bool is_plain_;
  bool starts_are_due_;
  EnabledActions enabled_;
  std::vector<Cell> initial_;
  std::vector<Entry> entries_;
  std::vector<Readiness> readiness_;  // Kept only if the setup is not plain.
  std::vector<Move> moves_;
  std::vector<Posting> postings_;
  std::vector<std::uint32_t> first_postings_;  // For each move, and then their end.
  std::vector<std::uint32_t> leaves_;
  absl::flat_hash_map<CellContents, Cell> cells_;
  std::vector<std::array<FirstAppend, 2>> first_appends_;
  std::array<absl::flat_hash_map<std::uint64_t, Cell>, 2> later_appends_;
  absl::flat_hash_map<Cell, Cell> with_all_old_;
};

}  // namespace ringbound
