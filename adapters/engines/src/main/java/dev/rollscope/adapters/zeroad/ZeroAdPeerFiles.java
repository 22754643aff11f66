package dev.rollscope.adapters.zeroad;

import static dev.rollscope.adapters.support.DumpRecordingFactory.group;

import dev.rollscope.adapters.support.FrameFileName;
import dev.rollscope.adapters.zeroad.ZeroAdStateDump.TestFile;
import dev.rollscope.model.adapter.LogFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of one peer. No file says whose it is, so they are grouped by their paths.
 *
 * @param path their common path, without the folder and file names that the game chooses
 */
record ZeroAdPeerFiles(List<String> path, Optional<ZeroAdCommandLog> commands, List<ZeroAdStateDump> dumps) {
    private static final Pattern GAME_FOLDER = Pattern.compile(
            "logs|oos_logs|replays|serializationtest|[0-9]+\\.[0-9]+\\.[0-9]+|[0-9]{4}-[0-9]{2}-[0-9]{2}_[0-9]+");
    private static final Pattern GAME_NAME = Pattern.compile("(?i)[-_ .]*(commands|oos_dump)[-_ .]*");

    /** The time and process id that {@code -unique-logs} adds. */
    private static final Pattern UNIQUE_SUFFIX = Pattern.compile("_[0-9]{10}_[0-9]+");

    static List<ZeroAdPeerFiles> gather(List<ZeroAdCommandLog> commands, List<ZeroAdStateDump> dumps) {
        List<ZeroAdPeerFiles> peers = gather(commands, dumps, false);
        // The paths of two clients on one machine differ only in the parts that the game chooses.
        return collide(peers) ? gather(commands, dumps, true) : peers;
    }

    private static List<ZeroAdPeerFiles> gather(
            List<ZeroAdCommandLog> commands, List<ZeroAdStateDump> dumps, boolean keepFolders) {
        Map<List<String>, List<ZeroAdStateDump>> dumpsByPath =
                group(dumps, dump -> path(dump.location(), dump.hash() != null, keepFolders));
        List<ZeroAdPeerFiles> peers = new ArrayList<>();
        group(commands, log -> path(log.file().origin(0).location(), false, keepFolders))
                .forEach((path, logs) -> {
                    // If a peer has several matches, nothing says which one a dump belongs to.
                    List<ZeroAdStateDump> own = logs.size() == 1 ? dumpsByPath.remove(path) : null;
                    logs.forEach(log ->
                            peers.add(new ZeroAdPeerFiles(path, Optional.of(log), own == null ? List.of() : own)));
                });
        dumpsByPath.forEach((path, own) -> peers.add(new ZeroAdPeerFiles(path, Optional.empty(), own)));
        return peers;
    }

    private static boolean collide(List<ZeroAdPeerFiles> peers) {
        Set<String> seen = new HashSet<>();
        for (ZeroAdPeerFiles peer : peers) {
            if (peer.commands.isPresent()
                    && !seen.add(peer.path + " " + peer.commands.get().match())) {
                return true;
            }
            for (ZeroAdStateDump dump : peer.dumps) {
                if (!seen.add(peer.path + " " + dump.turn() + " "
                        + withoutSuffix(dump.location().getLast()))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static String withoutSuffix(String name) {
        return UNIQUE_SUFFIX.matcher(name).replaceFirst("");
    }

    private static List<String> path(List<String> location, boolean numbered, boolean keepFolders) {
        FrameFileName parts = FrameFileName.of(location);
        String stem = (numbered ? parts.rest() : parts.whole()).getLast();
        String name = TestFile.of(location)
                .map(TestFile::peer)
                .orElse(GAME_NAME
                        .matcher(keepFolders ? stem : withoutSuffix(stem))
                        .replaceAll(""));
        Stream<String> folders = location.stream()
                .limit(location.size() - 1L)
                .filter(folder -> keepFolders || !GAME_FOLDER.matcher(folder).matches());
        return Stream.concat(folders, Stream.of(name).filter(rest -> !rest.isEmpty()))
                .toList();
    }

    List<LogFile> files() {
        return Stream.concat(
                        commands.map(ZeroAdCommandLog::file).stream(),
                        dumps.stream().map(ZeroAdStateDump::file))
                .toList();
    }
}
