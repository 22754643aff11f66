package dev.rollscope.app;

import dev.rollscope.api.ExitCode;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Moves long work into a second JVM that has the optimising compiler. The launchers leave that compiler out, because it
 * adds 20% to 60% to a short run, and a running JVM cannot turn it on. It nearly halves a long run.
 */
final class OptimisingJvmRelauncher {
    /** {@code quick} in jvm.args, and {@code optimising} in the second JVM. */
    private static final String JIT_PROPERTY = "rollscope.jit";

    // The input from which the compiler pays. The window has far more code to warm up, `diff` skips most of a native
    // log undecoded, and the CSV parser gains early.
    private static final long COMMAND_BYTES = 160L << 20;
    private static final long LARGE_BYTES = 2000L << 20;
    private static final long TABLE_BYTES = 20L << 20;

    /** What any file or folder counts for, so that the walk ends even in a loop of links. */
    private static final long ENTRY_BYTES = 4096;

    private OptimisingJvmRelauncher() {}

    /** Returns the second JVM's exit code, or nothing if the work is to be done in this one. */
    static OptionalInt runIfLong(List<String> args, boolean window) {
        String jit = System.getProperty(JIT_PROPERTY, "");
        if (jit.equals("optimising")) {
            Thread.ofPlatform().daemon().start(OptimisingJvmRelauncher::exitWithParent);
        }
        if (!jit.equals("quick") || !isLong(args, window)) {
            return OptionalInt.empty();
        }
        List<String> options = ManagementFactory.getRuntimeMXBean().getInputArguments();
        return userChoseTheJvm(options) ? OptionalInt.empty() : relaunch(options, args);
    }

    /** Relaunches for the version alone, so that the ahead-of-time cache holds what a relaunch needs. */
    static void train(String samples) {
        isLong(List.of(samples), false);
        userChoseTheJvm(ManagementFactory.getRuntimeMXBean().getInputArguments());
        relaunch(List.of(), List.of("--version"));
    }

    /** The launcher gives one of these options. A second is the user's choice of compiler, or a debugger. */
    private static boolean userChoseTheJvm(List<String> options) {
        return options.stream()
                        .filter(option -> option.matches("(-XX:TieredStopAtLevel|-agentlib).*"))
                        .count()
                > 1;
    }

    private static OptionalInt relaunch(List<String> options, List<String> args) {
        try {
            Process jvm = secondJvm(options, args).start();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(jvm)));
            return OptionalInt.of(jvm.onExit().join().exitValue());
        } catch (IOException _) {
            return OptionalInt.empty();
        }
    }

    static boolean isLong(List<String> args, boolean window) {
        Deque<File> unvisited = new ArrayDeque<>();
        for (String arg : args) {
            // Another process would not inherit this descriptor, which is how a shell passes <(command).
            if (arg.contains("/dev/fd/") || arg.contains("/proc/self/")) {
                return false;
            }
            unvisited.add(new File(arg));
        }
        boolean skims = args.indexOf("diff") == 0;
        double share = 0;
        while (!unvisited.isEmpty()) {
            File file = unvisited.removeLast();
            File[] children = file.listFiles();
            unvisited.addAll(children == null ? List.of() : List.of(children));
            String name = file.getName();
            long pays = name.endsWith(".csv") || name.endsWith(".tsv")
                    ? TABLE_BYTES
                    : window || (skims && name.endsWith(".jsonl")) ? LARGE_BYTES : COMMAND_BYTES;
            share += (double) Math.max(file.length(), ENTRY_BYTES) / pays;
            if (share >= 1) {
                return true;
            }
        }
        return isLab(args);
    }

    /** It reads nothing, and computes for long. A replay starts {@code lab drive} many times, each for a moment. */
    private static boolean isLab(List<String> args) {
        return args.indexOf("lab") == 0 && args.indexOf("drive") != 1;
    }

    private static ProcessBuilder secondJvm(List<String> options, List<String> args) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-XX:TieredStopAtLevel=4", "-XX:+UnlockDiagnosticVMOptions", "-XX:+AOTReplayTraining"));
        if (!isLab(args)) {
            // With less inlining, the parsers' hot loops are ready sooner.
            command.addAll(List.of("-XX:FreqInlineSize=60", "-XX:InlineSmallCode=500"));
        }
        command.addAll(List.of("-D" + JIT_PROPERTY + "=optimising", "-cp", System.getProperty("java.class.path")));
        command.add(Main.class.getName());
        command.addAll(args);
        // Otherwise Windows drops the quotes inside an argument.
        System.setProperty("jdk.lang.Process.allowAmbiguousCommands", "false");
        ProcessBuilder jvm = new ProcessBuilder(command).inheritIO();
        // What these hold is already among the options.
        jvm.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        return jvm;
    }

    /** For a first JVM that is killed. Not with {@code onExit}, which waits for a pool that the work may fill. */
    private static void exitWithParent() {
        Optional<ProcessHandle> parent = ProcessHandle.current().parent();
        while (ProcessHandle.current().parent().equals(parent)) {
            LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
        }
        System.exit(ExitCode.ERROR.number());
    }

    /** Windows can only kill a process, but it sends Ctrl+C to both JVMs. */
    private static void stop(Process jvm) {
        if (jvm.supportsNormalTermination()) {
            jvm.destroy();
        }
        jvm.onExit().join();
    }
}
