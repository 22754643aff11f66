package dev.rollscope.app;

import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.ForceOption;
import dev.rollscope.cli.FrameArgumentParser;
import dev.rollscope.cli.IgnoreOption;
import dev.rollscope.cli.LogAssignmentOptions;
import dev.rollscope.cli.SnapshotLayoutOption;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.WorkbenchWindowLauncher;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.OverwritePolicy;
import dev.rollscope.session.output.PngWriter;
import dev.rollscope.session.output.ProtectedFiles;
import dev.rollscope.session.workspace.ResolvedLogPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What runs when no command is named: it opens the window. */
@CommandLine.Command(
        customSynopsis = {"rollscope [PATH...] [OPTIONS]", "       rollscope COMMAND PATH... [OPTIONS]"},
        description = "%nDebugs lockstep and rollback netcode from its logs. With no command, opens the window.%n",
        commandListHeading = "%nCommands:%n",
        footer = "%nExit codes: 0 success or in sync, 1 desync, 2 error, 3 inconclusive, 4 over budget.")
final class OpenWindowCommand implements Command {
    @Parameters(paramLabel = "PATH", description = "A log, a folder of logs, a zip of them or a workspace.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--frame",
            paramLabel = "N",
            converter = FrameArgumentParser.class,
            description = "Start at this frame, not at the first divergence.")
    @Nullable
    Long frame;

    @Option(names = "--follow", description = "Keep reading the logs as they grow.")
    boolean follow;

    @Option(names = "--view", paramLabel = "NAME", description = "Start in this perspective, such as debug or match.")
    @Nullable
    String view;

    @Option(names = "--screenshot", paramLabel = "FILE.png", description = "Save a picture of the window and exit.")
    @Nullable
    Path screenshot;

    @Mixin
    ForceOption force = new ForceOption();

    @Option(names = "--size", paramLabel = "WxH", description = "The window's size, such as 1366x768.")
    @Nullable
    String size;

    @Option(names = "--theme", paramLabel = "dark|light", description = "The window's colours.")
    @Nullable
    String theme;

    @Mixin
    SnapshotLayoutOption layout = new SnapshotLayoutOption();

    @Mixin
    LogAssignmentOptions assignments = new LogAssignmentOptions();

    @Mixin
    IgnoreOption ignore = new IgnoreOption();

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    @Override
    public String name() {
        return "rollscope";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        WorkbenchWindowLauncher.Request request = request(workbench.inputs());
        Workbench assigned = assignments.applyTo(workbench, ResolvedLogPaths.resolve(request.paths()));
        window().show(assigned, request);
        return ExitCode.OK;
    }

    static void warmUp() {
        try {
            window().warmUp();
        } catch (UserException _) {
            // It is reported if the window turns out to be wanted.
        }
    }

    WorkbenchWindowLauncher.Request request(ProtectedFiles inputs) throws UserException {
        if (size != null && !size.matches("[1-9][0-9]{2,3}x[1-9][0-9]{2,3}")) {
            throw new UserException("--size takes a width and a height from 100 to 9999, such as 1366x768.");
        }
        if (theme != null && !theme.equals("dark") && !theme.equals("light")) {
            throw new UserException("--theme takes dark or light.");
        }
        SettingsAndLogPaths.checkExist(paths);
        OptionalLong start = frame == null ? OptionalLong.empty() : OptionalLong.of(frame);
        List<Path> given = layout.addedTo(paths);
        OutputFile picture = screenshot == null ? null : claim(screenshot, given, inputs);
        return new WorkbenchWindowLauncher.Request(given, ignore.rules(), follow, start, view, picture, size, theme);
    }

    private OutputFile claim(Path picture, List<Path> given, ProtectedFiles inputs) throws UserException {
        Stream.of(given, ResolvedLogPaths.resolve(given).logs(), List.of(ignore.file()))
                .forEach(inputs::add);
        return OutputFile.claim(picture, PngWriter.KIND, OverwritePolicy.ownOutput(force.isGiven()), inputs);
    }

    /** On Linux JavaFX draws through X, under Wayland too, unless it is told of another platform. */
    private static void checkDisplay() throws UserException {
        if ("Linux".equals(System.getProperty("os.name"))
                && System.getProperty("glass.platform") == null
                && System.getenv().getOrDefault("DISPLAY", "").isEmpty()) {
            throw new UserException("The window needs a display, and DISPLAY is not set."
                    + " Use `rollscope diff`, or `xvfb-run -a rollscope ... --screenshot FILE.png`.");
        }
    }

    static WorkbenchWindowLauncher window() throws UserException {
        checkDisplay();
        try {
            return ServiceLoader.load(WorkbenchWindowLauncher.class)
                    .findFirst()
                    .orElseThrow(() -> new UserException("This build has no window; the commands work without it."));
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new UserException("The window could not be loaded (" + e.getMessage() + "). It needs JavaFX.");
        }
    }
}
