package dev.rollscope.adapters.warzone;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.LostState;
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
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Every player's log of one tick, which are split into the same probes. */
final class WarzoneProbeBuilder {
    private final WarzoneTickLog longest;
    /** The game cuts long logs off. No probe goes past the first cut. */
    private final int limit;

    WarzoneProbeBuilder(List<WarzoneTickLog> logs) {
        longest = Collections.max(logs, Comparator.comparingInt(WarzoneTickLog::entries));
        limit = logs.stream()
                .filter(WarzoneTickLog::isCut)
                .mapToInt(WarzoneTickLog::entries)
                .min()
                .orElse(Integer.MAX_VALUE);
    }

    Pass pass(WarzoneTickLog log, Reading reading) {
        Problem fault = log.problem();
        if (fault != null && !log.isCut()) {
            return DumpRecordingFactory.pass(log.time(), log.crc(), LostState.report(reading, fault));
        }
        if (fault != null) {
            reading.report(fault);
        }
        StateRef state = log.lines().state(() -> WarzoneTickLog.stateParser(Integer.MAX_VALUE));
        return DumpRecordingFactory.pass(log.time(), Inputs.NONE, log.crc(), state, () -> probes(log));
    }

    /**
     * A digest of the entries so far, at the end of each run of one function's. The runs are those of the longest log,
     * so that the first probe to differ names a call that another player never made.
     */
    private PassDetails probes(WarzoneTickLog log) throws UnreadableException {
        List<String> own = log.lines().parse(WarzoneTickLog.firstEntries(limit));
        List<String> functions = longest.lines().parse(WarzoneTickLog.firstEntries(limit)).stream()
                .map(WarzoneStateParser::function)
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
