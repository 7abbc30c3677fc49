// Tests what each mutation operator changes in a script, and what it leaves unchanged.
#include <gmock/gmock.h>

#include "../mutated.hpp"

namespace whelk {
namespace {

struct OperatorCase {
  std::string source;
  std::vector<std::string> mutated{};
};

void ExpectMutated(std::string_view operator_name, const std::vector<OperatorCase>& cases) {
  for (const OperatorCase& each : cases) {
    EXPECT_THAT(Mutated(operator_name, each.source),
                testing::UnorderedElementsAreArray(each.mutated))
        << each.source;
  }
}

TEST(Operators, NegateCondition) {
  ExpectMutated("negate-condition",
                {{"if a | b; then :; fi", {"if ! a | b; then :; fi"}},
                 {"if ! a | b; then :; fi", {"if a | b; then :; fi"}},
                 {"if a && b; then :; fi", {"if ! a && b; then :; fi", "if a && ! b; then :; fi"}},
                 {"if [ $a = b ]; then :; fi", {"if [ $a != b ]; then :; fi"}},
                 {"f() { [ -f x ]; }", {"f() { ! [ -f x ]; }"}},
                 {"test $a -eq $b", {"test $a -ne $b"}},
                 {"[[ $a != b ]]", {"[[ $a = b ]]"}},
                 {"x=$((a == b))", {"x=$((a != b))"}},
                 {"while read -r x; do :; done"},
                 {"if true; then :; fi"}});
}

TEST(Operators, ForceCondition) {
  ExpectMutated("force-condition",
                {{"if [ a ]; then :; fi", {"if true; then :; fi", "if false; then :; fi"}},
                 {"if a; then :; fi", {"if a || true; then :; fi", "if a && false; then :; fi"}},
                 {"while ((i < n)); do :; done", {"while false; do :; done"}},
                 {"until [[ a ]]; do :; done", {"until true; do :; done"}},
                 {"cd x && b", {"cd x || true && b"}},
                 {"while :; do :; done"}});
}

TEST(Operators, DropGuard) {
  ExpectMutated("drop-guard", {{"a || true", {"a"}},
                               {"a || return 1; b", {"a; b"}},
                               {"a || {\n  b\n}\nc", {"a\n\n\nc"}},
                               {"command -v a >f && a", {"a"}},
                               {"if command -v a; then :; fi", {"if true; then :; fi"}},
                               {"if ! command -v a; then :; fi", {"if false; then :; fi"}},
                               {"[ a ] && [ b ]", {"[ a ]", "[ b ]"}},
                               {"a | b"}});
}

TEST(Operators, SwapAndOr) {
  ExpectMutated("swap-and-or", {{"a && b || c", {"a || b || c", "a && b && c"}},
                                {"[ a -a b ]", {"[ a -o b ]"}},
                                {"[[ a || b ]]", {"[[ a && b ]]"}},
                                {"((a&&!b))", {"((a||!b))"}},
                                {"[ -a file ]"},
                                {"a || true"}});
}

TEST(Operators, ShiftBoundary) {
  ExpectMutated("shift-boundary", {{"[ $a -lt 3 ]", {"[ $a -le 3 ]"}},
                                   {"test $a -ge 3", {"test $a -gt 3"}},
                                   {"[[ $a -gt 3 ]]", {"[[ $a -ge 3 ]]"}},
                                   {"((a <= 3))", {"((a < 3))"}},
                                   {"x=$((a>-1))", {"x=$((a>=-1))"}},
                                   {"[[ a < b ]]; ((a << 1)); ls -lt x"}});
}

TEST(Operators, SwapTests) {
  ExpectMutated("swap-empty-test", {{"[ ! -z $a ]", {"[ ! -n $a ]"}},
                                    {"[[ -n $a ]]", {"[[ -z $a ]]"}},
                                    {"[ -n = $a ]; [ $a = -n ]; echo -n a"}});
  ExpectMutated("swap-file-test",
                {{"test -f a -o -s b", {"test -d a -o -s b", "test -f a -o -e b"}},
                 {"[[ a -nt b ]]", {"[[ a -ot b ]]"}},
                 {"rm -f a"}});
}

TEST(Operators, ChangeStatus) {
  ExpectMutated("change-status", {{"exit 2", {"exit 0"}},
                                  {"return 0", {"return 1"}},
                                  {"return \"$rc\"", {"return 0"}},
                                  {"a || return", {"a || return 0"}},
                                  {"a && return", {"a && return 1"}}});
}

TEST(Operators, DeleteCommand) {
  ExpectMutated("delete-command", {{"a | b >f & x=$(c)", {": & x=$(c)", "a | b >f & :"}},
                                   {"a \\\n  b\nc", {":\n\nc", "a \\\n  b\n:"}},
                                   {"cat >f <<E\ntext\nE\n", {": <<E\ntext\nE\n"}},
                                   {"a || cat <<E\nE\n", {": || cat <<E\nE\n", "a || : <<E\nE\n"}},
                                   {"a b\r\n", {": #\r\n"}},
                                   {"export A", {":"}},
                                   {"f() { return 0; :; }", {"f() { :; :; }"}},
                                   {"f() { local x y=1; true; return 0; }"},
                                   {"for a; do if b; then continue; fi; done; exit 0"}});
}

TEST(Operators, Redirections) {
  ExpectMutated("drop-redirection", {{"a </dev/null 2>&1", {"a 2>&1", "a </dev/null"}},
                                     {"{ a; } 2>log", {"{ a; }"}},
                                     {"x=$(<f); cat <<E\nE\n"}});
  ExpectMutated("change-redirection",
                {{"a >f 2>>g", {"a >>f 2>>g", "a >f 2>g"}}, {"a >/dev/null 2>&1 <f"}});
}

TEST(Operators, UnwrapTimeout) {
  ExpectMutated("unwrap-timeout",
                {{"timeout -k 1 --foreground \"$t\" a b", {"a b"}},
                 {"set -- /bin/timeout 5 \"$@\"", {"set -- \"$@\""}},
                 {"command -v timeout a b; echo timeout of a; timeout --version"}});
}

TEST(Operators, Unquote) {
  ExpectMutated("unquote",
                {{R"(rm "$dir/a" "$@")", {R"(rm $dir/a "$@")", R"(rm "$dir/a" $@)"}},
                 {R"([ -n "$a" ])", {"[ -n $a ]"}},
                 {R"([[ "$a" == "$b" ]])", {R"([[ "$a" == $b ]])"}},
                 {R"(for x in "$a"/*; do :; done)", {"for x in $a/*; do :; done"}},
                 {R"(a >"$f")", {"a >$f"}},
                 {R"(x=a; read x; b "$x")", {"x=a; read x; b $x"}},
                 {"#!/bin/sh\na >\"$f\""},
                 {R"(x="$a"; local y="$a"; case "$a" in *) ;; esac; [ -z "$a" ])"},
                 {R"sh(a "$?" "$#" "${#x}" "$((x))" "text" "" "see $b" "$c"d "${e:-'f'}")sh"},
                 {R"([ "$n" -gt 1 ]; x=b; y="-$x"; a "$n" "$y" "--wait=${READ_TIMEOUT}s")"}});
}

TEST(Operators, ChangeExpansion) {
  ExpectMutated("change-expansion", {{"a ${x:-y}", {"a ${x}", "a ${x-y}"}},
                                     {"a ${x%%y}", {"a ${x}"}},
                                     {"a ${x%%y*}", {"a ${x}", "a ${x%y*}"}},
                                     {"a ${x%%\n}\nb", {"a ${x}\\\n\nb"}},
                                     {"a ${x[1]#*/}", {"a ${x[1]}", "a ${x[1]##*/}"}},
                                     {"a ${x//y/z}", {"a ${x}", "a ${x/y/z}"}},
                                     {"a ${x:+y} ${x:?}", {"a ${x:-y} ${x:?}", "a ${x:+y} ${x}"}},
                                     {"#!/bin/sh -eu\na ${x:-}", {"#!/bin/sh -eu\na ${x}"}},
                                     {"#!/bin/sh\na ${x:-} ${#x} ${x: -1}"}});
}

TEST(Operators, SwapBreakAndContinue) {
  ExpectMutated("swap-break-continue",
                {{"break 2; continue", {"continue 2; continue", "break 2; break"}}});
}

TEST(Operators, EmptyCaseArm) {
  ExpectMutated(
      "empty-case-arm",
      {{"case a in b) c; d ;; e) ;; *) : ;; esac", {"case a in b) : ;; e) ;; *) : ;; esac"}},
       {"case a in b)\n c\n d\n ;; esac", {"case a in b)\n :\n\n ;; esac"}}});
}

TEST(Operators, MoveNumber) {
  ExpectMutated("move-number",
                {{"max=3", {"max=4"}},
                 {"found=1", {"found=0"}},
                 {"sleep \"9\"", {"sleep \"10\""}},
                 {"a $((i + 1)) ${x:-5}", {"a $((i + 2)) ${x:-5}", "a $((i + 1)) ${x:-6}"}},
                 {"[ $a -gt 3 ]", {"[ $a -gt 4 ]"}},
                 {"((a < 3))", {"((a < 2))"}},
                 {"a $1 ${2} 007 v1 2>&1; chmod 644 f; [ -t 1 ]; [ $a -lt 0 ]; exit 3"}});
}

}  // namespace
}  // namespace whelk
