package dev.rollscope.adapters.zeroad;

import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.model.Hash;
import dev.rollscope.model.adapter.LogFile;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One indexed state dump, or a failed test's file that holds only a hash.
 *
 * @param turn where it is shown, once {@link ZeroAdTurnResolver} has decided
 * @param statedTurn the turn that its header or its name gives
 * @param timerTurn the turn that its timer has reached, if every turn was as long as the last
 * @param hash a full hash, never a quick one
 * @param onMismatch whether it is an {@code oos_dump.txt}
 */
record ZeroAdStateDump(
        LogFile file,
        long turn,
        OptionalLong statedTurn,
        OptionalLong timerTurn,
        @Nullable Hash hash,
        boolean onMismatch,
        @Nullable Body body) {
    /** The state's lines, and what shows whether they are cut short.
     *
     * @param lastId the id of the last entity that is not local
     * @param highestListed the highest id that the system entity lists
     * @param tail the lines of that last entity
     * @param closed whether a blank line or a local entity follows them
     */
    record Body(LogLineRange lines, long lastId, long highestListed, LogLineRange tail, boolean closed) {
        /** Judged by the dump's own list of entities, and by the other peers' dumps of its turn. */
        boolean isCut(List<Body> others) {
            if (closed && lastId > 0) {
                return lastId < highestListed
                        && others.stream()
                                .anyMatch(other -> other.highestListed == highestListed && other.lastId > lastId);
            }
            return lastId <= 1 || lastId < highestListed || others.stream().anyMatch(this::mayStopWithin);
        }

        private boolean mayStopWithin(Body other) {
            return other.lastId == lastId
                    && (other.tail.lines() > tail.lines()
                            || (other.closed && !tail.terminated() && other.tail.digest() != tail.digest()));
        }
    }

    ZeroAdStateDump onTurn(long newTurn) {
        return new ZeroAdStateDump(file, newTurn, statedTurn, timerTurn, hash, onMismatch, body);
    }

    /** Whether {@code -ooslog} wrote it. Such a dump has its turn only in its name. */
    boolean isFromOosLog() {
        return hash != null && body != null && statedTurn.isPresent();
    }

    /** Whether it is cut off before anything gives its turn. */
    boolean hasUnknownTurn() {
        return body != null
                && statedTurn.isEmpty()
                && timerTurn.isEmpty()
                && testFile().isEmpty()
                && body.isCut(List.of());
    }

    List<String> location() {
        return file.origin(0).location();
    }

    List<String> folder() {
        return location().subList(0, location().size() - 1);
    }

    Optional<TestFile> testFile() {
        return TestFile.of(location());
    }

    /** A file that a failed rejoin or serialization test leaves, such as {@code hash.before.a}. */
    record TestFile(boolean isHash, boolean before, String peer) {
        private static final Pattern NAME = Pattern.compile("(debug|hash)\\.(before|after)\\.([ab])(\\..*)?");

        static Optional<TestFile> of(List<String> location) {
            return Optional.of(NAME.matcher(location.getLast()))
                    .filter(Matcher::matches)
                    .map(name -> new TestFile(
                            name.group(1).equals("hash"), name.group(2).equals("before"), name.group(3)));
        }
    }
}
