# Completion for tenconv. Every name comes from the program, so none can fall out of date.
# shellcheck shell=bash

_tenconv_commands() {
    "$1" --help | sed -n 's/^  tenconv \([a-z][a-z]*\) .*/\1/p'
}

_tenconv_dtypes() {
    "$1" dtypes --json | grep -o '"enum": *"[^"]*", *"name": *"[^"]*"' | cut -d '"' -f 8
}

# Those that a flag takes: --to needs one that is written.
_tenconv_formats() {
    "$1" formats | awk -v flag="$2" 'NR > 1 && (flag != "--to" || $3 == "write") { print $1 }'
}

# The lines of a command's help that introduce flags: "-o FILE", "--layout nested|flat", "--json".
_tenconv_flags() {
    "$1" "$2" --help 2>/dev/null |
        sed -n -e 's/^  \(-.*\)/\1/p' -e 's/^      .* (or \(--a-[^ ]*\), \(--b-[^ ]*\))$/\1\n\2/p'
}

# What may follow a flag; empty if it takes no value.
_tenconv_placeholder() {
    _tenconv_flags "$1" "$2" | awk -v flag="${3/#--[ab]-/--}" '$1 == flag { print $2 }'
}

_tenconv() {
    local cur prev words cword split
    _init_completion -s -n : || return
    local program=${words[0]} command=${words[1]} kind='' choices=''

    if ((cword > 1)) && [[ $prev == -* ]]; then
        kind=$(_tenconv_placeholder "$program" "$command" "$prev")
    fi
    # A switch may stand alone, with another flag after it.
    if [[ $kind == *true* && $cur == -* ]]; then
        kind=''
    fi
    if ((cword == 1)); then
        choices="$(_tenconv_commands "$program") --help --version"
    elif [[ -z $kind && $cur == -* && $split == false ]]; then
        choices="$(_tenconv_flags "$program" "$command" | cut -d ' ' -f 1) --help"
    else
        # NAME:VALUE. The shell replaces only what follows the colon.
        if [[ $kind == FORMAT || $kind == DTYPE || $kind == *\|* ]]; then
            cur=${cur##*:}
        fi
        case ${kind:-$command} in
        FORMAT) choices=$(_tenconv_formats "$program" "$prev") ;;
        DTYPE | dtypes | validate) choices=$(_tenconv_dtypes "$program") ;;
        *\|*) choices=${kind//|/ } ;;
        convert | inspect | diff)
            # In NAME=FILE the shell replaces only what follows the last = or colon.
            cur=${cur##*[=:]}
            _filedir
            return
            ;;
        FILE | MODEL)
            cur=${cur##*:}
            _filedir
            return
            ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$cur")
}

complete -F _tenconv tenconv
