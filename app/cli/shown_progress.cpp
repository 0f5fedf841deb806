#include "app/cli/shown_progress.h"

#include <fmt/core.h>

#include <condition_variable>

namespace backlot::cli {

ShownProgress::ShownProgress()
    : teller_([this](const std::stop_token& stop) {
          constexpr std::chrono::seconds kEvery(5);
          std::mutex mutex;
          std::unique_lock lock(mutex);
          for (std::condition_variable_any wake;
               !wake.wait_for(lock, stop, kEvery, [&] { return stop.stop_requested(); });) {
              const double fraction = progress_.fraction();
              if (*progress_.stage() != '\0') {
                  fmt::print(stderr, "{}{}\n", progress_.stage(),
                             fraction > 0 ? fmt::format(": {:.0f}%", 100 * fraction) : "");
              }
          }
      }) {}

}  // namespace backlot::cli
