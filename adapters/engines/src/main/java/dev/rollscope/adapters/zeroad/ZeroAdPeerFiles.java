package dev.rollscope.adapters.zeroad;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.FrameFileName;
import dev.rollscope.adapters.zeroad.ZeroAdStateDump.TestFile;
import dev.rollscope.model.adapter.LogFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files of one peer. None says whose it is, so they go by their paths.
 *
 * @param path what is left of those without the names that the game gives
 */
record ZeroAdPeerFiles(
        List<String> path, Optional<ZeroAdCommandLog> commands, List<ZeroAdTurnResolver.Numbered> dumps) {
    private static final Pattern GAME_FOLDER = Pattern.compile(
            "logs|oos_logs|replays|serializationtest|[0-9]+\\.[0-9]+\\.[0-9]+|[0-9]{4}-[0-9]{2}-[0-9]{2}_[0-9]+");
    private static final Pattern GAME_NAME = Pattern.compile("(?i)[-_ .]*(commands|oos_dump)[-_ .]*");

    /** The time and process id that {@code -unique-logs} adds. */
    private static final Pattern UNIQUE_SUFFIX = Pattern.compile("_[0-9]{10}_[0-9]+");

    static List<ZeroAdPeerFiles> gather(List<ZeroAdCommandLog> unordered, List<ZeroAdTurnResolver.Numbered> dumps) {
        List<ZeroAdCommandLog> commands = unordered.stream()
                .sorted(Comparator.comparingInt(log -> log.file().origin(0).fileIndex()))
                .toList();
        List<ZeroAdPeerFiles> peers = gather(commands, dumps, false);
        // Two clients on one machine differ only in the game's own folders.
        return collide(peers) ? gather(commands, dumps, true) : peers;
    }

    private static List<ZeroAdPeerFiles> gather(
            List<ZeroAdCommandLog> commands, List<ZeroAdTurnResolver.Numbered> dumps, boolean keepFolders) {
        Map<List<String>, List<ZeroAdTurnResolver.Numbered>> dumpsByPath = DumpRecordingFactory.group(
                dumps, each -> path(each.dump().location(), each.dump().hash() != null, keepFolders));
        List<ZeroAdPeerFiles> peers = new ArrayList<>();
        DumpRecordingFactory.group(commands, log -> path(log.file().origin(0).location(), false, keepFolders))
                .forEach((path, logs) -> {
                    // Among several matches of one peer, nothing says which a dump is of.
                    List<ZeroAdTurnResolver.Numbered> own = logs.size() == 1 ? dumpsByPath.remove(path) : null;
                    logs.forEach(log ->
                            peers.add(new ZeroAdPeerFiles(path, Optional.of(log), own == null ? List.of() : own)));
                });
        dumpsByPath.forEach((path, own) -> peers.add(new ZeroAdPeerFiles(path, Optional.empty(), own)));
        return peers;
    }

    private static boolean collide(List<ZeroAdPeerFiles> peers) {
        Set<String> seen = new HashSet<>();
        for (ZeroAdPeerFiles peer : peers) {
            Stream<String> slots = Stream.concat(
                    peer.commands.map(log -> log.match().toString()).stream(),
                    peer.dumps.stream()
                            .map(each -> each.turn() + " "
                                    + UNIQUE_SUFFIX
                                            .matcher(each.dump().location().getLast())
                                            .replaceFirst("")));
            if (!slots.allMatch(slot -> seen.add(peer.path + slot))) {
                return true;
            }
        }
        return false;
    }

    private static List<String> path(List<String> location, boolean numbered, boolean keepFolders) {
        FrameFileName parts = FrameFileName.of(location);
        String stem = (numbered ? parts.rest() : parts.whole()).getLast();
        String name = TestFile.of(location)
                .map(TestFile::peer)
                .orElse(GAME_NAME
                        .matcher(
                                keepFolders ? stem : UNIQUE_SUFFIX.matcher(stem).replaceFirst(""))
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
                        dumps.stream().map(each -> each.dump().file()))
                .toList();
    }
}
