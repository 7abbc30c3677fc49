// Makes system calls that a shell cannot, for the tests of confinement. Exits 1 if it is denied.
//
//   access_probe connect PATH|@NAME     to a Unix socket
//   access_probe send PATH              a datagram to one
//   access_probe truncate PATH          without opening it
//   access_probe hold MEGABYTES         uses that much of 64 GB of address space, until it is
//   killed
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <string>

#include "unix_address.hpp"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const std::string action = argv[1];
  const std::string target = argv[2];
  if (action == "truncate") return ::truncate(target.c_str(), 0) == 0 ? 0 : 1;
  if (action == "hold") {
    void* space = ::mmap(nullptr, std::size_t{64} << 30, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (space == MAP_FAILED) return 1;
    std::memset(space, 1, std::stoul(target) << 20);
    return ::pause();
  }
  const whelk::UnixAddress address(target);
  const ssize_t result =
      action == "send"
          ? ::sendto(::socket(AF_UNIX, SOCK_DGRAM, 0), "x", 1, 0, address.get(), sizeof address)
          : ::connect(::socket(AF_UNIX, SOCK_STREAM, 0), address.get(), sizeof address);
  return result < 0 ? 1 : 0;
}
