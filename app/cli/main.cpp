#include "app/cli/arguments.h"
#include "core/scene/files.h"

#include <cstdio>

namespace backlot::cli {
namespace {

constexpr int kFine = 0;
constexpr int kFailed = 1;
constexpr int kBadInput = 2;

int refuse(const Error& error) {
    std::fprintf(stderr, "error: %s\n", error.text().c_str());
    return kBadInput;
}

int print(const std::string& text, int status) {
    const bool written =
        std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
    return written ? status : refuse(streamError("standard output", "written"));
}

Result<Report> carryOut(const Invocation& invocation) {
    const std::string file = invocation.arguments.file.string();
    try {
        return invocation.command(invocation.arguments);
    } catch (const std::bad_alloc&) {
        return failure(Error{file, {}, "there is not enough memory for this"});
    } catch (const std::exception& exception) {
        return failure(Error{file, {}, exception.what()});
    }
}

int run(int argc, const char* const* argv) {
    const Result<Invocation> invocation = parseArguments(argc, argv);
    if (!invocation) {
        return refuse(invocation.error());
    }
    if (!invocation->command) {
        return print(invocation->message, kFine);
    }
    const Result<Report> report = carryOut(*invocation);
    if (!report) {
        return refuse(report.error());
    }
    return print(invocation->arguments.json ? jsonDocument(report->json) : report->text,
                 report->failed ? kFailed : kFine);
}

}  // namespace
}  // namespace backlot::cli

int main(int argc, char** argv) {
    try {
        return backlot::cli::run(argc, argv);
    } catch (const std::exception& exception) {
        std::fprintf(stderr, "error: %s\n", exception.what());
    } catch (...) {
        std::fputs("error: an unknown exception\n", stderr);
    }
    return backlot::cli::kBadInput;
}
