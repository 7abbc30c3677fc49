# shellcheck shell=bash
# Completes whelk's subcommands and flags, which are read from --help, and otherwise file names.

_whelk() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=''
  if ((COMP_CWORD == 1)); then
    choices="--help --version $("$1" --help | sed -n '/^Subcommands:/,$s/^  \([a-z]*\) .*/\1/p')"
  elif [[ $word == -* && " ${COMP_WORDS[*]:0:COMP_CWORD} " != *' -- '* ]]; then
    choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null |
      sed -nE 's/^ +((-[a-zA-Z], ?)?--?[a-z-]+).*/\1/p' | tr , ' ')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _whelk whelk
