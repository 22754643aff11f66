package dev.rollscope.plugins.lab.view;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.lab.match.LabReplayDriver;
import dev.rollscope.plugins.lab.match.setup.LabMatchSetup;
import dev.rollscope.ui.BundledGame;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Offers {@code rollscope lab drive} in the Replay perspective, for the lab's logs. */
public final class LabBundledGame implements BundledGame {
    @Override
    public String name() {
        return "the lab's game";
    }

    @Override
    public boolean played(Match match) {
        return match.peers().stream()
                .anyMatch(peer -> new Value.Text(LabMatchSetup.GAME)
                        .equals(peer.recording().header().meta().get("game")));
    }

    @Override
    public String commandLine() {
        return "rollscope lab drive";
    }

    @Override
    public List<String> command() {
        // A replay runs in the project's folder, where a relative class path would lead to that project's files.
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> new File(entry).getAbsolutePath())
                .collect(Collectors.joining(File.pathSeparator));
        String launcher =
                Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return List.of(launcher, "-XX:TieredStopAtLevel=1", "--class-path", classPath, LabReplayDriver.class.getName());
    }
}
