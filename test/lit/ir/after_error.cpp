// Broken marked code gives Clang's errors, no crash and no output. A crash would fail `not`.
// RUN: rm -f %t.ll
// RUN: not %cxx -ferror-limit=0 '-fplugin-arg-inlay-reflect=*' -S -emit-llvm %s -o %t.ll 2> %t.errors
// RUN: not test -e %t.ll
// RUN: not %cxx_plain -ferror-limit=0 -fsyntax-only %s 2> %t.plain
// RUN: diff <(grep -o '.*:[0-9]*: error:' %t.plain) <(grep -o '.*:[0-9]*: error:' %t.errors)
//
// The same for a fatal error, and for errors that arise only at the end of the file.
// RUN: not %cxx -DFATAL -S -emit-llvm %s -o - 2> /dev/null | count 0
// RUN: not %cxx -DLATE -S -emit-llvm %s -o - 2> /dev/null | count 0
// RUN: not %cxx -DWARNING -Werror -S -emit-llvm %s -o - 2> /dev/null | count 0
// clang-format off
#include <inlay/mark.h>

struct INLAY() Sound { INLAY() int get() { return 1; } };

#if defined(FATAL)
#include "missing.h"
struct INLAY() After : Missing { INLAY() Missing member; };
#elif defined(LATE)
template <class T> struct INLAY() Late { INLAY() void run() { T::missing(); } };
void use() { Late<int>().run(); }
#elif defined(WARNING)
#warning raised to an error
#else
struct Incomplete;
struct INLAY() UnknownMember { INLAY() Unknown member; INLAY() Unknown method(INLAY() Unknown); };
struct INLAY() IncompleteMember { INLAY() Incomplete member; INLAY() void nothing; };
struct INLAY() UnknownBase : Unknown {};
struct INLAY() IncompleteBase : Incomplete {};
struct INLAY(Subclasses) OwnBase : OwnBase {};
struct INLAY() Itself { Itself self; };
struct INLAY() Sound { int again; };
struct INLAY() Twice { INLAY() int same; INLAY() int same; INLAY() void f(); INLAY() void f(); };
struct INLAY() Widths { INLAY() int negative : -1; INLAY() float real : 3; int unknown : unknown_width; };
struct INLAY() Arrays { INLAY() int negative[-1]; INLAY() int unknown[unknown_size]; };
struct INLAY() Bodies { INLAY() Bodies() : missing(1) {} INLAY() auto get(int = unknown) { return unknown; } };
struct INLAY() Overrides { INLAY() void run() override; INLAY() virtual static void both(); };
union INLAY() Dynamic { INLAY() virtual void run(); INLAY() int& reference; };
enum INLAY() Real : float { One INLAY() = unknown, One };
enum class INLAY() Narrow : char { Big INLAY() = 1000 };
template <class T> struct INLAY() Box { INLAY() typename T::type value; INLAY() T get(INLAY() T); };
Box<int> no_such_type;
Box<void> no_value;
template <class T> struct INLAY() Asserts { static_assert(sizeof(T) == 0); };
Asserts<int> asserts;
template <> struct INLAY() NoTemplate<int> {};
using Alias INLAY() = Unknown;
using Pointer INLAY() = void (*)(INLAY() Unknown);
INLAY() auto undeduced;
INLAY() Incomplete variable;
INLAY() auto lambda = [unknown](INLAY() Unknown) { return unknown; };
INLAY() void Sound::undeclared(INLAY() int) {}
struct INLAY() Unclosed { INLAY() int last(INLAY() int
#endif
