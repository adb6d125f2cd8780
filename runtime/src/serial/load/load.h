// One load, as a transaction: what it has overwritten, what it has put off, and what went wrong.
#ifndef INLAY_SRC_SERIAL_LOAD_LOAD_H
#define INLAY_SRC_SERIAL_LOAD_LOAD_H

#include "serial/plan/planner.h"

#include <inlay/serial/options.h>

#include <functional>
#include <list>

namespace inlay::serial {

class Graph;

/// Whether a value was there before the load, and so must be put back if that fails.
enum class Age : bool { Old, New };

/// A call of an `AfterLoad` function. With no `hook`, it only marks a `Turn`.
struct HookCall {
  const Hook* hook = nullptr;
  char* record = nullptr;
  const Node* node = nullptr;
};

/// A place in the order of hooks. A value that is loaded later than its owner keeps one, so that
/// its hooks still run first.
using Turn = std::pmr::list<HookCall>::iterator;

/// Calls that wait until all that they could see is in place.
struct Pending {
  explicit Pending(Tree& tree) : hooks(tree.memory()) {}

  std::vector<std::function<bool()>> pointers;
  std::vector<std::function<bool()>> setters;
  std::pmr::list<HookCall> hooks;
  Turn turn = hooks.end(); ///< New hooks go before this.
};

/// What a hook has said against a load.
struct Veto {
  std::size_t position; ///< The number of hooks that ran before it.
  Error cause;
};

/// Undoes itself when it is destroyed, unless it has been committed.
class Load {
public:
  Load(Planner& planner, Tree& tree, const LoadOptions& options, std::size_t input_size);
  Load(const Load&) = delete;
  Load& operator=(const Load&) = delete;
  ~Load() { undo_to(0); }

  // Each of these that returns a `bool` has recorded a problem with `node` if it is false.

  /// Records something that a lenient load skips.
  [[gnu::cold]] bool reject(const Node* node, Pieces cause);
  /// Records something that ends any load.
  [[gnu::cold]] bool abandon(const Node* node, Pieces cause);
  bool check(const Node* node, const Result<void>& result) {
    return result || reject(node, {result.error()});
  }
  /// Whether the load goes on after a part of it.
  bool tolerate(bool is_loaded) const { return is_loaded || (is_lenient && !is_abandoned_); }

  /// Counts memory that is about to be allocated.
  bool charge(const Node* node, std::size_t count, std::size_t size) {
    return count * size <= budget_ ? (budget_ -= count * size, true) : exceed(node);
  }
  /// Makes `value` a new one of that type.
  bool create(const Node* node, const Plan& plan, Value& value);
  /// Replaces the elements of a sequence with `count` new ones, or those of a vector with
  /// `numbers`.
  bool refill(const Node* node, const Plan& plan, char* sequence, std::size_t count,
              const char* numbers = nullptr);

  /// Remembers bytes that are about to be overwritten.
  void keep_bytes(char* address, std::size_t size);
  /// Remembers a value that is about to be replaced, and may leave it moved from.
  bool keep(const Node* node, const Plan& plan, char* address);
  std::size_t mark() const { return journal_.size(); }
  void undo_to(std::size_t mark);
  void forget_to(std::size_t mark) { journal_.erase(journal_.begin() + mark, journal_.end()); }

  /// Has `load` fill a temporary, and finishes all that waits in it.
  template <class Fill> bool seal(Fill fill) {
    Pending own(tree);
    return with_pending(own, fill) && call(own);
  }
  /// Has `fill` load a value that stays where it is, though its owner is in a temporary.
  template <class Fill> bool unseal(Fill fill) { return with_pending(last_, fill); }
  bool is_sealed() const { return pending_ != &last_; }
  Pending& pending() { return *pending_; }
  Turn turn() const { return last_.turn; }
  /// A new one, just before `next`.
  Turn reserve_turn(Turn next) { return last_.hooks.emplace(next); }
  /// Has `fill` load a value whose hooks run in that turn.
  template <class Fill> bool in_turn(Turn turn, const Fill& fill) {
    const Turn outer = std::exchange(last_.turn, turn);
    const bool is_filled = fill();
    last_.turn = outer;
    return is_filled;
  }
  /// `fill`, to be called later, with its hooks where they would be if it were called now.
  template <class Fill> auto deferred(Fill fill) {
    return
        [this, own = reserve_turn(turn()), fill = std::move(fill)] { return in_turn(own, fill); };
  }
  void set_later(const Node* node, const Field& field, char* record, Value value, Age age);

  /// Makes the calls that wait until the end, and then the load is final.
  Result<void> commit();
  /// The problem that ended the load.
  Error error() const;

  Planner& planner;
  Tree& tree;
  const LoadOptions& options;
  const bool is_lenient;
  /// The value dies before the tree does, so it may point into that.
  bool allows_views = false;
  /// Null unless the keys of `keys` have their meaning.
  Graph* graph = nullptr;
  std::vector<Problem> problems;
  /// A stream cannot say where a hook's value lies, so it hands this on to a load from the tree,
  /// which then calls no hook again.
  std::optional<Veto> veto;
  Buffer gathered; ///< The numbers of the vector that is being read.

private:
  struct Undo {
    const Plan* plan; ///< Null for bytes.
    char* address;
    std::string bytes;
    Value value;
    const Field* setter = nullptr; ///< What puts `value` back, if `address` is its record.
  };

  template <class Fill> bool with_pending(Pending& pending, Fill fill) {
    Pending* const outer = std::exchange(pending_, &pending);
    const bool is_filled = fill();
    pending_ = outer;
    return is_filled;
  }
  bool call(const Pending& pending);
  [[gnu::cold]] bool exceed(const Node* node);

  std::vector<Undo> journal_;
  Pending last_{tree};
  Pending* pending_ = &last_;
  std::size_t limit_;
  std::size_t budget_;
  bool is_abandoned_ = false;
};

} // namespace inlay::serial

#endif
