// Replaces the timed waits that stay in real time: those for threads, signals, epoll and timerfd. A
// program computes their deadlines from the virtual clock, so the kernel needs a translation, and
// the program must see that a deadline has passed after it has waited for it.
//
// Waits for threads stay real because language runtimes make many short ones.
#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/epoll.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdarg>

#include "kernel.hpp"
#include "replace.hpp"
#include "virtual_time.hpp"

// musl has no symbol versions, and so lacks this function.
#pragma weak dlvsym

#if defined(__x86_64__)
// glibc has two versions of this function here, and ThreadSanitizer looks for the newer by name.
__asm__(".symver pthread_cond_timedwait, pthread_cond_timedwait@@@GLIBC_2.3.2");
#endif

namespace whelk::preload {
namespace {

// A condition variable or a timer does not reveal its clock, but the two kinds are decades apart.
clockid_t GuessClock(const timespec* time) {
  return IsValid(time) && IsVirtual() && FromTimespec(*time) < Now() / 2 ? CLOCK_MONOTONIC
                                                                         : CLOCK_REALTIME;
}

Nanoseconds DeadlineOf(clockid_t clock, const timespec& time) {
  return Add(OriginOf(clock), FromTimespec(time));
}

timespec ToRealTime(clockid_t clock, Nanoseconds deadline) {
  const Nanoseconds left = TimeUntil(deadline);
  return ToTimespec(Add(RealNow(clock), left));
}

// Calls `wait` with the real counterpart of `time`. Its result is an error number, or else -1.
template <typename Wait>
auto WaitInRealTime(clockid_t clock, const timespec* time, Wait wait) {
  if (!IsValid(time) || !IsVirtual(clock)) return wait(time);
  const Nanoseconds deadline = DeadlineOf(clock, *time);
  const timespec real = ToRealTime(clock, deadline);
  const auto result = wait(&real);
  if ((result == -1 ? errno : result) == ETIMEDOUT) NoteTimeout(deadline);
  return result;
}

// Returns the deadline of a wait that starts now, or zero if it has no virtual one.
Nanoseconds DeadlineAfter(Nanoseconds span) {
  return span > 0 && IsVirtual() ? Add(Now(), span) : 0;
}

// Returns the setting to give to the kernel, which is either `setting` or `translated`.
const itimerspec* ToRealSetting(int flags, const itimerspec* setting, itimerspec& translated) {
  if ((flags & TFD_TIMER_ABSTIME) == 0 || setting == nullptr || !IsValid(&setting->it_value) ||
      FromTimespec(setting->it_value) == 0 || !IsVirtual())
    return setting;
  const clockid_t clock = GuessClock(&setting->it_value);
  translated = {setting->it_interval, ToRealTime(clock, DeadlineOf(clock, setting->it_value))};
  return &translated;
}

}  // namespace

// Replaces a function that waits for `object` until a time of CLOCK_REALTIME, and its variant that
// takes a clock.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WHELK_REPLACE_TIMED(Object, timed, clocked)                                             \
  WHELK_REPLACE(int, timed, (Object * object, const timespec* time)) {                          \
    return WaitInRealTime(CLOCK_REALTIME, time,                                                 \
                          [&](auto real) { return WHELK_NEXT(timed)(object, real); });          \
  }                                                                                             \
  WHELK_REPLACE(int, clocked, (Object * object, clockid_t clock, const timespec* time)) {       \
    return WaitInRealTime(clock, time,                                                          \
                          [&](auto real) { return WHELK_NEXT(clocked)(object, clock, real); }); \
  }
// NOLINTEND(bugprone-macro-parentheses)

WHELK_REPLACE_TIMED(sem_t, sem_timedwait, sem_clockwait)
WHELK_REPLACE_TIMED(pthread_mutex_t, pthread_mutex_timedlock, pthread_mutex_clocklock)
WHELK_REPLACE_TIMED(pthread_rwlock_t, pthread_rwlock_timedrdlock, pthread_rwlock_clockrdlock)
WHELK_REPLACE_TIMED(pthread_rwlock_t, pthread_rwlock_timedwrlock, pthread_rwlock_clockwrlock)

WHELK_REPLACE(int, pthread_cond_clockwait,
              (pthread_cond_t * condition, pthread_mutex_t* mutex, clockid_t clock,
               const timespec* time)) {
  return WaitInRealTime(clock, time, [&](const timespec* real) {
    return WHELK_NEXT(pthread_cond_clockwait)(condition, mutex, clock, real);
  });
}

WHELK_REPLACE(int, pthread_cond_timedwait,
              (pthread_cond_t * condition, pthread_mutex_t* mutex, const timespec* time)) {
  // Before glibc 2.36, dlsym finds an obsolete version, which expects another pthread_cond_t.
  static std::atomic<void*> current_version;
#if defined(__x86_64__)
  if (current_version == nullptr && &::dlvsym != nullptr)
    current_version = ::dlvsym(RTLD_NEXT, "pthread_cond_timedwait", "GLIBC_2.3.2");
#endif
  const auto wait = reinterpret_cast<decltype(&::pthread_cond_timedwait)>(
      FindNext(current_version, "pthread_cond_timedwait"));
  return WaitInRealTime(GuessClock(time), time,
                        [&](const timespec* real) { return wait(condition, mutex, real); });
}

// The standard libraries of C++ and Rust wait for a futex through this function.
WHELK_REPLACE(long, syscall, (long number, ...)) {
  KernelArguments words{};
  std::va_list list;
  va_start(list, number);
  for (long& word : words) word = va_arg(list, long);
  va_end(list);
  const auto call = [&](const timespec* time) {
    return WithErrno(CallKernel(number, words[0], words[1], words[2], time, words[4], words[5]));
  };
  const auto* time = reinterpret_cast<const timespec*>(words[3]);  // NOLINT(*-no-int-to-ptr)
  const auto operation = static_cast<int>(words[1]);
  if (number != SYS_futex || (operation & FUTEX_CMD_MASK) != FUTEX_WAIT_BITSET) return call(time);
  return WaitInRealTime((operation & FUTEX_CLOCK_REALTIME) != 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC,
                        time, call);
}

WHELK_REPLACE(int, epoll_pwait,
              (int epoll, epoll_event* events, int room, int milliseconds, const sigset_t* mask)) {
  const Nanoseconds deadline = DeadlineAfter(milliseconds * kMillisecond);
  const int ready = WHELK_NEXT(epoll_pwait)(epoll, events, room, milliseconds, mask);
  if (ready == 0) NoteTimeout(deadline);
  return ready;
}

WHELK_REPLACE(int, epoll_wait, (int epoll, epoll_event* events, int room, int milliseconds)) {
  return Replacement_epoll_pwait(epoll, events, room, milliseconds, nullptr);
}

WHELK_REPLACE(int, sigtimedwait,
              (const sigset_t* signals, siginfo_t* info, const timespec* limit)) {
  const Nanoseconds deadline = DeadlineAfter(IsValid(limit) ? FromTimespec(*limit) : 0);
  const int signal = WHELK_NEXT(sigtimedwait)(signals, info, limit);
  if (signal < 0 && errno == EAGAIN) NoteTimeout(deadline);
  return signal;
}

WHELK_REPLACE(int, timerfd_settime,
              (int timer, int flags, const itimerspec* setting, itimerspec* old)) {
  itimerspec real{};
  return WHELK_NEXT(timerfd_settime)(timer, flags, ToRealSetting(flags, setting, real), old);
}

}  // namespace whelk::preload
