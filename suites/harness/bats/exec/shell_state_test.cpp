// Tests that .bats tests inherit the descriptors that setup_suite and setup_file open.
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <array>
#include <future>

#include "../bats_project.hpp"

namespace whelk {
namespace {

// Forbids pidfd_getfd, as Docker's default profile does, for this thread and its child processes.
bool ForbidPidfdGetfd() {
  std::array<sock_filter, 4> filter{{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_pidfd_getfd, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  }};
  const sock_fprog program{filter.size(), filter.data()};
  return ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

class InheritedDescriptors : public BatsProject {};

TEST_F(InheritedDescriptors, NeedNoPermissionToTraceProcesses) {
  Write("setup_suite.bash", "setup_suite() { exec 5>suite 6>closed; }");
  Write("lines", "one\ntwo\n");
  Given(R"(
setup_file() { exec 6>&- 7<lines; for n in {1..40}; do exec {last}>>many; done; export last; }
@test a { echo a >&5; read -r line <&7; [ $line = one ]; [ ! -e /dev/fd/6 ]; }
@test b { echo b >&$last; read -r line <&7; [ $line = two ]; })");
  const auto run = std::async(std::launch::async, [this] {
                     return ForbidPidfdGetfd() ? std::optional(Whelk("t.bats")) : std::nullopt;
                   }).get();
  if (!run) GTEST_SKIP() << "this kernel has no seccomp filters";
  EXPECT_THAT(*run, PassesQuietly());
  EXPECT_EQ(Read("suite") + Read("many"), "a\nb\n");
}

TEST_F(InheritedDescriptors, ThatDoNotFitAreAnError) {
  Given(R"(
setup_file() { ulimit -S -n 200; for n in {1..100}; do exec {last}>>many; done; }
@test a { :; })");
  EXPECT_THAT(Sh(R"(ulimit -S -n 90; "$WHELK" run t.bats)"),
              Exits(1, "more file descriptors open than whelk can hold"));
}

}  // namespace
}  // namespace whelk
