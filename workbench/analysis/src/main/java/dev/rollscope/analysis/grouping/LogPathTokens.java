package dev.rollscope.analysis.grouping;

import dev.rollscope.analysis.grouping.logs.LogFileNames;
import dev.rollscope.analysis.grouping.logs.LogFileNames.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The words of one log's path. Those that name its run are marked as grouping finds them. */
record LogPathTokens(List<Token> tokens) {

    /** {@code depth} is 0 in the file name, 1 in its folder's, and so on. {@code place} counts that name's numbers. */
    static final class Token {
        final Word word;
        final int depth;
        final int place;
        boolean namesRun;

        Token(Word word, int depth, int place) {
            this.word = word;
            this.depth = depth;
            this.place = place;
        }
    }

    static LogPathTokens of(List<String> path) {
        List<Token> tokens = new ArrayList<>();
        for (int at = 0; at < path.size(); at++) {
            int place = 0;
            for (Word word : LogFileNames.words(path.get(at))) {
                tokens.add(new Token(word, path.size() - 1 - at, word.isNumber() ? place++ : -1));
            }
        }
        return new LogPathTokens(tokens);
    }

    List<String> texts(Predicate<Token> wanted) {
        return tokens.stream().filter(wanted).map(token -> token.word.text()).toList();
    }

    boolean has(LogFileNames.Kind kind) {
        return tokens.stream().anyMatch(token -> token.word.kind() == kind);
    }

    List<String> runWords() {
        return texts(token -> token.namesRun);
    }

    void markAsRun(Predicate<Token> wanted) {
        tokens.stream().filter(wanted).forEach(token -> token.namesRun = true);
    }

    String without(Predicate<Token> unwanted) {
        return String.join(" ", texts(unwanted.negate()));
    }
}
