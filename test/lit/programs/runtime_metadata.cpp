// `metadata=runtime` strips what only an editor shows, and changes nothing else.
// DEFINE: %{build} = %cxx -I%S/Inputs -fplugin-arg-inlay-package=Game %s %libs -o %t
// RUN: %{build} && %t > %t.out
// RUN: %{build} -fplugin-arg-inlay-metadata=runtime && %t >> %t.out
// RUN: FileCheck %s < %t.out
// RUN: not grep -aq 'Editor only' %t
#include <inlay/inlay.h>

#include <cstdio>

enum class INLAY() Mode { Fast INLAY(DisplayName = "Editor only") };

/// Editor only.
struct INLAY(Category = "Editor only") Lamp {
  /// Editor only.
  INLAY(Units = W, ClampMax = 9, Setter = dim, meta = (DisplayName = "Editor only"))
  int power = 1;
  INLAY()
  void dim(INLAY(Category = "Editor only") int to) { power = to / 2; }
};

void print(std::string_view text) { std::printf("[%.*s]", int(text.size()), text.data()); }

void describe(const inlay::Declaration& declaration) {
  print(declaration.name());
  print(declaration.doc());
  print(declaration.line() || !declaration.file().empty() ? "position" : "");
  for (const inlay::Meta& meta : declaration.metadata())
    print(meta.key());
  std::puts("");
}

int main() {
  const inlay::Class& type = inlay::type_of<Lamp>();
  describe(type);
  describe(*type.find_property("power"));
  describe(type.find_function("dim")->parameters()[0]);
  print(inlay::type_of<Mode>().enumerators()[0].display_name());
  Lamp lamp;
  *inlay::set(lamp, "power", 8);
  std::printf(" power %d, checksum %lu\n", lamp.power, type.package()->checksum());
}

// CHECK:      [Lamp][Editor only.][position][Category]{{$}}
// CHECK-NEXT: [power][Editor only.][position][Units][ClampMax][Setter][DisplayName]{{$}}
// CHECK-NEXT: [to][][][Category]{{$}}
// CHECK-NEXT: [Editor only] power 4, checksum [[#CHECKSUM:]]

// CHECK-NEXT: [Lamp][][]{{$}}
// CHECK-NEXT: [power][][][Units][ClampMax][Setter]{{$}}
// CHECK-NEXT: [to][][]{{$}}
// CHECK-NEXT: [Fast] power 4, checksum [[#CHECKSUM]]
