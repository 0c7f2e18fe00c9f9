# The shell that `script` starts reads this from the host, and then one call of each function.

# prepare STTY ROWS COLS: answers with the pid.
# The terminal starts at 0x0, and with Backspace taking a byte rather than a character.
# The device is named, since uutils' stty before 0.6 otherwise acts on /dev/tty.
prepare() {
  "$1" -F /dev/stdin rows "$2" cols "$3" iutf8 <&1 && echo $$ >&3 || exit
}

no_arguments() { [ $# = 0 ]; }

# become PROGRAM ARGUMENT...: closes every inherited descriptor first.
# bash and busybox's sh can close one above 9. dash cannot, and takes the number for an argument.
become() {
  eval 'no_arguments 99>&-' && closes_any=yes
  for fd in /proc/self/fd/[3-9] ${closes_any:+/proc/self/fd/??*}; do
    case $fd in *[0-9]) eval "exec ${fd##*/}>&-" ;; esac
  done
  exec "$@" <&1
}
