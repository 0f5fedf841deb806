#include "core/base/words.h"
#include "core/scene/condition/condition.h"
#include "core/scene/condition/tokens.h"
#include "core/scene/suggest.h"
#include "core/scene/text_encoding.h"

#include <fmt/core.h>

namespace backlot {
namespace {

constexpr int kMaxNesting = 64;
constexpr std::array<std::string_view, 6> kRelations = {"==", "!=", "<", "<=", ">", ">="};

bool isWord(const Token& token, std::string_view word) {
    return token.kind != Token::Kind::Quoted && lowerCase(token.spelling) == word;
}

tl::unexpected<Error> expecting(std::string_view wanted, const Token& found) {
    const std::string what = found.kind == Token::Kind::End ? "the end" : inQuotes(found.spelling);
    return failure(errorAt(found, fmt::format("expected {}, found {}", wanted, what)));
}

/// `rest` is what follows the id, from its dot on.
Result<Operand> pathOf(const Token& token, std::string_view entity, std::string_view rest) {
    if (entity.empty() || !rest.starts_with('.') || rest.ends_with('.') || rest.starts_with("..") ||
        std::ranges::count(rest, '.') > 2) {
        return expecting("a number, ID.COLUMN or ID.SNAPSHOT.FIELD", token);
    }
    rest.remove_prefix(1);
    ValuePath path{std::string(token.spelling), std::string(entity)};
    if (const std::size_t dot = rest.find('.'); dot != std::string_view::npos) {
        path.snapshot = rest.substr(0, dot);
        path.field = rest.substr(dot + 1);
        return path;
    }
    path.column = enumFromKey<TraceColumn>(lowerCase(rest));
    if (!path.column) {
        const auto& columns = keysOf<TraceColumn>();
        return failure(errorAt(token, fmt::format("{} is not one of {}{}", inQuotes(rest),
                                                  listOfChoices(columns), didYouMean(rest, columns))));
    }
    return path;
}

Result<Operand> operandOf(const Token& token) {
    if (token.kind == Token::Kind::Quoted) {
        const std::string text(token.quoted);
        return token.tail.empty() ? Operand(Literal{text, text}) : pathOf(token, token.quoted, token.tail);
    }
    if (token.kind != Token::Kind::Word || isWord(token, "and") || isWord(token, "or") ||
        isWord(token, "not")) {
        return expecting("a value", token);
    }
    const std::string word(token.spelling);
    if (const std::optional<double> number = numberIn(word)) {
        return Literal{*number, word};
    }
    if (isWord(token, "true") || isWord(token, "false")) {
        return Literal{isWord(token, "true"), word};
    }
    if (const std::size_t dot = word.find('.'); dot != std::string::npos) {
        return pathOf(token, token.spelling.substr(0, dot), token.spelling.substr(dot));
    }
    return Literal{word, word};
}

/// Whether it may stand alone, as a flag.
bool mayBeFlag(const Operand& operand) {
    const auto* path = std::get_if<ValuePath>(&operand);
    return path ? !path->column : std::holds_alternative<bool>(std::get<Literal>(operand).value);
}

bool isText(const Operand& operand) {
    const auto* literal = std::get_if<Literal>(&operand);
    return literal && std::holds_alternative<std::string>(literal->value);
}

class Parser {
public:
    explicit Parser(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

    Result<Condition> whole() {
        Result<Condition> condition = chain(Condition::Form::Or, 0);
        if (condition && next().kind != Token::Kind::End) {
            return expecting(R"("and", "or" or the end)", next());
        }
        return condition;
    }

private:
    const Token& next() const { return tokens_[at_]; }

    bool take(std::string_view word) {
        const bool found = isWord(next(), word);
        at_ += found ? 1 : 0;
        return found;
    }

    /// Parts joined by "or", whose own parts are joined by "and".
    Result<Condition> chain(Condition::Form form, int depth) {
        const bool any = form == Condition::Form::Or;
        Condition joined{form};
        do {
            Result<Condition> part = any ? chain(Condition::Form::And, depth) : single(depth);
            if (!part) {
                return part;
            }
            joined.parts.push_back(std::move(*part));
        } while (take(any ? "or" : "and"));
        return std::move(joined.parts.size() == 1 ? joined.parts.front() : joined);
    }

    Result<Condition> single(int depth) {
        if (depth > kMaxNesting) {
            return failure(errorAt(next(), fmt::format("nested more than {} deep", kMaxNesting)));
        }
        if (take("not")) {
            return single(depth + 1).map([](Condition inner) {
                Condition negation{Condition::Form::Not};
                negation.parts.push_back(std::move(inner));
                return negation;
            });
        }
        if (!take("(")) {
            return comparison();
        }
        Result<Condition> inner = chain(Condition::Form::Or, depth + 1);
        return !inner || take(")") ? std::move(inner) : expecting("\")\"", next());
    }

    Result<Condition> comparison() {
        const Token& first = next();
        const Result<Operand> left = operandOf(first);
        if (!left) {
            return failure(left.error());
        }
        ++at_;
        const auto* symbol = std::ranges::find(kRelations, next().spelling);
        if (symbol == kRelations.end()) {
            if (mayBeFlag(*left) && next().spelling != "=") {
                return Condition{.comparison = {*left, Relation::Equal, Literal{true}}};
            }
            return expecting("==, !=, <, <=, > or >=", next());
        }
        const Token& second = tokens_[++at_];
        const Result<Operand> right = operandOf(second);
        if (!right) {
            return failure(right.error());
        }
        ++at_;
        // These would parse, but could never depend on the run.
        const auto relation = static_cast<Relation>(symbol - kRelations.begin());
        if (isText(*left) && std::holds_alternative<Literal>(*right)) {
            return expecting("a path such as car.speed", first);
        }
        if (relation > Relation::Unequal && (isText(*left) || isText(*right))) {
            return expecting("a number or a path", isText(*left) ? first : second);
        }
        return Condition{.comparison = {*left, relation, *right}};
    }

    std::vector<Token> tokens_;
    std::size_t at_ = 0;
};

void collectPaths(const Condition& condition, std::vector<const ValuePath*>& paths) {
    for (const Operand* operand : {&condition.comparison.left, &condition.comparison.right}) {
        if (const auto* path = std::get_if<ValuePath>(operand)) {
            paths.push_back(path);
        }
    }
    for (const Condition& part : condition.parts) {
        collectPaths(part, paths);
    }
}

}  // namespace

Result<Condition> parseCondition(std::string_view text) {
    return tokensOf(text).and_then(
        [](std::vector<Token> tokens) { return Parser(std::move(tokens)).whole(); });
}

std::vector<const ValuePath*> pathsIn(const Condition& condition) {
    std::vector<const ValuePath*> paths;
    collectPaths(condition, paths);
    return paths;
}

}  // namespace backlot
