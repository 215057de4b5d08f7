// launch REPORT default|unlimited PROGRAM [ARGUMENT...]
// Runs PROGRAM with the given stack limit and writes "seconds peak-bytes" to the file REPORT.
// A child's ru_maxrss starts at the size of the process that forked it, so this one is tiny.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

[[noreturn]] static void fail(const char* what) {
    std::perror(what);
    std::_Exit(127);
}

static double now() {
    timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

int main(int argc, char** argv) {
    if (argc < 4) {
        std::fputs("usage: launch REPORT default|unlimited PROGRAM [ARGUMENT...]\n", stderr);
        return 2;
    }
    if (std::strcmp(argv[2], "unlimited") == 0) {
        const rlimit unlimited = {RLIM_INFINITY, RLIM_INFINITY};
        if (setrlimit(RLIMIT_STACK, &unlimited) != 0) fail("cannot lift the stack limit");
    }

    const double start = now();
    const pid_t child = fork();
    if (child < 0) fail("fork");
    if (child == 0) {
        execvp(argv[3], argv + 3);
        fail(argv[3]);
    }
    int status;
    rusage usage;
    if (wait4(child, &status, 0, &usage) < 0) fail("wait4");
    const double seconds = now() - start;

    FILE* report = std::fopen(argv[1], "w");
    if (!report) fail(argv[1]);
    std::fprintf(report, "%.9f %ld\n", seconds, usage.ru_maxrss * 1024);
    if (std::fclose(report) != 0) fail(argv[1]);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
