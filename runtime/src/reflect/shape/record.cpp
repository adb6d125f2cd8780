// Records whose special members work member by member.
#include "reflect/link/hierarchy.h"
#include "reflect/link/properties.h"
#include "reflect/shape/shape.h"
#include "reflect/support/rollback.h"

#include <ranges>

namespace inlay::detail {
namespace {

using enum abi::Operation;

void destroy(std::span<const Member> members, char* self) {
  for (const Member& member : std::views::reverse(members))
    lifetime_of(*member.type).run(Destroy, self + member.offset);
}

class RecordShape final : public Shape {
public:
  /// Plain members are left out: they are copied with the bytes between the others.
  void list_members(const Type& type, std::vector<Member>& members) const override {
    const bool constructs = binding_of(type).methods[0] == abi::Method::Parts;

    for (const Ancestor& subobject : part<Hierarchy>(type).ancestors) {
      if (has_flag(*subobject.type, abi::TypeFlag::Plain))
        continue;
      // A base whose tables are missing allows nothing, and so neither does this class.
      if (subobject.type->kind() != Kind::Record)
        members.push_back({subobject.type, static_cast<std::size_t>(subobject.offset), false});
      for (const Property* field : part<Properties>(*subobject.type).stored)
        if (!field->is_reference() &&
            (constructs || !has_flag(field->type(), abi::TypeFlag::Plain)))
          members.push_back(
              {&field->type(), subobject.offset + field->offset(), field->is_const()});
    }
    std::ranges::sort(members, {}, &Member::offset);
  }

  std::size_t run(const Lifetime& lifetime, abi::Operation operation, void* object,
                  void* source) const override {
    auto* self = static_cast<char*>(object);
    const auto* other = static_cast<const char*>(source);
    const std::span<const Member> members = lifetime.members;
    if (operation == Destroy)
      return destroy(members, self), 0;

    std::size_t done = 0, end = 0;
    Rollback rollback([&] {
      if (operation <= Move)
        destroy(members.first(done), self);
    });
    // Between the members lie plain data, padding and vtable pointers.
    const auto copy_up_to = [&](std::size_t offset) {
      if (operation != Construct && offset > end)
        std::memmove(self + end, other + end, offset - end);
    };
    for (const Member& member : members) {
      copy_up_to(member.offset);
      const Lifetime& own = lifetime_of(*member.type);
      own.run(member.is_const && operation == Move ? Copy : operation, self + member.offset,
              other ? other + member.offset : nullptr);
      end = member.offset + own.binding.size;
      ++done;
    }
    copy_up_to(lifetime.binding.data_size);
    rollback.dismiss();
    return 0;
  }
};

constexpr RecordShape records;

} // namespace

const Shape& record_shape = records;

} // namespace inlay::detail
