# shellcheck shell=bash disable=SC2016,SC2154
# The part of bats_pipe that is specific to bash.

# shellcheck source=shared/pipe.sh
builtin source "$BATS__RUNTIME/shared/pipe.sh"

bats__run_pipeline() {
  eval "$bats_code"'; builtin printf -v bats_statuses "%s " "${PIPESTATUS[@]}"'
}
