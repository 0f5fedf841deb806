#pragma once

#include <functional>
#include <vector>

namespace backlot::ui {

/// Calls its listeners in the order that they came. They all belong to the window that owns it, and
/// nothing is announced while that is destroyed, so none ever has to leave.
template <class... Args>
class Notifier {
public:
    void listen(std::function<void(Args...)> listener) { listeners_.push_back(std::move(listener)); }

    void operator()(Args... args) const {
        for (const auto& listener : listeners_) {
            listener(args...);
        }
    }

private:
    std::vector<std::function<void(Args...)>> listeners_;
};

}  // namespace backlot::ui
