// A C file in a reflected target.
int default_watts(void) { return 60; }
