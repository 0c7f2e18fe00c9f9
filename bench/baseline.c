// Runs a program in a terminal, reads all that it prints, and reports the time and the byte count as JSON.
#include <pty.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now_ms(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

int main(int argc, char **argv) {
  if (argc < 2) return 2;
  struct winsize size = {.ws_row = 40, .ws_col = 120};
  static char buffer[65536];
  long long total = 0;
  int master;

  double start = now_ms();
  pid_t child = forkpty(&master, NULL, NULL, &size);
  if (child < 0) return 1;
  if (child == 0) {
    execvp(argv[1], argv + 1);
    _exit(127);
  }
  for (ssize_t got; (got = read(master, buffer, sizeof buffer)) > 0;) total += got;
  waitpid(child, NULL, 0);

  printf("{\"value\": %.3f, \"output\": \"%lld\"}\n", now_ms() - start, total);
  return 0;
}
