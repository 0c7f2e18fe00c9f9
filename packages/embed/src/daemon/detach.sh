# MANAGER_DIRECTORY NICENESS PROGRAM ARGUMENT...
# Starts the daemon as nobody's child, and without what it would inherit from its first caller. Prints its pid, or else
# why that cannot be done. MANAGER_DIRECTORY is where systemd's user manager listens, or empty to stay in this cgroup.

# dash, bash and busybox all have these options of ulimit, though POSIX has few of them.
# shellcheck disable=SC3045

manager=$1 niceness=$2
shift 2
umask 077

# Only a privileged process can raise a hard limit. Any other lifts the soft limit to it.
lift() {
  ulimit "$1" "$2" || ulimit -S "$1" "$(ulimit -H "$1")"
} 2>/dev/null

refuse() {
  echo "ptyard: it would inherit a hard limit on $2 (ulimit $1 is $(ulimit "$1")), which could end every terminal." \
    "Start it from a shell without that limit, or accept the risk by running \`ptyard daemon run &\`"
  exit 1
}

shed() {
  lift "$1" unlimited
  [ "$(ulimit "$1")" = unlimited ] || refuse "$@"
}

shed -t 'CPU time'
shed -f 'the size of files'
shed -d 'data'
shed -v 'memory'
lift -n 1048576
[ "$(ulimit -n)" = unlimited ] || [ "$(ulimit -n)" -ge 1024 ] || refuse -n 'open files'
# dash calls the limit on processes -p, and the others -u.
lift -u unlimited || lift -p unlimited
for option in -c -l -s; do ulimit -H "$option" unlimited 2>/dev/null; done
ulimit -S -s 8192 2>/dev/null

[ "$niceness" -gt 0 ] && [ -z "$(nice -n "-$niceness" true 2>&1)" ] && set -- nice -n "-$niceness" "$@"

# A manager that has died leaves its socket behind, so it gets a trial first.
scope="systemd-run --user --scope --quiet --collect --description=ptyard"
# shellcheck disable=SC2086
[ -n "$manager" ] && XDG_RUNTIME_DIR=$manager $scope true && set -- env "XDG_RUNTIME_DIR=$manager" $scope "$@"

"$@" &
echo "$!"
