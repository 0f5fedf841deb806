#include "widgets/crowd/crowd_overlays.h"

#include "widgets/crowd/crowd_subject.h"
#include "widgets/session/probe.h"
#include "widgets/viewport/hud.h"
#include "widgets/viewport/viewport.h"

namespace backlot::ui {
namespace {

/// The most pixels between arrows, and across a square of density.
constexpr double kArrowPixels = 48;
constexpr double kSquarePixels = 16;
/// m; a flow field has nothing finer.
constexpr double kLeastArrowSpacing = 0.5;

std::optional<std::uint32_t> largestWithGoal(const CrowdState& units) {
    const auto sizeOf = [](const Crowd& crowd) { return std::pair(crowd.flow != kNoFlow, crowd.units); };
    const auto largest = std::ranges::max_element(units.crowds, {}, sizeOf);
    return largest != units.crowds.end() && largest->flow != kNoFlow
               ? std::optional(static_cast<std::uint32_t>(largest - units.crowds.begin()))
               : std::nullopt;
}

}  // namespace

CrowdOverlays::CrowdOverlays(Session& session, Viewport& viewport)
    : QObject(&viewport), session_(session), viewport_(viewport) {
    session_.opened.listen([this] {
        probe_ = std::make_shared<Probe>(session_.moment().assets);
        flow_.work.cancel();
        density_.work.cancel();
        flow_.shown = {};
        density_.shown = {};
    });
    viewport_.finishing.listen([this] { catchUp(true); });
    // Whatever changes the questions also has the view painted.
    viewport_.canvasPainted.listen([this](Canvas& canvas, const Projector& view) {
        catchUp();
        density_.shown.paint(canvas, view);
        flow_.shown.paint(canvas, view, static_cast<float>(viewport_.devicePixelRatio()));
    });
    viewport_.hudPainted.listen([this](QPainter& /*painter*/, Hud& hud) {
        if (viewport_.shows(Overlay::Flow)) {
            hud.legend(flow_.shown.legend());
        }
        if (viewport_.shows(Overlay::Density)) {
            hud.legend(density_.shown.legend());
        }
    });
}

bool CrowdOverlays::settled() const {
    return !flow_.work.progress() && flow_.asked == questionFor(Overlay::Flow) && !density_.work.progress() &&
           density_.asked == questionFor(Overlay::Density);
}

CrowdOverlays::Question CrowdOverlays::questionFor(Overlay overlay) const {
    if (!viewport_.shows(overlay)) {
        return {};
    }
    const Camera& camera = viewport_.camera();
    const double pixel = camera.metresPerPixel();
    // In perspective the ground in view runs to the horizon.
    const double reach = glm::length(camera.size) * pixel;
    const Bounds seen = camera.groundInView();
    Question question{
        session_.moment().world,
        {glm::max(seen.min, Vec2(camera.target) - reach), glm::min(seen.max, Vec2(camera.target) + reach)},
        roundStepBelow(kSquarePixels * pixel)};
    if (overlay == Overlay::Flow) {
        const std::optional<std::uint32_t> selected = crowdIndexOf(session_.selected());
        question.crowd = selected ? selected : largestWithGoal(question.world->crowd);
        question.spacing = std::max(roundStepBelow(kArrowPixels * pixel), kLeastArrowSpacing);
    }
    return question;
}

// Work under way is left to finish, or none would while the run plays. Its end has the view painted, and that
// asks again.
template <class Answer, class Answering>
void CrowdOverlays::keepUp(Survey<Answer>& survey, const Question& question, bool atOnce,
                           const Answering& answer) {
    if (!question.world || atOnce) {
        survey.work.cancel();
        survey.asked = question;
        survey.shown = question.world ? answer(question) : Answer();
    } else if (!survey.work.progress() && std::exchange(survey.asked, question) != question) {
        survey.work.start([answer, question](Progress& /*progress*/) { return answer(question); },
                          [this, &survey](Answer found) {
                              survey.shown = std::move(found);
                              // While the run plays, the next frame comes soon enough.
                              if (!session_.playing()) {
                                  viewport_.update();
                              }
                          });
    }
}

void CrowdOverlays::catchUp(bool atOnce) {
    keepUp(flow_, questionFor(Overlay::Flow), atOnce,
           [probe = probe_, assets = session_.moment().assets](const Question& question) {
               if (!question.crowd) {
                   return FlowArrows();
               }
               const EntityId crowd = crowdId(*question.crowd);
               return FlowArrows{assets->nameOf(crowd), question.spacing,
                                 probe->ask([&](Simulation& simulation) {
                                     return simulation.sampleFlow(*question.world, crowd, question.bounds,
                                                                  question.spacing);
                                 })};
           });
    keepUp(density_, questionFor(Overlay::Density), atOnce, [](const Question& question) {
        return DensityMap(question.world->crowd, question.bounds, question.spacing);
    });
}

}  // namespace backlot::ui
