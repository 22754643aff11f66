package dev.rollscope.adapters.loose;

import static java.util.Objects.requireNonNull;

import dev.rollscope.adapters.support.LostState;
import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.adapters.support.Scalars;
import dev.rollscope.adapters.support.dump.IndentedText;
import dev.rollscope.adapters.support.dump.LineParser;
import dev.rollscope.adapters.support.dump.Passage;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.PathMask;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the text dumps that may be cut short. Text has no closing bracket, so the only sign is that a dump stops where
 * another peer's goes on, with nothing different before.
 */
final class Tails {
    private final List<NavigableMap<Long, Dump>> peers;
    private final Reading reading;

    Tails(List<NavigableMap<Long, Dump>> peers, Reading reading) {
        this.peers = peers;
        this.reading = reading;
    }

    Optional<StateRef> lost(NavigableMap<Long, Dump> own, long frame) {
        Dump dump = requireNonNull(own.get(frame));
        for (NavigableMap<Long, Dump> peer : peers) {
            Dump other = peer.get(frame);
            boolean habit = isShorter(own.lowerEntry(frame), peer) || isShorter(own.higherEntry(frame), peer);
            if (other != null && dump.mixesIndents() && !other.mixesIndents()) {
                return Optional.of(LostState.report(
                        reading,
                        dump.file()
                                .problem(
                                        Problem.Place.WHOLE_FILE,
                                        Problem.Severity.DAMAGE,
                                        "unlike " + other.file().name()
                                                + ", it indents by both tabs and spaces, so its nesting is unclear")));
            }
            if (other != null && stopsWithin(dump, other, habit)) {
                return Optional.of(LostState.cut(
                        reading,
                        dump.file(),
                        "the dump stops where " + other.file().name() + " goes on, and nothing differs before that:"
                                + " either it is cut short, or this peer lacks the rest"));
            }
        }
        return Optional.empty();
    }

    /** A crash cuts one dump. Whole lines that are missing from several are missing from the game. */
    private static boolean isShorter(Map.@Nullable Entry<Long, Dump> own, Map<Long, Dump> peer) {
        Dump other = own == null ? null : peer.get(own.getKey());
        Passage mine = own == null ? null : own.getValue().text();
        Passage theirs = other == null ? null : other.text();
        return mine != null && theirs != null && mine.terminated() && mine.lines() < theirs.lines();
    }

    private boolean stopsWithin(Dump dump, Dump other, boolean habit) {
        Passage own = dump.text();
        Passage theirs = other.text();
        if (own == null
                || theirs == null
                || own.digest() == theirs.digest()
                || (own.terminated() && (habit || own.lines() >= theirs.lines()))) {
            return false;
        }
        try {
            List<String> start = own.parse(LineParser.keeping(line -> !IndentedText.saysNothing(line)));
            List<String> whole = theirs.parse(LineParser.keeping(line -> !IndentedText.saysNothing(line)));
            int count = start.size();
            if (count == 0 || count > whole.size()) {
                return count == 0;
            }
            String last = whole.get(count - 1);
            boolean midLine = !own.terminated()
                    && last.strip().startsWith(start.getLast().strip())
                    && last.strip().length() > start.getLast().strip().length();
            int shared = midLine ? count - 1 : count;
            return shared < whole.size()
                    && same(
                            parse(dump, start, shared),
                            parse(other, whole, shared),
                            other.envelope().mask(reading));
        } catch (UnreadableException | MalformedException _) {
            // It is reported when the state is asked for.
            return false;
        }
    }

    private static Value parse(Dump dump, List<String> lines, int count) throws MalformedException {
        LineParser<Struct> parser = TextState.parser(dump.envelope(), new IndentedText());
        for (String line : lines.subList(0, count)) {
            parser.line(line);
        }
        return parser.finish();
    }

    private static boolean same(@Nullable Value a, @Nullable Value b, PathMask mask) {
        if (mask.covered() || Objects.equals(a, b)) {
            return true;
        }
        if (a instanceof Struct x && b instanceof Struct y) {
            return Stream.concat(x.keys().stream(), y.keys().stream())
                    .distinct()
                    .allMatch(key -> same(x.get(key), y.get(key), mask.key(key)));
        }
        if (a instanceof Value.Seq x && b instanceof Value.Seq y) {
            return x.items().size() == y.items().size()
                    && IntStream.range(0, x.items().size())
                            .allMatch(at -> same(x.items().get(at), y.items().get(at), mask.anyElement()));
        }
        return Scalars.sameNumber(a, b);
    }
}
