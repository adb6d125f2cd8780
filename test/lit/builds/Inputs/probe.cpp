// Lists all that the program reflects, and runs its thunks. It knows no type but by name.
#include <inlay/inlay.h>

#include <cstdio>

static void print(std::string_view before, std::string_view text) {
  std::fwrite(before.data(), 1, before.size(), stdout);
  std::fwrite(text.data(), 1, text.size(), stdout);
}

static void print_notes(const inlay::Declaration& declaration) {
  for (const inlay::Meta& meta : declaration.metadata()) {
    print(" ", meta.key());
    print("=", meta.value());
  }
  if (!declaration.doc().empty())
    print(" // ", declaration.doc());
}

static void print_number(const inlay::Result<int>& number) {
  if (number)
    std::printf(" = %d", *number);
}

static void print_members(const inlay::Class& type) {
  auto object = type.create();
  if (!object) {
    print("\n  ", "cannot be created");
    return;
  }
  for (const inlay::Property& property : type.properties()) {
    print("\n  ", property.type().name());
    print(" ", property.name());
    print_number(inlay::get<int>(*object, property.name()));
    // Only its vtable can tell that the `Door` behind a pointer is a `Gate`, which has bars.
    if (const auto part = object->ref().at(property.name()))
      print_number(inlay::get<int>(*part, "bars"));
    print_notes(property);
  }
  for (const inlay::Function& function : type.functions()) {
    print("\n  call ", function.name());
    print_number(inlay::call<int>(*object, function.name()));
  }
}

int main(int argc, char** argv) {
  for (const inlay::Type& type : inlay::types()) {
    if (type.name().starts_with("inlay::"))
      continue;
    print("type ", type.name());
    print_notes(type);
    if (const inlay::Class* record = type.as_class())
      print_members(*record);
    std::puts("");
  }
  for (const inlay::Function& function : inlay::functions()) {
    print("call ", function.name());
    print_number(function.call<int>());
    std::puts("");
  }
  for (const inlay::Property& variable : inlay::variables()) {
    print("variable ", variable.name());
    std::puts("");
  }
  // Each argument is a class to look for.
  for (int index = 1; index < argc; ++index) {
    const auto found = inlay::lookup_type(argv[index]);
    print("lookup_type: ", found ? found->name() : found.error().message());
    std::puts(inlay::find_class(argv[index]) ? "\nfind_class: found" : "\nfind_class: null");
  }
  const inlay::Result<void> checked = inlay::check_modules();
  print("check_modules: ", checked ? "ok" : checked.error().message());
  std::puts("");
  return checked ? 0 : 1;
}
