# shellcheck shell=bash
# bash reference.bash DEFINITION FILE LINE: prints a file and line in the user's custom format.

eval "$1"
output=reference
bats_format_file_line_reference_custom "$2" "$3"
printf %s "${!output}"
