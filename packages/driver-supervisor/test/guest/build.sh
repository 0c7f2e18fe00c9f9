#!/bin/sh
# Builds a small Debian guest with systemd in the given folder. Needs root, debootstrap and mke2fs.
# The guest mounts its second disk at /payload, runs /payload/run on the console, and powers off.
set -eu
out=$1
root=$out/root
rm -rf "$root"
mkdir -p "$root"
debootstrap --variant=minbase \
  --include=systemd,systemd-sysv,udev,dbus,dbus-user-session,libpam-systemd,procps,linux-image-cloud-amd64 \
  bookworm "$root" "${DEBIAN_MIRROR:-http://deb.debian.org/debian}"

chroot "$root" useradd --create-home tester
mkdir -p "$root/payload" "$root/var/lib/systemd/linger"
touch "$root/var/lib/systemd/linger/tester"
echo "/dev/vdb /payload ext4 ro 0 0" >"$root/etc/fstab"
cat >"$root/etc/systemd/system/payload.service" <<'UNIT'
[Unit]
After=multi-user.target user@1000.service
SuccessAction=poweroff-force
FailureAction=poweroff-force

[Service]
Type=oneshot
ExecStart=/payload/run
StandardOutput=tty
TTYPath=/dev/ttyS0

[Install]
WantedBy=multi-user.target
UNIT
systemctl --root "$root" enable payload.service
systemctl --root "$root" mask serial-getty@ttyS0.service

cp "$root"/boot/vmlinuz-* "$out/kernel"
cp "$root"/boot/initrd.img-* "$out/initrd"
mke2fs -q -F -t ext4 -d "$root" "$out/root.partial" 1G
mv "$out/root.partial" "$out/root.img"
rm -rf "$root"
