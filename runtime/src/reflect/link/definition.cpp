#include "reflect/link/definition.h"

#include "abi/hash.h"
#include "reflect/link/functions.h"
#include "reflect/link/handles.h"
#include "reflect/link/properties.h"
#include "reflect/registry/construct.h"

namespace inlay::detail {

static std::size_t round_up(std::size_t size, std::size_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

Definer::Definer(std::string_view name) : binding_(new Binding), definition_(new Definition) {
  binding_->definition = definition_;
  binding_->kind = Kind::Record;
  binding_->is_reflected = true;
  type_ = &construct_class(name, std::unique_ptr<Binding>(binding_));
}

static std::size_t append(Binding& binding, const Type& type) {
  const std::size_t offset = round_up(binding.size, type.alignment());
  binding.size = offset + type.size();
  binding.alignment = std::max<std::uint32_t>(binding.alignment, type.alignment());
  return offset;
}

static void pad(Binding& binding) {
  binding.data_size = binding.size =
      round_up(std::max<std::size_t>(binding.size, 1), binding.alignment);
}

void lay_out_again(Binding& binding) {
  auto& definition = const_cast<Definition&>(*binding.definition);
  binding.size = 0;
  binding.alignment = 1;
  for (Definition::PlacedBase& base : definition.bases)
    base.offset = append(binding, *base.type);
  for (const Property* property : definition.properties)
    state_of(*property).offset = append(binding, property->type());
  pad(binding);
}

std::size_t Definer::add_base(const Class& base) {
  for (const abi::TypeFlag flag : {abi::TypeFlag::Dynamic, abi::TypeFlag::VirtualDestructor,
                                   abi::TypeFlag::Managed, abi::TypeFlag::Observant})
    binding_->flags.set(flag, binding_->has(flag) || has_flag(base, flag));
  return definition_->bases.emplace_back(&base, append(*binding_, base)).offset;
}

const Property& Definer::add_property(std::string_view name, const Type& type) {
  const auto& property = handle_for<Property>(type_, definition_->properties.size(), name);
  attach(property, nullptr, stored_property(*type_, type, append(*binding_, type)));
  return *definition_->properties.emplace_back(&property);
}

const Class& Definer::finish() {
  pad(*binding_);
  if (!binding_->has(abi::TypeFlag::Managed))
    std::fill_n(binding_->methods.begin(), static_cast<unsigned>(abi::Operation::Equal),
                abi::Method::Parts);
  return *type_;
}

const Type& define_pointer(const Type& target, bool is_const) {
  auto binding = std::make_unique<Binding>();
  auto* definition = new Definition;
  definition->target = &target;
  definition->is_target_const = is_const;
  binding->definition = definition;
  binding->kind = Kind::Pointer;
  binding->storage = abi::Storage::Inline;
  binding->size = binding->data_size = binding->alignment = sizeof(void*);
  binding->flags.set(abi::TypeFlag::Plain);
  std::fill_n(binding->methods.begin(), static_cast<unsigned>(abi::Operation::Equal),
              abi::Method::Bytes);
  return construct_class((is_const ? "const " : "") + std::string(target.name()) + "*",
                         std::move(binding));
}

const Function& define_function(const void* holder, const Class& owner, std::string_view name,
                                Span<Passed> signature, FunctionBody* body, void* closure) {
  std::string spelling(name);
  const std::size_t count = signature.size() - 1;
  for (const Passed& parameter : std::span(signature).subspan(1))
    (spelling += static_cast<char>('0' + static_cast<int>(parameter.passing))) +=
        parameter.type->name();
  const std::uint64_t hash = abi::hash(spelling);

  const auto& function = handle_for<Function>(holder, hash, name);
  const Parameter* parameters = function.parameters().data();
  if (!parameters) {
    auto* fresh = static_cast<Parameter*>(registry.arena.allocate(sizeof(Parameter) * count));
    for (std::size_t index = 0; index < count; ++index)
      ::new (fresh + index) Parameter(Internals::make<Parameter>(Text()));
    parameters = fresh;
  }
  for (std::size_t index = 0; index < count; ++index)
    attach(parameters[index], nullptr,
           parameter_state(*signature[index + 1].type, signature[index + 1].passing));
  attach(function, nullptr,
         FunctionState{.owner = &owner,
                       .result = signature[0].type,
                       .parameters = parameters,
                       .parameter_count = count,
                       .id = abi::function_id(abi::name_id(abi::Subject::Type, owner.name()), hash),
                       .signature = hash,
                       .self = &function,
                       .body = body,
                       .closure = closure,
                       .result_passing = signature[0].passing});
  return function;
}

void set_specifiers(const Declaration& declaration, const Specifiers& specifiers) {
  if (specifiers.empty())
    return;
  // One block, in the form of a table's, so that one reader serves both.
  struct Head {
    abi::Declaration record;
    abi::Notes notes;
  };
  std::size_t size = sizeof(Head) + (sizeof(abi::Meta) * specifiers.size());
  for (const auto& [key, value] : specifiers)
    size += key.size() + value.size() + 2;
  auto* head = ::new (registry.arena.allocate(size)) Head{};
  auto* meta = reinterpret_cast<abi::Meta*>(head + 1);
  auto* text = reinterpret_cast<char*>(meta + specifiers.size());

  const auto link = [](auto& site, const void* target) {
    site.distance = static_cast<std::int32_t>(key_of(target) - key_of(&site));
  };
  const auto store = [&](abi::String& site, const std::string& value) {
    link(site, text);
    text = std::copy_n(value.c_str(), value.size() + 1, text);
  };
  link(head->record.notes, &head->notes);
  link(head->notes.meta.first, meta);
  head->notes.meta.count = specifiers.size();
  for (const auto& [key, value] : specifiers) {
    store((::new (meta) abi::Meta{})->key, key);
    store(meta++->value, value);
  }
  publish(Internals::record(declaration), &head->record);
}

} // namespace inlay::detail
