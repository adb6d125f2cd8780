// OLD(...) is in each version of a test module but the second, and NEW(...) only in that.
#ifndef INLAY_TEST_UNIT_MODULE_MODULES_VERSIONS_H
#define INLAY_TEST_UNIT_MODULE_MODULES_VERSIONS_H

#if V == 2
#define OLD(...)
#define NEW(...) __VA_ARGS__
#else
#define OLD(...) __VA_ARGS__
#define NEW(...)
#endif

#endif
