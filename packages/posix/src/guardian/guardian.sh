# The guardian's program. The shell goes on reading its input, where the host sets and unsets variables:
#
#     mark_variable=NAME    mark_prefix=TEXT    table=procfs|outer|ps|none    hides=yes|
#     tree_N='LEADER PHASE REACH PID:START...'    relay_N='PID:START'    directory_N=PATH
#
# When the host dies, by whatever means, that input ends, and the exit trap acts on the variables that are left.
# It finds processes by the rules of `Census`, and ends them as `endTree` does, with a grace of one second.

# Lists are words in a variable, and `eval` sets variables and arguments where shellcheck cannot see it.
# shellcheck disable=SC2086,SC2119,SC2120,SC2154

trap '' HUP INT QUIT TERM PIPE
newline='
'
names() { set | grep -o "^$1_[0-9][0-9]*"; }
mark="$mark_variable=[-:0-9a-f]*${mark_prefix}[0-9]+"

# Lists the living processes in $living, and keeps "PARENT SESSION START" of each in $stat_PID.
survey() {
  for pid in $living; do unset "stat_$pid"; done
  living=
  "survey_$table"
}

survey_procfs() {
  lines=$(grep -asH ') ' /proc/[0-9]*/stat)
  set -f
  IFS=$newline
  set -- $lines
  unset IFS
  for line; do
    pid=${line#/proc/}
    pid=${pid%%/*}
    rest=${line#*) }
    while :; do case $rest in *') '*) rest=${rest#*) } ;; *) break ;; esac; done
    set -- $rest
    [ $# -ge 20 ] || continue
    [ "$1" = Z ] && [ "${18}" -le 1 ] && continue
    eval "stat_$pid=\"\$2 \$4 \${20}\""
    living="$living $pid"
  done
  set +f
}

# /proc is an outer namespace's, as in `OuterProc`: our numbers are $depth places along, for what descends from $root.
survey_outer() {
  eval "$(grep -asHE '\) |^NS(pid|sid):' /proc/[0-9]*/status /proc/[0-9]*/stat | awk -v depth="$depth" -v root="$root" '
    { split($0, path, "/"); entry = path[3] }
    /^[^:]*status:NSpid:/ { own[entry] = $(2 + depth) }
    /^[^:]*status:NSsid:/ { session[entry] = $(2 + depth) }
    /^[^:]*stat:/ { sub(/.*\) /, ""); parent[entry] = $2; if (NF >= 20 && ($1 != "Z" || $18 > 1)) start[entry] = $20 }
    END {
      for (entry in start) {
        steps = 0
        for (up = entry; up != root && up in parent && steps++ < 1000; ) up = parent[up]
        if (up != root || !own[entry]) continue
        printf "own_%d=%d stat_%d=\"%d %d %s\" ", entry, own[entry], own[entry], own[parent[entry]], session[entry], start[entry]
        printf "living=\"$living %d\"\n", own[entry]
      }
    }')"
}

# `ps` hides sessions. They are worked out as in `sessionsOf`, and 0 stands for one that cannot be told.
survey_ps() {
  eval "$(ps -A -o pid= -o ppid= -o pgid= -o tty= -o stat= -o lstart= | awk '
    function session(pid, depth) {
      if (pid in leads) return pid
      if (tty[pid] in leader) return leader[tty[pid]]
      if (!(group[pid] in parent)) return group[pid]
      if (group[pid] in leads) return group[pid]
      pid = parent[group[pid]]
      return pid > 1 && pid in parent && depth < 100 ? session(pid, depth + 1) : 0
    }
    $5 !~ /^Z/ {
      parent[$1] = $2; group[$1] = $3; tty[$1] = $4
      if ($5 ~ /s/) { leads[$1]; if ($4 !~ /^[?-]/) leader[$4] = $1 }
      gsub(":", "", $9)
      start[$1] = sprintf("%d%02d%02d%s", $10, (index("JanFebMarAprMayJunJulAugSepOctNovDec", $7) + 2) / 3, $8, $9)
    }
    END {
      for (pid in start) printf "stat_%d=\"%d %d %s\" living=\"$living %d\"\n", pid, parent[pid], session(pid, 0), start[pid], pid
    }')"
}

# Each prints "PID/…-SERIAL" for every process that has one of the host's marks. busybox's grep has no -z.
marked_procfs() { grep -asHoE "(^|[^[:print:]])$mark" /proc/[0-9]*/environ | tr -d '\000' | cut -c 7-; }

marked_outer() { for match in $(marked_procfs); do eval "echo \"\${own_${match%%/*}:-0}/-${match##*-}\""; done; }

# `ps e` puts the variables after the arguments, and an argument that looks like the mark is not one.
marked_ps() {
  { ps -ww -A -o pid= -o args=; echo; ps eww -A -o pid= -o args=; } | awk -v mark=" $mark" '
    NF == 0 { second = 1; next }
    { pid = $1; sub(/^ *[0-9]+ /, "") }
    !second { arguments[pid] = $0; next }
    pid in arguments && index($0, arguments[pid]) == 1 {
      variables = substr($0, length(arguments[pid]) + 1)
      if (match(variables, mark)) print pid "/" substr(variables, RSTART + 1, RLENGTH - 1)
    }'
}

# Sets $parent, $session and $start. Fails if the process has gone.
look() {
  eval "set -- \$stat_$1"
  parent=$1 session=$2 start=$3
  [ $# = 3 ]
}

# Takes the process just looked at for a tree, if it is within reach. One in the terminal's session vouches for the rest.
claim() {
  eval "set -- $1 $2 \$tree_$2"
  # Before the host has named the program, any process that has its mark may be that program.
  [ "$4" != starting ] || set -- $1 $2 $1 starting tree
  [ $# -ge 5 ] && [ "$3" -gt 1 ] || return
  if [ "$session" = "$3" ]; then eval "session_$3=$2"
  elif [ "$5" != tree ] && [ "$1" != "$3" ] && [ "$session" != 0 ]; then return; fi
  eval "owner_$1_$start=$2"
}

# Lists in $targets everything within reach.
gather() {
  survey
  for name in $trees; do
    eval "set -- \$$name"
    { [ $# -ge 3 ] && [ "$1" -gt 1 ]; } || continue
    leader=$1 phase=$2 serial=${name#tree_}
    shift 3
    # A running program's session was ours a moment ago. Later, only a member can vouch for its number.
    if [ "$phase" = running ] && { [ $# = 0 ] || ! look "$leader"; }; then
      eval "session_$leader=$serial"
      suspects="$suspects $leader"
    fi
    for member; do look "${member%:*}" && [ "$start" = "${member#*:}" ] && claim "${member%:*}" "$serial"; done
  done
  for match in $("marked_$table"); do look "${match%%/*}" && claim "${match%%/*}" "${match##*-}"; done
  targets='' before=none
  while [ "$targets" != "$before" ]; do
    before=$targets targets=
    for pid in $living; do
      look "$pid"
      eval "born=\$stat_$parent"
      eval "serial=\${session_$session:-\$owner_${parent}_${born##* }}"
      [ -n "$serial" ] && claim "$pid" "$serial"
      eval "[ -n \"\$owner_${pid}_$start\" ]" && targets="$targets $pid"
    done
  done
  [ -z "$hides" ] || add_hidden
  [ -n "$targets" ]
}

# Adds to $targets the programs, and the children of targets, that are alive though /proc does not show them.
add_hidden() {
  for pid in $targets; do suspects="$suspects $(cat /proc/$pid/task/*/children)"; done
  for pid in $suspects; do
    [ ! -r "/proc/$pid/stat" ] || continue
    if kill -s 0 -- "-$pid"; then targets="$targets -$pid"; elif kill -s 0 "$pid"; then targets="$targets $pid"; fi
  done
}

# Without a table, the programs' process groups are all that can be found.
[ "$table" != none ] || gather() {
  targets=
  for name in $trees; do
    eval "set -- \$$name"
    [ "$2" = exited ] && kill -s 0 "$1" && continue
    [ "$1" -gt 1 ] && kill -s 0 -- "-$1" && targets="$targets -$1"
  done
  [ -n "$targets" ]
}

sweep() {
  trees=$(names tree) relays=$(names relay)
  if [ -n "$trees" ]; then
    # A program that is starting may not have been born yet, so the search then lasts the whole grace.
    starting=$(set | grep "^tree_[0-9]*=.0 starting")
    gather && { kill -s TERM -- $targets; kill -s CONT -- $targets; }
    sleep 1 &
  fi
  [ -n "$relays" ] && survey
  for name in $relays; do
    eval "member=\$$name"
    look "${member%:*}" && [ "$start" = "${member#*:}" ] && kill -s KILL "${member%:*}"
  done
  # Any process shows no mark while it is in `exec`, so a first look that found nothing is not believed.
  if [ -n "$trees" ]; then
    while sleep 0.05 && kill -s 0 $! && { gather || [ -n "$starting" ]; }; do :; done
    gather
    for _ in 1 2 3 4 5; do
      [ -n "$targets" ] || break
      kill -s STOP -- $targets
      gather && kill -s KILL -- $targets
      sleep 0.05
      gather
    done
  fi
  for name in $(names directory); do eval "rm -rf -- \"\$$name\""; done
}
trap sweep EXIT
