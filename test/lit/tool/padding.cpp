// The output for people accounts for every bit of an object. The prefixes keep the types in order.
// RUN: %cxx -shared -fPIC %s -o %t.so
// RUN: %inlay dump %t.so | FileCheck %s --match-full-lines
#include <inlay/mark.h>

#include <string>

struct INLAY() A_Holes {
  char first;
  double second;
  short third[3];
};
// CHECK:      struct A_Holes { // size 24, alignment 8, 9 bytes of padding
// CHECK-NEXT:   offset  size
// CHECK-NEXT:        0     1  char     first;
// CHECK-NEXT:        1     7  (padding)
// CHECK-NEXT:        8     8  double   second;
// CHECK-NEXT:       16     6  short[3] third;
// CHECK-NEXT:       22     2  (padding)
// CHECK-NEXT: };

class INLAY() B_Dynamic {
public:
  explicit B_Dynamic(const char& letter);
  virtual ~B_Dynamic();
  const char& letter;
  static inline int count = 0;

private:
  std::string name_;
  char hidden_;
};
B_Dynamic::~B_Dynamic() = default;
// CHECK:      class B_Dynamic { // size 56, alignment 8, 7 bytes of padding
// CHECK-NEXT:   offset  size
// CHECK-NEXT:        0     8  (vtable pointer)
// CHECK-NEXT:        8     8  const char& letter;
// CHECK-NEXT:       16    32  std::string name_;   // private, hidden
// CHECK-NEXT:       48     1  char        hidden_; // private, hidden
// CHECK-NEXT:       49     7  (padding)
// CHECK-EMPTY:
// CHECK-NEXT:                 static int  count;
// CHECK-NEXT: };

struct INLAY() C_ReusesTail : B_Dynamic {
  short more;
};
// CHECK:      struct C_ReusesTail : public B_Dynamic { // size 56, alignment 8, 5 bytes of padding
// CHECK-NEXT:   offset  size
// CHECK-NEXT:        0    49  (base B_Dynamic)
// CHECK-NEXT:       49     1  (padding)
// CHECK-NEXT:       50     2  short more;
// CHECK-NEXT:       52     4  (padding)
// CHECK-NEXT: };

struct INLAY() D_Bits {
  unsigned low : 3;
  unsigned : 2;
  unsigned wide : 9;
  int whole;
};
// CHECK:      struct D_Bits { // size 8, alignment 4, 2 bytes and 4 bits of padding
// CHECK-NEXT:   offset     size
// CHECK-NEXT:      0:0   3 bits  unsigned int low : 3;
// CHECK-NEXT:      0:3   2 bits  (padding)
// CHECK-NEXT:      0:5   9 bits  unsigned int wide : 9;
// CHECK-NEXT:      1:6  18 bits  (padding)
// CHECK-NEXT:        4        4  int          whole;
// CHECK-NEXT: };

union INLAY() E_Union {
  char text[5];
  int number;
};
// CHECK:      union E_Union { // size 8, alignment 4, 3 bytes of padding
// CHECK-NEXT:   offset  size
// CHECK-NEXT:        0     5  char[5] text;
// CHECK-NEXT:        0     4  int     number;
// CHECK-NEXT:        5     3  (padding)
// CHECK-NEXT: };

struct INLAY() F_Anonymous {
  char tag;
  union {
    long wide;
    char narrow;
  };
};
// CHECK:      struct F_Anonymous { // size 16, alignment 8, 7 bytes of padding
// CHECK-NEXT:   offset  size
// CHECK-NEXT:        0     1  char tag;
// CHECK-NEXT:        1     7  (padding)
// CHECK-NEXT:        8     8  long wide;   // in a union
// CHECK-NEXT:        8     1  char narrow; // in a union
// CHECK-NEXT: };

struct INLAY() G_Empty {};
// CHECK:      struct G_Empty { // size 1, alignment 1, 1 byte of padding
// CHECK-NEXT:   offset  size
// CHECK-NEXT:        0     1  (padding)
// CHECK-NEXT: };

struct INLAY() H_Overlaps : G_Empty {
  int count;
  char flexible[];
};
// CHECK:      struct H_Overlaps : public G_Empty { // size 4, alignment 4
// CHECK-NEXT:   offset  size
// CHECK-NEXT:        0     0  (base G_Empty)
// CHECK-NEXT:        0     4  int    count;
// CHECK-NEXT:        4     0  char[] flexible;
// CHECK-NEXT: };

struct INLAY() I_Root {
  long root;
};
// CHECK:      struct I_Root { // size 8, alignment 8
// CHECK-NEXT:   offset  size
// CHECK-NEXT:        0     8  long root;
// CHECK-NEXT: };

struct INLAY() J_Left : virtual I_Root {
  char left;
};
// CHECK:      struct J_Left : public virtual I_Root { // size 24, alignment 8, 7 bytes of padding
// CHECK-NEXT:   offset  size
// CHECK-NEXT:        0     8  (vtable pointer)
// CHECK-NEXT:        8     1  char left;
// CHECK-NEXT:        9     7  (padding)
// CHECK-NEXT:       16     8  (virtual base I_Root)
// CHECK-NEXT: };

struct INLAY() K_Bottom : J_Left {
  int bottom;
};
// CHECK:      struct K_Bottom : public J_Left { // size 24, alignment 8, 3 bytes of padding
// CHECK-NEXT:   offset  size
// CHECK-NEXT:        0     9  (base J_Left)
// CHECK-NEXT:        9     3  (padding)
// CHECK-NEXT:       12     4  int bottom;
// CHECK-NEXT:       16     8  (virtual base I_Root)
// CHECK-NEXT: };
