// Gallager, Humblet and Spira's minimum spanning tree, for distinct weights. Each fragment finds
// its lightest outgoing edge and joins the fragment beyond it. Two of one level that choose the
// same edge make a fragment of the next level, named by that edge's weight. A process outputs its
// tree ports.
#include <optional>

#include <ringbound/algorithm.hpp>
using namespace ringbound;

struct GallagerHumbletSpira {
  using Weight = std::optional<std::int64_t>;  // None is heavier than any.
  enum class Kind { connect, initiate, test, accept, reject, report, change_root };
  enum class Use { basic, branch, rejected };
  struct Message {
    Kind kind;
    std::optional<int> level = {};
    Weight weight = {};  // A fragment's name, or in a report the lightest outgoing edge.
    bool find = false;
    RINGBOUND_FIELDS(kind, level, weight, find)
  };
  struct Arrival {
    Port port;
    Message message;
    RINGBOUND_FIELDS(port, message)
  };
  std::vector<Use> edges;
  int level = 0;
  Weight name;
  bool finding = false;
  int awaited = 0;  // The reports that children still owe.
  std::optional<Port> parent;
  std::optional<Port> testing;
  std::optional<Port> best_port;
  Weight best;
  bool halted = false;  // Only the two ends of the last core edge learn it.
  std::vector<Arrival> deferred;
  RINGBOUND_FIELDS(edges, level, name, finding, awaited, parent, testing, best_port, best, halted,
                   deferred)

  void start(Node<Message>& node) {
    edges.assign(node.degree(), Use::basic);
    if (const std::optional<Port> port = lightest_basic(node)) {
      connect(node, *port);
    } else {
      halted = true;
      node.output(branches(node));
    }
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    deferred.push_back({from, message});
    const auto is_ready = [&](const Arrival& arrival) { return can_answer(arrival); };
    for (auto next = deferred.end();
         (next = std::ranges::find_if(deferred, is_ready)) != deferred.end();) {
      const Arrival arrival = *next;
      deferred.erase(next);
      answer(node, arrival.port, arrival.message);
    }
  }

  bool can_answer(const Arrival& arrival) {
    const auto& [port, message] = arrival;
    switch (message.kind) {
      case Kind::connect:
        return message.level < level || use_of(port) != Use::basic;
      case Kind::test:
        return message.level <= level;
      case Kind::report:
        return port != parent || !finding;
      default:
        return true;
    }
  }

  void answer(Node<Message>& node, Port from, const Message& message) {
    switch (message.kind) {
      case Kind::connect:
        if (message.level < level) {
          add_branch(node, from);
          invite(node, from);
        } else {
          node.send(from, {Kind::initiate, level + 1, node.weight(from), true});
        }
        break;
      case Kind::initiate:
        join(node, from, message);
        break;
      case Kind::test:
        answer_test(node, from, message.weight);
        break;
      case Kind::accept:
        testing.reset();
        weigh(node, from, node.weight(from));
        break;
      case Kind::reject:
        reject(from);
        test_next(node);
        break;
      case Kind::report:
        take_report(node, from, message.weight);
        break;
      case Kind::change_root:
        change_root(node);
    }
  }

  void join(Node<Message>& node, Port from, const Message& initiate) {
    level = initiate.level.value_or(0);
    name = initiate.weight;
    finding = initiate.find;
    parent = from;
    best_port.reset();
    best.reset();
    for (const Port port : branches(node)) {
      if (port != from) {
        invite(node, port);
      }
    }
    if (finding) {
      test_next(node);
    }
  }

  void invite(Node<Message>& node, Port child) {
    node.send(child, {Kind::initiate, level, name, finding});
    awaited += finding ? 1 : 0;
  }

  void test_next(Node<Message>& node) {
    testing = lightest_basic(node);
    if (testing) {
      node.send(*testing, {Kind::test, level, name});
    }
    report_if_done(node);
  }

  // Two tests that cross inside a fragment answer each other.
  void answer_test(Node<Message>& node, Port from, Weight fragment) {
    if (fragment != name) {
      node.send(from, {Kind::accept});
      return;
    }
    reject(from);
    if (from == testing) {
      test_next(node);
    } else {
      node.send(from, {Kind::reject});
    }
  }

  void take_report(Node<Message>& node, Port from, Weight weight) {
    if (from != parent) {
      --awaited;
      weigh(node, from, weight);
    } else if (is_lighter(best, weight)) {
      change_root(node);
    } else {
      halted = !weight;
    }
  }

  void weigh(Node<Message>& node, Port towards, Weight weight) {
    if (is_lighter(weight, best)) {
      best = weight;
      best_port = towards;
    }
    report_if_done(node);
  }

  void report_if_done(Node<Message>& node) {
    if (awaited == 0 && !testing) {
      finding = false;
      node.send(parent.value(), {Kind::report, {}, best});
    }
  }

  void change_root(Node<Message>& node) {
    if (use_of(best_port.value()) == Use::branch) {
      node.send(*best_port, {Kind::change_root});
    } else {
      connect(node, *best_port);
    }
  }

  void connect(Node<Message>& node, Port port) {
    add_branch(node, port);
    node.send(port, {Kind::connect, level});
  }

  void add_branch(Node<Message>& node, Port port) {
    use_of(port) = Use::branch;
    node.output(branches(node));
  }

  void reject(Port port) {
    use_of(port) = use_of(port) == Use::basic ? Use::rejected : use_of(port);
  }

  Use& use_of(Port port) { return edges[port_number(port)]; }

  std::vector<Port> branches(Node<Message>& node) {
    std::vector<Port> ports;
    std::ranges::copy_if(node.ports(), std::back_inserter(ports),
                         [&](Port port) { return use_of(port) == Use::branch; });
    return ports;
  }

  std::optional<Port> lightest_basic(Node<Message>& node) {
    std::optional<Port> lightest;
    for (const Port port : node.ports()) {
      if (use_of(port) == Use::basic && (!lightest || node.weight(port) < node.weight(*lightest))) {
        lightest = port;
      }
    }
    return lightest;
  }

  static bool is_lighter(Weight one, Weight other) { return one && (!other || *one < *other); }
};
RINGBOUND_ALGORITHM(GallagerHumbletSpira)
