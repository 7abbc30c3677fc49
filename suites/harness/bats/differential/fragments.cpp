#include "fragments.hpp"

namespace whelk::differential {
namespace {

constexpr const char* kOneTest = "setup test teardown";
constexpr const char* kBeforeTeardown = "setup test";

// Before a teardown this stands in a subshell, since it would end the protection of the EXIT trap.
constexpr const char* kReturnTrap =
    "returns() { trap 'left=yes; trap - RETURN' RETURN; trap : USR2; seen=${left-no}; }; "
    "unset left; returns; note \"$seen ${left-no}\"";

// Bash runs its EXIT trap, and so the teardown of bats, in a job that is signalled before it has
// reset its handlers. So the reference waits for that, and whelk gets the signal at once.
Fragment Signalled(const std::string& job, const std::string& then) {
  const std::string start = job + " 3>&- 4>&- & ";
  return {start + then, start + "await_default_signals $!; " + then};
}

// With such a trap bats loses the result and the teardown. whelk must act as bats does without it.
Fragment ReplacesExitTrap(const std::string& code) { return {code, ":"}; }

std::vector<Fragment> Jobs() {
  return {
      {"true & wait $!"},
      {"false & true & wait", "", kOneTest},
      {"coproc { read -r line; exit 9; }; echo >&\"${COPROC[1]}\"; wait $! || note \"job $?\""},
      {"(exit 3) & wait $! || note \"job $?\""},
      {"{ note job; } & wait $!"},
      {"{ exit 4; } & wait $! || note \"job $?\""},
      {"{ skip; } & wait $!", "", kBeforeTeardown},
      {"{ false; note job; } & wait $! || note \"job $?\""},
      {"{ run false; note \"job $status\"; } & wait $!"},
      {"{ trap 'note job-trap' EXIT; exit 2; } & wait $! || note \"job $?\""},
      {"sleep 60 3>&- 4>&- & disown"},
      {"read -r line < <(echo word; exit 1); note \"$line\""},
      // Bash now and then loses so early a signal, so the job is short and its status is not noted.
      Signalled("sleep 1", "kill $! && wait $! || true"),
      Signalled("sleep 1", "kill $! || true"),
      Signalled("sleep 1", "kill -HUP $! && wait $! || true"),
      Signalled("(exec sleep 1)", "kill $! && wait $! || true"),
      Signalled("{ exec sleep 1; }", "kill -ALRM $! && wait $! || true"),
      Signalled("pause", "kill $! && wait $! || true"),
      Signalled("true | sleep 1", "kill $! && wait $! || true"),
      {"sleep 60 3>&- 4>&- & kill -KILL $!; wait $! || note \"job $?\""},
      {"(kill $BASHPID; note survived) || note \"subshell $?\""},
      {"run sh -c 'kill $$'; note \"run $status\""},
  };
}

std::vector<Fragment> Traps() {
  return {
      ReplacesExitTrap("trap 'echo leaving' EXIT"),
      ReplacesExitTrap("trap 'exit 0' EXIT"),
      ReplacesExitTrap("trap false 0 QUIT"),
      ReplacesExitTrap("trap - EXIT"),
      ReplacesExitTrap("trap '' EXIT"),
      ReplacesExitTrap("source <(echo 'trap : EXIT')"),
      ReplacesExitTrap("eval \"set -- $(trap -p EXIT)\"; trap \"true; ${3-}\" EXIT"),
      {"saved=$(trap -p EXIT); trap : EXIT; note \"$(trap -p EXIT)\"; eval \"${saved:-trap - 0}\""},
      {"saved=$(trap -p EXIT); trap : EXIT; run trap -p EXIT; note \"$output\"; "
       "eval \"${saved:-trap - 0}\""},
      {"saved=$(trap -p EXIT); (trap - EXIT; eval \"$saved\") || true", ":"},
      {"trap 'note usr1' USR1; kill -USR1 $$; note signalled"},
      {"trap '' PIPE"},
      {"trap : ERR"},
      {"trap 'exit 0' ERR", "", kOneTest},
      {"trap : CHLD; (true); trap - CHLD"},
      {"trap - ERR"},
      {"trap - INT"},
      {kReturnTrap, "", "teardown teardown_file teardown_suite"},
      {std::string("(") + kReturnTrap + ")"},
      {"trap - RETURN"},
      {"trap - DEBUG"},
      {"trap : NO_SUCH_SIGNAL || note \"trap $?\""},
      {"(trap 'note \"subshell-trap $?\"' EXIT; exit 5) || note \"subshell $?\""},
      {"cleans() { trap 'note \"run-trap $?\"' EXIT; exit 6; }; run cleans; note \"run $status\""},
      {"resets() { trap 'note error' ERR; trap - ERR; false; trap -p ERR; }; run resets; "
       "note \"run $output\""},
  };
}

std::vector<Fragment> Subshells() {
  return {
      {"(true)"},
      {"(exit 0)"},
      {"(false; note unchecked) || note \"subshell $?\""},
      {"(skip)", "", kBeforeTeardown},
      {"word=$(false; echo word); note \"$word\""},
      {"word=$(exit 7) || note \"substitution $?\""},
      {"(set -u; : \"$unbound\") || note subshell"},
      {"echo a | while read -r line; do note \"$line\"; exit 0; done"},
      {"true | exit 0"},
      {"run exit 8; note \"run $status\""},
      {"run false; note \"run $status\""},
      {"run skip; note \"run $status\"", "", kBeforeTeardown},
      {"run eval 'echo a; false; echo b'; note \"run ${#lines[@]}\""},
      {"! true; note negated"},
      {"false && true; note and-list"},
      {"if false; then :; fi"},
  };
}

std::vector<Fragment> Redirections() {
  return {
      {"exec >/dev/null"},
      {"exec 2>/dev/null"},
      {"exec 2>&-"},
      {"exec >&-", "", kOneTest},
      {"exec 4>&-"},
      {"exec 3>&-", ":", "teardown"},  // bats would lose the result.
      {"exec </dev/null"},
      {"exec 7>>\"$LOG\""},
      {"exec 7>&-"},
      {"{ echo 'descriptor 7' >&7; } 2>/dev/null || note closed"},
      {"exec {spare}>/dev/null; exec {spare}>&-"},
      {"echo '# remark' >&3"},
      {"echo 'not ok 99 output'; echo 'ok 99 output' >&2 || true"},
      {"{ true; } 3>&- 4>&-"},
      {"cat <<<text >/dev/null"},
      {"cd /"},
      {"umask 077"},
      {"note \"umask $(umask)\""},
  };
}

// In the other hooks, most options would also change the code of bats that runs the tests.
std::vector<Fragment> Options() {
  std::vector<Fragment> options;
  for (const char* code :
       {"set -m", "set -e", "set -u", "set -o pipefail", "set +E", "set +T", "set -f", "set -a",
        "set -C", "set -- a b", "shopt -s nullglob extglob", "shopt -s inherit_errexit",
        "shopt -s lastpipe", "shopt -s nocasematch", "IFS=:"}) {
    options.push_back({code, "", kOneTest});
  }
  // Anywhere else it would take `trap` out of whelk's sight, but see the endings.
  options.push_back({"set -o posix", "", "teardown"});
  // bats would copy a trace on stderr into the test's output without end.
  options.push_back({"exec 8>/dev/null; BASH_XTRACEFD=8; set -x", "", kOneTest});
  for (const char* code : {"set +e", "set -uo pipefail", "set +ET", "shopt -s extglob"})
    options.push_back({code});
  return options;
}

}  // namespace

const std::vector<Fragment>& Steps() {
  static const auto kSteps = [] {
    std::vector<Fragment> steps;
    for (const auto& kind : {Jobs(), Traps(), Subshells(), Redirections(), Options()})
      steps.insert(steps.end(), kind.begin(), kind.end());
    return steps;
  }();
  return kSteps;
}

const std::vector<Fragment>& Endings() {
  static const std::vector<Fragment> kEndings{
      {"false"},
      {"[[ a == b ]]"},
      {"(false)"},
      {"(exit 3)"},
      {"word=$(false)"},
      {"true | false"},
      {"false | true"},
      {"false & wait $!"},
      {"no_such_command"},
      {"true </no/such/file"},
      {"fails() { return 4; }; fails"},
      {"return 0"},
      {"return 1"},
      {"exit 0"},
      {"exit 1"},
      {"builtin exit 2"},
      {"skip", "", kOneTest},
      {"skip 'a reason'", "", kOneTest},
      {": \"${unbound?}\""},
      {"set -u; : \"$unbound\""},
      {": $((1 / 0))", "", "setup test teardown"},
      // bats would abandon the hook, and yet run the tests.
      {": $((1 / 0))", "exit 1", "setup_suite setup_file"},
      // After `set -e`, these two end a teardown.
      {"eval 'if'", "", "setup_suite setup_file setup test"},
      {"source /no/such/file", "", "setup_suite setup_file setup test"},
      {"set +e; source /no/such/file", "", "teardown teardown_file teardown_suite"},
      // As the last command, its signal would arrive in whelk's RETURN trap and block the
      // teardown's.
      {"kill $$; true", "", kBeforeTeardown},
      {"kill -HUP $$; true", "", kBeforeTeardown},
      {"kill -KILL $$", "", kOneTest},
      {"trap 'note term; exit 1' TERM; kill $$; true", "", kOneTest},
      {"set -o posix; false", "", kBeforeTeardown},
      {"set -o posix; exit 0", "", kBeforeTeardown},
      {"set -o posix; return 0", "", "test"},
      {"exec true", "", kOneTest},
      {"readonly constant=1; constant=2", "", kOneTest},
  };
  return kEndings;
}

}  // namespace whelk::differential
