"""The faults that tests/faults/run plants.

Each replaces a C++ expression that occurs once in the source, however its lines are broken.
"""

import re
from pathlib import Path
from typing import NamedTuple


class Fault(NamedTuple):
    name: str
    right: str
    wrong: str
    test: str  # The file of tests/unit or tests/cli that must catch it, without its extension.

    @property
    def has_unit_test(self) -> bool:
        return self.test.endswith("_test")

    @property
    def pattern(self) -> str:
        return r"\s+".join(map(re.escape, self.right.split()))


def read_sources(root: Path) -> dict[Path, str]:
    folders = [root / "src", root / "adversary", root / "explorer"]
    return {path: path.read_text() for folder in folders for path in folder.rglob("*.[ch]pp")}


def file_of(fault: Fault, sources: dict[Path, str]) -> Path:
    files = [path for path, text in sources.items() for _ in re.findall(fault.pattern, text)]
    if len(files) != 1:
        raise LookupError(f"{fault.name}: the source has `{fault.right}` {len(files)} times")
    return files[0]


def caught_by(test: str, *faults: tuple[str, str, str]) -> list[Fault]:
    return [Fault(*fault, test) for fault in faults]


FAULTS = [
    *caught_by(
        "test_graph_commands",
        (
            "graphs: lazy ports compare no messages",
            "image.words == steps_.renumbered(own.words, numbers_)",
            "true",
        ),
        (
            "graphs: a task never sees a port's number",
            "!task_may_see_ports(steps_->setup())",
            "true",
        ),
        (
            "graphs: a task's positions are moved",
            "!question_.task_treats_positions_alike",
            "false",
        ),
        ("graphs: lazy ports compare no outputs", "output_of(image) == output_of(own)", "true"),
    ),
    *caught_by(
        "graphs_agree_test",
        (
            "graphs: an order that a symmetry gives is counted twice",
            "orbit.insert(images[point]).second && images[point] != point",
            "orbit.insert(images[point]).second && images[point] == point + 1",
        ),
    ),
    *caught_by(
        "test_formulas",
        ("a formula is rounded with its noise", "without_noise(parser_.Eval())", "parser_.Eval()"),
        ("prove takes any formula", "formula->allows(*found.bound)", "true"),
        ("prove forgets the term in n", "lack(bound.n, own.n)", "0"),
    ),
    *caught_by(
        "test_tasks",
        (
            "decision orders: only the order of the sweep",
            "(past & ~made) == 0",
            "made + 1 == Set{1} << next",
        ),
        (
            "decision orders: the invariant may read anything",
            "!task_.aspects_read().is_within(decisions_and_constants)",
            "false",
        ),
        (
            "rings that read alike are all asked about",
            "places.insert(question.place.edge).second",
            "true",
        ),
    ),
    *caught_by(
        "test_invariant_in_run",
        (
            "an invariant is not asked again about a channel",
            "forget_changes(position, looks_at_ports_)",
            "forget_changes(position, false)",
        ),
        (
            "an invariant is shown a process as it was",
            "known_.handles.erase({process, process})",
            "known_.handles.size()",
        ),
    ),
    *caught_by(
        "test_grade",
        (
            "a grade outlives its file",
            'record.at("key") != key_of(submission, record.at("sources"))',
            "false",
        ),
        ("a failed proof counts for nothing", "!proof.has_failed()", "true"),
        ("another's file is overwritten", "move_aside(path_ / name)", "void()"),
    ),
    *caught_by(
        "test_play",
        (
            "the labels miss a livelock",
            "!traps.leaving(at).empty() || may_enter(graph.leaving(at), can_fail)",
            "may_enter(graph.leaving(at), can_fail)",
        ),
        (
            "the labels forget the messages so far",
            "setup.rules.max_messages - model.execution().counts().sent",
            "setup.rules.max_messages",
        ),
        ("any origin may play", "!is_own_host || !is_own_origin", "!is_own_host && !is_own_origin"),
    ),
    *caught_by(
        "engines_agree_test",
        (
            "rules: a process may stay undecided",
            "falls_short_of(everyone) || followed_ != leader_",
            "followed_ != leader_",
        ),
        (
            "rules: there need be no leader",
            "checks(ViolationKind::no_leader) && !tally.has_leader()",
            "false",
        ),
        (
            "rules: one message too many",
            "sent <= max_messages",
            "sent == 0 || sent - 1 <= max_messages",
        ),
        ("rules: the wrong id may win", "checks(ViolationKind::wrong_winner)", "false"),
        (
            "actions: FIFO messages overtake",
            "channels == Channels::fifo ? 1 : SIZE_MAX",
            "SIZE_MAX",
        ),
        ("actions: no process is woken", "started || can_be_woken_", "started"),
        (
            "routing: the receiver's ports are never swapped",
            "side_of(receiver, opposite(side))",
            "opposite(side)",
        ),
        ("stepper: a decision may change", "process_->decision != leader", "false"),
        ("stepper: nothing is forbidden", "setup_.rules.forbidden.has(feature)", "false"),
        (
            "stepper: reading a value goes unseen",
            'observe(Feature::value, "reads an id\'s value")',
            "void()",
        ),
        ("stepper: an alarm rings a round late", "std::min(due, saturated_round)", "due + 1"),
        (
            "rounds: the right port comes first",
            "queues[0].empty() ? 1 : 0",
            "queues[1].empty() ? 0 : 1",
        ),
        (
            "rounds: messages wait for the next alarm",
            "in_flight() || alarms_.empty()",
            "alarms_.empty()",
        ),
        ("lazy order: a half is dropped", "split_off_(other_half)", "void()"),
        (
            "rotation: the second id is fixed too",
            "order.add_less(position, 0)",
            "order.add_less(position, position > 1 ? 1 : 0)",
        ),
        (
            "persistent sets: an empty channel closes the arc",
            "cell.awaits(Port::right)",
            "true",
        ),
        (
            "persistent sets: taken on unordered channels",
            "traits.add_if(question.channels == Channels::unordered, Trait::unordered)",
            "void()",
        ),
        (
            "saturation: nothing crosses the ends leftwards",
            "cells_.appended(told, Port::right, emission.across)",
            "told",
        ),
    ),
    *caught_by(
        "commuting_test",
        ("commuting: the two orders may end in other states", "delayed.to == after.to", "true"),
        ("commuting: the two orders may cost differently", "!costs_alike", "false"),
        ("commuting: the two orders may send differently", "!sends_alike", "false"),
        ("commuting: the skipped orders are not marked", "!skipped->is_possible", "false"),
        ("commuting: a set need not be closed", "feeders_[next]", "Set{0}"),
        ("by rank: a longer way is not noted", "way.most > seen.most", "false"),
        (
            "by rank: a state is expanded only once",
            "seen.is_pending == 0",
            "seen.limit_less_least == 0",
        ),
    ),
    *caught_by(
        "two_way_test",
        ("dead letters: they need not stay dead", "dead.have_all_stayed_dead()", "true"),
        (
            "dead letters: a step may send",
            "outcome.sent == 0 && steps_.weights(leaf).cost == 0",
            "true",
        ),
        ("one diagram: no ports are swapped", "ring_.is_swapped(position) ? 1 : 0", "0"),
        (
            "one diagram: nothing crosses the ends at the start",
            "cells_.appended(top.cell, Port::right, bottom.down)",
            "top.cell",
        ),
        ("confluence: the needs stay as they begin", "(needs[input] & ~sent) != 0", "false"),
        ("confluence: a send may be missing", "(due_[first_inputs] & ~point.sent) == 0", "true"),
        ("confluence: any letter will do", "letters_[std::countr_zero(open)] != letter", "false"),
        ("confluence: the cost may differ", "point.cost == cost_", "true"),
        ("confluence: a task sees any end", "point.local == end", "true"),
        (
            "confluence: the causes stay as they begin",
            "output.causes &= point.come",
            "output.causes",
        ),
        (
            "confluence: a step that is left out may differ",
            "passing != Contracts::Passing::differs",
            "true",
        ),
        ("confluence: ports never matter", "parts_[index].contract->ports_matter", "false"),
        (
            "confluence: messages never overtake",
            "search_.ring.channels == Channels::unordered",
            "false",
        ),
    ),
    *caught_by(
        "reductions_test",
        (
            "a task's wide verdict serves for other values",
            "number(task().value_of(processes_, process, topic))",
            "0",
        ),
        (
            "one schedule: a message is never lost",
            "at.spared = at.head + 1",
            "at.spared = at.head + 2",
        ),
        ("one schedule: a timer never fires", "steps_.process(local).has_timer", "false"),
        (
            "one way: a send to the right goes unnoticed",
            "assumptions_.check_send_to_the_right()",
            "void()",
        ),
        ("lazy waking: all processes start", "!setup.can_be_woken() && setup.is_plain()", "true"),
        (
            "latest starts: only the first sleeper starts",
            "is_later_than_before(branch)",
            "is_later_than_before(branch) && (sleepers.resize(1), true)",
        ),
        ("lazy waking: a sleeper ends the execution", "branch.still_asleep > 0", "false"),
        ("lazy waking: the fields may differ", "woken.next == second.next", "true"),
        (
            "lazy waking: the sends may differ",
            "steps.words().joined(first.words[way], second.words[way])",
            "woken.words[way]",
        ),
        (
            "lazy waking: the cost may differ",
            "steps.weights(*start).cost + steps.weights(*delivery).cost",
            "steps.weights(leaf).cost",
        ),
        ("lazy waking: rings are counted twice", "initiators.sleepers == 0", "true"),
        ("coins: nobody sleeps", "draw.leaves.push_back(sleep)", "void()"),
        (
            "coins: draws that send differently are merged",
            "pair_key(outcome.next, outcome.words[number(direction_)])",
            "pair_key(outcome.next, 0)",
        ),
        ("coins: each outcome is a choice", "way == leaving_.front()", "true"),
        (
            "lazy ports: the sends may differ",
            "image.words == steps_.renumbered(own.words, numbers_)",
            "true",
        ),
        (
            "lazy ports: the decision may differ",
            "one.decision == other.decision",
            "true",
        ),
        (
            "lazy ports: a state may have two images",
            "images_.try_emplace(own.next, image.next).first->second == image.next",
            "(images_.try_emplace(own.next, image.next), true)",
        ),
        (
            "known laps: the limit is not lowered",
            "rules.max_messages - left_out_",
            "rules.max_messages",
        ),
        ("known laps: the largest may win", "setup.rules.winner != Winner::largest", "true"),
        ("known laps: always left out", "!circumstances.are_within(to_leave_them_out)", "false"),
    ),
    *caught_by(
        "verify_test",
        (
            "one schedule: a branch is skipped",
            "copy_of_branch(depth).order.add_less(second, first)",
            "copy_of_branch(depth).order.add_less(depth > 1 ? first : second, "
            "depth > 1 ? second : first)",
        ),
        (
            "persistent sets: coins are ignored",
            "options.is_without_coins ? no_set - 1 : 1",
            "no_set - 1",
        ),
    ),
    *caught_by(
        "pasting_test",
        ("quota: rounded down", "(length / 2 + 1) / 2", "length / 2 / 2"),
        ("quota: a miss is ignored", "paste().kept.delivered < quota(span.length)", "false"),
        ("pasting: the worse trial is kept", "merit(ab_) >= merit(ba_)", "merit(ab_) < merit(ba_)"),
        (
            "open edge: what waits on one side is lost",
            "std::move(right.waiting[right_side])",
            "std::vector<Envelope>()",
        ),
        (
            "open edge: counted after it is closed",
            "before_closing_ = execution_.counts()",
            "execution_.close(line), execution_.advance(line, 1, limits_), "
            "before_closing_ = execution_.counts()",
        ),
    ),
    *caught_by(
        "lemmas_test",
        (
            "symmetry: equivalent processes are not compared",
            "key_of(position, round) != key_of(twin, round)",
            "false",
        ),
        ("order: states are not compared", "copy.key.bytes() != key_.bytes()", "false"),
        ("order: neighbourhoods are not compared", "neighbourhoods_.all_differ()", "true"),
    ),
    *caught_by(
        "test_replay",
        ("replay: states are not compared", "text_ != recorded_->state", "false"),
        ("replay: messages are not compared", "text_ != send.body", "false"),
        ("replay: decisions are not compared", "decision != recorded_->decision", "false"),
        (
            "replay: any message may be delivered",
            "!model_.allows(delivery->as(event.kind))",
            "false",
        ),
        ("replay: classes may be split", "is_joined != (found[first] == found[second])", "false"),
        ("replay: any bound in rounds", "*trace_.bound != bound_of(profile)", "false"),
        ("replay: a paste's last stage is free", "paste.stages[4] != last_quota", "false"),
        (
            "replay: a lemma's trace may stop early",
            "result_.has_ended || repeats_with_lemma_kept()",
            "true",
        ),
        ("replay: any step is said to fail", "next == NextStep::throws && is_next", "true"),
    ),
    *caught_by(
        "test_lemmas",
        ("order: a wrong election hides a rule", "lockstep->may_hide_a_rule()", "false"),
        ("order: the first ring is traced for a copy", "shown_ != nullptr && index > 0", "false"),
    ),
    *caught_by(
        "test_verify",
        ("merge: a shard may be missing", "!names.contains(index)", "false"),
        (
            "merge: a shard may be repeated",
            "names.emplace(shard.question.shard.index, shard.name)",
            "names.insert_or_assign(shard.question.shard.index, shard.name), "
            "std::pair(names.begin(), true)",
        ),
        (
            "merge: the fewest messages are those of one shard",
            "std::min(least, other.least)",
            "other.least",
        ),
    ),
    *caught_by(
        "odds_agree_test",
        (
            "time: a start is never due",
            "Clock::starts_are_due(search.setup().can_be_woken())",
            "false",
        ),
        ("time: only one message is marked as old", "old_ = in_flight", "old_ = 1"),
        (
            "time: the diagram ticks too soon",
            "cells_.has_anything_old(cell)",
            "!cells_[cell].started",
        ),
        ("expect: a livelock is no failure", "at == vertex::endless && is_livelock", "false"),
        ("expect: coins are postponed past a race", "direction_ && started", "started"),
        ("expect: the first policy is kept", "equations_.prefers(value, to_beat)", "false"),
    ),
    *caught_by(
        "two_arcs_test",
        ("two arcs: no id equals a held one", "place_at(number(held))", "void()"),
        ("two arcs: a test of an unknown goes one way", "choose(2) == 1", "false"),
        ("two arcs: FIFO is assumed of all channels", "claim_.channels == Channels::fifo", "true"),
        ("two arcs: FIFO facts hold on any channel", "!chosen_.uses_fifo", "true"),
        ("two arcs: any winner is the right one", "required == hypothesis.winner", "true"),
        ("two arcs: the checker needs no cover", "check(rank != unlimited)", "void()"),
        (
            "two arcs: the checker lets the token go",
            "check_for(Fact::b_ends_as_leader, goes_on)",
            "void()",
        ),
        (
            "two arcs: the checker lets a message circle",
            "!chain.passes_b || !chain.carried.empty()",
            "true",
        ),
    ),
    *caught_by(
        "two_arcs_python_test",
        ("counting: the checker takes any term", "(!signs.negative && !signs.positive)", "true"),
        ("counting: the checker trusts a procession", "check(!is_a_or_b)", "void()"),
        ("counting: the checker tries one answer", "(!may_be_false || test_unknown(0))", "true"),
    ),
    *caught_by(
        "shrinking_ring_test",
        (
            "shrinking ring: all may drop out",
            'check(somebody_survives, "all the processes may drop out in the same phase")',
            "void()",
        ),
        (
            "shrinking ring: the rows need not fit",
            "are_equal(before.sent[round][0], after.received[round][0])",
            "true",
        ),
        ("shrinking ring: wake is not tried", "check_start(Handler::wake)", "void()"),
        (
            "shrinking ring: any message is the row's",
            "check_sent(run, as_streams(row.sent[round]), unlike_the_table)",
            "void()",
        ),
        (
            "shrinking ring: any state is listed",
            "next.actives.contains(form_of({run.process, held}))",
            "true",
        ),
        (
            "shrinking ring: no message comes early",
            "check_early_message(process, row, first, next.table)",
            "void()",
        ),
        (
            "shrinking ring: no relay meets its own id",
            "(keeps_own_id_ || certificate_.owners_listen)",
            "true",
        ),
        (
            "shrinking ring: a relay may drop the last",
            "handlers.text(passed) == handlers.text(expected)",
            "true",
        ),
        ("shrinking ring: only some need follow", "answers.size() < 2", "true"),
        ("shrinking ring: any process may win", "leader == largest_held", "true"),
        ("shrinking ring: a counter may be tested", "has_tested_unknown = true", "false"),
        ("shrinking ring: each holder is its owner", "(apart >> place & 1) != 0", "false"),
        (
            "shrinking ring: one state stands for a role",
            "handlers_.text(Streams{role.answers[turn]})",
            "answered",
        ),
        ("shrinking ring: no limit", "terms.stays_within_limits(all_phases, 0)", "true"),
    ),
    *caught_by(
        "probes_test",
        ("probes: wake is not tried", "check_first_step(Handler::wake)", "void()"),
        ("probes: a reply may turn", "!turns || !leg.has_turned", "true"),
        ("probes: nobody swallows", "fates_[index].is_swallowed_by_another", "false"),
        ("probes: any reach is right", "!reach || has_its_reach()", "true"),
        ("probes: a lap may never end", "reached_from(to, next_scenes_).contains(from)", "false"),
        (
            "probes: no limit",
            "terms.stays_within_limits(confirmed->most_laps, largest_ring)",
            "true",
        ),
    ),
    *caught_by(
        "terms_test",
        ("terms: a quotient is rounded to 0", "constant_ % by < 0", "false"),
        ("terms: less means less by 2", "*answer ? -1 - term : term", "*answer ? -2 - term : term"),
    ),
    *caught_by(
        "tasks_and_faults_test",
        (
            "faults: a budget has one more",
            "spent[fault] < of_each_kind[fault]",
            "spent[fault] <= of_each_kind[fault]",
        ),
        (
            "segments: an election is not judged",
            "move.broken || move.elects",
            "move.broken",
        ),
        ("segments: the ring is always quiet", "ring.is_quiet &= is_quiet", "ring.is_quiet"),
        (
            "the edge log takes the least for the most",
            "std::max(visit.so_far.most, sent + rest.most)",
            "std::max(visit.so_far.most, sent + rest.least)",
        ),
        ("faults: no counterexample is spared one", "spent.total() < in_all", "true"),
        (
            "faults: one follows the end",
            "!ring.has_ended() && (kind != ActionKind::early || !ring.is_quiet)",
            "kind != ActionKind::early || !ring.is_quiet",
        ),
        ("faults: the last process crashes", "ring.alive > 1", "true"),
        (
            "faults: a process that has decided crashes",
            "process.has_decided || process.crashed",
            "process.crashed",
        ),
        ("timers: one is always due", "kind != ActionKind::timeout || ring.is_quiet", "true"),
        ("timers: an execution ends while one is set", "is_quiet && !has_timer", "is_quiet"),
        (
            "capacity: one more message fits",
            "waiting - (makes_room ? 1 : 0) + sent <= capacity_",
            "waiting - (makes_room ? 1 : 0) + sent <= std::max(capacity_, capacity_ + 1)",
        ),
        (
            "capacity: only the first fall of the coins must fit",
            "!moves[index].begins_action",
            "false",
        ),
        ("capacity: a fault ends a deadlock", "!fault_spent_by(move.kind)", "true"),
        ("tasks: one rotation is asked about", "search_.stands_for_rotations ? size : 1", "1U"),
        ("tasks: ids that are numbers are read unseen", "setup.task->has_read_ids()", "false"),
        ("tasks: a copied execution may read ids", "other.is_anonymous", "false"),
        ("tasks: named positions are turned", "!has_named_positions", "true"),
        (
            "tasks: inputs are turned on any ring",
            "!up_to_rotation_ || is_first_of_its_rotations()",
            "is_first_of_its_rotations()",
        ),
    ),
]
