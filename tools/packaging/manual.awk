# Fills in tenconv.1.in from the help of `program`, so that no flag is spelled out twice.

function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    while (sub(/`/, "\\fB", text) && sub(/`/, "\\fR", text)) {
    }
    return "\\&" text
}

# Reads the output of `program ARGUMENTS --help` into lines[1..], and returns their number.
function read_help(arguments, lines,    command, count, line) {
    command = program " " arguments " --help"
    while ((command | getline line) > 0) {
        lines[++count] = line
    }
    if (close(command) != 0 || count == 0) {
        print "manual.awk: `" command "` failed" > "/dev/stderr"
        exit 1
    }
    return count
}

# A flag that an earlier command has, with the same meaning, is only named.
function print_command(name,    lines, count, i, flag, summary, words, shared) {
    count = read_help(name, lines)
    sub(/^[Uu]sage: /, "", lines[1])
    print ".SS " roff(lines[1])
    for (i = 3; i <= count; i++) {
        if (lines[i] !~ /^  -/) {
            if (lines[i] != "") {
                print (i > 3 && lines[i - 1] == "" ? ".PP\n" : "") roff(lines[i])
            }
            continue
        }
        flag = substr(lines[i], 3)
        summary = substr(lines[++i], 7)
        sub(/ \(or --a-.*/, "", summary)
        if ((flag, summary) in described) {
            split(flag, words)
            shared = shared (shared == "" ? "" : ", ") "`" words[1] "`"
        } else {
            described[flag, summary]
            print ".TP\n.B " roff(flag) "\n" roff(summary)
        }
    }
    if (shared != "") {
        print ".PP\n" roff("Also takes, as above: " shared ".")
    }
}

BEGIN {
    overview_count = read_help("", overview)
}

/^@(SYNOPSIS|COMMANDS)@$/ {
    for (row = 1; row <= overview_count; row++) {
        if (split(overview[row], usage) < 2 || overview[row] !~ /^  tenconv /) {
            continue
        }
        if ($0 == "@SYNOPSIS@") {
            print (synopses++ ? ".br\n" : "") ".B tenconv\n" roff(substr(overview[row], 11))
        } else if (usage[2] ~ /^[a-z]+$/) {
            print_command(usage[2])
        }
    }
    next
}

{
    sub(/@VERSION@/, version)
    print
}
