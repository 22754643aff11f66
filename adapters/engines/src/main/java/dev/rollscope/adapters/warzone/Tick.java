package dev.rollscope.adapters.warzone;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.adapters.support.LostState;
import dev.rollscope.adapters.support.dump.Dumps;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Reading;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** Every player's log of one tick. */
final class Tick {
    private static final int ALL = Integer.MAX_VALUE;

    private final TickLog longest;
    private final int limit;
    private final boolean crcsAgree;

    Tick(List<TickLog> logs) {
        longest = Collections.max(logs, Comparator.comparingInt(TickLog::entries));
        limit = commonLength(logs);
        crcsAgree = logs.stream().map(TickLog::crc).distinct().count() == 1;
    }

    /**
     * The game cuts long logs off, mostly on all sides. Where they differ before the cut, all are read only that far.
     * Otherwise a cut log has no state, since its start proves nothing.
     */
    private static int commonLength(List<TickLog> logs) {
        List<TickLog> faulty = logs.stream().filter(log -> log.fault() != null).toList();
        if (faulty.isEmpty()
                || logs.size() - faulty.size() > 1
                || faulty.stream().anyMatch(log -> requireNonNull(log.fault()).severity() != Problem.Severity.CUT)) {
            return ALL;
        }
        int common = faulty.stream().mapToInt(TickLog::entries).min().orElseThrow();
        Set<List<String>> starts = new HashSet<>();
        try {
            for (TickLog log : logs) {
                starts.add(log.lines().parse(TickLog.firstEntries(common)));
            }
        } catch (UnreadableException _) {
            // It is reported when the state is asked for.
            return ALL;
        }
        return starts.size() > 1 ? common : ALL;
    }

    Pass pass(TickLog log, Reading reading) {
        Problem fault = log.fault();
        if (fault != null && limit == ALL) {
            return Dumps.pass(log.time(), log.crc(), LostState.report(reading, fault));
        }
        if (fault != null) {
            reading.report(fault);
        }
        // A player's name may be in any encoding, which must not hide a desync that the game has seen.
        StateRef state = log.lines()
                .state(() -> (crcsAgree ? TickLog.firstEntries(limit).utf8Only() : TickLog.firstEntries(limit))
                        .then(Trace::state));
        return Dumps.pass(log.time(), Inputs.NONE, log.crc(), state, () -> probes(log));
    }

    /**
     * A digest of the entries so far, at the end of each run of one function's. The runs are those of the longest log,
     * so that the first probe to differ names a call that another player never made.
     */
    private PassDetails probes(TickLog log) throws UnreadableException {
        List<String> own = log.lines().parse(TickLog.firstEntries(limit));
        List<String> functions = longest.lines().parse(TickLog.firstEntries(limit)).stream()
                .map(Trace::function)
                .toList();
        HashStream64 digest = Hashing.komihash5_0().hashStream();
        List<PassDetails.Probe> probes = new ArrayList<>();
        for (int at = 0; at < functions.size(); at++) {
            digest.putString(at < own.size() ? own.get(at) : "");
            if (at + 1 == functions.size() || !functions.get(at + 1).equals(functions.get(at))) {
                probes.add(new PassDetails.Probe(
                        functions.get(at), Hash.ofText(HexFormat.of().toHexDigits(digest.getAsInt()))));
            }
        }
        return new PassDetails(probes, List.of(), Map.of(), OptionalLong.empty());
    }
}
