// Builds a seccomp filter. It is header-only because only the static helper programs use it.
#pragma once

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace whelk {

// A seccomp program. The first rule that matches decides, and a call that none matches goes ahead.
class SeccompFilter {
 public:
#if defined(__x86_64__)
  static constexpr std::uint32_t kArchitecture = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
  static constexpr std::uint32_t kArchitecture = AUDIT_ARCH_AARCH64;
#else
  // whelk's rules are not known to fit any other architecture.
  static constexpr std::uint32_t kArchitecture = 0;
#endif

  // The bits of one argument that `mask` selects.
  struct Argument {
    std::size_t index = 0;
    std::uint32_t value = 0;
    std::uint32_t mask = ~0U;
  };

  explicit SeccompFilter(std::uint32_t for_other_architectures) {
    Load(offsetof(seccomp_data, arch));
    code_.push_back({BPF_JMP | BPF_JEQ | BPF_K, 1, 0, kArchitecture});
    Return(for_other_architectures);
  }

  void On(int call, std::uint32_t action) {
    Load(offsetof(seccomp_data, nr));
    SkipUnless(static_cast<std::uint32_t>(call), 1);
    Return(action);
  }

  void On(int call, Argument argument, std::uint32_t action) {
    Load(offsetof(seccomp_data, nr));
    SkipUnless(static_cast<std::uint32_t>(call), 4);
    Load(offsetof(seccomp_data, args) + (argument.index * sizeof(std::uint64_t)));
    code_.push_back({BPF_ALU | BPF_AND | BPF_K, 0, 0, argument.mask});
    SkipUnless(argument.value, 1);
    Return(action);
  }

  // Matches a call whose argument has neither of two values.
  void Unless(int call, std::size_t index, std::array<std::uint32_t, 2> values,
              std::uint32_t action) {
    Load(offsetof(seccomp_data, nr));
    SkipUnless(static_cast<std::uint32_t>(call), 4);
    Load(offsetof(seccomp_data, args) + (index * sizeof(std::uint64_t)));
    code_.push_back({BPF_JMP | BPF_JEQ | BPF_K, 2, 0, values[0]});
    code_.push_back({BPF_JMP | BPF_JEQ | BPF_K, 1, 0, values[1]});
    Return(action);
  }

  // Returns what seccomp(2) returns.
  long Install(unsigned long flags) && {
    Return(SECCOMP_RET_ALLOW);
    const sock_fprog program{static_cast<std::uint16_t>(code_.size()), code_.data()};
    return ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                     &program);
  }

 private:
  void Load(std::size_t offset) {
    code_.push_back({BPF_LD | BPF_W | BPF_ABS, 0, 0, static_cast<std::uint32_t>(offset)});
  }
  void SkipUnless(std::uint32_t value, std::uint8_t count) {
    code_.push_back({BPF_JMP | BPF_JEQ | BPF_K, 0, count, value});
  }
  void Return(std::uint32_t action) { code_.push_back({BPF_RET | BPF_K, 0, 0, action}); }

  std::vector<sock_filter> code_;
};

}  // namespace whelk
