#include "app/window/options.h"

#include "core/scene/suggest.h"
#include "widgets/shell/main_window.h"

#include <QCommandLineParser>

namespace backlot {
namespace {

constexpr const char* kHelp = R"(Usage: backlot [FILE] [options]

Opens a scene or a map and plays it. Without FILE, opens the town sample.

  --frame N             Pause at frame N
  --select ID           Select an entity and frame it
  --view X,Y,D[,H,P]    Look at a point from D metres: top-down, or in perspective
                        towards heading H and P degrees below the horizon
  --overlay NAME[,NAME] Show overlays: tiers, shapes, contacts, wheels, door_approach,
                        routes, avoidance, reservations, regions, congestion, flow, density
  --colour NAME         Colour units by crowd, team, rank, congestion, state or health
  --panel NAME          Bring a panel forward, such as seam or boarding
  --light               Use the light theme
  --size WxH            Open at this size, such as 1366x768
  --traffic N           Run N ambient vehicles
  --crowd N             Add a crowd of N units round the focus
  --screenshot OUT.png  Save the whole window and exit
  --version, --help
)";

Result<std::optional<int>> wholeNumber(const QCommandLineParser& parser, const QString& name, int most) {
    if (!parser.isSet(name)) {
        return std::nullopt;
    }
    bool valid = false;
    const int number = parser.value(name).toInt(&valid);
    if (!valid || number < 0 || number > most) {
        return failure("--" + name.toStdString(), "expected a whole number from 0 to " +
                                                      std::to_string(most) + ", not \"" +
                                                      parser.value(name).toStdString() + '"');
    }
    return number;
}

Result<ui::Camera> cameraFrom(const QString& text) {
    std::vector<double> numbers;
    bool valid = true;
    for (const QString& part : text.split(',')) {
        bool isNumber = false;
        numbers.push_back(part.toDouble(&isNumber));
        valid = valid && isNumber && std::abs(numbers.back()) < 1e7;
    }
    const bool perspective = numbers.size() == 5;
    if (!valid || (numbers.size() != 3 && !perspective) || numbers[2] < 1 ||
        (perspective && (numbers[4] < 1 || numbers[4] > 90))) {
        return failure("--view", "expected X,Y,DISTANCE or X,Y,DISTANCE,HEADING,PITCH, with a distance of at "
                                 "least 1 and a pitch from 1 to 90");
    }
    ui::Camera camera{
        .target = {numbers[0], numbers[1], 0}, .distance = numbers[2], .perspective = perspective};
    if (perspective) {
        camera.heading = numbers[3];
        camera.pitch = numbers[4];
    }
    return camera;
}

Result<QSize> sizeFrom(const QString& text) {
    const QSize size(text.section('x', 0, 0).toInt(), text.section('x', 1).toInt());
    if (size.expandedTo({800, 600}).boundedTo({8192, 8192}) != size) {
        return failure("--size", "expected WIDTHxHEIGHT, from 800x600 to 8192x8192");
    }
    return size;
}

Result<std::vector<ui::Overlay>> overlaysFrom(const QStringList& values) {
    std::vector<ui::Overlay> overlays;
    for (const QString& name : values.isEmpty() ? values : values.join(',').split(',')) {
        const auto overlay = enumFromKey<ui::Overlay>(name.toStdString());
        if (!overlay) {
            return failure("--overlay", "expected " + listOfChoices(keysOf<ui::Overlay>()) + ", not \"" +
                                            name.toStdString() + '"');
        }
        overlays.push_back(*overlay);
    }
    return overlays;
}

Result<ui::UnitColouring> colouringFrom(const QString& text) {
    if (const auto colouring = enumFromKey<ui::UnitColouring>(text.toStdString())) {
        return *colouring;
    }
    return failure("--colour", "expected " + listOfChoices(keysOf<ui::UnitColouring>()) + ", not \"" +
                                   text.toStdString() + '"');
}

Result<QString> panelFrom(const QString& text) {
    QStringList names;
    for (QString name : ui::kPanelNames) {
        if (name.compare(text, Qt::CaseInsensitive) == 0) {
            return name;
        }
        names << name.toLower();
    }
    return failure("--panel",
                   ("expected one of " + names.join(", ") + ", not \"" + text + '"').toStdString());
}

/// Leaves `value` as it is if the option is absent.
template <class Value, class Read>
Result<> readIfSet(const QCommandLineParser& parser, const QString& name, Read read, Value& value) {
    return parser.isSet(name) ? read(parser.value(name)).map([&](const auto& given) { value = given; })
                              : Result<>();
}

}  // namespace

Result<WindowOptions> parseOptions(const QStringList& arguments) {
    QCommandLineParser parser;
    parser.addOptions({QCommandLineOption(QStringList{"h", "help"}), QCommandLineOption("version"),
                       QCommandLineOption("light")});
    for (const char* name : {"frame", "select", "view", "overlay", "colour", "panel", "size", "traffic",
                             "crowd", "screenshot"}) {
        parser.addOption({name, {}, "value"});
    }
    if (!parser.parse(arguments)) {
        return failure("", parser.errorText().toStdString() + " See backlot --help.");
    }
    if (parser.isSet("help") || parser.isSet("version")) {
        return WindowOptions{.answer = parser.isSet("help") ? kHelp : "backlot " BACKLOT_VERSION "\n"};
    }
    if (parser.positionalArguments().size() > 1) {
        return failure(parser.positionalArguments()[1].toStdString(), "only one file can be opened");
    }
    const auto frame = wholeNumber(parser, "frame", 24 * 3600 * kFramesPerSecond);
    const auto traffic = wholeNumber(parser, "traffic", ui::kMostAddedTraffic);
    const auto crowd = wholeNumber(parser, "crowd", ui::kMostAddedUnits);
    for (const auto* number : {&frame, &traffic, &crowd}) {
        if (!*number) {
            return failure(number->error());
        }
    }
    const auto overlays = overlaysFrom(parser.values("overlay"));
    if (!overlays) {
        return failure(overlays.error());
    }
    WindowOptions options{
        .request = {parser.positionalArguments().value(0).toStdString(), *traffic, crowd->value_or(0)},
        .frame = *frame,
        .select = parser.value("select").toStdString(),
        .overlays = *overlays,
        .light = parser.isSet("light"),
        .screenshot = parser.value("screenshot")};
    return readIfSet(parser, "panel", panelFrom, options.panel)
        .and_then([&] { return readIfSet(parser, "colour", colouringFrom, options.colouring); })
        .and_then([&] { return readIfSet(parser, "size", sizeFrom, options.size); })
        .and_then([&] { return readIfSet(parser, "view", cameraFrom, options.view); })
        .map([&] { return options; });
}

}  // namespace backlot
