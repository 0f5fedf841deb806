#include "core/base/platform.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <span>

namespace backlot {
namespace {

constexpr int kOutOfMemory = 3;  // An exit status.

void limitThisProcess(Allowance allowance) {
    // What it prints as it dies is no message for users.
    if (const int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC); nowhere >= 0) {
        for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
            dup2(nowhere, stream);
        }
    }
    for (const int fatal : {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
        std::signal(fatal, SIG_DFL);
    }
    alarm(allowance.seconds);
    const rlimit noDump{0, 0};
    setrlimit(RLIMIT_CORE, &noDump);
    rlimit memory{};
    if (rlim_t pages = 0; std::ifstream("/proc/self/statm") >> pages && getrlimit(RLIMIT_AS, &memory) == 0) {
        memory.rlim_cur = std::min<rlim_t>(memory.rlim_cur, pages * sysconf(_SC_PAGESIZE) + allowance.bytes);
        setrlimit(RLIMIT_AS, &memory);
    }
}

/// It leaves by _exit, since destructors and buffered output belong to the original.
[[noreturn]] void answerThrough(int pipe, const std::function<std::vector<std::byte>()>& work) {
    try {
        const std::vector<std::byte> answer = work();
        for (std::span rest(answer); !rest.empty();) {
            const ssize_t written = write(pipe, rest.data(), rest.size());
            if (written < 0 && errno != EINTR) {
                _exit(1);
            }
            rest = rest.subspan(std::max<ssize_t>(written, 0));
        }
        _exit(0);
    } catch (const std::bad_alloc&) {
        _exit(kOutOfMemory);
    } catch (...) {
        _exit(1);
    }
}

std::vector<std::byte> readToEnd(int pipe, const Progress& progress) {
    constexpr int kLookEveryMs = 50;
    std::vector<std::byte> bytes;
    std::array<std::byte, 1 << 16> chunk{};
    for (pollfd waiting{pipe, POLLIN, 0}; !progress.cancelled();) {
        if (poll(&waiting, 1, kLookEveryMs) > 0) {
            const ssize_t count = read(pipe, chunk.data(), chunk.size());
            if (count == 0 || (count < 0 && errno != EINTR)) {
                break;
            }
            bytes.insert(bytes.end(), chunk.begin(), chunk.begin() + std::max<ssize_t>(count, 0));
        }
    }
    return bytes;
}

}  // namespace

bool flushToDisk(const std::filesystem::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    const int cause = fsync(descriptor) == 0 ? 0 : errno;
    close(descriptor);
    errno = cause;
    return cause == 0 || cause == EINVAL || cause == ENOTSUP;  // Some file systems cannot be asked to.
}

std::filesystem::path ownProgram() {
    return "/proc/self/exe";
}

Result<std::vector<std::byte>> runApart(const std::function<std::vector<std::byte>()>& work,
                                        Allowance allowance, const Progress& progress) {
    std::array ends{-1, -1};
    const pid_t child = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
    const int cause = errno;
    if (child == 0) {
        close(ends[0]);
        limitThisProcess(allowance);
        answerThrough(ends[1], work);
    }
    close(ends[1]);
    std::vector<std::byte> answer = child > 0 ? readToEnd(ends[0], progress) : std::vector<std::byte>();
    close(ends[0]);
    if (child < 0) {
        return failure({}, "no process can be started for it: " + std::generic_category().message(cause));
    }
    if (progress.cancelled()) {
        kill(child, SIGKILL);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (progress.cancelled()) {
        return failure({}, kCancelled);
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == 0) {
        return answer;
    }
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        return failure({}, fmt::format("its reader took over {} s, which is the limit", allowance.seconds));
    }
    return failure({}, WIFEXITED(status) && WEXITSTATUS(status) == kOutOfMemory
                           ? "its reader ran out of memory"
                           : "its reader crashed");
}

}  // namespace backlot
