#include "reflect/shape/elements.h"

#include "reflect/link/contents.h"
#include "reflect/shape/string.h"
#include "reflect/support/message.h"
#include "reflect/support/rollback.h"
#include "reflect/value/temporary.h"

namespace inlay::detail {

using enum abi::Operation;

bool run_on_elements(const Lifetime& element, abi::Operation operation, char* self, char* other,
                     std::size_t count) {
  const std::size_t stride = element.binding.size;
  if (count == 0)
    return true;
  if (element.binding.methods[static_cast<unsigned>(operation)] == abi::Method::Bytes) {
    if (operation == Construct)
      std::memset(self, 0, count * stride);
    else if (operation != Destroy)
      std::memmove(self, other, count * stride);
    return true;
  }
  if (operation == Destroy) {
    while (count-- > 0)
      element.run(Destroy, self + (count * stride));
    return true;
  }

  std::size_t done = 0;
  Rollback rollback([&] {
    if (operation <= Move)
      run_on_elements(element, Destroy, self, nullptr, done);
  });
  for (; done < count; ++done) {
    const std::size_t offset = done * stride;
    if (!element.run(operation, self + offset, other ? other + offset : nullptr) &&
        operation == Equal)
      return false;
  }
  rollback.dismiss();
  return true;
}

static Result<void> from_sequence(const Type& to, void* storage, const Place& from, Use /*use*/) {
  if (Result<void> made = construct_default(to, storage); !made)
    return made;
  Rollback rollback([&] { lifetime_of(to).run(Destroy, storage); });
  const Place self{.address = storage, .type = &to};
  const bool is_fixed = binding_of(to).storage == abi::Storage::Inline;
  const Snapshot<Span<Item>> items = Container::of(Ref(from))->items();
  if (is_fixed && items.size() != table_of(to).extent)
    return fail({to, " cannot hold ", items.size(), " elements"});

  for (std::size_t position = 0; position < items.size(); ++position) {
    Place item = items[position].value.place();
    item.flags |= from.flags & Place::Transient;
    const Result<void> added =
        is_fixed ? assign(shape_of(to).at(self, position), item) : shape_of(to).add(self, item);
    if (!added)
      return fail({"element ", position, ": ", added.error()});
  }
  rollback.dismiss();
  return {};
}

Conversion SequenceShape::conversion(const Type& to, const Type& from) const {
  // A literal is text. As a sequence, it would bring its NUL along.
  if (from.kind() == Kind::Sequence && !character_of(from) &&
      find_conversion(element_of(to), element_of(from)))
    return {Cost::Wrapping, from_sequence};
  return {};
}

Result<void> SequenceShape::resize(const Place& self, std::size_t size) const {
  if (has_thunk(*self.type, Resize))
    return try_thunk(self, Resize, {&size});
  Result<void> result;
  for (std::size_t count = this->size(self); result && count > size; --count)
    result = erase(self, count - 1);
  for (std::size_t count = this->size(self); result && count < size; ++count) {
    Temporary element;
    result = element.construct(element_of(*self.type)).and_then([&] {
      return add(self, element.place());
    });
  }
  return result;
}

} // namespace inlay::detail
