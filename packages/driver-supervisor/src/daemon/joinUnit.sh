# BUSCTL MANAGER UNIT RUNTIME_DIR BUS_ADDRESS PROGRAM ARGUMENT...
# Moves this process into the unit, by the daemon's bus and not the program's, and then becomes the program.
(
  unset XDG_RUNTIME_DIR DBUS_SESSION_BUS_ADDRESS
  [ -z "$4" ] || export XDG_RUNTIME_DIR="$4"
  [ -z "$5" ] || export DBUS_SESSION_BUS_ADDRESS="$5"
  exec "$1" "$2" call org.freedesktop.systemd1 /org/freedesktop/systemd1 org.freedesktop.systemd1.Manager \
    AttachProcessesToUnit ssau "$3" '' 1 $$ </dev/null
) || exit 125
shift 5
exec "$@"
