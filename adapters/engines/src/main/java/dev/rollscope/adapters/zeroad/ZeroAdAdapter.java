package dev.rollscope.adapters.zeroad;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.zeroad.ZeroAdStateDump.TestFile;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.FormatDetectionScore;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.PathPattern;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/** Reads 0 A.D.'s logs, and joins each peer's files into one recording. A frame is the number on a "turn" line. */
public final class ZeroAdAdapter implements Adapter {
    private static final Format FORMAT = DumpRecordingFactory.format(
            "0 A.D. replay",
            "0ad",
            Set.of(),
            Map.of(
                    Feature.STATES,
                    "Add each peer's oos_dump.txt, or run the game with -ooslog. Most turns have only a quick hash,"
                            + " which sees little but positions.",
                    Feature.INPUTS,
                    "Add each peer's commands.txt.",
                    Feature.GUESSES,
                    "0 A.D. is lockstep: it never predicts a command."));

    /** Components that are dumped, but neither saved nor hashed. */
    private static final List<PathPattern> LOCAL =
            List.of(PathPattern.parse("entities[*].AIProxy"), PathPattern.parse("entities[*].RangeOverlayManager"));

    /** Recognises a dump whose start is damaged, so that it is reported, and not skipped or read as another format. */
    private static final Pattern DUMP_PATH = Pattern.compile("(?:^|/)(?:oos_dump[^/]*|oos_logs/[0-9]+)\\.txt$");

    private static final List<PathPattern> RNG = List.of(PathPattern.parse("rng"));

    @Override
    public String name() {
        return "0 A.D.";
    }

    @Override
    public boolean claims(byte[] head) {
        List<String> lines = DumpLineReader.first(head, ZeroAdDumpIndexer.PROBED_LINES);
        return ZeroAdCommandLog.recognises(lines) || ZeroAdDumpIndexer.recognises(lines);
    }

    @Override
    public Optional<FormatDetectionScore> resembles(List<String> location, byte[] head) {
        return Optional.of(new FormatDetectionScore(FormatDetectionScore.Strength.COMPANION, Set.of(), false))
                .filter(_ -> DUMP_PATH.matcher(String.join("/", location)).find()
                        || TestFile.of(location).isPresent());
    }

    @Override
    public boolean gathersFiles() {
        return true;
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        List<ZeroAdCommandLog> commands = new CopyOnWriteArrayList<>();
        List<ZeroAdStateDump> found = DumpRecordingFactory.index(files, reading, file -> {
            if (!ZeroAdCommandLog.recognises(DumpLineReader.first(file.head(), 1))) {
                return ZeroAdDumpIndexer.index(file, reading);
            }
            commands.add(ZeroAdCommandLog.index(file, reading));
            return null;
        });
        commands.sort(Comparator.comparingInt(log -> log.file().origin(0).fileIndex()));
        ZeroAdTurnResolver turns = new ZeroAdTurnResolver(reading);
        List<ZeroAdPeerFiles> peers = turns.shiftLateJoiners(ZeroAdPeerFiles.gather(commands, turns.assign(found)));
        ZeroAdPassBuilder passes = new ZeroAdPassBuilder(peers, reading);
        for (ZeroAdPeerFiles peer : peers) {
            RecordingHeader.Builder header = new RecordingHeader.Builder();
            header.local = LOCAL;
            header.rng = RNG;
            peer.commands().ifPresent(log -> log.describe(header));
            RecordingWriter writer =
                    DumpRecordingFactory.begin(reading, peer.files(), peer.path(), FORMAT, header.build());
            passes.write(peer, writer);
            writer.publish();
        }
    }
}
