#include "widgets/theme/icons.h"

#include <QFile>
#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace backlot::ui {
namespace {

class TintedIcon final : public QIconEngine {
public:
    TintedIcon(QString name, QPalette::ColorRole role) : name_(std::move(name)), role_(role) {}

    QIconEngine* clone() const override { return new TintedIcon(name_, role_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QString colour = QGuiApplication::palette().color(role_).name();
        const bool disabled = mode == QIcon::Disabled;
        const QString key = name_ + colour + QString::number(disabled ? -size.width() : size.width());
        QPixmap pixmap;
        if (!QPixmapCache::find(key, &pixmap)) {
            QFile file(":/icons/" + name_ + ".svg");
            file.open(QIODevice::ReadOnly);
            pixmap = QPixmap(size);
            pixmap.fill(Qt::transparent);
            {
                QPainter painter(&pixmap);
                painter.setOpacity(disabled ? 0.3 : 1);
                QSvgRenderer(file.readAll().replace("currentColor", colour.toUtf8())).render(&painter);
            }
            QPixmapCache::insert(key, pixmap);
        }
        return pixmap;
    }

private:
    QString name_;
    QPalette::ColorRole role_;
};

}  // namespace

QIcon icon(const QString& name, QPalette::ColorRole role) {
    return QIcon(new TintedIcon(name, role));
}

QIcon iconOf(EntityKind kind, QPalette::ColorRole role) {
    return icon(kind == EntityKind::None ? "world" : QString::fromStdString(keyOf(kind)), role);
}

}  // namespace backlot::ui
