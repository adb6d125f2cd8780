// Hands a list to the user.
#ifndef INLAY_SRC_REFLECT_SUPPORT_SNAPSHOT_H
#define INLAY_SRC_REFLECT_SUPPORT_SNAPSHOT_H

#include <inlay/reflect/range.h>

#include <memory>
#include <span>
#include <vector>

namespace inlay::detail {

/// A view of a list that outlives it.
template <class T> List<T> list_of(const std::vector<const T*>& handles) {
  return {handles.data(), handles.size()};
}

template <class T> List<T> list_of(std::span<const T* const> handles) {
  return {handles.data(), handles.size()};
}

/// A copy of a range of trivial elements.
template <class View, class Range> Snapshot<View> snapshot_of(const Range& range) {
  using Element = Range::value_type;
  auto* data = static_cast<Element*>(::operator new(sizeof(Element) * range.size()));
  std::uninitialized_copy(range.begin(), range.end(), data);
  return {data, range.size()};
}

} // namespace inlay::detail

#endif
