package dev.rollscope.app;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Picks the command that the first argument names, or else the window, and fills in its options. */
final class CommandDispatcher {
    private static final Pattern COMMAND_NAME = Pattern.compile("[a-z][a-z0-9-]*");

    private final Supplier<Workbench> workbench;
    private final Terminal terminal;

    CommandDispatcher(Supplier<Workbench> workbench, Terminal terminal) {
        this.workbench = workbench;
        this.terminal = terminal;
    }

    ExitCode run(List<String> args) throws UserException {
        String word = args.isEmpty() ? "" : args.getFirst();
        if (word.equals("help")) {
            return run(Stream.concat(args.stream().skip(1), Stream.of("--help")).toList());
        }
        Command named = COMMAND_NAME.matcher(word).matches() ? find(word) : null;
        if (named == null && !args.isEmpty() && !word.startsWith("-") && !new File(word).exists()) {
            List<String> names = allCommands().stream().map(Command::name).toList();
            reportPluginFailures();
            throw new UserException("There is no command, file or folder called " + word + ". The commands are "
                    + MessagePhrases.list(names) + ".");
        }
        Command command = named != null ? named : new OpenWindowCommand();
        CommandLine parser = parser(command).setCommandName(named != null ? "rollscope " + word : command.name());
        parse(parser, named != null ? named.takeProgram(args.subList(1, args.size())) : args);

        List<CommandLine> chosen = parser.getParseResult().asCommandLineList();
        if (chosen.stream().anyMatch(CommandLine::isUsageHelpRequested)) {
            if (named == null) {
                allCommands().forEach(each -> parser.addSubcommand(each.name(), spec(each)));
                reportPluginFailures();
            }
            chosen.getLast().getUsageMessage(CommandLine.Help.Ansi.OFF).lines().forEach(terminal::line);
            return ExitCode.OK;
        }
        if (parser.isVersionHelpRequested()) {
            terminal.line("Rollscope "
                    + Objects.toString(
                            CommandDispatcher.class.getPackage().getImplementationVersion(), "(not packaged)"));
            return ExitCode.OK;
        }
        reportPluginFailures();
        try {
            return requireNonNull(command.run(workbench.get(), terminal), "it returned no exit code");
        } catch (RuntimeException | LinkageError e) {
            if (isBuiltIn(command) || Boolean.getBoolean("rollscope.debug")) {
                throw e;
            }
            throw new UserException("The plugin " + command.getClass().getName() + " failed (" + e + ").");
        }
    }

    /** A built-in command is found without waiting for the plugins, which load on another thread meanwhile. */
    private @Nullable Command find(String name) {
        Predicate<Command> named = command -> command.name().equals(name);
        return ServiceLoader.load(Command.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(named)
                .findFirst()
                .or(() -> allCommands().stream().filter(named).findFirst())
                .orElse(null);
    }

    private List<Command> allCommands() {
        return workbench.get().plugins().load(Command.class, CommandDispatcher::checkedName);
    }

    /** Throws for a plugin's command that could not be run, so that it is left out and reported. */
    private static String checkedName(Command command) {
        String name = command.name();
        if (!COMMAND_NAME.matcher(name).matches() || name.equals("help")) {
            throw new IllegalArgumentException("a command cannot be called \"" + name
                    + "\"; use lower-case letters, digits and hyphens, and not \"help\"");
        }
        if (!isBuiltIn(command)) {
            parser(command);
        }
        return name;
    }

    private static boolean isBuiltIn(Command command) {
        return Objects.equals(command.getClass().getClassLoader(), Main.class.getClassLoader());
    }

    private void reportPluginFailures() {
        workbench.get().plugins().failures().forEach(failure -> terminal.note("rollscope: " + failure));
    }

    /** Lenient, because a command without options needs no annotation. */
    private static CommandSpec spec(Command command) {
        return CommandSpec.forAnnotatedObjectLenient(command);
    }

    private static CommandLine parser(Command command) {
        CommandLine parser = new CommandLine(spec(command))
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .registerConverter(PathPattern.class, converter(PathPattern::parse))
                .registerConverter(AttributePath.class, converter(AttributePath::parse));
        addHelp(parser);
        return parser;
    }

    private static void addHelp(CommandLine parser) {
        CommandSpec spec = parser.getCommandSpec();
        spec.usageMessage().sortOptions(false).sortSynopsis(false);
        if (spec.findOption("--help") == null) {
            spec.addOption(OptionSpec.builder("-h", "--help")
                    .usageHelp(true)
                    .description("Show this help.")
                    .build());
        }
        parser.getSubcommands().values().forEach(CommandDispatcher::addHelp);
    }

    private static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> parse) {
        return text -> {
            try {
                return parse.apply(text);
            } catch (IllegalArgumentException e) {
                throw new CommandLine.TypeConversionException(e.getMessage());
            }
        };
    }

    private static void parse(CommandLine parser, List<String> args) throws UserException {
        try {
            parser.parseArgs(args.toArray(String[]::new));
        } catch (CommandLine.ParameterException e) {
            String command = e.getCommandLine().getCommandSpec().qualifiedName();
            throw new UserException(e.getMessage() + ". See `" + command + " --help`.");
        }
    }
}
