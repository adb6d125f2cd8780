// The checks that the programs of records.py make.
#pragma once
#include <inlay/inlay.h>

#include <cstdio>
#include <cstring>
#include <string>

enum class INLAY() Small : unsigned char {};
enum INLAY() Large : long {};

template <class T>
T bits(unsigned long high, unsigned long low) {
  return static_cast<T>(static_cast<__int128>(__uint128_t{high} << 64 | low));
}

inline int checks = 0, failures = 0;

inline int report() {
  std::printf("%d checks, %d failed\n", checks, failures);
  return failures != 0;
}

/// The part of `Subject` that is the same for every record, and so is compiled once.
class Bytes {
public:
  Bytes(const inlay::Class& type, void* address) : type_(type), address_(address) {}

  /// Remembers the object as it is before a direct write.
  void save() { before_ = now(); }

  /// After a direct write: reads it back, undoes it, and expects `set` to leave the same bytes.
  template <class T>
  void check_member(inlay::Ref root, const char* path, T value) {
    expect(inlay::get<T>(root, path) == value, "get", path);
    const std::string direct = now();
    std::memcpy(address_, before_.data(), before_.size());
    expect(inlay::set(root, path, value) && now() == direct, "set", path);
  }

  /// The bytes of a string cannot be put back. `check_copies` reads what this leaves.
  void check_member(inlay::Ref root, const char* path, std::string value) {
    expect(inlay::get<std::string>(root, path) == value, "get", path);
    expect(inlay::set(root, path, "") && inlay::get<std::string&>(root, path)->empty() &&
               inlay::set(root, path, value),
           "set", path);
  }

protected:
  void expect(bool holds, const char* what, std::string_view detail = "") const {
    ++checks;
    if (holds)
      return;
    ++failures;
    std::printf("%s: %s %s\n", std::string(type_.name()).c_str(), what,
                std::string(detail).c_str());
  }

  /// Last to first, so that a write beyond a member spoils one that is already done.
  void copy_properties(inlay::Ref to, inlay::Ref from) const {
    for (std::size_t index = type_.properties().size(); index-- > 0;) {
      const inlay::Property& property = type_.properties()[index];
      expect(property.set(to, *property.ref(from)).has_value(), "copy of", property.name());
    }
  }

  const inlay::Class& type_;

private:
  std::string now() const { return {static_cast<const char*>(address_), type_.size()}; }

  void* address_;
  std::string before_;
};

template <class Record>
struct Subject : Bytes {
  Subject() : Bytes(inlay::type_of<Record>(), &object), object() {
    expect(type_.size() == sizeof(Record) && type_.alignment() == alignof(Record), "layout");
  }

  void check_copies(bool by_property, bool (*same)(Record&, Record&)) {
    const auto holds_object = [&](inlay::Value& value) {
      Record* record = value.as<Record>();
      return reinterpret_cast<std::uintptr_t>(record) % alignof(Record) == 0 &&
             same(*record, object);
    };
    inlay::Value copy = *inlay::Value::of(object);
    expect(holds_object(copy), "copy");
    inlay::Value moved = *inlay::Value::of(copy.ref().moved());
    expect(holds_object(moved), "move");
    inlay::Value assigned = *type_.create();
    expect(assigned.ref().set(object) && holds_object(assigned), "assignment");
    // C++ itself moves a shared virtual base twice, so this need not give `object` again.
    Record direct = Record();
    direct = Record(object);
    assigned = *type_.create();
    expect(assigned.ref().set(std::move(moved)) && same(*assigned.as<Record>(), direct),
           "move assignment");
    if (by_property) {
      assigned = *type_.create();
      copy_properties(assigned, object);
      expect(holds_object(assigned), "copy by property");
    }
  }

  Record object;
};
