package dev.rollscope.analysis;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.peer.Peer;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/** For tests that are written as log text. */
public abstract class LogTestBase {
    protected static final String GAP = "{'type':'gap','count':2}";

    protected final TempNativeLogs logs = new TempNativeLogs();

    @AfterEach
    void closeLogs() throws IOException {
        logs.close();
    }

    protected static String header(String fields) {
        return "{'type':'header'," + fields + "}";
    }

    protected static String pass(long frame, String fields) {
        return "{'frame':" + frame + (fields.isEmpty() ? "" : ",") + fields + "}";
    }

    /** One pass for each frame, with every # in the fields replaced by its number. */
    protected static String passes(int first, int last, String fields) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(frame -> pass(frame, fields.replace("#", "" + frame)))
                .collect(Collectors.joining("\n"));
    }

    protected static String record(String type, long frame, String fields) {
        return pass(frame, "'type':'" + type + "'" + (fields.isEmpty() ? "" : ",") + fields);
    }

    protected static String input(long frame, int player, Object value) {
        return record("input", frame, "'player':" + player + ",'value':" + value);
    }

    protected static List<Long> list(FrameSet frames) {
        return IntStream.range(0, frames.size()).mapToObj(frames::at).toList();
    }

    protected MatchAnalysis analysis(String... ignored) {
        return MatchAnalysis.mostRelevant(logs.analyse(ignored));
    }

    protected VerdictFacts report() {
        return VerdictFacts.of(analysis());
    }

    protected String verdict() {
        return report().verdict();
    }

    protected Peer peer(String... lines) {
        logs.add("ann", lines);
        return analysis().match().peers().getFirst();
    }

    /** Each as its kind and path. */
    protected List<String> differences(String... ignored) {
        return analysis(ignored).divergence().stream()
                .flatMap(divergence -> divergence.differences().stream())
                .map(difference -> difference.kind() + " " + difference.path())
                .toList();
    }
}
