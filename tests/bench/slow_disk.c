// Preloaded into a server: counts its fsyncs, and makes each wait for as long as the benchmark says.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

// A file that slow_disk.py maps too.
static struct {
  _Atomic int64_t delay_ns, calls, waited_ns;
} *shared;

__attribute__((constructor)) static void map_shared(void) {
  int file = open(getenv("SLOW_DISK_FILE"), O_RDWR);
  shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (shared == MAP_FAILED) abort();
  close(file);
}

static int64_t now_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static int slowly(const char *name, int file) {
  int64_t delay_ns = shared->delay_ns, began = now_ns();
  if (delay_ns) {
    struct timespec left = {delay_ns / 1000000000, delay_ns % 1000000000};
    while (nanosleep(&left, &left) && errno == EINTR) continue;
    shared->waited_ns += now_ns() - began;
  }
  shared->calls++;
  int (*real)(int) = dlsym(RTLD_NEXT, name);
  return real(file);
}

int fsync(int file) { return slowly("fsync", file); }

int fdatasync(int file) { return slowly("fdatasync", file); }
