// Compares and copies values by their structure, where their types have no `==` or no copy.
#ifndef INLAY_SRC_REFLECT_VALUE_STRUCTURE_H
#define INLAY_SRC_REFLECT_VALUE_STRUCTURE_H

#include "reflect/value/temporary.h"

namespace inlay::detail {

using MemberVisitor =
    FunctionRef<Result<void>(const Property& member, const Place& a, const Place& b)>;

/// Pairs up the data members, inherited and hidden ones too, of two whole objects of one class. It
/// leaves out references, and those of Inlay's own classes. It stops at the first error.
Result<void> for_each_member(const Place& a, const Place& b, MemberVisitor visit);

/// Likewise, for each of their bases that is a container, or is opaque and has data.
Result<void> for_each_foreign_base(const Place& a, const Place& b,
                                   FunctionRef<Result<void>(const Place&, const Place&)> visit);

/// Whether it is a standard mutex or condition variable, which has no value.
bool is_lock(const Type& type);
Snapshot<Span<Item>> items_of(const Place& container);
/// Files the item of a set or a map that has `old_key` under `new_key`.
Result<void> refile(const Place& container, const Place& old_key, const Place& new_key);

/// Whether two parts of one type are the same, or nothing to leave that to `identical`.
using Judge = FunctionRef<std::optional<bool>(const Place& a, const Place& b)>;

/// Whether two values of one type hold the same. Unlike `==`, a NaN is identical to itself, and an
/// owning pointer stands for its target.
Result<bool> identical(const Place& a, const Place& b, const Judge* judge = nullptr);

/// Makes `to` hold what `from` does: by assignment, or else part by part, with a new target for
/// each `unique_ptr`. A lock is left as it is. After an error, `to` is valid but may have changed.
Result<void> clone_into(const Place& to, const Place& from);
/// Only plain data can be copied there.
Result<void> clone_union_member(const Property& member, const Place& to, const Place& from);
Result<void> clone(const Place& from, Temporary& copy);

} // namespace inlay::detail

#endif
