// A value that lives for part of one operation.
#ifndef INLAY_SRC_REFLECT_VALUE_TEMPORARY_H
#define INLAY_SRC_REFLECT_VALUE_TEMPORARY_H

#include "reflect/value/conversion.h"

namespace inlay::detail {

/// Room for one value, on the stack unless it is large. It destroys what was constructed in it.
class Temporary {
public:
  Temporary() {} // NOLINT(modernize-use-equals-default): that would zero the buffer
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;
  ~Temporary() {
    if (address_)
      release();
  }

  /// Has `construct(storage)` make a `type`, or fail.
  template <class Construct> Result<void> fill(const Type& type, Construct construct) {
    Result<void> result = reserve(type);
    if (result)
      result = construct(address_);
    is_constructed_ = result.has_value();
    return result;
  }
  Result<void> convert(const Type& type, const Place& from, Use use);
  Result<void> construct(const Type& type);

  void* address() const { return address_; }
  Place place() const {
    return {.address = address_, .type = type_, .flags = Place::Expiring | Place::Transient};
  }

private:
  Result<void> reserve(const Type& type);
  void release();

  alignas(16) char buffer_[64];
  const Type* type_ = nullptr;
  void* address_ = nullptr;
  bool is_constructed_ = false;
};

/// `construct(storage)` makes a `type`, or fails. This puts that into a new `Value` at `storage`.
Result<void> emplace_value(void* storage, const Type& type,
                           FunctionRef<Result<void>(void*)> construct);

/// Default-constructs a `type` at `storage`, if it allows that.
Result<void> construct_default(const Type& type, void* storage);

} // namespace inlay::detail

#endif
