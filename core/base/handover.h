#pragma once

#ifdef BACKLOT_SHOWS_HANDOVERS
#include <sanitizer/tsan_interface.h>
#endif

namespace backlot {

/// An order between threads that a library keeps, and that ThreadSanitizer cannot see since the library is
/// built without it. A source that uses one is named to CMake's backlot_shows_handovers.
struct Handover {
#ifdef BACKLOT_SHOWS_HANDOVERS
    void give() { __tsan_release(this); }
    void take() { __tsan_acquire(this); }
#else
    void give() {}
    void take() {}
#endif
};

}  // namespace backlot
