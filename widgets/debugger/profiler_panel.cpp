#include "widgets/debugger/profiler_panel.h"

#include "widgets/geometry/colours.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/theme.h"

#include <QPainter>

#include <numeric>

namespace backlot::ui {
namespace {

/// In the order of Subsystem.
constexpr std::array<Colour, 6> kPartColours{0xFFB3BCC9, 0xFFA79FEA, 0xFF6FB1E4,
                                             0xFFE8B863, 0xFFDB9AC0, 0xFF5FC2A5};
constexpr int kLine = 16;  // Pixels.

struct Layer {
    QString name;
    Colour colour;
    std::function<double(const StepSample&)> of;
};

/// Its layers are stacked.
struct Chart {
    QString title;
    int decimals = 0;
    std::vector<Layer> layers;
};

double msOf(const StepSample& sample, Subsystem part) {
    return sample.ms.at(static_cast<std::size_t>(part));
}

/// Drivers of all tiers think in one loop, so its time is shared out by their number.
double msOf(const StepSample& sample, Tier tier) {
    const int thoughts = std::max(std::reduce(sample.thoughts.begin(), sample.thoughts.end()), 1);
    return msOf(sample, Subsystem::Driving) * sample.thoughts.at(static_cast<std::size_t>(tier)) / thoughts +
           (tier == Tier::Real ? msOf(sample, Subsystem::Physics) : 0);
}

std::vector<Chart> allCharts() {
    Chart parts{"Step, ms", 2};
    for (std::size_t part = 0; part < kPartColours.size(); ++part) {
        parts.layers.push_back({qt(toLabel(keysOf<Subsystem>()[part])), kPartColours[part],
                                [part](const StepSample& one) { return one.ms[part]; }});
    }
    Chart tiers{"By tier, ms", 2};
    Chart counts{"Vehicles"};
    for (std::size_t tier = 0; tier < keysOf<Tier>().size(); ++tier) {
        const QString name = qt(toLabel(keysOf<Tier>()[tier]));
        tiers.layers.push_back({name, colours::kTiers[tier], [tier](const StepSample& one) {
                                    return msOf(one, static_cast<Tier>(tier));
                                }});
        counts.layers.push_back(
            {name, colours::kTiers[tier], [tier](const StepSample& one) { return one.vehicles[tier]; }});
    }
    const auto speed = [](const StepSample& one) {
        return 1000 * kFrameSeconds / std::max<double>(std::reduce(one.ms.begin(), one.ms.end()), 1e-3);
    };
    const auto history = [](const StepSample& one) {
        return static_cast<double>(one.historyBytes) / (1 << 20);
    };
    return {parts,
            tiers,
            counts,
            {"× real time", 1, {{{}, kPartColours[5], speed}}},
            {"History, MB", 0, {{{}, kPartColours[2], history}}}};
}

class ProfilerPanel : public QWidget {
public:
    explicit ProfilerPanel(Session& session) : session_(session) {
        setObjectName("profiler");
        setAccessibleName("Profiler");
        setToolTip(
            "The latest steps, up to ten seconds of them. Each plot runs from 0 to the figure at its top.");
        session_.shown.listen([this] { update(); });
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        QFont font = painter.font();
        font.setPixelSize(11);
        painter.setFont(font);
        if (!session_.isOpen() || session_.moment().profile.empty()) {
            painter.setPen(palette().color(kDimRole));
            painter.drawText(rect(), Qt::AlignCenter,
                             "Press Space, and this shows where each step's time goes.");
            return;
        }
        description_.clear();
        const QRect all = rect().adjusted(8, 4, -8, -4);
        const int left = all.width() * 2 / 5;
        const int wide = (all.width() - left) / 2;
        const int high = all.height() / 2;
        paint(painter, charts_[0], {all.left(), all.top(), left - 10, all.height()});
        for (int i = 0; i < 4; ++i) {
            paint(painter, charts_[i + 1],
                  {all.left() + left + i % 2 * wide, all.top() + i / 2 * high, wide - 8, high - 4});
        }
        setAccessibleDescription(description_);
    }

private:
    /// Of the last second, so that the figures can be read.
    double lately(const Layer& layer, int decimals) const {
        const std::span<const StepSample> samples = session_.moment().profile;
        const auto last =
            samples.last(std::min<std::size_t>(samples.size(), decimals > 0 ? kFramesPerSecond : 1));
        return std::transform_reduce(last.begin(), last.end(), 0.0, std::plus(), layer.of) /
               static_cast<double>(last.size());
    }

    void text(QPainter& painter, QRect line, const QString& name, const QString& figure,
              QPalette::ColorRole role) {
        painter.setPen(palette().color(role));
        const int room = line.width() - painter.fontMetrics().horizontalAdvance(figure) - 4;
        painter.drawText(line, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(name, Qt::ElideRight, room));
        painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, figure);
        description_ += name + ": " + figure + "\n";
    }

    void paint(QPainter& painter, const Chart& chart, QRect box) {
        double total = 0;
        for (const Layer& layer : chart.layers) {
            total += lately(layer, chart.decimals);
        }
        text(painter, {box.left(), box.top(), box.width(), kLine}, chart.title,
             QString::number(total, 'f', chart.decimals), QPalette::Text);
        box.setTop(box.top() + kLine);
        if (chart.layers.size() > 1) {
            constexpr int kKeyWidth = 86;
            QRect key(box.right() - kKeyWidth + 12, box.top(), kKeyWidth - 11, kLine);
            box.setWidth(box.width() - kKeyWidth - 4);
            for (auto layer = chart.layers.rbegin(); layer != chart.layers.rend();
                 ++layer, key.translate(0, kLine)) {
                painter.fillRect(key.left() - 11, key.top() + 4, 8, 8, QColor(layer->colour));
                text(painter, key, layer->name,
                     QString::number(lately(*layer, chart.decimals), 'f', chart.decimals), kDimRole);
            }
        }
        plot(painter, chart, box);
    }

    void plot(QPainter& painter, const Chart& chart, QRect box) const {
        const std::vector<StepSample>& samples = session_.moment().profile;
        std::vector<double> totals(samples.size());
        for (const Layer& layer : chart.layers) {
            std::ranges::transform(totals, samples, totals.begin(),
                                   [&](double sum, const StepSample& one) { return sum + layer.of(one); });
        }
        // One slow step must not flatten all the rest.
        std::ranges::sort(totals);
        const double top = std::max(1.25 * totals[totals.size() * 95 / 100], 1e-6);
        painter.fillRect(box, palette().base());
        painter.setClipRect(box);
        for (int x = 0; x < box.width(); ++x) {
            const StepSample& sample = samples[samples.size() * x / box.width()];
            double y = box.bottom() + 1;
            for (const Layer& layer : chart.layers) {
                const double height = layer.of(sample) / top * box.height();
                y -= height;
                painter.fillRect(QRectF(box.left() + x, y, 1, height), QColor(layer.colour));
            }
        }
        painter.setClipping(false);
        const QString figure = QString::number(top, 'f', chart.decimals);
        const QRect label = painter.boundingRect(box.adjusted(2, 0, 0, 0), Qt::AlignTop, figure);
        painter.fillRect(label.adjusted(-2, 0, 2, 0), palette().base());
        painter.setPen(palette().color(kDimRole));
        painter.drawText(label, Qt::AlignCenter, figure);
    }

    Session& session_;
    std::vector<Chart> charts_ = allCharts();
    QString description_;  ///< All that is painted as text, for screen readers.
};

}  // namespace

QWidget* makeProfilerPanel(Session& session) {
    return new ProfilerPanel(session);
}

}  // namespace backlot::ui
