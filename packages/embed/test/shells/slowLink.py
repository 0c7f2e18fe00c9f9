"""Runs a command in a terminal of its own, and delays all that goes to it and comes from it by 150 ms."""
import collections, fcntl, os, pty, select, sys, termios, time, tty

size = fcntl.ioctl(0, termios.TIOCGWINSZ, bytes(8))
pid, far = pty.fork()
if pid == 0:
    fcntl.ioctl(0, termios.TIOCSWINSZ, size)
    os.execvp(sys.argv[1], sys.argv[1:])
tty.setraw(0)
sources, on_the_way = {0: far, far: 1}, collections.deque()
while far in sources or on_the_way:
    wait = max(0, on_the_way[0][0] - time.time()) if on_the_way else None
    for source in select.select(sources, [], [], wait)[0]:
        try:
            on_the_way.append((time.time() + 0.15, sources[source], os.read(source, 65536)))
        except OSError:
            del sources[source]
    while on_the_way and on_the_way[0][0] <= time.time():
        os.write(*on_the_way.popleft()[1:])
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
