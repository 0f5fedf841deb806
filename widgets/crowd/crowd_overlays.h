#pragma once

#include "widgets/crowd/density_map.h"
#include "widgets/crowd/flow_arrows.h"
#include "widgets/editing/background.h"
#include "widgets/session/session.h"

namespace backlot::ui {

class Probe;
class Viewport;

/// The flow field and the density. Each is worked out on another thread for the frame and the view on show,
/// and painting draws the latest that is ready.
class CrowdOverlays : public QObject {
public:
    CrowdOverlays(Session& session, Viewport& viewport);

    const FlowArrows& flow() const { return flow_.shown; }
    const DensityMap& density() const { return density_.shown; }
    /// Whether both are of what is on show.
    bool settled() const;

private:
    struct Question {
        std::shared_ptr<const World> world;  ///< Null while the overlay is off.
        Bounds bounds;
        double spacing = 0;  ///< m
        std::optional<std::uint32_t> crowd;

        bool operator==(const Question&) const = default;
    };

    template <class Answer>
    struct Survey {
        Question asked;
        Answer shown;
        Background<Answer> work;
    };

    Question questionFor(Overlay overlay) const;
    /// With `atOnce`, on this thread.
    void catchUp(bool atOnce = false);
    template <class Answer, class Answering>
    void keepUp(Survey<Answer>& survey, const Question& question, bool atOnce, const Answering& answer);

    Session& session_;
    Viewport& viewport_;
    std::shared_ptr<Probe> probe_;
    Survey<FlowArrows> flow_;
    Survey<DensityMap> density_;
};

}  // namespace backlot::ui
