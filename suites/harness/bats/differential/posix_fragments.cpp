// The fragments with which dash and busybox are compared with bash.
#include "fragments.hpp"

namespace whelk::differential {
namespace {

constexpr const char* kAroundTest = "setup test teardown";
constexpr const char* kSetupOrTest = "setup test";
// A teardown may run inside the EXIT trap, where the shells differ on `return`, `exit` and further
// EXIT traps.
constexpr const char* kNoTeardown = "setup_suite setup_file setup test";

}  // namespace

const std::vector<Fragment>& PosixSteps() {
  static const std::vector<Fragment> kSteps{
      // The translation must keep the status from one statement to the next.
      {R"sh(false && true; note "status $?")sh"},
      {R"sh(! true; note "status $?")sh"},
      {R"sh(reads() { note "status $?"; }; (exit 4) || reads)sh"},
      {R"sh(passes_on() { return; }; (exit 5) || passes_on || note "status $?")sh", "",
       kNoTeardown},
      {R"sh(if (exit 6); then :; else note "status $?"; fi)sh"},
      {R"sh([ a = b ] || note "status $?"; [ 1 -eq x ] || note "status $?")sh"},
      {R"sh(! [ a = b ] && test -n x && note compared)sh"},
      {R"sh(for word in a b; do [ "$word" = b ] || continue; note "$word"; done)sh"},
      {R"sh(case a in b) false ;; a) note matched ;; esac)sh"},
      {"note \"$(cat <<'END'\n[ a = b ]; false\nEND\n)\""},
      {"read -r line <<END; note \"$line\"\nfalse\nEND"},

      {"true & wait $!"},
      {R"sh((exit 3) & wait $! || note "job $?")sh"},
      {"{ note job; } & wait $!"},
      {"{ skip; } & wait $!", "", kSetupOrTest},
      {R"sh({ run false; note "job $status"; } & wait $!)sh"},
      {R"sh({ trap 'note job-trap' EXIT; exit 2; } & wait $! || note "job $?")sh", "", kNoTeardown},
      {R"sh(sleep 60 3>&- 4>&- & kill -KILL $!; wait $! || note "job $?")sh"},

      {R"sh(trap 'note leaving' EXIT)sh", "", kNoTeardown},
      {R"sh(trap 'note "trap $?"' EXIT)sh", "", "test"},
      {"trap 'exit 0' EXIT", "", kNoTeardown},
      {"trap false 0 QUIT", "", kNoTeardown},
      {"trap - EXIT", "", kNoTeardown},
      {"trap '' EXIT", "", kNoTeardown},
      {"trap 0", "", kNoTeardown},
      {R"sh(eval "trap 'note evaluated' EXIT")sh", "", kNoTeardown},
      {"trap 'note usr1' USR1; kill -USR1 $$; note signalled"},
      {"trap '' PIPE"},
      {"trap - INT"},
      {R"sh((trap 'note "subshell-trap $?"' EXIT; exit 5) || note "subshell $?")sh", "",
       kNoTeardown},
      {R"sh(cleans() { trap 'note "run-trap $?"' EXIT; exit 6; }; run cleans; note "run $status")sh",
       "", kNoTeardown},

      {"(exit 0)"},
      {R"sh((false; note unchecked) || note "subshell $?")sh"},
      {"(skip)", "", kSetupOrTest},
      {R"sh(word=$(exit 7) || note "substitution $?")sh"},
      {R"sh((set -u; : "$unbound") || note subshell)sh"},
      {R"sh(echo a | while read -r line; do note "$line"; exit 0; done)sh"},
      {R"sh(run exit 8; note "run $status")sh"},
      {R"sh(run eval 'echo a; false; echo b >&2'; note "run $status $output $lines")sh"},
      {R"sh(run -3 --separate-stderr sh -c 'echo a; printf b >&2; exit 3'; note "$output,$stderr.")sh"},
      {R"sh(run --keep-empty-lines printf '\na\n\n'; note "run ${#output} $lines.")sh"},
      {R"sh(run bats_pipe sh -c 'exit 2' \| cat; note "pipe $status")sh"},

      {"exec >/dev/null"},
      {"exec 2>/dev/null"},
      {"exec 4>&-"},
      {"exec </dev/null"},
      {R"sh(exec 7>>"$LOG")sh"},
      {"exec 7>&-"},
      {"(echo 'descriptor 7' >&7) 2>/dev/null || note closed"},
      {"echo '# remark' >&3"},
      {"echo 'not ok 99 output'"},
      {"cd /"},
      {"umask 077"},
      {R"sh(note "umask $(umask)")sh"},
      {"ulimit -S -n 300"},
      {R"sh(note "files $(ulimit -n)")sh"},
      {"export SHARED=yes"},
      {R"sh(note "shared ${SHARED-no}")sh"},

      {"set +e"},
      {"set -e", "", kAroundTest},
      {"set -u"},
      {"set -f"},
      {"set -a", "", kAroundTest},
      {"set -C", "", kAroundTest},
      {"(set -x; [ a = b ] || note traced)"},
      {"set -- a b"},
      {"IFS=:"},
      {"read() { return 1; }; note mocked; unset -f read"},
  };
  return kSteps;
}

const std::vector<Fragment>& PosixEndings() {
  static const std::vector<Fragment> kEndings{
      {"false"},
      {"[ a = b ]"},
      {"true && [ a = b ]"},
      {"[ a = b ] && true"},
      {"! true"},
      {"(exit 3)"},
      {"word=$(false)"},
      {"true | false"},
      {"false | true"},
      {"false & wait $!"},
      {"no_such_command"},
      {"true </no/such/file"},
      {"fails() { return 4; }; fails"},
      {"run ! true"},
      {"run -1 true"},
      {"load no_such_file", "", kNoTeardown},
      {"return 0"},
      {"return 1"},
      {"exit 0", "", kNoTeardown},
      {"exit 1", "", kNoTeardown},
      {"skip", "", kAroundTest},
      {"skip 'a reason'", "", kAroundTest},
      {"kill -KILL $$", "", kAroundTest},
      {"trap 'note term; exit 1' TERM; kill $$; true", "", kAroundTest},
      {"exec true", "", kAroundTest},
  };
  return kEndings;
}

}  // namespace whelk::differential
