#pragma once

#include "widgets/session/session.h"

class QWidget;

// Each returns at once, and calls back if the user goes ahead; the run plays on meanwhile.

namespace backlot::ui {

class MainWindow;

enum class FileChoice : std::uint8_t { Any, RoadMap };

void askForFile(QWidget& window, const std::filesystem::path& folder,
                std::function<void(std::filesystem::path)> onFile, FileChoice choice = FileChoice::Any);
/// `filters` are as QFileDialog takes them. A name with no ending gets that of the chosen filter.
void askWhereToSave(QWidget& window, const QString& title, const std::filesystem::path& suggested,
                    const QString& filters, std::function<void(const std::filesystem::path&)> onFile);

struct TextQuestion {
    QString title;
    QString label;
    QString text;  ///< To start with.
    QString note;
    QString verb;
};

/// It stays open, with the error, for as long as `accept` refuses the text.
void askForText(QWidget& window, const TextQuestion& question,
                std::function<Result<>(const std::string&)> accept);
void askToGoOn(QWidget& window, const QString& title, const QString& text, const QString& verb,
               const std::function<void()>& goOn);
void askForFrame(QWidget& window, Frame current, std::function<void(Frame)> onFrame);
/// Asks how much traffic and how large a crowd to add to the open file.
void askForPopulation(QWidget& window, OpenRequest current, std::function<void(OpenRequest)> onRequest);

void showOpenError(QWidget& window, const Error& error);
/// A new map, the samples and the recent files.
void showStartPage(MainWindow& window);
void showControls(QWidget& window);

}  // namespace backlot::ui
