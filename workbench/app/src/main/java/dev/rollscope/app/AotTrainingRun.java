package dev.rollscope.app;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.api.Terminal;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/**
 * Exercises the commands and the window, so that the JVM can record its ahead-of-time cache. The first argument is a
 * folder of sample matches. Any others are the window's jars, whose classes are only loaded if there is no display.
 */
public final class AotTrainingRun {
    private AotTrainingRun() {}

    public static void main(String[] args) throws IOException {
        run("--version");
        Main.isColoured();
        OptimisingJvmRelauncher.train(args[0]);
        Path samples = Path.of(args[0]);
        List<Path> matches;
        try (Stream<Path> files = Files.isDirectory(samples) ? Files.list(samples) : Stream.empty()) {
            matches = files.filter(Files::isDirectory).sorted().toList();
        }
        matches.forEach(AotTrainingRun::runCommands);
        boolean rehearsed = args.length > 1
                && matches.stream()
                        .filter(match -> divergence(match).isPresent())
                        .limit(1)
                        .anyMatch(AotTrainingRun::trainWindow);
        for (int i = 1; i < args.length && !rehearsed; i++) {
            try (JarFile jar = new JarFile(args[i])) {
                jar.stream()
                        .map(JarEntry::getName)
                        .filter(name -> name.endsWith(".class"))
                        .forEach(AotTrainingRun::load);
            }
        }
        // Ends through Main, so that the cache holds what starting and exiting need too.
        System.clearProperty("rollscope.window");
        Main.main(new String[] {"--version"});
    }

    private static boolean trainWindow(Path match) {
        try {
            OpenWindowCommand.window().rehearse(Workbench.load(), match);
            return true;
        } catch (UserException _) {
            return false;
        }
    }

    private static void runCommands(Path match) {
        String path = match.toString();
        for (String command : List.of("diff", "stats")) {
            run(command, path);
            run(command, path, "--json");
        }
        // With no game to start, it gets as far as writing a script.
        run("replay", path, "--", match.resolve("no-game").toString());
        divergence(match).filter(found -> !found.differences().isEmpty()).ifPresent(found -> {
            String frame = Long.toString(found.frame());
            run("state", path, "--frame", frame, "--peer", found.sides().getFirst());
            run("trace", path, "--path", found.differences().getFirst().path().toString(), "--to", frame);
        });
    }

    private static Optional<Divergence> divergence(Path match) {
        try (LogSession session = Workbench.load().open(List.of(match), List.of())) {
            session.read();
            return MatchAnalysis.mostRelevant(session.analyse()).divergence();
        } catch (UserException _) {
            return Optional.empty();
        }
    }

    private static void run(String... args) {
        OutputStream nowhere = OutputStream.nullOutputStream();
        Main.run(List.of(args), Workbench::load, new Terminal(nowhere, nowhere, false));
    }

    private static void load(String entry) {
        try {
            String name = entry.substring(0, entry.lastIndexOf('.')).replace('/', '.');
            Class.forName(name, false, AotTrainingRun.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError _) {
            // It needs something optional that is not here, so the window never loads it either.
        }
    }
}
