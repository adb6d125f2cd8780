// A glob reflects C headers that nobody marked, and the program reads what the C library wrote.
// RUN: %cxx -I%S/Inputs -Wall -Wextra -Werror '-fplugin-arg-inlay-reflect=*' %s %libs -o %t && %t
#include "expect.h"

#include <csignal>
#include <cstddef>
#include <netinet/ip.h>
#include <sys/epoll.h>
#include <sys/stat.h>

int main(int /*count*/, char** arguments) {
  struct stat status;
  EXPECT(stat(arguments[0], &status) == 0);
  EXPECT(inlay::find_class("stat") == &inlay::type_of<struct stat>());
  EXPECT(inlay::get<long>(status, "st_mtim.tv_sec") == status.st_mtim.tv_sec);

  iphdr header{};
  EXPECT(inlay::set(header, "version", 4) && inlay::set(header, "ihl", 5));
  EXPECT(*reinterpret_cast<unsigned char*>(&header) == 0x45);

  inlay::Value event = *inlay::find_class("epoll_event")->create();
  EXPECT(inlay::set(event, "data.u64", 1UL << 40) && event.as<epoll_event>()->data.u64 == 1UL << 40);
  EXPECT(inlay::find_class("siginfo_t")->find_property("si_code")->offset() ==
         offsetof(siginfo_t, si_code));
  EXPECT(inlay::find_enum("EPOLL_EVENTS")->value_of("EPOLLET") == std::uint64_t{EPOLLET});
}
