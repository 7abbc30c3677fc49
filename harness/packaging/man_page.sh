#!/bin/sh
# man_page.sh WHELK OUTPUT: generates whelk(1) from the program's help, so that the two agree.
set -eu
whelk=$1

# Turns one help text into roff.
roff() {
  sed -E -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/`/\\(ga/g' \
    -e '/^(Options|Positionals|Subcommands):$/d' \
    -e 's/^ +([^ ].*[^ ]|[^ ])  +(.*)/.TP\n\\fB\1\\fR\n\\\&\2/;t' \
    -e 's/^ {20,}(.*)/\\\&\1/;t' \
    -e 's/^ +(.*)/.TP\n\\fB\1\\fR/;t' \
    -e 's/^(Usage|Example[^:]*|Exit status):(.*)/.PP\n\\fI\1:\\fR\2/;t' \
    -e 's/^$/.PP/;t' \
    -e 's/^/\\\&/'
}

help=$("$whelk" --help)
{
  echo ".TH WHELK 1 \"\" \"$("$whelk" --version)\""
  printf '%s\n' .nh .ad\ l '.SH NAME' 'whelk \- test shell code, and the tests of shell code' '.SH DESCRIPTION'
  printf '%s\n' "$help" | roff
  for subcommand in $(printf '%s\n' "$help" | sed -n '/^Subcommands:/,$s/^  \([a-z]*\) .*/\1/p'); do
    echo ".SH \"whelk $subcommand\""
    "$whelk" "$subcommand" --help | roff
  done
  printf '%s\n' '.SH "SEE ALSO"' 'The manual is in share/doc/whelk, below the prefix of this installation.'
} >"$2"
