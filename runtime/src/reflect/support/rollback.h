// Undoes half-finished work if the user's code throws or a later step fails.
#ifndef INLAY_SRC_REFLECT_SUPPORT_ROLLBACK_H
#define INLAY_SRC_REFLECT_SUPPORT_ROLLBACK_H

namespace inlay::detail {

template <class Undo> class Rollback {
public:
  explicit Rollback(Undo undo) : undo_(undo) {}
  Rollback(const Rollback&) = delete;
  Rollback& operator=(const Rollback&) = delete;
  ~Rollback() {
    if (armed_)
      undo_();
  }

  void dismiss() { armed_ = false; }

private:
  Undo undo_;
  bool armed_ = true;
};

} // namespace inlay::detail

#endif
